// The geometry stage: what it is given, what it emits, and in which order.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "impasto/analysis.h"
#include "multistage.h"

namespace impasto::test {
namespace {

using testing::HasSubstr;

std::vector<Corner> random_corners(std::uint32_t seed, int count) {
  std::mt19937 random(seed);
  std::vector<Corner> corners(count);
  for (Corner& corner : corners) {
    for (int i = 0; i < 4; ++i) {
      corner.position[i] = i < 3 ? std::round(uniform(random, -70, 70)) / 64 : 1;
      corner.color[i] = static_cast<float>(random() % 256) / 255;
      corner.data[i] = static_cast<float>(random() % 8);
    }
  }
  return corners;
}

// Each instance emits data.x vertices, and ends a strip after data.y of them.
std::string zigzag(Topology input) {
  return fmt::format(R"(#pragma geometry geom
    void add(inout TriangleStream<Painted> stream, Corner corner, uint step) {{
      Painted o = {{corner.position + float4(step / 2 * 0.125, step % 2 * 0.25, 0, 0), corner.color}};
      o.color.r = step * 32 / 255.0;
      stream.Append(o);
    }}
    [maxvertexcount(7)] [instance(3)]
    void geom({0} Corner p[{1}], uint id : SV_PrimitiveID, inout TriangleStream<Painted> stream, uint copy : SV_GSInstanceID) {{
      Corner corner = p[copy % {1}];
      corner.position.x += copy / 32.0;
      corner.color.gb = float2(id, copy * 100) / 255;
      for (uint step = 0; step < corner.data.x; ++step) {{
        if (step == corner.data.y) stream.RestartStrip();
        add(stream, corner, step);
      }}
    }})",
                     std::array{"point", "line", "triangle"}.at(corners_of(input) - 1),
                     corners_of(input));
}

// The same triangles, made here.
std::vector<Corner> zigzag_by_hand(const std::vector<Corner>& corners, std::size_t each) {
  std::vector<Corner> made;
  for (std::size_t call = 0; call < corners.size() / each * 3; ++call) {
    const glm::uvec2 numbers(call / 3, call % 3);
    const Corner& corner = corners[numbers.x * each + numbers.y % each];
    std::vector<Corner> strip;
    for (int step = 0; step < static_cast<int>(corner.data.x); ++step) {
      if (step == static_cast<int>(corner.data.y)) strip.clear();
      const glm::ivec4 shift(step / 2 * 4 + numbers.y, step % 2 * 8, 0, 0);
      strip.push_back(
          {corner.position + glm::vec4(shift) / 32.0F,
           {glm::vec3(step * 32, numbers.x, numbers.y * 100) / 255.0F, corner.color.a}});
      const std::size_t n = strip.size();
      if (n >= 3)
        made.insert(made.end(), {strip[n - 2 - n % 2], strip[n - 3 + n % 2], strip[n - 1]});
    }
  }
  return made;
}

TEST(Geometry, EmitsItsStripsInOrder) {
  const auto plain = multistage_program("");
  for (const Topology input : {Topology::Points, Topology::Lines, Topology::Triangles}) {
    SCOPED_TRACE(name_of(input));
    const std::vector<Corner> corners = random_corners(corners_of(input), 90);
    const std::vector<Corner> made = zigzag_by_hand(corners, corners_of(input));
    const Frame frame =
        multistage_frame(multistage_program(zigzag(input)), mesh_of(corners, input));
    const Capture actual = renderer().render(frame, {.count = Counting::All});
    const Capture expected = renderer().render(
        multistage_frame(plain, mesh_of(made, Topology::Triangles)), {.count = Counting::All});
    EXPECT_TRUE(same_pixels(actual, expected));
    EXPECT_TRUE(same_counts(actual, expected));
    PrimitiveCounts counts = expected.draws[0].primitives;
    counts.emitted = std::exchange(counts.input, 90 / corners_of(input));
    EXPECT_EQ(actual.draws[0].primitives, counts);
    EXPECT_FALSE(actual.draws[0].emitted_too_many);
    EXPECT_TRUE(same_however_split(frame));
    EXPECT_TRUE(passes_compare(frame));
  }
}

// At a size that is no power of two, the viewport's rounding shows.
TEST(Geometry, MatchesLlvmpipeInEveryBit) {
  if (!on_llvmpipe()) GTEST_SKIP() << "OpenGL leaves the rounding open";
  std::mt19937 random(3);
  std::vector<Corner> corners = random_corners(3, 300);
  for (Corner& corner : corners) corner.position.w = uniform(random, 0.8F, 1.6F);
  const auto program = multistage_program(R"(#pragma geometry geom
    [maxvertexcount(4)] void geom(triangle Painted p[3], inout TriangleStream<Painted> stream) {
      for (int i = 0; i < 3; ++i) stream.Append(p[i]);
      Painted last = {p[0].position.yzxw, p[0].color};
      stream.Append(last);
    })");
  Frame frame = multistage_frame(program, mesh_of(corners, Topology::Triangles), 250);
  only_draw(frame).state.depth_test = Compare::Less;
  EXPECT_TRUE(same_pixels(renderer().render(frame),
                          renderer().render(frame, {.backend = Backend::Native})));
}

TEST(Geometry, FewerCornersAreTheFirstOnes) {
  const auto program = multistage_program(zigzag(Topology::Points));
  const std::vector<Corner> corners = random_corners(5, 30);
  std::vector<Corner> firsts;
  for (std::size_t i = 0; i < corners.size(); i += 3) firsts.push_back(corners[i]);
  EXPECT_TRUE(same_pixels(
      renderer().render(multistage_frame(program, mesh_of(corners, Topology::Triangles))),
      renderer().render(multistage_frame(program, mesh_of(firsts, Topology::Points)))));
}

TEST(Geometry, VerticesPastTheMostAreLostWithAWarning) {
  const Frame frame = multistage_frame(
      multistage_program(zigzag(Topology::Points)),
      mesh_of({{.position = {-0.9F, 0, 0, 1}, .data = {12, 99, 0, 0}}}, Topology::Points));
  const Capture capture = renderer().render(frame, {.count = Counting::All});
  EXPECT_EQ(capture.draws[0].primitives.emitted, 3U * 5);
  EXPECT_EQ(run_warnings(frame, capture).at(0).rule, "max-vertex-count");
  EXPECT_TRUE(passes_compare(frame));
}

TEST(Geometry, HandsAPrimitiveIdToTheFragmentStage) {
  const auto program = multistage_program(R"(#pragma geometry geom
    #pragma fragment numbered
    struct Numbered { float4 position : SV_POSITION; uint id : SV_PrimitiveID; };
    [maxvertexcount(3)] void geom(triangle float4 p[3] : SV_POSITION, uint id : SV_PrimitiveID, inout TriangleStream<Numbered> stream) {
      for (int i = 0; i < 3; ++i) { Numbered o = {p[i], 100 + id}; stream.Append(o); }
    }
    float4 numbered(Numbered i) : SV_Target { return i.id / 255.0; })");
  const Frame frame = multistage_frame(
      program, mesh_of({{}, {}, {}, {{-1, -1, 0, 1}}, {{3, -1, 0, 1}}, {{-1, 3, 0, 1}}},
                       Topology::Triangles));
  for (const Backend backend : {Backend::Compute, Backend::Native})
    EXPECT_EQ(rgba(renderer().render(frame, {.backend = backend}), 5, 5)[0], 101);
}

TEST(Geometry, EmitsLinesAndPoints) {
  const std::vector<Corner> corners = random_corners(2, 30);
  for (const Topology output : {Topology::Points, Topology::Lines}) {
    const auto program =
        multistage_program(fmt::format(R"(#pragma geometry geom
      [maxvertexcount(4)] void geom(triangle Painted p[3], inout {}Stream<Painted> stream) {{
        for (int i = 0; i < 4; ++i) stream.Append(p[i % 3]);
      }})",
                                       output == Topology::Lines ? "Line" : "Point"));
    std::vector<Corner> made;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      for (const int corner :
           output == Topology::Lines ? std::vector{0, 1, 1, 2, 2, 0} : std::vector{0, 1, 2, 0})
        made.push_back(corners[i + corner]);
    }
    const Capture actual =
        renderer().render(multistage_frame(program, mesh_of(corners, Topology::Triangles)));
    EXPECT_FALSE(actual.is_flat());
    EXPECT_TRUE(same_pixels(actual, renderer().render(multistage_frame(multistage_program(""),
                                                                       mesh_of(made, output)))));
  }
}

