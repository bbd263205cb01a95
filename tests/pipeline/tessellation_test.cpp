// Hull and domain stages: against llvmpipe in every bit, and on any driver by counts and cracks.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numeric>

#include "impasto/analysis.h"
#include "multistage.h"

namespace impasto::test {
namespace {

using testing::Each;
using testing::HasSubstr;

struct Kind {
  int sides;
  std::string partitioning;
  std::string topology = "triangle_cw";
};

void PrintTo(const Kind& kind, std::ostream* out) { *out << kind.sides << kind.partitioning; }

// The first corner's data has the edges' factors, and the second's has the inner ones. A third's x
// folds the patch over itself, so that the order and the facing of its triangles show. The colour
// is made of the bits of the provoking point's place.
std::string tessellated(const Kind& kind) {
  const bool quad = kind.sides == 4;
  return fmt::format(
      R"(#pragma hull hull
    #pragma domain domain
    struct Factors {{ float edges[{0}] : SV_TessFactor; float inside{1} : SV_InsideTessFactor; float fold : FOLD; }};
    Factors factors(InputPatch<Corner, {0}> p) {{
      Factors f;
      for (int i = 0; i < {0}; ++i) f.edges[i] = p[0].data[i];
      {2}
      f.fold = p[2].data.x;
      return f;
    }}
    [outputtopology("{5}")] [domain("{3}")] [partitioning("{4}")] [outputcontrolpoints({0})] [patchconstantfunc("factors")]
    Corner hull(InputPatch<Corner, {0}> p, uint i : SV_OutputControlPointID) {{ return p[i]; }}
    [domain("{3}")]
    Painted domain(Factors f, const OutputPatch<Corner, {0}> p, float{6} at : SV_DomainLocation, uint id : SV_PrimitiveID) {{
      uint2 bits = at.xy * 65536;
      if (f.fold != 0) at.xy = abs(frac(at.xy * 2 + at.yx * 3) - 0.5);
      Painted o;
      o.position = {7};
      o.color = (uint4(bits.x, bits.y, (bits.x >> 8) + (bits.y >> 4), id) & 255) / 255.0;
      return o;
    }})",
      kind.sides, quad ? "[2]" : "",
      quad ? "f.inside[0] = p[1].data.x; f.inside[1] = p[1].data.y;" : "f.inside = p[1].data.x;",
      quad ? "quad" : "tri", kind.partitioning, kind.topology, quad ? 2 : 3,
      quad ? "lerp(lerp(p[0].position, p[1].position, at.x), lerp(p[3].position, p[2].position, "
             "at.x), at.y)"
           : "p[0].position * at.x + p[1].position * at.y + p[2].position * (1 - at.x - at.y)");
}

struct Factors {
  glm::vec4 edges;
  glm::vec2 inside;
};

// Over the square from `low`, or the half of it at `low`.
void add_patch(std::vector<Corner>& corners, int sides, glm::vec2 low, float size,
               const Factors& factors, bool folded = false) {
  const auto at = [&](float x, float y) { return glm::vec4(low + glm::vec2(x, y) * size, 0, 1); };
  corners.push_back({at(0, 0), {}, factors.edges});
  corners.push_back({at(1, 0), {}, {factors.inside, 0, 0}});
  corners.push_back({sides == 4 ? at(1, 1) : at(0, 1), {}, glm::vec4(folded ? 1 : 0)});
  if (sides == 4) corners.push_back({at(0, 1)});
}

// Whole, barely over a whole, tiny, huge and in between.
float random_factor(std::mt19937& random, float most) {
  const float factor = uniform(random, 0.5F, most);
  const std::array choices = {factor, factor, std::ceil(factor), std::ceil(factor) + 0.0001F,
                              1.0F,   most};
  return choices.at(random() % choices.size());
}

Factors random_factors(std::mt19937& random, float most) {
  Factors factors{};
  for (int i = 0; i < 4; ++i) factors.edges[i] = random_factor(random, most);
  for (int i = 0; i < 2; ++i) factors.inside[i] = random_factor(random, most);
  return factors;
}

class Tessellation : public testing::TestWithParam<Kind> {
 protected:
  Frame frame_of(const std::vector<Corner>& corners, int side) const {
    return multistage_frame(program_, mesh_of(corners, static_cast<Topology>(sides_)), side);
  }

