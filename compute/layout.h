// The memory layout that the kernels and the host share. It is valid C++ and valid GLSL.
//
// arguments.h, beside it, has what each kernel is told for one dispatch.
//
// A row is four 32-bit words, and most buffers are addressed in rows. Window coordinates are
// OpenGL's: y runs up from the bottom.
//
// The host cuts a frame's work in three ways. A batch is the primitives that go through the
// geometry kernels together. A run is neighbouring draws that the same kernels can merge. A band is
// the rows of a target that share one set of buffers. docs/pipeline.md has more.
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

// The tables are a read-only buffer that the host fills. They open with a row for each sRGB code:
// its linear value, and the least linear value that encodes to the next code. Each draw's rows
// follow, and then uniforms, slices and granules.
CONSTANT kSrgbRows = 256U;
CONSTANT kDrawRows = 3U;
CONSTANT kDrawState = 0U;     // The raster, blend, stencil operation and stencil value words.
CONSTANT kDrawViewport = 1U;  // Half the size, and the centre.
CONSTANT kDrawExtras = 2U;    // Offset factor and units; rows of vertex and fragment uniforms.

// The raster word holds a draw's flags. Its low three bits are the depth function, a `Compare`.
CONSTANT kDepthWrite = 1U << 3;
CONSTANT kDepthClamp = 1U << 4;
CONSTANT kCullFront = 1U << 5;
CONSTANT kCullBack = 1U << 6;
CONSTANT kFrontIsClockwise = 1U << 7;
CONSTANT kNeedsShading = 1U << 8;
CONSTANT kMayPend = 1U << 9;          // A tile-based deferred GPU would put off shading it.
CONSTANT kCountsPerPixel = 1U << 10;  // The draw adds to per-pixel counts as well as its totals.
CONSTANT kAmplified = 1U << 11;       // A domain or geometry shader makes the draw's vertices.
CONSTANT kColorMaskShift = 12U;
CONSTANT kMaterialShift = 16U;  // The draw's material within a run that defers its shading.

// The blend word holds the colour equation, then the alpha equation from this bit. Each is a source
// factor, a destination factor and an operation, in four, four and eight bits.
CONSTANT kAlphaShift = 16U;

// The stencil operation word holds the front face, then the back face from this bit. Each is a
// function and the fail, depth-fail and pass operations, in three bits apiece. The stencil value
// word holds the reference, the read mask and the write mask, a byte each.
CONSTANT kBackFaceShift = 12U;

// A slice is the part of one draw that lies in one batch. Each geometry kernel has its own rows for
// a slice in the tables. The first two say what the kernel reads; for the vertex kernel, the second
// says where it writes.
CONSTANT kSlicePrimitives = 0U;  // First slot, the row of the first primitive, draw, unindexed.
CONSTANT kSliceVertices = 1U;  // First row, rows for each vertex, lowest index, first primitive id.
CONSTANT kSliceOutputs = 2U;   // See "Outputs" in each kernel's contract.
// For the vertex kernel, a word for each attribute starts here: the mesh row of its first value.
CONSTANT kSliceAttributes = 2U;
CONSTANT kConstantAttribute = 1U << 31;  // Flags a row that serves every vertex.

// A mesh's primitive is a row of indices. A primitive that tessellation or a geometry shader made
// is a row in the vertex buffer: the rows of its corners, or kDead if it does not exist, and then
// the id of its patch. A point or a line repeats its last corner.

// A patch's rows, which hull.comp writes in the vertex buffer. A cut says how one side of the patch
// is divided; see tessellator.glsl.
CONSTANT kPatchOuter = 0U;       // The cuts of its edges.
CONSTANT kPatchInner = 1U;       // The two inner cuts, and the patch's size.
CONSTANT kPatchConstants = 2U;   // From here, the hull's constants and then its control points.
CONSTANT kTrianglesShift = 16U;  // A size is triangles << 16 | points.

