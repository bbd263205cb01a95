// An audit of a small project: its ranks, its verdicts, and what it takes over from an earlier run.
#include "impasto/audit.h"

#include <nlohmann/json.hpp>

#include "../unity/flat_project.h"
#include "files.h"
#include "shared_assets.h"

namespace impasto::test {
namespace {

class Audits : public FlatProject {
 protected:
  Audits() {
    options.study.load.size = glm::ivec2(32);
    options.study.analysis.redraw = false;
    layers("Thin.unity", 1);
    layers("deep/<Thick> & co.UNITY", 3);
  }
  void layers(const std::string& name, int count) const {
    std::string records = canvas();
    for (int i = 1; i <= count; ++i)
      records += element(10 * i, "Layer", 1000, {ui(kImage, rgba(1, 1, 1, 0.5F))}, kStretched);
    objects(name, records);
  }
  // Each item's file, with a star if it was not analysed again and a mark if it is not ok.
  std::string run() {
    last = audit(space.path(), out.path(), options);
    std::string text;
    for (const AuditItem& item : last.items)
      text += fmt::format("{}{}{} ", item.file.substr(item.file.rfind('/') + 1),
                          item.resumed ? "*" : "", item.ok() ? "" : "!");
    return text;
  }

  Workspace out;
  AuditOptions options;
  Audit last;
};

TEST_F(Audits, RanksEveryItemAndCarriesOnPastABrokenOne) {
  objects("Broken.unity", "--- !u!1 &1\nGameObject: [");
  objects("Crate.prefab", game_object(10, "Crate", shows()));
  layers("Menu.prefab", 2);
  objects("Nested.prefab", instance(5, "Menu.prefab"));
  objects("Quiet.prefab", game_object(10, "Fx",
                                      {{198, "EmissionModule: {enabled: 0}"},
                                       {199, "m_Materials: [" + kRed + "]"}}));
  space.write("Library/Cached.unity", "junk");
  EXPECT_EQ(run(),
            "<Thick> & co.UNITY Menu.prefab Nested.prefab Thin.unity Quiet.prefab Broken.unity! ");
  EXPECT_FALSE(last.ok());
  const nlohmann::json items = nlohmann::json::parse(read_text(out.path() / "audit.json"))["items"];
  EXPECT_EQ(items[0]["file"], "Assets/deep/<Thick> & co.UNITY");
  EXPECT_EQ(items[0]["totals"]["overdraw"], 3);
  EXPECT_EQ(items[0]["complete"], true);
  EXPECT_TRUE(items[0]["error"].is_null());
  EXPECT_EQ(items[2]["kind"], "canvas");
  EXPECT_EQ(items[4]["kind"], "effect");
  EXPECT_THAT(items[5]["error"], HasSubstr("Broken.unity:"));
  const std::string page = read_text(out.path() / "audit.html"),
                    junit = read_text(out.path() / "audit.xml");
  for (const char* name : {"/report.html", "/thumbnail.png"}) {
    EXPECT_THAT(page, HasSubstr('"' + last.items[0].report + name + '"'));
    EXPECT_TRUE(exists(out.path() / (last.items[0].report + name)));
  }
  EXPECT_THAT(page + junit, AllOf(Not(HasSubstr("<Thick>")), Not(HasSubstr("& co"))));
  EXPECT_THAT(junit, AllOf(HasSubstr(R"(tests="6" failures="0" errors="1")"),
                           HasSubstr("<error message=")));
}

TEST_F(Audits, ResumesWithWhatIsUnchanged) {
  struct Stopped {};
  options.on_item = [](const AuditItem&, std::size_t, std::size_t) { throw Stopped{}; };
  EXPECT_THROW(run(), Stopped);
  options.on_item = {};
  EXPECT_EQ(run(), "<Thick> & co.UNITY Thin.unity* ");
  EXPECT_EQ(last.items[1].total("shaded"), 1024);
  layers("Thin.unity", 4);
  EXPECT_EQ(run(), "Thin.unity <Thick> & co.UNITY* ");
  space.write("impasto-budgets.yaml", "budgets: [{overdraw: 3}]");
  EXPECT_EQ(run(), "Thin.unity! <Thick> & co.UNITY ");
  EXPECT_EQ(run(), "Thin.unity*! <Thick> & co.UNITY* ");
  EXPECT_THAT(read_text(out.path() / "audit.xml"),
              HasSubstr(R"(<failure message="overdraw is 4, over the budget of 3")"));
  const std::filesystem::path gone = out.path() / last.items[0].report;
  remove(space.path() / "Assets/Thin.unity");
  options.study.budgets = {parse_budget("overdraw=2")};
  EXPECT_EQ(run(), "<Thick> & co.UNITY! ");
  EXPECT_FALSE(exists(gone));
}

TEST_F(Audits, AnItemFailsIfItGrowsPastTheTolerance) {
  options.baseline = space.write("old.json", R"({"size": [32, 32], "items": [
    {"file": "Assets/Thin.unity", "totals": {"shaded": 970}}, {"file": "Assets/Gone.unity", "totals": null}]})");
  EXPECT_EQ(run(), "<Thick> & co.UNITY Thin.unity! ");
  options.tolerance = 6;
  EXPECT_EQ(run(), "<Thick> & co.UNITY* Thin.unity* ");
  options.study.frames.whole_effect = true;
  EXPECT_THAT(error_from([&] { run(); }).hint, HasSubstr("--frames"));
  options.study.frames = {};
  EXPECT_THAT(error_from([&] { audit(space.path() / "Assets", out.path(), options); }).message,
              HasSubstr("none of the items"));
  options.study.load.size = glm::ivec2(16);
  EXPECT_THAT(error_from([&] { run(); }).hint, HasSubstr("--size 32x32"));
  space.write("old.json", "{\n[");
  EXPECT_EQ(error_from([&] { run(); }).where.line, 2);
}

