// What follows from the table of render states holds for every row, so a new row is tested too.
#include "state_table.h"

#include <nlohmann/json.hpp>

#include "impasto/plan.h"
#include "impasto/report.h"
#include "planned.h"

namespace impasto::test {
namespace {

// For each kind, a value other than the default, and its arguments in ShaderLab.
using std::pair;
pair<bool, std::string> other_value(SwitchKind /*kind*/, bool usual) {
  return {!usual, usual ? "Off" : "On"};
}
template <typename Enum>
pair<Enum, std::string> other_value(const ChoiceKind<Enum>& kind, Enum usual) {
  const auto next = static_cast<Enum>((static_cast<int>(usual) + 1) % kind.count());
  return {next, std::string(kind.name(next))};
}
pair<float, std::string> other_value(PairKind /*kind*/, float /*usual*/) { return {3, "3, 0"}; }
pair<std::uint8_t, std::string> other_value(ColorMaskKind /*kind*/, std::uint8_t /*usual*/) {
  return {kMaskG, "G"};
}
pair<BlendState, std::string> other_value(BlendKind /*kind*/, const BlendState& /*usual*/) {
  return {{{.dst = BlendFactor::One}, {.dst = BlendFactor::One}}, "One One"};
}
pair<StencilState, std::string> other_value(StencilKind /*kind*/, const StencilState& /*usual*/) {
  return {{.front = {Compare::Less}, .back = {Compare::Less}}, "{ Comp Less }"};
}

std::string pass_with(const std::string& commands) {
  return "Shader \"S\" { SubShader { Pass { " + commands + " } } }";
}

nlohmann::json reported_state(const Frame& frame) {
  return nlohmann::json::parse(render_json(frame, {.draws = {{}}}, {}))["draws"][0]["state"];
}

TEST(StateTable, EachCommandSetsItsMemberAndItsKeyInAReport) {
  const Workspace space;
  const nlohmann::json usual = reported_state(plan_shader(space, pass_with("")).frame);
  for_each_state([&](const auto& entry) {
    SCOPED_TRACE(entry.command);
    RenderState expected;
    const auto [value, arguments] = other_value(entry.kind, expected.*entry.member);
    expected.*entry.member = value;
    const Frame frame =
        plan_shader(space, pass_with(std::string(entry.command) + ' ' + arguments)).frame;
    EXPECT_TRUE(frame.draws().at(0)->state == expected);
    const nlohmann::json state = reported_state(frame);
    for (const auto& item : state.items())
      EXPECT_EQ(item.value() != usual[item.key()], item.key() == entry.json_key) << item.key();
  });
}

TEST(StateTable, EachOverrideSurvivesASceneFileAndReachesTheDraw) {
  const Workspace space;
  Diagnostics diagnostics;
  const Scene original = load_scene(space.write("a.shader", pass_with("")), {}, diagnostics);
  for_each_overridable_state([&](const auto& entry) {
    SCOPED_TRACE(entry.command);
    RenderState expected;
    MaterialEdit edit;
    edit.states[{}].*entry.override_member =
        expected.*entry.member = other_value(entry.kind, expected.*entry.member).first;
    Scene scene = original;
    scene.materials[0] = edited(scene.materials[0], edit, diagnostics);  // It goes through YAML.
    const Frame frame = plan_frame(scene, diagnostics);
    const std::vector<const Draw*> draws = frame.draws();
    EXPECT_EQ(std::ranges::count(draws, expected, &Draw::state), 2);  // The sphere and the cube.
  });
}

}  // namespace
}  // namespace impasto::test