TEST(Geometry, TakesWhatUnityTakes) {
  const auto program = multistage_program(R"(#pragma geometry geom
    [maxvertexcount(1)] void for_another_pass(point Corner p[1], inout PointStream<Corner> s) { s.Append(p[0]); }
    typedef Painted Made;
    #define ADD(vertex) if (true) stream.Append(vertex)
    void add(Made vertex, inout TriangleStream<Made> stream) { ADD(vertex); }
    [MaxVertexCount(3)] void geom(triangle Painted p[3] : SV_POSITION, inout TriangleStream<Painted> stream) {
      for (int i = 0; i < 3; ++i) add(p[i], stream);
    })");
  const auto mesh = mesh_of(random_corners(3, 9), Topology::Triangles);
  EXPECT_TRUE(same_pixels(renderer().render(multistage_frame(program, mesh)),
                          renderer().render(multistage_frame(multistage_program(""), mesh))));
}

TEST(Geometry, MayFollowAVertexFunctionThatIgnoresItsInput) {
  const auto program = multistage_program(zigzag(Topology::Points) + R"(
    #pragma vertex constant
    Corner constant(Corner) {
      Corner made = {float4(0, 0, 0, 1), float4(0, 0, 0, 1), float4(5, 7, 0, 0)};
      return made;
    })");
  const Corner constant{.color = {0, 0, 0, 1}, .data = {5, 7, 0, 0}};
  const auto draw = [](const auto& with, const std::vector<Corner>& corners, Topology topology) {
    return renderer().render(multistage_frame(with, mesh_of(corners, topology)));
  };
  const Capture capture = draw(program, random_corners(0, 1), Topology::Points);
  EXPECT_FALSE(capture.is_flat());
  EXPECT_TRUE(same_pixels(
      capture, draw(multistage_program(""), zigzag_by_hand({constant}, 1), Topology::Triangles)));
}