  Frame random_frame(std::uint32_t seed, int across, float most, int side) const {
    std::mt19937 random(seed);
    std::vector<Corner> corners;
    const float size = 2.0F / static_cast<float>(across);
    for (int i = 0; i < across * across; ++i) {
      Factors factors = random_factors(random, most);
      if (i == 1) factors = {glm::vec4(1), glm::vec2(1)};
      if (i == 2) factors.edges.y = 0;
      add_patch(corners, sides_, glm::vec2(glm::ivec2(i % across, i / across)) * size - 1.0F, size,
                factors, seed % 2 == 1);
    }
    return frame_of(corners, side);
  }

  // OpenGL 4.5, section 11.2.2.
  int segments(float factor) const {
    const std::string& partitioning = GetParam().partitioning;
    const int whole = static_cast<int>(std::ceil(std::clamp(factor, 1.0F, 64.0F)));
    if (partitioning == "fractional_odd") return std::min(whole | 1, 63);
    return partitioning == "fractional_even" ? whole + whole % 2 : whole;
  }

  // By Euler's formula, from the points on the outline and within it.
  int triangles(const Factors& factors) const {
    int outline = 0;
    for (int i = 0; i < sides_; ++i) outline += segments(factors.edges[i]);
    glm::ivec2 inner(segments(factors.inside.x), segments(factors.inside[sides_ - 3]));
    if (outline == sides_ && inner == glm::ivec2(1)) return sides_ - 2;
    inner = glm::max(inner, segments(1.5F));
    int within = (inner.x - 1) * (inner.y - 1);
    if (sides_ == 3) {
      within = 0;
      for (int side = inner.x - 2; side >= 0; side -= 2) within += std::max(3 * side, 1);
    }
    return outline + 2 * within - 2;
  }

  const int sides_ = GetParam().sides;
  const std::shared_ptr<const Program> program_ = multistage_program(tessellated(GetParam()));
};

TEST_P(Tessellation, MatchesLlvmpipeInEveryBit) {
  if (!on_llvmpipe()) GTEST_SKIP() << "OpenGL leaves the places and the triangles open";
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    // At sizes that are no power of two, the viewport's rounding shows.
    const Frame frame =
        seed < 4 ? random_frame(seed, 16, seed < 2 ? 5 : 14, 500) : random_frame(seed, 6, 70, 1000);
    EXPECT_TRUE(same_pixels(renderer().render(frame, {.merge = MergePath::Tiled}),
                            renderer().render(frame, {.backend = Backend::Native})))
        << "seed " << seed;
  }
}

TEST_P(Tessellation, CountsFollowFromTheFactors) {
  std::mt19937 random(7);
  std::vector<Factors> cases = {{glm::vec4(1), glm::vec2(1)},
                                {glm::vec4(64), glm::vec2(64)},
                                {glm::vec4(1000), glm::vec2(-3)}};
  for (int i = 0; i < 24; ++i) cases.push_back(random_factors(random, i < 12 ? 6 : 66));
  Frame frame = frame_of({}, 16);
  const Draw draw = only_draw(frame);
  frame.steps.pop_back();
  for (const Factors& factors : cases) {
    std::vector<Corner> corners;
    add_patch(corners, sides_, glm::vec2(-1), 2, factors);
    for (const float culling : {0.0F, -1.0F, NAN})
      add_patch(corners, sides_, glm::vec2(-1), 2, {{3, 3, culling, 3}, {3, 3}});
    frame.steps.emplace_back(draw);
    only_draw(frame).mesh = mesh_of(corners, static_cast<Topology>(sides_));
  }
  const Capture capture = renderer().render(frame, {.count = Counting::All});
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const PrimitiveCounts& counts = capture.draws[i].primitives;
    EXPECT_EQ(counts.input, 4U);
    EXPECT_EQ(counts.tessellated, triangles(cases[i])) << "case " << i;
    EXPECT_EQ(counts.culled + counts.rasterized, counts.tessellated) << "case " << i;
  }
}

