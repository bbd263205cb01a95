// Nothing below the frame may take its output to be the first target.
#include "impasto/explain.h"
#include "impasto/report.h"
#include "planned.h"

namespace impasto::test {
namespace {

// The same frame with its targets in the opposite order.
Frame with_targets_reversed(Frame frame) {
  const auto last = static_cast<std::uint32_t>(frame.targets.size() - 1);
  std::reverse(frame.targets.begin(), frame.targets.end());
  for (Step& step : frame.steps) std::visit([&](auto& s) { s.target = last - s.target; }, step);
  frame.output = last - frame.output;
  return frame;
}

TEST(FrameOutput, MayBeAnyTarget) {
  const Workspace space;
  space.write("depth.shader", R"(Shader "Depth" { SubShader { Tags { "Queue" = "Transparent" }
    GrabPass {}
    Pass { Blend SrcAlpha OneMinusSrcAlpha Cull Off
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      sampler2D _CameraDepthTexture;
      float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
      float4 frag(float4 p : SV_POSITION) : SV_Target {
        return float4(tex2D(_CameraDepthTexture, 0.5).r, frac(p.z * 90), 0, 0.5);
      }
      ENDCG } } })");
  const Frame first = plan_scene(space, kSmallScene + std::string(R"(
materials: {solid: {shader: Legacy Shaders/VertexLit}, glass: {shader: depth.shader}}
objects:
  - {name: wall, mesh: quad, material: solid, position: [0, 0, 1]}
  - {name: ball, mesh: sphere, material: glass})"))
                          .frame;
  const Frame last = with_targets_reversed(first);
  ASSERT_NE(last.output, 0U);

  const auto answers = [](const Frame& frame) {
    const glm::ivec2 pixel(frame.output_target().width / 2, frame.output_target().height / 2);
    const Analysis analysis = analyze(renderer(), frame);
    const Capture native =
        renderer().render(frame, {.backend = Backend::Native, .native_pixel_counts = true});
    EXPECT_GT(analysis.totals.counts[Counter::Shaded], 0U);
    return std::tuple(report_json(frame, analysis), analysis.capture.color, native.color,
                      native.counts[Counter::Shaded], trace_pixel(renderer(), frame, pixel).history,
                      count_object(renderer(), frame, "ball").counts[Counter::Shaded],
                      renderer().render(until_draw(frame, 1)).color);
  };
  EXPECT_TRUE(answers(last) == answers(first));
}

TEST(FrameOutput, MustBeATarget) {
  EXPECT_EQ(error_from([] { renderer().render({.output = 1}); }).rule, "target");
}

}  // namespace
}  // namespace impasto::test