// A granule is a row that hands up to kGranule items (vertices, patches or primitives) of one slice
// to as many invocations, so that one dispatch can serve many draws. It holds the slice's row, the
// first item, the slice's number of items and, for a patch's points and triangles, which patch.
CONSTANT kGranule = 8U;
CONSTANT kUsualGroupSize = 64U;  // The work group size of most kernels.
CONSTANT kClipLanes = 16U;       // The work group size of clip.comp.
CONSTANT kMaxClipPieces = 7U;    // Six planes leave at most nine corners: seven triangles.
CONSTANT kMaxPointSize = 255U;

// A record is a triangle that is set up for rasterizing. A primitive's slot is its place in the
// batch, and also the index of its first record, so slots are in submission order. Clipping may cut
// a triangle into several pieces, and a point or line may take two. Each further piece is a record
// from a pool, linked from the piece before. A record's rows:
CONSTANT kRecordRows = 4U;
CONSTANT kRecordCorners = 0U;  // x0, y0, x1, y1, clockwise, in 1/256 pixel.
CONSTANT kRecordLinks = 1U;    // x2, y2, the owner word, the next record or 0.
CONSTANT kRecordDepth = 2U;    // Depth at pixel (0, 0), its steps in x and y, the offset.
CONSTANT kRecordShading = 3U;  // First record only: the three vertices' rows, and the draw.
// The owner word names a record's draw, piece and facing: draw << 4 | piece << 1 | front.
CONSTANT kOwnerFront = 1U;
CONSTANT kOwnerDrawShift = 4U;
CONSTANT kDead = 0xffffffffU;   // The owner word of a slot that covers nothing.
CONSTANT kMaxSlots = 1U << 20;  // In one batch.

// The colour and depth buffers of a band have a plane for each sample. With several, one more plane
// takes the resolved pixels for a copy. Records then have their depth at the window's corner, and
// not at the centre of pixel (0, 0).
CONSTANT kSampleGrid = 16U;  // Sample positions are in these parts of a pixel.

// An instanced draw has a row ahead of each stage's uniforms: the mesh row of that stage's values
// for the first instance, the rows of each instance, the draw's first slot in the frame, and the
// slots of each instance. Its slices have a row ahead of them too: the first instance, and the
// vertices and primitives of each.

// A tile's mask has a bit for each slot that may touch the tile, in a tree of three levels: one top
// word, up to 32 middle words, and 32 leaf words for each of those. See tiled/tile_masks.glsl.
CONSTANT kMaxBinnedSlots = 32U * 32U * 32U;

// Texels that a kernel filters itself are kept in the mesh buffer as footprints: for each texel, a
// row of it and its neighbours to the right, above, and above right. A texture's lines are its
// width and this margin apart. Its further levels lie side by side above the first. After its
// fragment uniforms, a draw has a row for each texture slot: the first footprint, the width, the
// height and the last level.
CONSTANT kFootprintMargin = 17U;

// A winner names the triangle that is visible at a pixel, in a run that defers its shading. It is 0
// for none, or rank << 5 | material. The rank encodes the slot so that the higher wins a depth tie.
CONSTANT kMaterialBits = 5U;
CONSTANT kBlockPixels = 16U;  // For one invocation of shade_blocks.comp.

// The atomic path cuts a large triangle's bounds into cells, and hands them out in spans of
// consecutive cells. See atomic/spans.glsl.
CONSTANT kSmallQuads = 16U;     // A triangle with more quads in its bounds is cut into spans.
CONSTANT kCellsPerLane = 32U;   // For each invocation, in a span that a work group shares.
CONSTANT kLoneSpanCells = 16U;  // In a span that one invocation takes alone.

// A node is one fragment in a pixel's linked list. Resolving a list takes time quadratic in its
// length, so the host splits a chunk that makes a longer list than this.
CONSTANT kMaxListLength = 64U;
CONSTANT kNodeRows = 2U;  // Next node + 1, order, depth and flags, pixel; then the colour.
// With several samples, a third row has those that are covered, those that the shader keeps, the
// record, and 1 if the first row's depth is the shader's and serves them all.
CONSTANT kMultisampleNodeRows = 3U;
CONSTANT kListLanes = 64U;  // The work group size of the kernels that read nodes.
CONSTANT kNodeDiscards = 2U, kNodeShaded = 4U;  // A node's flags, beside kOwnerFront.