// Neighbours agree on a shared edge's factor and on nothing else, and every pixel is covered once.
TEST_P(Tessellation, SharedEdgesHaveNoCracks) {
  constexpr int kAcross = 4;
  const auto factor = [](glm::vec2 from, glm::vec2 to) {
    const glm::ivec2 sum((from + to + 2.0F) * 8.0F);
    std::mt19937 random(sum.x * 100 + sum.y);
    return random_factor(random, 20);
  };
  std::mt19937 random(3);
  std::vector<Corner> corners;
  for (int i = 0; i < kAcross * kAcross * (5 - sides_); ++i) {
    const glm::ivec2 cell(i % kAcross, i / kAcross % kAcross);
    const float size = i < kAcross * kAcross ? 0.5F : -0.5F;  // The second triangle is turned.
    const glm::vec2 a = glm::vec2(cell) * 0.5F - (size > 0 ? 1.0F : 0.5F);
    const glm::vec2 b = a + glm::vec2(size, 0);
    const glm::vec2 c = a + size;
    const glm::vec2 d = a + glm::vec2(0, size);
    Factors factors = random_factors(random, 20);
    factors.edges = sides_ == 4 ? glm::vec4(factor(a, d), factor(a, b), factor(b, c), factor(c, d))
                                : glm::vec4(factor(b, d), factor(d, a), factor(a, b), 0);
    add_patch(corners, sides_, a, size, factors);
  }
  Frame frame = frame_of(corners, 512);
  only_draw(frame).state.cull = GetParam().topology == "triangle_cw" ? Cull::Back : Cull::Front;
  only_draw(frame).state.front_face = Winding::CounterClockwise;
  const Capture capture = renderer().render(frame, {.count = Counting::All});
  const std::vector<std::uint32_t>& counts = capture.counts[Counter::Rasterized];
  EXPECT_EQ(std::ranges::count(counts, 0U), 0);
  EXPECT_EQ(std::ranges::count(counts, 1U), counts.size());
}

INSTANTIATE_TEST_SUITE_P(Kinds, Tessellation,
                         testing::Values(Kind{3, "integer"}, Kind{3, "fractional_odd"},
                                         Kind{3, "fractional_even", "triangle_ccw"},
                                         Kind{4, "pow2", "triangle_ccw"}, Kind{4, "fractional_odd"},
                                         Kind{4, "fractional_even"}),
                         [](const auto& kind) { return testing::PrintToString(kind.param); });

const std::string kShrinking = R"(
    #pragma geometry shrink
    [maxvertexcount(4)] [instance(2)]
    void shrink(triangle Painted p[3], inout TriangleStream<Painted> stream, uint id : SV_PrimitiveID, uint copy : SV_GSInstanceID) {
      for (int i = 0; i < 3; ++i) {
        Painted o = p[i];
        o.position = lerp(o.position, p[copy].position, 0.25);
        o.color.a = id / 255.0;
        stream.Append(o);
      }
    })";

TEST(Patches, FeedAGeometryStageHoweverTheyAreSplit) {
  std::mt19937 random(1);
  std::vector<Corner> corners;
  for (int i = 0; i < 9; ++i) {
    Factors factors = random_factors(random, 5);
    if (i % 4 == 0) factors.edges.x = 0;
    add_patch(corners, 3, {uniform(random, -1.5F, 0), uniform(random, -1.5F, 0)}, 2, factors);
  }
  const Frame frame = multistage_frame(multistage_program(tessellated({3, "integer"}) + kShrinking),
                                       mesh_of(corners, Topology::Triangles));
  EXPECT_TRUE(same_however_split(frame));
  const Capture capture = renderer().render(frame, {.count = Counting::All});
  EXPECT_EQ(capture.draws[0].primitives.emitted, 2 * capture.draws[0].primitives.tessellated);
  if (on_llvmpipe()) {
    EXPECT_TRUE(same_pixels(capture, renderer().render(frame, {.backend = Backend::Native})));
  }

  const Capture watched = renderer().render(frame, {.watched_pixel = glm::ivec2(24, 40)});
  ASSERT_FALSE(watched.history.empty());
  for (const FragmentRecord& fragment : watched.history)
    EXPECT_EQ(fragment.primitive, std::lround(fragment.source.value_or(glm::vec4(-1)).a * 255));
}

