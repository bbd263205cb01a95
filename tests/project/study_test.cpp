// Budgets, an effect over time, and trying another shader on a Unity material.
#include "impasto/study.h"

#include "../unity/flat_project.h"

namespace impasto::test {
namespace {

class Studies : public FlatProject {
 protected:
  Studies() {
    options.load.size = glm::ivec2(32);
    options.analysis.redraw = false;
    objects("Levels/One.unity",
            canvas() + element(10, "Back", 1000, {ui(kImage, rgba(1, 0, 0))}, kStretched) +
                element(20, "Panel", 1000, {ui(kImage, rgba(0, 1, 0))}, sized(16, 16)) +
                element(30, "Icon", 20, {ui(kImage, rgba(0, 0, 1))}, sized(4, 4)));
  }
  Study of(const std::string& file = "Assets/Levels/One.unity") const {
    return study(space.path() / file, options, renderer);
  }
  std::string budgets_in(const std::string& file = "Assets/Levels/One.unity") const {
    std::string text;
    for (const Limit& budget : of(file).analysis.budgets)
      text += fmt::format("{} {} {} {}; ", budget.subject(), budget.value,
                          budget.met() ? "<=" : ">", budget.max);
    return text;
  }

  StudyOptions options;
};

TEST_F(Studies, ABudgetMayBeForOneObjectOrOnAnyCost) {
  for (const char* text : {"UI/Panel:shaded=271", "UI/Panel:max_overdraw=2",
                           "UI/Panel/Icon:covered_pixels=16", "draw_calls=0", "findings=0"})
    options.budgets.push_back(parse_budget(text));
  EXPECT_EQ(budgets_in(),
            "shaded of 'UI/Panel' 272 > 271; max_overdraw of 'UI/Panel' 2 <= 2; "
            "covered_pixels of 'UI/Panel/Icon' 16 <= 16; draw_calls 1 > 0; findings 0 <= 0; ");
  options.budgets = {parse_budget("shader_work=1"), parse_budget("UI/Back:shader_work=1")};
  const std::vector<Limit> work = of().analysis.budgets;
  EXPECT_GT(work.at(1).value, 1024);
  EXPECT_EQ(work.at(0).value * 1024, work[1].value * (1024 + 272));
  options.budgets = {parse_budget("UI/Pannel:shaded=1")};
  EXPECT_THAT(error_from([&] { of(); }).hint, HasSubstr("UI/Panel"));
  for (const char* bad : {"shaded", "shaded=many", ":shaded=1", "UI:findings=1", "shadded=1"})
    EXPECT_EQ(error_from([&] { parse_budget(bad); }).rule, "usage") << bad;
}

TEST_F(Studies, TheProjectsFileOfBudgetsIsFoundAndNarrowed) {
  space.write("impasto-budgets.yaml",
              "\xef\xbb\xbf"
              "budgets:\r\n"
              "  - {shaded: 9, max_overdraw: 9}\r\n"
              "  - {files: [assets/levels, Other], shaded: 2000}\r\n"
              "  - {files: '*.prefab', max_overdraw: 1}\r\n"
              "  - {files: '*.unity', object: UI/Panel, shaded: 300}\r\n"
              "  - {object: Boss, shaded: 1}\r\n");
  const std::string expected =
      "max_overdraw 3 <= 9; shaded 1296 <= 2000; shaded of 'UI/Panel' 272 <= 300; ";
  EXPECT_EQ(budgets_in(), expected);
  const Workspace elsewhere;
  EXPECT_EQ(budgets_in(elsewhere.write(
                "a.yaml", "base: " + (space.path() / "Assets/Levels/One.unity").string())),
            expected);
  options.budgets = {parse_budget("shaded=5")};
  EXPECT_EQ(budgets_in(),
            "max_overdraw 3 <= 9; shaded of 'UI/Panel' 272 <= 300; shaded 1296 > 5; ");
  for (const char* bad : {"{overdraw: high}", "{overdrew: 1}",
                          "{files: Assets/Levels/One.unity, object: Boss, shaded: 1}"}) {
    options.budget_file = space.write("bad.yaml", std::string("budgets:\n  - ") + bad);
    EXPECT_EQ(error_from([&] { of(); }).where.line, 2) << bad;
  }
}

TEST_F(Studies, AnEffectIsDrawnAtItsWorstMoment) {
  // Many small particles come first, and one that grows comes later. It is largest just before 3 s.
  const auto system = [](int id, const std::string& fields) {
    return game_object(id, fmt::format("Fx{}", id),
                       {{198, "looping: 0, lengthInSec: 2, ShapeModule: {enabled: 0}, " + fields},
                        {199, "m_Materials: [" + kRed + "]"}});
  };
  objects(
      "Fx.prefab",
      system(10,
             "InitialModule: {startSpeed: 0, startSize: 0.02, startLifetime: 0.5}, EmissionModule: "
             "{rateOverTime: 0, m_Bursts: [{countCurve: {scalar: 9}}]}") +
          system(20,
                 "InitialModule: {startSpeed: 0, startLifetime: 2}, EmissionModule: {rateOverTime: "
                 "0, m_Bursts: [{time: 1, countCurve: {scalar: 1}}]}, "
                 "SizeModule: {enabled: 1, curve: {minMaxState: 1, scalar: 1, maxCurve: {m_Curve: "
                 "[{time: 0, value: 0, outSlope: 1}, {time: 1, value: 1, inSlope: 1}]}}}"));
  options.frames.whole_effect = true;
  const Study found = of("Assets/Fx.prefab");
  EXPECT_NEAR(found.frame.accounting.time, 2.85, 0.15);
  const std::vector<Moment>& moments = found.analysis.moments;
  EXPECT_EQ(worst_moment(moments).time, found.frame.accounting.time);
  const Moment& halfway = *std::ranges::lower_bound(moments, 2.0F, {}, &Moment::time);
  EXPECT_LT(halfway.totals.overdraw, found.analysis.totals.overdraw / 2);
  EXPECT_EQ(std::ranges::count(found.files, "frames.png", &OutputFile::name), 1);
}

TEST_F(Studies, AMaterialKeepsItsValuesUnderAnotherShader) {
  material("lit.mat", built_in_ref(46), "m_Colors: [_Color: {r: 0, g: 1, b: 0, a: 1}]");
  material("orphan.mat", ref(4800000, "gone.shader"),
           "m_Colors: [_Color: {r: 0, g: 0, b: 1, a: 1}]");
  for (const auto& [name, color] :
       {std::pair{"lit", std::array{0, 255, 0, 255}}, {"orphan", {0, 0, 255, 255}}}) {
    EXPECT_EQ(space
                  .draw(fmt::format("{}materials: {{m: {{base: Assets/{}.mat, shader: "
                                    "Unlit/Color}}}}\nobjects: [{{mesh: quad, material: m}}]",
                                    kSmallScene, name))
                  .at(9, 9),
              color);
    objects("s.unity",
            flat_camera() +
                game_object(10, "Wall", shows(kQuad, ref(2100000, std::string(name) + ".mat"))));
    EXPECT_EQ(space
                  .draw(fmt::format("base: Assets/s.unity\nsize: [32, 32]\nedits: [{{material: {}, "
                                    "shader: Unlit/Color}}]",
                                    name))
                  .at(9, 9),
              color);
  }
}

}  // namespace
}  // namespace impasto::test
