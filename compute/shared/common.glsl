// What every kernel shares: its arguments, its buffers, loops and queues.
//
// The host defines these from the kernel's entry in host/schedule/kernel_table.h:
// ARGUMENTS   The struct in arguments.h that it takes.
// GROUP_SIZE  The invocations in a work group.
// BUFFER_...  The binding of each storage buffer that it lists, and IMAGE_... of each view. Using
//             one that is not listed is an error when the kernel is compiled.
//
// SOFTWARE is 1 for a driver that runs invocations as the lanes of a CPU's vectors. On llvmpipe an
// `if` runs both sides under a mask, so rare work has its own dispatch.
#if SOFTWARE
#extension GL_ARB_gpu_shader_int64 : enable
#extension GL_ARB_shader_group_vote : enable
#endif
#include "layout.h"
#include "arguments.h"

layout(local_size_x = GROUP_SIZE) in;

layout(std140, binding = 0) uniform Parameters {
  Work given_work;
  ARGUMENTS given_arguments;
};
Work work;
ARGUMENTS args;

// Every kernel calls this first, to copy its uniforms into variables: on llvmpipe, a uniform that
// is loaded inside a loop costs a gather.
void load_arguments() {
  work = given_work;
  args = given_arguments;
}

// The work group's number, for a kernel whose groups differ much in cost. llvmpipe gives each thread
// one range of the groups, and neighbours cost alike. So they are cut into 128 stretches, which are
// dealt round sixteen such ranges, and every thread gets some of each part.
uint dealt_group() {
  int group = int(gl_WorkGroupID.x), length = int(gl_NumWorkGroups.x) >> 7;
  if (SOFTWARE == 0 || group >= length << 7) return uint(group);
  int stretch = int((float(group) + 0.5) / float(length));
  return uint(group + ((stretch & 7) * 16 + (stretch >> 3) - stretch) * length);
}

uint dealt_invocation() { return dealt_group() * uint(GROUP_SIZE) + gl_LocalInvocationID.x; }

// Loops are written DO { ... } WHILE(condition), for two reasons. With its test at the top, a loop
// on llvmpipe runs its body once more than needed, under an empty mask. And Mesa 22 lets the lanes
// that stay in a loop overwrite the results of lanes that left, unless the loop has a second exit.
// That exit is never taken, and differs from loop to loop so that no compiler can tell.
#define DO while (work.two != uint(-__LINE__)) {
#define WHILE(condition) if (!(condition)) break; }

// The invocation's item at each of `work.items` turns; some may be past the end. Only in software
// has it several, and eight neighbours then take eight items at a time.
uint item_at(uint turn) {
  uint own = gl_GlobalInvocationID.x;
  return SOFTWARE != 0 ? (own & -kGranule) * work.items + own % kGranule + turn * kGranule : own;
}
bool has_turn(uint turn) { return turn < (SOFTWARE != 0 ? work.items : 1u); }

#if SOFTWARE
#define EACH_ITEM(f) { uint turn = 0u; DO { f(item_at(turn)); } WHILE(has_turn(++turn)); }
#else
#define EACH_ITEM(f) f(gl_GlobalInvocationID.x)
#endif

// SPARE_REGISTERS says to load values again rather than keep them in registers. A GPU runs more
// waves at once the fewer registers each takes, and its loads are cheap. On llvmpipe loads are dear
// and registers are not.

#if WATCHDOG
layout(std430, binding = BUFFER_STATUS) restrict coherent buffer Status { uint status[]; };
#else
layout(std430, binding = BUFFER_STATUS) restrict buffer Status { uint status[]; };
#endif
// The scratch buffer holds what the kernels of one batch or chunk pass to each other.
#ifdef BUFFER_SCRATCH
layout(std430, binding = BUFFER_SCRATCH) buffer Scratch { uint scratch[]; };
#endif

// A row as a storage buffer takes it. llvmpipe stores one component of one lane at a time, so two
// wide components are quicker than four.
#if SOFTWARE && defined(GL_ARB_gpu_shader_int64)
#define StoredRow u64vec2
StoredRow stored_row(uvec4 row) { return StoredRow(packUint2x32(row.xy), packUint2x32(row.zw)); }
#else
#define StoredRow uvec4
StoredRow stored_row(uvec4 row) { return row; }
#endif