// A logged fragment has two rows: its pixel, owner word, depth and triangle; and its colour. A
// pixel's history adds two more: the stored depth-stencil and colour before the fragment, and
// after.
CONSTANT kLogRows = 2U, kHistoryRows = 4U;
CONSTANT kLogOutcomeShift = 24U;  // The outcome and the flag below are added to the owner word.
CONSTANT kLogDiscards = 1U << 28;
CONSTANT kLogSampleShift = 29U;  // Each sample of a fragment has an entry of its own.

// A fragment's outcome. Each of the last three is also the bit at which the stencil operation for
// that outcome starts, in a face's part of the stencil operation word.
CONSTANT kDiscarded = 0U, kStencilFailed = 3U, kDepthFailed = 6U, kPassed = 9U;

// A queue lets one kernel size the dispatch of the next. Its header, in the status buffer, is the
// three words of an indirect dispatch and then the number of entries asked for, fitting or not.
CONSTANT kQueueWords = 4U;
CONSTANT kQueueCount = 3U;
CONSTANT kMaxGroups = 65535U;  // The most work groups that OpenGL promises a dispatch.

// Each batch and chunk has a status block, which the host reads back to see whether the work
// fitted. It opens with two queues. A queue of cells for each of the run's materials follows the
// block.
CONSTANT kStatusQueue = 0U;       // Triangles to clip, touched tiles, or spans.
CONSTANT kStatusNodes = 4U;       // Nodes; clip pieces; or a part's large triangles.
CONSTANT kStatusUnfinished = 8U;  // Not 0 when a kernel had more work than it could do.
CONSTANT kStatusWork = 9U;        // The quanta of work that the block's kernels have spent.
CONSTANT kStatusOrdered = 10U;    // The tiles that order_tiles.comp has queued.
CONSTANT kStatusWords = 12U;
// The block of a part of a chunk is followed by two dispatches over its tiles. They have no groups
// unless the part has a large triangle, and enough of them to be worth reading the depth buffer
// for.
CONSTANT kPartQueues = 2U;
CONSTANT kStatusAnyLarge = kStatusWords, kStatusManyLarge = kStatusWords + kQueueWords;
CONSTANT kWorthReadingDepth = 1024U;
CONSTANT kLargeLanes = 8U;  // On a GPU, the invocations that share the binning of a large triangle.

// Work is measured in quanta of this many steps, and a step is one operation for one vertex or
// pixel. See shared/watchdog.glsl.
CONSTANT kQuantumSteps = 1U << 14;

// The status buffer opens with a block for each draw, and then has the size of each patch. Counts
// of fragments take two words, the low one first.
CONSTANT kCounters = 12U;
CONSTANT kDrawInvalid = 0U;         // Primitives dropped for a NaN or infinite position.
CONSTANT kDrawRunaway = 1U;         // 0, or 1 + the index of a shader loop that passed its bound.
CONSTANT kDrawEmittedTooMany = 2U;  // 1 if a geometry shader emitted too many vertices.
CONSTANT kDrawAssembled = 3U, kDrawClipped = 4U, kDrawRasterized = 5U;  // Primitives.
CONSTANT kDrawCounts = 6U;
CONSTANT kDrawWords = kDrawCounts + 2U * kCounters;

// The counts buffer has a plane, of one word for each pixel, for each per-pixel counter. When all
// counters are kept, three planes of working state follow; count/count.glsl explains them.
CONSTANT kBasicPlanes = 6U;
CONSTANT kCounterPlanes = 10U;
CONSTANT kWritesPlane = 10U;   // The colour writes so far.
CONSTANT kPendingPlane = 11U;  // The fragment that a tile-based deferred GPU has yet to shade.
CONSTANT kBuriedPlane = 12U;   // How many colour writes precede the last one that replaces them.
CONSTANT kAllPlanes = 13U;
// A target with several samples has two more for each: all their buried planes, and then all their
// pending ones. The two above then serve the draws that follow its resolve.
CONSTANT kSamplePlanes = kAllPlanes;
CONSTANT kFlushPixels = 16U, kMultisampleFlushPixels = 4U;  // For one invocation of flush.comp.

#ifdef __cplusplus
}  // namespace impasto::layout
#endif
#undef CONSTANT
#endif