TEST(Patches, StayInsideTheMemoryCap) {
  std::vector<Corner> corners;
  for (int i = 0; i < 40; ++i)
    add_patch(corners, 4, glm::vec2(-1), 2, {glm::vec4(64), glm::vec2(64)});
  const Frame frame = multistage_frame(multistage_program(tessellated({4, "integer"})),
                                       mesh_of(corners, Topology::Quads), 128);
  constexpr std::uint64_t kCap = 8 << 20;  // Records for all the triangles alone would take 20 MiB.
  const auto job =
      renderer().load(frame, {.count = Counting::Basic, .capacities = {.memory_bytes = kCap}});
  job->run();
  EXPECT_LE(job->working_bytes(), kCap);
  EXPECT_THAT(job->capture().counts[Counter::Passed], Each(40));
}

// The hull makes a fourth point, and the constant function reads it.
TEST(Patches, HullMayMakeItsOwnControlPoints) {
  const auto program = multistage_program(R"(#pragma hull hull
    #pragma domain domain
    struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float3 tints[2] : TINT; };
    Factors factors(const OutputPatch<Painted, 4> made, uint id : SV_PrimitiveID) {
      Factors f = {{1, 1, 1, 1}, {1, 1}, {made[3].color.rgb, made[1].color.rgb}};
      f.edges[0] = id + 1;
      return f;
    }
    [domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(4)] [patchconstantfunc("factors")]
    Painted hull(InputPatch<Painted, 1> p, uint i : SV_OutputControlPointID) {
      Painted o = {p[0].position + float4(i % 2, i / 2, 0, 0), float4(i * 0.2, 0, 0, 1)};
      return o;
    }
    [domain("quad")] Painted domain(const OutputPatch<Painted, 4> p, float2 at : SV_DomainLocation, Factors f) {
      Painted o = {float4(lerp(p[0].position.xy, p[3].position.xy, at), 0, 1), float4(f.tints[0].r, f.tints[1].r, f.edges[0] * 0.2, 1)};
      return o;
    })");
  Frame frame = multistage_frame(program, mesh_of({{{-1, -1, 0, 1}}, {}}, Topology::Points));
  only_draw(frame).state.front_face = Winding::CounterClockwise;
  for (const Backend backend : {Backend::Compute, Backend::Native}) {
    const Capture capture = renderer().render(frame, {.backend = backend});
    EXPECT_EQ(rgba(capture, 10, 50), (std::array{153, 51, 51, 255}));
    EXPECT_EQ(rgba(capture, 50, 10), (std::array{153, 51, 102, 255}));
    EXPECT_EQ(rgba(capture, 10, 10), (std::array{0, 0, 0, 255}));
  }
}

TEST(Patches, ConstantsMayBeParametersAndHaveAMost) {
  const std::pair<const char*, std::uint64_t> cases[] = {
      {"[patchconstantfunc(\"apart\")]", 24},
      {"[patchconstantfunc(\"together\")]", 24},
      {"[patchconstantfunc(\"apart\")] [MaxTessFactor(2.0)]", 6}};
  for (const auto& [attributes, triangles] : cases) {
    std::string code = tessellated({3, "integer"}) + R"(
      void apart(InputPatch<Corner, 3> p, out float e[3] : SV_TessFactor, out float i : SV_InsideTessFactor) { e[0] = e[1] = e[2] = i = 4; }
      void together(out Factors f) { f = (Factors)4; })";
    constexpr std::string_view kUsual = "[patchconstantfunc(\"factors\")]";
    code.replace(code.find(kUsual), kUsual.size(), attributes);
    const Frame frame =
        multistage_frame(multistage_program(code), mesh_of({{}, {}, {}}, Topology::Triangles));
    EXPECT_EQ(renderer().render(frame, {.count = Counting::All}).draws[0].primitives.tessellated,
              triangles)
        << attributes;
  }
}