// A view reads a buffer as an image, which is several times faster on llvmpipe.
#define VIEW(unit, format) layout(binding = unit, format) restrict readonly uniform uimageBuffer

#ifdef IMAGE_TABLES
VIEW(IMAGE_TABLES, rgba32ui) tables;
uvec4 table(uint row) { return imageLoad(tables, int(row)); }
uvec4 draw_row(uint draw, uint row) { return table(kSrgbRows + draw * kDrawRows + row); }
#endif
#ifdef IMAGE_MESHES
VIEW(IMAGE_MESHES, rgba32ui) meshes;
#endif
#ifdef IMAGE_VERTICES
VIEW(IMAGE_VERTICES, rgba32ui) vertex_rows;
vec4 vertex_row(uint row) { return uintBitsToFloat(imageLoad(vertex_rows, int(row))); }
#endif
#ifdef IMAGE_RECORDS
VIEW(IMAGE_RECORDS, rgba32ui) record_rows;
uvec4 record_row(uint record, uint row) { return imageLoad(record_rows, int(record * kRecordRows + row)); }
#endif
#ifdef IMAGE_SCRATCH_WORDS
VIEW(IMAGE_SCRATCH_WORDS, r32ui) scratch_words;
uint scratch_word(uint offset) { return imageLoad(scratch_words, int(offset)).x; }
#endif
#ifdef IMAGE_SCRATCH_ROWS
VIEW(IMAGE_SCRATCH_ROWS, rgba32ui) scratch_rows;
#ifndef IMAGE_SCRATCH_WORDS
uint scratch_word(uint offset) {
  uvec4 row = imageLoad(scratch_rows, int(offset / 4u));
  uvec2 pair = (offset & 2u) == 0u ? row.xy : row.zw;
  return (offset & 1u) == 0u ? pair.x : pair.y;
}
#endif
#endif

// A kernel may read its own pixels through these before it stores them, and never afterwards.
#ifdef IMAGE_COLOR_ROWS
VIEW(IMAGE_COLOR_ROWS, rgba32ui) color_view_rows;
#endif
#ifdef IMAGE_DEPTH_ROWS
VIEW(IMAGE_DEPTH_ROWS, rgba32ui) depth_view_rows;
#endif

#include "shared/watchdog.glsl"
#include "shared/exact_math.glsl"

// Constant indices keep arrays in registers, and compilers do not promise to unroll a loop.
#define EACH_4(f, i) f(i); f(i + 1); f(i + 2); f(i + 3)
ivec2 quad_offset(int lane) { return ivec2(lane & 1, lane >> 1); }

#include "shared/samples.glsl"

// The place of the lowest set bit, if there is one. That bit's exponent as a float says so too, and
// a CPU's vectors find it much faster.
int lowest_bit(uint bits) {
  return SOFTWARE != 0 ? (floatBitsToInt(float(int(bits & -bits))) >> 23 & 255) - 127 : findLSB(bits);
}

// Clears the lowest set bit, and returns its place.
uint take_lowest(inout uint bits) {
  uint index = uint(lowest_bit(bits));
  bits &= bits - 1u;
  return index;
}

// Reserves `entries` places in a queue, and returns the first. The queue's indirect dispatch grows
// to a work group for every `per_group` entries that fit in `capacity`; that is a power of two.
// The count includes those that do not fit, so the host can tell how far to split the work.
uint reserve(uint queue, uint entries, uint per_group, uint capacity) {
  uint first = atomicAdd(status[queue + kQueueCount], entries);
  uint groups = min(first + entries, capacity) + per_group - 1u >> lowest_bit(per_group);
  if (first < capacity && groups * per_group - per_group >= first) atomicMax(status[queue], groups);
  // Past capacity the count could wrap around, so the overflow is flagged too.
  if (first + entries > capacity) status[work.status + kStatusUnfinished] = 1u;
  return first;
}

// Older llvmpipe silently ends every loop once an invocation has made 65,535 passes in all. If that
// budget is spent, the loop here runs one pass instead of two, and the host is told to split the
// work.
void report_if_cut_short() {
  uint passes = 0u;
  do ++passes; while (passes < work.two);
  if (passes < work.two) status[work.status + kStatusUnfinished] = 1u;
}
