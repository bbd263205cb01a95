// Edits that were not exported outlive the viewer.
#include <gmock/gmock.h>

#include "files.h"
#include "paint_shader.h"
#include "worker.h"

namespace impasto::test {
namespace {

using testing::HasSubstr;

class KeptEdits : public testing::Test {
 protected:
  KeptEdits() {
    space.write("paint.shader", paint_shader());
    space.write("scene.yaml",
                kSmallScene +
                    "materials: {m: {shader: paint.shader}}\nobjects: [{mesh: quad, material: m}]");
    document.reload();
  }
  static viewer::Setup with_queue(int queue) { return {.edits = {{{"m"}, {.queue = queue}}}}; }
  int queue_in(const std::string& name) const {
    Diagnostics ignored;
    return load_scene(out / name, {}, ignored).materials.at(0).queue.value_or(-1);
  }

  Workspace space;
  const std::filesystem::path input = space.path() / "scene.yaml", out = space.path() / "out";
  viewer::Document document{input, {}};
  viewer::Autosave autosave{out, input};
};

TEST_F(KeptEdits, OneFileFollowsThemUntilTheyAreExportedOrUndone) {
  autosave.update(document, {});
  EXPECT_FALSE(exists(out));
  autosave.update(document, with_queue(3001));
  autosave.update(document, with_queue(3002));
  EXPECT_EQ(queue_in("scene-edits-1.yaml"), 3002);
  autosave.exported(with_queue(3002));
  autosave.update(document, with_queue(3002));
  EXPECT_TRUE(is_empty(out));
  autosave.update(document, with_queue(3003));
  EXPECT_EQ(queue_in("scene-edits-1.yaml"), 3003);
  autosave.update(document, {});
  EXPECT_TRUE(is_empty(out));
}

TEST_F(KeptEdits, NeitherAnEarlierFileNorOneThatTheUserChangedIsTouched) {
  viewer::Autosave(out, input).update(document, with_queue(3001));
  autosave.update(document, with_queue(3002));
  space.write("out/scene-edits-2.yaml", "mine now");
  autosave.update(document, with_queue(3003));
  EXPECT_EQ(queue_in("scene-edits-1.yaml"), 3001);
  EXPECT_EQ(read_bytes(out / "scene-edits-2.yaml"), "mine now");
  EXPECT_EQ(queue_in("scene-edits-3.yaml"), 3003);
}

TEST_F(KeptEdits, EvenWhileTheInputHasAnError) {
  space.write("paint.shader", "Shader {");
  EXPECT_THROW(document.reload(), Error);
  autosave.update(document, with_queue(3001));
  space.write("paint.shader", paint_shader());
  EXPECT_EQ(queue_in("scene-edits-1.yaml"), 3001);
}

TEST_F(KeptEdits, TheErrorHoldsThemWhereNothingCanBeWritten) {
  space.write("out", "a file in the folder's place");
  EXPECT_THAT(error_from([&] { autosave.update(document, with_queue(3001)); }).hint,
              HasSubstr("queue: 3001"));
}

TEST_F(KeptEdits, ClosingKeepsTheLatestAndSaysWhere) {
  viewer::Worker worker({input, out}, [] {});
  while (!worker.status().caught_up) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  worker.ask({.setup = with_queue(3001), .draft = true});
  worker.stop();
  EXPECT_THAT(worker.status().exports,
              testing::ElementsAre(
                  testing::VariantWith<std::filesystem::path>(out / "scene-edits-1.yaml")));
  EXPECT_EQ(queue_in("scene-edits-1.yaml"), 3001);
}

}  // namespace
}  // namespace impasto::test