TEST(Patches, MayTakeTheirFactorsFromWhatWasDrawn) {
  std::string code = "sampler2D _Seen;\n" + tessellated({3, "integer"});
  code.replace(code.find("p[0].data[i]"), 12,
               "round(tex2Dlod(_Seen, 0.5 * float4(1, 1, 0, 0)).r * 255)");
  std::vector<Corner> corners;
  add_patch(corners, 3, glm::vec2(-1), 2, {glm::vec4(1), glm::vec2(1)});
  Frame frame = multistage_frame(multistage_program(code), mesh_of(corners, Topology::Triangles));
  only_draw(frame).bindings.textures["_Seen"] = {.snapshot = 1};
  const Draw draw = only_draw(frame);
  frame.steps.clear();
  for (const float factor : {5.0F, 9.0F})
    frame.steps.insert(frame.steps.end(),
                       {Clear{.color = glm::vec4(factor / 255)}, Copy{.snapshot = 1}, draw});
  const auto job = renderer().load(frame, {.count = Counting::All});
  for (int run = 0; run < 2; ++run) {
    job->run();
    const Capture capture = job->capture();
    EXPECT_EQ(capture.draws[0].primitives.tessellated, 15U);
    EXPECT_EQ(capture.draws[1].primitives.tessellated, 27U);
  }
}

TEST(Patches, QuadsComeFromPairsOfTriangles) {
  const auto program = multistage_program(tessellated({4, "integer"}));
  std::vector<Corner> corners;
  add_patch(corners, 4, glm::vec2(-1), 2, {{2, 3, 4, 5}, {3, 4}});
  const Capture expected =
      renderer().render(multistage_frame(program, mesh_of(corners, Topology::Quads)));
  const auto mesh = mesh_of(corners, Topology::Triangles);
  for (const std::vector<std::uint32_t>& indices :
       {std::vector{0U, 1U, 2U, 0U, 2U, 3U}, {0, 1, 3, 1, 2, 3}, {0, 2, 3, 2, 0, 1}}) {
    mesh->indices = indices;
    EXPECT_TRUE(same_pixels(renderer().render(multistage_frame(program, mesh)), expected));
  }
  mesh->indices = {0, 1, 2};
  EXPECT_THAT(error_from([&] { renderer().render(multistage_frame(program, mesh)); }).message,
              HasSubstr("the program takes quads, and the mesh has triangles"));
}

TEST(Patches, AMeshWithoutQuadsIsLeftOutWithAWarning) {
  const Workspace space;
  space.write("Stages.shader", multistage_shader(tessellated({4, "integer"})));
  const Drawn drawn = space.draw(kSmallScene + R"(materials: {m: {shader: Stages.shader}}
objects: [{name: ball, mesh: sphere, material: m}, {name: box, mesh: cube, material: m}, {name: floor, mesh: plane, material: m}])");
  EXPECT_EQ(drawn.order(), "box floor");
  EXPECT_THAT(drawn.diagnostics.at(0).message, HasSubstr("'ball' is not drawn"));
}

TEST(Patches, WhatCannotRunIsNamed) {
  const std::array<const char*, 3> cases[] = {
      {"#pragma domain domain", "", "need each other"},
      {"#pragma hull hull", "#pragma hull hul", "the hull function 'hul' is not defined"},
      {"\"tri\"", "\"isoline\"", "lines or points"},
      {"triangle_cw", "point", "lines or points"},
      {"InputPatch<Corner, 3>", "InputPatch<Corner, 16>", "patches of 16 control points"},
      {"OutputPatch<Corner, 3>", "OutputPatch<Corner, 4>", "the hull function makes 3"},
      {"outputcontrolpoints(3)", "outputcontrolpoints(33)", "from 1 to 32"},
      {"[domain(\"tri\")]\n", "[domain(\"quad\")]\n",
       "needs the hull function's [domain(\"tri\")]"},
      {"[partitioning(\"integer\")]", "", "needs a [partitioning]"},
      {"\"factors\"", "\"gone\"", "the patch constant function 'gone' is not defined"},
      {"uint i : SV_Out", "uint i[2] : SV_Out", "expected a number"},
      {"float edges[3]", "float3 edges", "edges' must be a float, or an array"},
      {"SV_InsideTessFactor", "INSIDE", "SV_InsideTessFactor"}};
  for (const auto& [from, to, message] : cases) {
    std::string code = tessellated({3, "integer"});
    for (std::size_t at = 0; (at = code.find(from, at)) != std::string::npos; at += std::strlen(to))
      code.replace(at, std::strlen(from), to);
    EXPECT_THAT(error_from([&] { multistage_program(code); }).message, HasSubstr(message));
  }
}

}  // namespace
}  // namespace impasto::test
