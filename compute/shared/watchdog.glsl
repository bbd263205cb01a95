// Bounds a dispatch's work, since a system resets a GPU that spends too long on one.
//
// The host cannot know the sizes of triangles or the passes of loops, so invocations count their own
// steps and add them to their status block, a quantum at a time. Once the block's total is past the
// bound, they stop. The host then splits the work, as it does when a buffer overflows.
//
// WATCHDOG  0 turns all of this into nothing.

// Rough costs for one pixel: of its coverage and tests, and of interpolating and blending it.
const uint kStepsToRasterize = 24u, kStepsToMerge = 48u;

#if WATCHDOG

// One invocation alone runs hundreds of times slower than a whole device, so it has its own bound.
const uint kMostOwnQuanta = 512u;
uint unreported_steps, own_quanta;

bool is_past_bound() { return work.most_work != 0u && status[work.status + kStatusWork] > work.most_work; }

// Returns false if the work is past its bound already. An invocation calls this before it spends.
bool start_work() {
  // Few invocations spend a whole quantum, so each starts with part of one already spent. Hashing
  // by the golden ratio spreads these parts evenly, which makes the total come out right on
  // average.
  unreported_steps = gl_GlobalInvocationID.x * 0x9e3779b9u >> 32 - findLSB(kQuantumSteps);
  own_quanta = 0u;
  return !is_past_bound();
}

void spend(uint steps) { unreported_steps += steps; }

// Reports what was spent. Returns whether the invocation has more to do, and may do it.
bool go_on_if(bool more) {
  uint quanta = unreported_steps / kQuantumSteps;
  if (quanta == 0u || work.most_work == 0u) return more;
  unreported_steps %= kQuantumSteps;
  own_quanta += quanta;
  bool past = atomicAdd(status[work.status + kStatusWork], quanta) + quanta > work.most_work;
  // An invocation past its own bound stops only if the host can give it fewer triangles: a smaller
  // rectangle would not shorten it.
  if (!past && !(more && own_quanta > kMostOwnQuanta && work.divisible != 0u)) return more;
  status[work.status + kStatusUnfinished] = 1u;
  return false;
}

#else

bool is_past_bound() { return false; }
bool start_work() { return true; }
void spend(uint steps) {}
bool go_on_if(bool more) { return more; }

#endif
