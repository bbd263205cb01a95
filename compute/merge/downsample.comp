// Downsample: the multisample resolve. It averages each pixel's colours, or takes its farthest depth.
//
// Reads and writes colour or depth-stencil. An invocation owns four words of every plane, so the
// result may take the place of the first samples.
#include "shared/common.glsl"
#include "merge/format.glsl"

layout(std430, binding = BUFFER_COLOR) restrict buffer Colors { uvec4 color_rows[]; };
layout(std430, binding = BUFFER_DEPTH) restrict buffer Depths { uvec4 depth_rows[]; };

const int kColorWords = FORMAT == 2 ? 2 : 1;
uvec4 rows[SAMPLES];

// The mean of the pixel whose colour starts at this word of the rows. sRGB is averaged as light.
Color mean_at(int word) {
  precise vec4 sum = vec4(0.0);
#define ADD_SAMPLE(word, s) sum += decode(Color(rows[s][word], rows[s][word + kColorWords - 1]))
  EACH_SAMPLE(ADD_SAMPLE, word);
  precise vec4 mean = sum * (1.0 / float(SAMPLES));
  return encode(mean);
}

void main() {
  load_arguments();
  uint row = gl_GlobalInvocationID.x, plane_rows = args.band_pixels / 4u * (args.of_depth != 0u ? 1u : uint(kColorWords));
  if (row >= plane_rows) return;
  if (args.of_depth != 0u) {
    uvec4 farthest = uvec4(0u);
    for (uint s = 0u; s < SAMPLES; ++s) farthest = max(farthest, depth_rows[s * plane_rows + row]);
    depth_rows[args.plane * plane_rows + row] = farthest;
    return;
  }
  for (int s = 0; s < SAMPLES; ++s) rows[s] = color_rows[uint(s) * plane_rows + row];
#if FORMAT == 2
  color_rows[args.plane * plane_rows + row] = uvec4(mean_at(0), mean_at(2));
#else
  color_rows[args.plane * plane_rows + row] = uvec4(mean_at(0).x, mean_at(1).x, mean_at(2).x, mean_at(3).x);
#endif
}
