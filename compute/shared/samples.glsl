// The samples of a pixel.
//
// SAMPLES           1, 2, 4 or 8.
// SAMPLE_POSITIONS  Of each, in sixteenths of a pixel from its bottom left corner.

#if SAMPLES == 1
#define EACH_SAMPLE(f, i) f(i, 0)
#elif SAMPLES == 2
#define EACH_SAMPLE(f, i) f(i, 0); f(i, 1)
#elif SAMPLES == 4
#define EACH_SAMPLE(f, i) f(i, 0); f(i, 1); f(i, 2); f(i, 3)
#else
#define EACH_SAMPLE(f, i) f(i, 0); f(i, 1); f(i, 2); f(i, 3); f(i, 4); f(i, 5); f(i, 6); f(i, 7)
#endif

const uint kAllSamples = (1u << SAMPLES) - 1u;
const ivec2 kSamplePositions[SAMPLES] = ivec2[](SAMPLE_POSITIONS);
// How far a sample may be from its pixel's centre along an axis, in 1/256 pixel.
const int kSampleReach = SAMPLES > 1 ? 128 : 0;
const uint kRowsInNode = SAMPLES > 1 ? kMultisampleNodeRows : kNodeRows;

bool has_sample(uint samples, int s) { return (samples & 1u << s) != 0u; }
uint sample_if(bool condition, int s) { return condition ? 1u << s : 0u; }
vec2 place_of_sample(int s) { return vec2(kSamplePositions[s]) / float(kSampleGrid); }
