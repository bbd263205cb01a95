// The self-test's subjects that the CPU reference cannot draw directly: textures, points, lines and
// the optional stages. Each is held to an equivalent picture that the reference can make.
#include <fmt/core.h>

#include <glm/glm.hpp>

#include "compile.h"
#include "random_scene.h"
#include "reference.h"
#include "subjects.h"

namespace impasto::selftest {
namespace {

using namespace reference;

// A power of two, which makes the viewport transform exact whether or not it is fused.
constexpr int kSide = 64;

glm::vec4 clip_position(glm::vec2 window) { return {window * (2.0F / kSide) - 1.0F, 0, 1}; }

glm::vec4 random_color(Dice& dice) {
  return {dice.between(0, 1), dice.between(0, 1), dice.between(0, 1), dice.between(0.2F, 0.8F)};
}

// Builds one draw twice: as a mesh for the device, and as the flat triangles that it should equal.
// The draw is blended, so that order, cracks and overlaps all show.
class Twins {
 public:
  explicit Twins(Topology topology) : mesh_{.topology = topology} {
    RenderState& state = flat_.draws[0].state;
    state.blend.color = state.blend.alpha = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha};
    state.depth_write = false;
  }

  const Target& target() const { return flat_.target; }

  void add_vertex(const glm::vec4& position, const glm::vec4& color, const glm::vec4& uv0 = {},
                  const glm::vec4& uv1 = {}) {
    mesh_.indices.push_back(mesh_.vertex_count());
    mesh_[Attribute::Position].push_back(position);
    mesh_[Attribute::Color].push_back(color);
    mesh_[Attribute::Uv0].push_back(uv0);
    mesh_[Attribute::Uv1].push_back(uv1);
  }

  void expect(const FlatTriangle& triangle) { flat_.draws[0].triangles.push_back(triangle); }

  void expect_rectangle(glm::vec2 low, glm::vec2 high, const glm::vec4& color) {
    for (const glm::vec2 aside : {glm::vec2(low.x, high.y), glm::vec2(high.x, low.y)})
      expect({{clip_position(low), clip_position(aside), clip_position(high)}, color});
  }

  // Without a program, the mesh is drawn with that of the flat triangles.
  Mismatch test(const Device& device, const std::shared_ptr<const Program>& program = {}) const {
    Frame frame = to_frame(flat_);
    Draw& draw = std::get<Draw>(frame.steps.back());
    draw.mesh = std::make_shared<Mesh>(mesh_);
    if (program) draw.program = program;
    return pixel_mismatch(device(frame, {}), render_reference(flat_, {}));
  }

 private:
  FlatScene flat_{{.width = kSide, .height = kSide}, {}, {{}}};
  Mesh mesh_;
};

HlslSource with_stages(const char* code) {
  return {.text = std::string(R"(
    struct Corner { float4 position : POSITION, color : COLOR, uv0 : TEXCOORD0, uv1 : TEXCOORD1; };
    struct Painted { float4 position : SV_POSITION; nointerpolation float4 color : COLOR; };
    Corner vert(Corner corner) { return corner; }
    float4 frag(Painted painted) : SV_Target { return painted.color; }
    )") + code,
          .vertex_entry = "vert",
          .fragment_entry = "frag",
          .where = {"selftest"}};
}

// One way to look at the texture, and the mipmap level that the device should choose for it.
struct View {
  const char* name;
  Filter filter;
  float texels_per_pixel;
  float right_w;  // 1 at the left edge.
  int level;
};

// One textured triangle over the whole target. Its UVs are linear in clip space.
Mismatch test_view(const Device& device, const View& view, const Draw& model) {
  const Texture& texture = *model.bindings.textures.at("picture").texture;
  const double scale = view.texels_per_pixel * kSide / 2.0 / texture.width;
  const auto w_at = [&](double x) { return 1 / glm::mix(1.0, 1.0 / view.right_w, (x + 1) / 4); };
  const auto uv_at = [&](glm::dvec2 ndc) { return ndc * w_at(ndc.x) * scale; };
  const FlatScene flat{
      {.width = kSide, .height = kSide}, {.color = {0, 0, 0, 0}}, {{{cover({})}, model.state}}};
  Mesh mesh{.indices = {0, 1, 2}};
  for (const glm::vec4& corner : flat.draws[0].triangles[0].corners) {
    mesh[Attribute::Position].push_back(corner * static_cast<float>(w_at(corner.x)));
    mesh[Attribute::Uv0].emplace_back(uv_at(corner), 0, 0);
  }
  Draw draw = model;
  draw.mesh = std::make_shared<Mesh>(std::move(mesh));
  draw.bindings.textures.at("picture").sampler.filter = view.filter;

  Capture expected = render_reference(flat, {});
  for (int i = 0; i < kSide * kSide; ++i) {
    const glm::ivec2 pixel(i % kSide, kSide - 1 - i / kSide);
    const glm::dvec4 color = sample(
        texture, view.filter, uv_at((glm::dvec2(pixel) + 0.5) * (2.0 / kSide) - 1.0), view.level);
    for (int c = 0; c < 4; ++c)
      expected.color[i * 4 + c] = static_cast<std::uint8_t>(std::lrint(color[c]));
  }
  // Hardware weighs texels in 8 bits, and rounds each level of mipmaps.
  const int steps = view.filter == Filter::Point ? 0 : 3;
  const Mismatch found =
      pixel_mismatch(device({{flat.target}, {flat.clear, draw}}, {}), expected, steps);
  return found ? fmt::format("{}, {}", view.name, *found) : found;
}

}  // namespace