TEST(Geometry, WhatCannotRunIsNamed) {
  const std::pair<const char*, const char*> cases[] = {
      {"void geom(point Corner p[1], inout PointStream<Painted> s) {}",
       "[maxvertexcount] from 1 to 256"},
      {"[maxvertexcount(300)] void geom(point Corner p[1], inout PointStream<Painted> s) {}",
       "from 1 to 256"},
      {"[maxvertexcount(1)] [instance(33)] void geom(point Corner p[1], inout PointStream<Painted> "
       "s) {}",
       "[instance] from 1 to 32"},
      {"[maxvertexcount(1)] void geom(triangleadj Corner p[6], inout PointStream<Painted> s) {}",
       "adjacency"},
      {"[maxvertexcount(1)] void geom(point Corner p, inout PointStream<Painted> s) {}",
       "Stages.shader:7:26: error: a geometry function takes an array"},
      {"[maxvertexcount(1)] void geom(point Corner p[1]) {}", "takes a stream"},
      {"[maxvertexcount(1)] void geo(point Corner p[1], inout PointStream<Corner> s) { "
       "s.Append(p[0]); }",
       "'geom' is not defined"},
      {"[maxvertexcount(1)] void geom(point Corner p[1], inout PointStream<Painted> s) "
       "{\ns.Append(p[0]); }",
       "Stages.shader:8:3: error: Append takes one vertex"},
      {"[maxvertexcount(1)] void geom(point Painted p[1], inout PointStream<Painted> s) { "
       "p[0].color = ddx(p[0].color); s.Append(p[0]); }",
       "only a fragment function"}};
  for (const auto& [code, message] : cases) {
    const std::string text = std::string("#pragma geometry geom\n") + code;
    EXPECT_THAT(to_string(error_from([&] { multistage_program(text); })), HasSubstr(message));
  }
  const Frame frame = multistage_frame(multistage_program(zigzag(Topology::Triangles)),
                                       mesh_of({{}}, Topology::Points));
  EXPECT_EQ(error_from([&] { renderer().render(frame); }).rule, "topology");
}

TEST(Geometry, AnEndlessLoopIsStopped) {
  const Frame frame = multistage_frame(multistage_program(zigzag(Topology::Points)),
                                       mesh_of({{.data = {1e9F, 0, 0, 0}}}, Topology::Points));
  for (const Backend backend : {Backend::Compute, Backend::Native}) {
    const Diagnostic error = error_from([&] { renderer().render(frame, {.backend = backend}); });
    EXPECT_EQ(error.rule, "runaway-loop");
    EXPECT_EQ(error.where.line, 17);
  }
}

TEST(PrimitiveCounts, TellEachTrianglesFate) {
  const auto at = [](float x, float y) { return Corner{{x, y, 0, 1}}; };
  Frame frame = multistage_frame(
      multistage_program(""),
      mesh_of({at(0, 0), at(0, 1),     at(1, 0),      // Drawn.
               at(0, 0), at(0, 9),     at(9, 0),      // Clipped, and drawn.
               at(0, 0), at(1, 0),     at(0, 1),      // Faces away.
               at(0, 0), at(9, 0),     at(0, 9),      // Clipped, and faces away.
               at(2, 0), at(2, 1),     at(3, 0),      // Outside.
               at(0, 0), at(0, 0.01F), at(0.01F, 0),  // Between the pixels' centres.
               at(0, 0), at(0, NAN),   at(1, 0)},
              Topology::Triangles));
  only_draw(frame).state.cull = Cull::Back;
  EXPECT_EQ(renderer().render(frame, {.count = Counting::All}).draws[0].primitives,
            (PrimitiveCounts{.input = 7, .culled = 5, .clipped = 2, .rasterized = 2}));
}

}  // namespace
}  // namespace impasto::test
