// Turns 24-bit depths into keys and back, so that atomicMax finds the best depth under either kind
// of depth test. A greater key is better, and 0 is no fragment. Both macros take scalars or
// vectors.
#define DEPTH_KEY(depth) (args.chunk.far_wins != 0u ? (depth) + 1u : 0x1000000u - (depth))
#define DEPTH_OF_KEY(key) (args.chunk.far_wins != 0u ? (key) - 1u : 0x1000000u - (key))