Mismatch test_sampling(const Device& device) {
  Dice dice(0);
  Texture texture{.width = 32, .height = 32};
  texture.bytes.resize(std::size_t{4} * texture.width * texture.height);
  for (std::uint8_t& byte : texture.bytes) byte = 64 + dice.below(128);
  Draw draw{.program = compile_glsl("selftest", R"(#version 450
    in vec4 position, uv0;
    out vec2 uv;
    void main() { gl_Position = position; uv = uv0.xy; })",
                                    R"(#version 450
    uniform sampler2D picture;
    in vec2 uv;
    out vec4 color;
    void main() { color = texture(picture, uv); })"),
            .state = {.cull = Cull::Off}};
  draw.bindings.textures["picture"] = {std::make_shared<Texture>(std::move(texture))};
  constexpr View kViews[] = {{"with point sampling", Filter::Point, 0.5F, 1, 0},
                             {"magnified in perspective", Filter::Bilinear, 0.2F, 2, 0},
                             {"minified", Filter::Bilinear, 4.4F, 1, 2}};
  // Opaque fragments and blended ones are shaded by different kernels.
  for (const BlendFactor kept : {BlendFactor::Zero, BlendFactor::One}) {
    draw.state.blend.color = draw.state.blend.alpha = {BlendFactor::One, kept};
    for (const View& view : kViews) {
      if (Mismatch found = test_view(device, view, draw)) return found;
    }
  }
  return {};
}

// A line between two pixel centres lights every pixel from the first up to, but not including, the
// last.
Mismatch test_points_and_lines(const Device& device) {
  Dice dice(0);
  Twins points(Topology::Points);
  Twins lines(Topology::Lines);
  for (int i = 0; i < 200; ++i) {
    const glm::vec4 color = random_color(dice);
    const glm::vec2 start{dice.below(kSide), dice.below(kSide)};
    points.add_vertex(clip_position(start + 0.5F), color);
    points.expect_rectangle(start, start + 1.0F, color);

    glm::vec2 span(0);
    span[i % 2] = static_cast<float>(1 + dice.below(20));
    if (start[i % 2] + span[i % 2] >= kSide) continue;
    lines.add_vertex(clip_position(start + 0.5F), color);
    lines.add_vertex(clip_position(start + span + 0.5F), color);
    lines.expect_rectangle(start, start + glm::max(span, 1.0F), color);
  }
  const Mismatch found = points.test(device);
  return found ? found : lines.test(device);
}

// Each point carries a triangle, which the geometry stage emits unless its alpha is low.
Mismatch test_geometry(const Device& device) {
  HlslSource source = with_stages(R"(
    [maxvertexcount(4)]
    void unfold(point Corner given[1], inout TriangleStream<Painted> stream) {
      float4 positions[3] = {given[0].position, given[0].uv0, given[0].uv1};
      for (int i = 0; i < 3 && given[0].color.a > 0.25; ++i) {
        Painted made = {positions[i], given[0].color};
        stream.Append(made);
      }
    })");
  source.geometry_entry = "unfold";
  Dice dice(0);
  Twins twins(Topology::Points);
  for (int i = 0; i < 200; ++i) {
    FlatTriangle triangle = random_triangle(dice, twins.target());
    triangle.color.a *= 0.5F;
    twins.add_vertex(triangle.corners[0], triangle.color, triangle.corners[1], triangle.corners[2]);
    if (triangle.color.a > 0.25F) twins.expect(triangle);
  }
  return twins.test(device, compile_hlsl(source));
}

// However a rectangle is cut, its triangles cover each of its pixels once.
Mismatch test_tessellation(const Device& device) {
  HlslSource source = with_stages(R"(
    struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };
    Factors factors(InputPatch<Corner, 4> patch) {
      Factors f = {{patch[0].uv0.x, patch[1].uv0.x, patch[2].uv0.x, patch[3].uv0.x},
                   {patch[0].uv0.y, patch[1].uv0.y}};
      return f;
    }
    [domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")]
    [outputcontrolpoints(4)] [patchconstantfunc("factors")]
    Corner hull(InputPatch<Corner, 4> patch, uint i : SV_OutputControlPointID) { return patch[i]; }
    [domain("quad")]
    Painted place(Factors f, const OutputPatch<Corner, 4> patch, float2 at : SV_DomainLocation) {
      float4 span = patch[2].position - patch[0].position;
      Painted made = {patch[0].position + span * float4(at, 0, 0), patch[0].color};
      return made;
    })");
  source.hull_entry = "hull";
  source.domain_entry = "place";
  Dice dice(0);
  Twins twins(Topology::Quads);
  for (int i = 0; i < 40; ++i) {
    const glm::vec4 color = random_color(dice);
    const glm::vec2 low{dice.below(kSide / 2), dice.below(kSide / 2)};
    const glm::vec2 high = low + glm::vec2{8 + dice.below(24), 8 + dice.below(24)};
    for (const glm::vec2 corner : {low, {high.x, low.y}, high, {low.x, high.y}})
      twins.add_vertex(clip_position(corner), color, {1 + dice.below(9), 1 + dice.below(9), 0, 0});
    twins.expect_rectangle(low, high, color);
  }
  return twins.test(device, compile_hlsl(source));
}

}  // namespace impasto::selftest