TEST_F(Audits, AnItemFailsIfItLosesARenderer) {
  run();
  options.baseline = space.write("old.json", read_text(out.path() / "audit.json"));
  objects("Thin.unity", flat_camera() + game_object(10, "Wall", shows(ref(4300000, "gone.obj"))));
  EXPECT_EQ(run(), "<Thick> & co.UNITY* Thin.unity! ");
  options.study.allow_incomplete = true;
  EXPECT_EQ(run(), "<Thick> & co.UNITY Thin.unity ");
}

TEST_F(Audits, ABudgetThatHoldsForNoItemFails) {
  space.write("impasto-budgets.yaml",
              "budgets:\n- {files: Assets/Dep, shaded: 1}\n- {object: UI/Layer, overdraw: 9}\n- "
              "{object: UI/Lair, shaded: 1}");
  options.study.budgets = {parse_budget("UI:overdraw=9"), parse_budget("IU:overdraw=9")};
  for (const char* items : {"<Thick> & co.UNITY Thin.unity ", "<Thick> & co.UNITY* Thin.unity* "}) {
    EXPECT_EQ(run(), items);
    EXPECT_FALSE(last.ok());
    EXPECT_THAT(last.failures,
                ElementsAre(HasSubstr("'IU'"), HasSubstr(".yaml:2:"), HasSubstr(".yaml:4:")));
  }
  options.study.budgets.clear();
  EXPECT_TRUE(audit(space.path() / "Assets/deep", out.path(), options).ok());
}

TEST(SharedAssets, KeepTheLatestThatFitAndWereWantedTwice) {
  SharedAssets shared(250'000);
  Diagnostics diagnostics;
  std::string loaded;
  for (const char* name : {"a", "a", "b", "b", "x", "a", "c", "c", "a", "b", "!", "!", "!"}) {
    shared.texture(name, diagnostics, [&] {
      loaded += name;
      if (*name == '!') diagnostics.emplace_back();
      auto texture = std::make_shared<Texture>();
      texture->bytes.resize(100'000);
      return MaterialTexture{texture};
    });
  }
  EXPECT_EQ(loaded, "aabbxccb!!!");
}

}  // namespace
}  // namespace impasto::test
