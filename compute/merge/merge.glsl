// The output merge: stencil test, depth test, their writes, blending and the colour mask, as pure
// functions of a fragment and a stored pixel. Every path merges through these.
//
// STENCIL  0 when no draw of the run tests or writes stencil.
// SKIPS_DEPTH  1 when every fragment of the run passes the depth test, and none writes depth.
// KNOWN_STATE  The bits in KNOWN_STATE_MASKS, which all draws share. The compiler drops the code
//          for any other value of them.
// LATE     1 when the tests come after the fragment shader, so a discard overrides their result.
//
// A depth-stencil word is depth << 8 | stencil. Sections are those of OpenGL 4.5 core.
#include "merge/blend.glsl"

// A draw's state words, as layout.h gives them, with the stencil operations of one face.
struct State {
  uint raster, blend, stencil_ops, stencil_values;
};

State state_of(uvec4 row, bool front) {
  row.z = front ? row.z : row.z >> kBackFaceShift;
  row = row & ~KNOWN_STATE_MASKS | KNOWN_STATE;
  return State(row.x, row.y, row.z, row.w);
}

State load_state(uint draw, bool front) { return state_of(draw_row(draw, kDrawState), front); }

State load_state(uint owner) { return load_state(owner >> kOwnerDrawShift, (owner & kOwnerFront) != 0u); }

// Applies a depth or stencil function. Its bit 0 accepts less, bit 1 equal and bit 2 greater.
bool holds(uint function, uint incoming, uint stored) {
  int a = int(incoming), b = int(stored);  // 24 bits at most, and signed compares are cheaper.
  return (function & (a < b ? 1u : a == b ? 2u : 4u)) != 0u;
}

// The stencil test, section 17.3.3.
bool stencil_passes(State s, uint word) {
#if STENCIL
  uint read_mask = s.stencil_values >> 8 & 255u;
  return holds(s.stencil_ops, s.stencil_values & read_mask, word & read_mask);
#else
  return true;
#endif
}

// The stencil test and then the depth test, section 17.3.4. Returns the outcome.
uint test(State s, uint depth, uint word) {
  return !stencil_passes(s, word) ? kStencilFailed : SKIPS_DEPTH != 0 || holds(s.raster, depth, word >> 8) ? kPassed : kDepthFailed;
}

// What became of a shaded fragment, given what its tests said.
uint final_outcome(uint tested, bool discarded) {
  return discarded && (LATE != 0 || tested == kPassed) ? kDiscarded : tested;
}

// Applies the StencilOp in the low three bits of `op`. Each is a product, a sum and a clamp, whose
// constants all of a triangle's pixels share.
uint operate(uint op, uint reference, uint stored) {
  op &= 7u;
  int scale = op == 1u || op == 2u ? 0 : op == 5u ? -1 : 1;
  int offset = op == 2u ? int(reference & 255u) : op == 3u || op == 6u ? 1 : op >= 4u ? -1 : 0;
  return uint(clamp(int(stored) * scale + offset, op == 4u ? 0 : -256, op == 3u ? 255 : 256));
}

// Applies the stencil operation for the outcome to a depth-stencil word.
uint stencil_after(State s, uint outcome, uint word) {
#if STENCIL
  uint value = word & 255u;
#define OPERATE_IF(which) outcome == which ? operate(s.stencil_ops >> which, s.stencil_values, value)
  value = OPERATE_IF(kPassed) : OPERATE_IF(kDepthFailed) : OPERATE_IF(kStencilFailed) : value;
  uint write_mask = s.stencil_values >> 16;
  return word & ~write_mask | value & write_mask;
#else
  return word;
#endif
}

uint depth_stencil_after(State s, uint outcome, uint depth, uint word) {
  word = stencil_after(s, outcome, word);
  return outcome == kPassed && SKIPS_DEPTH == 0 && (s.raster & kDepthWrite) != 0u ? depth << 8 | word & 255u : word;
}

uint color_mask(State s) { return s.raster >> kColorMaskShift & 15u; }

// Blending and the colour mask, sections 17.3.6 and 17.4.2, for a fragment that passed.
Color color_after(State s, vec4 source, Color stored) {
  Color writable = channel_bits(color_mask(s));
  return stored & ~writable | blend(s.blend, source, stored) & writable;
}
