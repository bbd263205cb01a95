// What every kernel shares: parameters, buffers, queues and exact arithmetic.
//
// On llvmpipe an `if` runs both sides under a mask, so rare work has its own dispatch.
#include "layout.h"

layout(std140, binding = 0) uniform Parameters { Dispatch dispatch; };
Dispatch p;  // Copied first thing: a uniform load inside a loop is a gather on llvmpipe.

// Loops are written DO { ... } WHILE(condition), for two reasons. With its test at the top, a loop
// on llvmpipe runs its body once more than needed, under an empty mask. And Mesa 22 lets the lanes
// that stay in a loop overwrite the results of lanes that left, unless the loop has a second exit.
// That exit is never taken, and differs from loop to loop so that no compiler can tell.
#define DO while (p.two != uint(-__LINE__)) {
#define WHILE(condition) if (!(condition)) break; }

// A GPU runs more waves at once the fewer registers each takes, and its loads are cheap. On
// llvmpipe, which has the larger blocks, loads are dear and registers are not.
#define SPARE_REGISTERS (BLOCK_WIDTH == 2)

#if WATCHDOG
layout(std430, binding = BUFFER_STATUS) restrict coherent buffer Status { uint status[]; };
#else
layout(std430, binding = BUFFER_STATUS) restrict buffer Status { uint status[]; };
#endif
layout(std430, binding = BUFFER_SCRATCH) buffer Scratch { uint scratch[]; };

#define VIEW(unit, format) layout(binding = unit, format) restrict readonly uniform uimageBuffer
VIEW(IMAGE_TABLES, rgba32ui) tables;
VIEW(IMAGE_MESHES, rgba32ui) meshes;
VIEW(IMAGE_VERTICES, rgba32ui) vertex_rows;
VIEW(IMAGE_RECORDS, rgba32ui) record_rows;
VIEW(IMAGE_SCRATCH_WORDS, r32ui) scratch_words;
VIEW(IMAGE_SCRATCH_ROWS, rgba32ui) scratch_rows;

#include "watchdog.glsl"

uvec4 table(uint row) { return imageLoad(tables, int(row)); }
uvec4 draw_row(uint draw, uint row) { return table(kSrgbRows + draw * kDrawRows + row); }
uvec4 record_row(uint record, uint row) { return imageLoad(record_rows, int(record * kRecordRows + row)); }
vec4 vertex_row(uint row) { return uintBitsToFloat(imageLoad(vertex_rows, int(row))); }
uint scratch_word(uint offset) { return imageLoad(scratch_words, int(offset)).x; }

uint pixel_index(ivec2 pixel) { return (uint(pixel.y) - p.band_y) * p.stride + uint(pixel.x); }

bool in_rect(ivec2 pixel) {
  return all(lessThan(uvec2(pixel) - uvec2(p.x0, p.y0), uvec2(p.x1 - p.x0, p.y1 - p.y0)));
}

// Constant indices keep arrays in registers, and compilers do not promise to unroll a loop.
#define EACH_4(f, i) f(i); f(i + 1); f(i + 2); f(i + 3)
ivec2 quad_offset(int lane) { return ivec2(lane & 1, lane >> 1); }

// Returns the first of `entries` places. A work group is added for every `per_group` of them that
// begin below `capacity`; the host sees the count, and runs again with less if it is past that.
uint reserve(uint queue, uint entries, uint per_group, uint capacity) {
  uint first = atomicAdd(status[queue + kQueueCount], entries);
  uint groups = (min(first + entries, capacity) + per_group - 1u) / per_group;
  if (first < capacity && groups * per_group - per_group >= first) atomicMax(status[queue], groups);
  // Past capacity the count could wrap around, so the overflow is flagged too.
  if (first + entries > capacity) status[p.status + kStatusUnfinished] = 1u;
  return first;
}

// Older llvmpipe ends every loop after 65,535 passes in all, and says nothing. Once that budget is
// spent, this loop runs one pass instead of two.
void report_if_cut_short() {
  uint passes = 0u;
  do ++passes; while (passes < p.two);
  if (passes < p.two) status[p.status + kStatusUnfinished] = 1u;
}

// a * b + c with one rounding. Where fma() is split, the product of two floats is exact in a double.
// GPUs fuse it, and so need no doubles here.
float fused(float a, float b, float c) {
#if FUSED_FMA
  precise float sum = fma(a, b, c);
#else
  precise float sum = float(double(a) * double(b) + double(c));
#endif
  return sum;
}

// Rounds to nearest on every device, where GLSL allows an error of 2.5 ulp. The device's quotient of
// the two significands is only a guess, which the exact remainder then corrects. Zeros, infinities,
// NaN and numbers too small to be normal get the device's own division.
float divide(float a, float b) {
  ivec2 bits = floatBitsToInt(vec2(a, b)), exponents = bits >> 23 & 255;
  ivec2 significands = bits & 0x7fffff | 0x800000;
  int shift = significands.x < significands.y ? 1 : 0;  // So that the quotient has 24 bits.
  int dividend = significands.x << shift, divisor = significands.y;
  float reciprocal = 1.0 / float(divisor);
  int quotient = int(float(dividend) * reciprocal * 8388608.0);
  // The guess is within ten, so the low 32 bits are the whole remainder.
  int remainder = (dividend << 23) - quotient * divisor;
  int correction = int(floor(float(remainder) * reciprocal));
  remainder -= correction * divisor;
  // Now it is rounded down, or off by one where the quotient is all but whole. There is never a tie.
  quotient += correction + (2 * remainder > divisor ? 1 : 0);
  int exponent = exponents.x - exponents.y - shift + 127;
  bool normal = all(lessThan(uvec3(ivec3(exponents, exponent) - 1), uvec3(254u)));
  precise float own = a / b;
  return normal ? intBitsToFloat((bits.x ^ bits.y) & (1 << 31) | ((exponent - 1) << 23) + quotient) : own;
}
