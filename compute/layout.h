// The memory layout that the kernels and the host share. It is valid C++ and valid GLSL.
//
// arguments.h, beside it, has what each kernel is told for one dispatch.
//
// A row is four 32-bit words. Window coordinates are OpenGL's: y runs up from the bottom.
#ifndef IMPASTO_LAYOUT_H
#define IMPASTO_LAYOUT_H

#ifdef __cplusplus
#include <cstdint>
#define CONSTANT inline constexpr uint
namespace impasto::layout {
using uint = std::uint32_t;
#else
#define CONSTANT const uint
#endif

// The tables open with a row for each sRGB code: its linear value, and the least linear value
// that encodes to the next code. The draws' rows follow.
CONSTANT kSrgbRows = 256U;
CONSTANT kDrawRows = 3U;
CONSTANT kDrawState = 0U;     // The raster, blend, stencil operation and stencil value words.
CONSTANT kDrawViewport = 1U;  // Half the size, and the centre.
CONSTANT kDrawExtras = 2U;    // Offset factor and units; rows of vertex and fragment uniforms.

// The raster word. The depth function is its low three bits.
CONSTANT kDepthWrite = 1U << 3;
CONSTANT kDepthClamp = 1U << 4;
CONSTANT kCullFront = 1U << 5;
CONSTANT kCullBack = 1U << 6;
CONSTANT kFrontIsClockwise = 1U << 7;
CONSTANT kNeedsShading = 1U << 8;
CONSTANT kMayPend = 1U << 9;     // A tile-based deferred GPU would put off its shading.
CONSTANT kMapped = 1U << 10;     // It adds to the counts of pixels, and not only to its own.
CONSTANT kAmplified = 1U << 11;  // A domain or geometry shader makes its vertices.
CONSTANT kColorMaskShift = 12U;
CONSTANT kMaterialShift = 16U;  // The draw's material within a run that defers its shading.

// The blend word holds the colour equation, then the alpha equation from this bit. Each is a source
// factor, a destination factor and an operation, in four, four and eight bits.
CONSTANT kAlphaShift = 16U;

// The stencil operation word holds the front face, then the back face from this bit. Each is a
// function and the fail, depth-fail and pass operations, in three bits apiece. The stencil value
// word holds the reference, the read mask and the write mask, a byte each.
CONSTANT kBackFaceShift = 12U;

// A slice is the part of one draw that lies in one batch. Each stage has its own rows for it. The
// first two say what the stage reads, which for the vertex stage is also what it writes.
CONSTANT kSlicePrimitives = 0U;  // First slot, the row of the first primitive, draw, unindexed.
CONSTANT kSliceVertices = 1U;  // First row, rows for each vertex, lowest index, first primitive id.
CONSTANT kSliceOutputs = 2U;   // Each kernel says what this holds.
CONSTANT kSliceAttributes =
    2U;  // Vertex: from here, a word for each attribute: its first mesh row.
CONSTANT kConstantAttribute = 1U << 31;  // That row serves every vertex.

// A mesh's primitive is a row of indices. One that a stage made is a row among the vertices: the
// rows of its corners, or kDead if it does not exist, and then the id of its patch. A point or a
// line repeats its last corner.

// A patch's rows, among the vertices. tessellator.glsl says what a cut is.
CONSTANT kPatchOuter = 0U;       // The cuts of its edges.
CONSTANT kPatchInner = 1U;       // The two inner cuts, and its size.
CONSTANT kPatchConstants = 2U;   // From here, the hull's constants and then its control points.
CONSTANT kTrianglesShift = 16U;  // A size is triangles << 16 | points.

// A granule is a row that hands a few items of a slice to as many invocations: the slice's row, the
// first item, the number of items, and for points and triangles of a patch, which patch.
CONSTANT kGranule = 8U;
CONSTANT kGeometryLanes = 64U;
CONSTANT kClipLanes = 16U;
CONSTANT kMaxClipPieces = 7U;
CONSTANT kMaxPointSize = 255U;

// A triangle's slot is its place in the batch, and the number of its first record. Clipping links
// further records from a pool. A record's rows:
CONSTANT kRecordRows = 4U;
CONSTANT kRecordCorners = 0U;  // x0, y0, x1, y1, clockwise, in 1/256 pixel.
CONSTANT kRecordLinks = 1U;    // x2, y2, the owner word, the next record or 0.
CONSTANT kRecordDepth = 2U;    // Depth at pixel (0, 0), its steps in x and y, the offset.
CONSTANT kRecordShading = 3U;  // In a slot only: the three vertices' rows, and the draw.
CONSTANT kOwnerFront = 1U;     // The owner word is draw << 4 | piece << 1 | front.
CONSTANT kOwnerDrawShift = 4U;
CONSTANT kDead = 0xffffffffU;  // The owner word of a slot that covers nothing.
CONSTANT kMaxSlots = 1U << 20;

// A tile's mask is one top word, then middle words, then leaf words with a bit for each slot.
CONSTANT kMaxBinnedSlots = 32U * 32U * 32U;

// A winner is 0, or rank << 5 | material, where a higher rank wins a depth tie.
CONSTANT kMaterialBits = 5U;

CONSTANT kSmallQuads = 16U;     // A triangle with more quads in its bounds is cut into spans.
CONSTANT kCellsPerLane = 32U;   // In one span.
CONSTANT kLoneSpanCells = 16U;  // In a span for one invocation.
CONSTANT kMaxListLength = 64U;
CONSTANT kNodeRows = 2U;  // Next node + 1, order, depth and flags, pixel; then the colour.
CONSTANT kListLanes = 64U;
CONSTANT kNodeDiscards = 2U, kNodeShaded = 4U;  // A node's flags, beside kOwnerFront.

// A logged fragment's rows: its pixel, owner word, depth and triangle; its colour. A history adds
// the depth-stencil and colour words before it, and then after it.
CONSTANT kLogRows = 2U, kHistoryRows = 4U;
CONSTANT kLogOutcomeShift = 24U;  // In the owner word.
CONSTANT kLogDiscards = 1U << 28;

// What became of a fragment. The last three are also the places of their stencil operations.
CONSTANT kDiscarded = 0U, kStencilFailed = 3U, kDepthFailed = 6U, kPassed = 9U;

// A queue is the three words of an indirect dispatch, then the number of entries asked for.
CONSTANT kQueueWords = 4U;
CONSTANT kQueueCount = 3U;
CONSTANT kMaxGroups = 65535U;

// A status block. One queue for each deferred material follows it.
CONSTANT kStatusQueue = 0U;       // Triangles to clip, touched tiles, or spans.
CONSTANT kStatusNodes = 4U;       // Nodes; for a batch, clip pieces.
CONSTANT kStatusUnfinished = 8U;  // Not 0 when a kernel had more work than it could do.
CONSTANT kStatusWork = 9U;        // The quanta that its kernels have spent.
CONSTANT kStatusWords = 12U;

CONSTANT kQuantumSteps = 1U << 14;  // A step is one operation for one vertex or pixel.

// The status buffer opens with a block for each draw, and then has the size of each patch. Counts
// of fragments take two words, the low one first.
CONSTANT kCounters = 11U;
CONSTANT kDrawInvalid = 0U;
CONSTANT kDrawRunaway = 1U;
CONSTANT kDrawEmittedTooMany = 2U;
CONSTANT kDrawAssembled = 3U, kDrawClipped = 4U, kDrawRasterized = 5U;  // Primitives.
CONSTANT kDrawCounts = 6U;
CONSTANT kDrawWords = kDrawCounts + 2U * kCounters;

// The counts buffer has a plane for each counter that pixels have. With all of them come three
// more.
CONSTANT kBasicPlanes = 6U;
CONSTANT kCounterPlanes = 10U;
CONSTANT kWritesPlane = 10U;   // The colour writes so far.
CONSTANT kPendingPlane = 11U;  // The fragment that a tile-based deferred GPU has yet to shade.
CONSTANT kBuriedPlane = 12U;   // How many of the first writes the frame's last full one replaces.
CONSTANT kAllPlanes = 13U;
CONSTANT kFlushPixels = 16U;  // For one invocation of flush.comp.

#ifdef __cplusplus
}  // namespace impasto::layout
#endif
#undef CONSTANT
#endif
