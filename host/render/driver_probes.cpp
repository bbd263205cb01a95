#include "driver_probes.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "compute_backend.h"
#include "native_backend.h"

namespace impasto {
namespace {

Draw over_screen(const std::string& fragment) {
  Mesh mesh{.indices = {0, 1, 2, 2, 1, 3}};
  mesh[Attribute::Position] = {{-1, -1, 0, 1}, {-1, 1, 0, 1}, {1, -1, 0, 1}, {1, 1, 0, 1}};
  Draw draw;
  draw.mesh = std::make_shared<Mesh>(std::move(mesh));
  draw.program = compile_glsl("probe", R"(#version 450
    in vec4 position;
    void main() { gl_Position = position; })",
                              fragment);
  return draw;
}

Capture drawn(const std::unique_ptr<Job>& job) {
  job->run();
  return job->capture();
}

constexpr float kProbeOffset = 1000;  // In offset units: large enough to measure the unit.

// A frame that reveals the driver's arithmetic. It blends x/255 × y/255 over black at pixel (x, y),
// and so shows every 8-bit product. Its depth is a half, plus the depth offset.
Frame product_table(ColorFormat format) {
  Draw draw = over_screen(R"(#version 450
    out vec4 color;
    void main() { color = vec4(floor(gl_FragCoord.xxxy) / 255.0); })");
  draw.state.offset_units = kProbeOffset;
  draw.state.blend.color = {BlendFactor::SrcAlpha, BlendFactor::One};
  return {{{.width = 256, .height = 256, .format = format}}, {Clear{}, draw}};
}

// Whether a capture of `product_table` in RGBA16F holds its alphas rounded towards zero.
bool truncates_halves(const Capture& table) {
  for (int y = 0; y < table.height; ++y) {
    constexpr float kSlack = 1e-6F;  // For the shader's own division.
    if (table.color_at(table.index(0, 255 - y)).a > static_cast<float>(y) / 255 + kSlack)
      return false;
  }
  return true;
}

// The rounding that matches more of the products in a capture of `product_table`.
BlendRounding nearer_rounding(const Capture& table) {
  int lead_of_nearest = 0;
  for (int a = 0; a < 256; ++a) {
    for (int b = 0; b < 256; ++b) {
      const int product = table.color[table.index(a, 255 - b) * 4];
      const int t = a * b;
      if (product == (t + 127) / 255) ++lead_of_nearest;
      if (product == (t + (t >> 8) + 128) >> 8) --lead_of_nearest;
    }
  }
  return lead_of_nearest > 0 ? BlendRounding::Nearest : BlendRounding::Shifted;
}

std::shared_ptr<const Texture> noise(int width, int height) {
  Texture texture{.width = width, .height = height};
  std::mt19937 dice(1);
  texture.bytes.resize(std::size_t{4} * width * height);
  std::ranges::generate(texture.bytes, [&] { return static_cast<std::uint8_t>(dice()); });
  return std::make_shared<Texture>(std::move(texture));
}

// A frame that is white where the two ways of filtering agree, from magnified to the last level.
// Asking for a texture's size keeps it with the driver.
Frame filtering_table() {
  const std::array<TextureBinding, 4> cases = {
      {{noise(32, 16), {.filter = Filter::Trilinear}},
       {noise(21, 13), {.wrap_u = Wrap::Clamp}},
       {noise(21, 16), {.filter = Filter::Point}},
       {noise(21, 13), {.wrap_v = Wrap::Clamp, .mipmaps = false}}}};
  std::string samplers, tests;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    samplers += fmt::format("uniform sampler2D own{0}, bound{0};\n", i);
    tests += fmt::format(
        "color *= float(texture(own{0}, at) == texture(bound{0}, at)) * "
        "float(min(textureSize(bound{0}, 0).x, 1));\n",
        i);
  }
  Draw draw = over_screen(fmt::format(R"(#version 450
    {}out vec4 color;
    void main() {{
      vec2 from_centre = (gl_FragCoord.xy - 61.3) / 19.0;
      vec2 at = (from_centre + 0.2 * from_centre.yx) * dot(from_centre, from_centre);
      color = vec4(1);
      {}}})",
                                      samplers, tests));
  for (std::size_t i = 0; i < cases.size(); ++i) {
    for (const char* way : {"own", "bound"})
      draw.bindings.textures[fmt::format("{}{}", way, i)] = cases.at(i);
  }
  return {{{.width = 128, .height = 128}}, {Clear{}, draw}};
}

}  // namespace

Arithmetic probe_arithmetic(gl::Context& context) {
  const RenderOptions native{.backend = Backend::Native};
  const Capture table = drawn(load_native(context, product_table(ColorFormat::Rgba8), native));
  const Capture halves = drawn(load_native(context, product_table(ColorFormat::Rgba16F), native));
  // A depth of a half is stored as 2^23, so the rest is the offset in steps.
  const float offset = static_cast<float>(table.depth[0]) - 0x1p23F;
  return {nearer_rounding(table),
          offset > 1.5F * kProbeOffset ? OffsetUnit::TwoSteps : OffsetUnit::OneStep,
          native_sample_positions(context), truncates_halves(halves)};
}

bool probe_filtering(gl::Context& context) {
  pipeline::Tuning tuning(pipeline::quick_shapes(), true);
  tuning.footprint_rows = 1U << 16;
  const Capture table = drawn(pipeline::load_compute(context, filtering_table(), {}, tuning));
  return std::ranges::all_of(table.color, [](std::uint8_t byte) { return byte == 255; });
}

}  // namespace impasto
