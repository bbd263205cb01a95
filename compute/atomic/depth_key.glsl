// Depths as keys, of which greater is better and 0 is no fragment. They take scalars and vectors.
#define DEPTH_KEY(depth) (args.chunk.far_wins != 0u ? (depth) + 1u : 0x1000000u - (depth))
#define DEPTH_OF_KEY(key) (args.chunk.far_wins != 0u ? (key) - 1u : 0x1000000u - (key))
