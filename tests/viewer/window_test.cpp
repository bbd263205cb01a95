// `impasto view` as a user meets it: in a real window, by pointer and keyboard, judged by its
// screen.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <chrono>
#include <thread>

#include "desktop.h"
#include "files.h"
#include "paint_shader.h"

namespace impasto::test {
namespace {

using glm::ivec2;
using testing::AssertionResult;
using testing::HasSubstr;

constexpr Rgb kRedOnScreen{255, 0, 0}, kGreenOnScreen{0, 255, 0}, kBlueOnScreen{0, 0, 255},
    kYellow{255, 255, 0}, kCyan{0, 255, 255}, kMagenta{255, 0, 255}, kBlackOnScreen{0, 0, 0},
    kWhiteOnScreen{255, 255, 255};
constexpr Rgb kErrorGround{110, 24, 28}, kListGround{28, 29, 34};

// Places in a window that fills this screen. The picture is 371 pixels a side.
constexpr ivec2 kScreen{1024, 720};
constexpr ivec2 kPane{430, 150}, kWall{610, 320}, kSplit{520, 260}, kLeftEdge{345, 320};
constexpr ivec2 kDepthButton{94, 18}, kExportPng{864, 18}, kStepSlider{80, 359}, kPaneRow{90, 418},
    kTimeSlider{600, 489}, kQueue{900, 162}, kFirstQueue{920, 188}, kGreenMask{894, 266},
    kBlend{900, 292}, kLinearDodge{860, 468}, kRevertBlend{841, 292}, kMapField{930, 682};
constexpr Rect kPicture{334, 38, 371, 371}, kLegend{290, 440, 460, 28},
    kHistory{290, 570, 460, 110}, kChanges{212, 76, 68, 239};

// It adds blue to a draft of 400 pixels, and turns negative after one second.
const std::string kShader = paint_shader(
    "abs((_Time.y > 1) - _Color * tex2D(_MainTex, i.uv)) + float4(0, 0, _ScreenParams.x == 200, "
    "0)");

// A red wall, then a green pane before its top left quarter.
std::string scene_text(const std::string& wall = "_Color: [1, 0, 0, 1]") {
  return kSmallScene + "materials:\n  wall: {shader: paint.shader, properties: {" + wall + R"(}}
  pane: {shader: paint.shader, queue: 3000, properties: {_Color: [0, 1, 0, 1]}}
objects:
  - {name: wall, mesh: quad, material: wall, position: [0, 0, 1]}
  - {name: pane, mesh: quad, material: pane, position: [-0.25, 0.25, 0], scale: 0.5})";
}

std::string view_line(const Workspace& space, const std::string& environment,
                      const std::string& arguments) {
  return fmt::format("cd '{}' && exec {} '{}' view {} >stdout 2>stderr", space.path().string(),
                     environment, IMPASTO_COMMAND, arguments);
}

std::optional<int> exit_status(Process& process) {
  eventually([&] { return process.status().has_value(); });
  return process.status();
}

TEST(ViewCommand, SaysWhyItCannotOpen) {
  const Workspace space;
  space.write("scene.yaml", "");
  struct Case {
    const char* input;
    int status;
    const char *cause, *hint;
  };
  for (const Case& c : {Case{"scene.yaml", 3, "no display", "'impasto analyze INPUT'"},
                        {"missing.yaml", 2, "cannot read", "missing.yaml"}}) {
    Process viewer(view_line(space, "env -u DISPLAY -u WAYLAND_DISPLAY", c.input));
    EXPECT_EQ(exit_status(viewer), c.status) << c.input;
    EXPECT_THAT(read_bytes(space.path() / "stderr"),
                testing::AllOf(HasSubstr(c.cause), HasSubstr(c.hint)));
  }
}

class ViewerWindow : public testing::Test {
 protected:
  void SetUp() override {
    space.write("paint.shader", kShader);
    space.write("scene.yaml", scene_text());
  }
  void TearDown() override {
    if (HasFailure()) return;
    key("ctrl+q");
    EXPECT_EQ(exit_status(*viewer), 0) << file("stderr");
  }

  void start(const std::string& options = "") {
    viewer.emplace(view_line(space, desktop.environment(), "scene.yaml " + options));
  }
  std::string file(const std::string& name) const { return read_bytes(space.path() / name); }
  std::string title() const { return desktop.xdotool("search --name Impasto getwindowname"); }

  void key(const std::string& keys) const { desktop.xdotool("key " + keys); }
  void point(ivec2 at, const std::string& then = "") const {
    desktop.xdotool(fmt::format("mousemove {} {} {}", at.x, at.y, then));
  }
  void click(ivec2 at) const { point(at, "click --delay 0 1"); }
  void drag(int button, ivec2 from, ivec2 to) const {
    point(from, fmt::format("mousedown {}", button));
    point(to, fmt::format("mouseup {}", button));
  }
  AssertionResult choose(ivec2 list, ivec2 item) {
    click(list);
    AssertionResult opened = shows_in({item.x - 20, item.y - 9, 40, 18}, kListGround);
    click(item);
    return opened;
  }

  // A failure leaves a picture of the screen in the current folder.
  AssertionResult until(const std::function<bool()>& holds) {
    bool held = false;
    eventually([&] {
      screen = desktop.screen();
      return (held = holds()) || viewer->status();
    });
    if (held) return testing::AssertionSuccess();
    const OutputFile screenshot{
        std::string(testing::UnitTest::GetInstance()->current_test_info()->name()) + ".png",
        encode_png(screen)};
    write_files(".", {&screenshot, 1});
    return testing::AssertionFailure()
           << "see " << screenshot.name << "; the viewer said: " << file("stderr");
  }
  Rgb at(ivec2 place) const { return screen.at(place.x, place.y); }
  int count(const Rect& area, const std::function<bool(Rgb)>& matches) const {
    int found = 0;
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) found += matches(screen.at(x, y)) ? 1 : 0;
    }
    return found;
  }
  bool has(const Rect& area, Rgb color) const {
    return count(area, [color](Rgb each) { return each == color; }) > 200;  // More than letters.
  }
  AssertionResult shows(Rgb pane, Rgb wall) {
    return until([&] { return at(kPane) == pane && at(kWall) == wall; });
  }
  AssertionResult shows_in(const Rect& area, Rgb color) {
    return until([&] { return has(area, color); });
  }
  AssertionResult wrote(const std::string& name) {
    return until([&] { return file("stdout").find("Wrote " + name + '\n') != std::string::npos; });
  }
  Scene exported(const std::string& name) const {
    Diagnostics ignored;
    return load_scene(space.path() / name, {}, ignored);
  }

  Workspace space;
  Desktop desktop{space.path(), kScreen};
  std::optional<Process> viewer;
  Picture screen;
};

TEST_F(ViewerWindow, ThePointerMovesTheCameraWithDraftsAndThenItRests) {
  start("--size 400x400");
  ASSERT_TRUE(shows(kGreenOnScreen, kRedOnScreen));
  point(kPane, "mousedown 2");
  point(kWall);
  if (renderer().device().software) {  // A GPU drafts at full size while it keeps up.
    ASSERT_TRUE(shows(kBlackOnScreen, kCyan));
  }
  desktop.xdotool("mouseup 2");
  ASSERT_TRUE(shows(kBlackOnScreen, kGreenOnScreen));
  key("h");
  ASSERT_TRUE(shows(kGreenOnScreen, kRedOnScreen));

  point(kWall, "click --repeat 2 --delay 0 5");
  ASSERT_TRUE(until([&] { return at(kLeftEdge) == kBlackOnScreen && at(kWall) == kRedOnScreen; }));
  drag(1, kWall, kWall + ivec2(80, 0));
  key("ctrl+s");
  ASSERT_TRUE(wrote("out/scene-1.yaml"));
  const Camera camera = exported("out/scene-1.yaml").camera;
  EXPECT_NEAR(camera.orthographic_size.value(), 0.66, 0.01);
  EXPECT_NEAR(camera.forward.x, 0.5, 0.02);
  EXPECT_LT(camera.position.x, -2) << "it goes round the pivot";

  EXPECT_TRUE(until([&] {
    const long before = viewer->ticks();
    std::this_thread::sleep_for(std::chrono::milliseconds(700));  // The span that is measured.
    return viewer->ticks() - before <= 1;
  })) << "with nothing to do, it must do nothing";
}

TEST_F(ViewerWindow, TimePlaysAndScrubs) {
  start();
  ASSERT_TRUE(shows(kGreenOnScreen, kRedOnScreen));
  point(kWall);
  key("space");
  ASSERT_TRUE(shows(kMagenta, kCyan));
  drag(1, kTimeSlider, {300, kTimeSlider.y});
  ASSERT_TRUE(shows(kGreenOnScreen, kRedOnScreen));
  key("period period period ctrl+s");
  ASSERT_TRUE(wrote("out/scene-1.yaml"));
  EXPECT_NEAR(exported("out/scene-1.yaml").time, 0.1, 1e-6) << "scrubbing stops the play";
}

TEST_F(ViewerWindow, ShowsEachBufferAndBackendAndExportsThePicture) {
  start();
  ASSERT_TRUE(shows(kGreenOnScreen, kRedOnScreen));
  click(kExportPng);
  ASSERT_TRUE(wrote("out/scene-1.png"));
  Picture expected{32, 32, std::vector<Rgb>(1024, kRedOnScreen)};
  for (int y = 0; y < 16; ++y) std::fill_n(&expected.at(0, y), 16, kGreenOnScreen);
  EXPECT_EQ(file("out/scene-1.png"), encode_png(expected));

  click(kDepthButton);
  ASSERT_TRUE(shows(kWhiteOnScreen, Rgb(40)));
  key("3");
  ASSERT_TRUE(shows(kBlackOnScreen, kBlackOnScreen));
  key("4");
  ASSERT_TRUE(until([&] {
    return at(kWall) != kBlackOnScreen && at(kPane) != at(kWall) && has(kLegend, at(kPane)) &&
           has(kLegend, at(kWall));
  }));
  const Rgb one = at(kWall);
  key("bracketleft bracketleft");  // From `shaded` to `discarded`.
  ASSERT_TRUE(shows(kBlackOnScreen, kBlackOnScreen));
  EXPECT_TRUE(shows_in(kLegend, one));
  key("5");
  ASSERT_TRUE(shows(Rgb(85), Rgb(42)));
  key("1 s");
  ASSERT_TRUE(until([&] {
    return at(kSplit) == kWhiteOnScreen && at(kPane) == kGreenOnScreen && at(kWall) == kRedOnScreen;
  }));
  key("d");
  ASSERT_TRUE(shows(kBlackOnScreen, kBlackOnScreen));
  key("n");
  ASSERT_TRUE(until([&] { return at(kSplit) == kRedOnScreen && at(kPane) == kGreenOnScreen; }));
}

TEST_F(ViewerWindow, StepsThroughTheDrawsAndListsAPixelsFragments) {
  start();
  ASSERT_TRUE(shows(kGreenOnScreen, kRedOnScreen));
  click(kPane + 40);
  ASSERT_TRUE(until([&] { return has(kHistory, kRedOnScreen) && has(kHistory, kGreenOnScreen); }));
  click(kStepSlider);
  ASSERT_TRUE(shows(kRedOnScreen, kRedOnScreen));
  ASSERT_TRUE(until([&] { return has(kHistory, kRedOnScreen) && !has(kHistory, kGreenOnScreen); }));
  key("Right");
  ASSERT_TRUE(shows(kGreenOnScreen, kRedOnScreen));
  key("Escape");
  ASSERT_TRUE(until([&] { return !has(kHistory, kRedOnScreen); }));
}

TEST_F(ViewerWindow, EditsChangeThePictureAndTheCountsAndAreExported) {
  space.write_image("dim.tga", 1, {{255, 100, 255, 255}});
  start();
  ASSERT_TRUE(shows(kGreenOnScreen, kRedOnScreen));
  click(kPaneRow);
  ASSERT_TRUE(choose(kBlend, kLinearDodge));
  ASSERT_TRUE(shows(kYellow, kRedOnScreen));
  EXPECT_TRUE(until([&] { return title() == "scene.yaml (edited) - Impasto\n"; }));
  click(kRevertBlend);
  point(kMapField);  // The tip for Blend would cover the wall.
  ASSERT_TRUE(shows(kGreenOnScreen, kRedOnScreen));

  click(kMapField);
  desktop.xdotool("type dim.tga");  // Its letters are also the keys of other views.
  key("Return");
  ASSERT_TRUE(shows({0, 100, 0}, kRedOnScreen));
  const auto savings = [&] { return count(kChanges, [](Rgb c) { return c.g > c.r + 40; }); };
  ASSERT_TRUE(until([&] { return savings() == 0; }));
  ASSERT_TRUE(choose(kQueue, kFirstQueue));
  ASSERT_TRUE(until([&] { return savings() > 0; })) << "the pane now hides a part of the wall";
  click(kGreenMask);
  ASSERT_TRUE(shows(kBlackOnScreen, kRedOnScreen));

  key("ctrl+s");
  ASSERT_TRUE(wrote("out/scene-1.yaml"));
  const Material pane = exported("out/scene-1.yaml").materials.at(1);
  EXPECT_EQ(pane.queue, 1000);
  EXPECT_EQ(pane.textures.at("_MainTex").texture->width, 1);
  EXPECT_EQ(pane.states.at(std::nullopt).color_mask, kMaskR | kMaskB | kMaskA);
  EXPECT_FALSE(pane.states.at(std::nullopt).blend);
}

TEST_F(ViewerWindow, EditsOutliveTheWindow) {
  start();
  ASSERT_TRUE(shows(kGreenOnScreen, kRedOnScreen));
  click(kPaneRow);
  ASSERT_TRUE(choose(kQueue, kFirstQueue));
  ASSERT_TRUE(until([&] { return title() == "scene.yaml (edited) - Impasto\n"; }));
  key("ctrl+q");
  EXPECT_EQ(exit_status(*viewer), 0);
  EXPECT_THAT(file("stdout"), HasSubstr("Wrote out/scene-edits-1.yaml"));
  EXPECT_EQ(exported("out/scene-edits-1.yaml").materials.at(1).queue, 1000);
}

TEST_F(ViewerWindow, FollowsSavedFilesAndKeepsTheLastGoodFrame) {
  space.write("paint.shader", paint_shader("oops"));
  start();
  ASSERT_TRUE(shows_in(kPicture, kErrorGround)) << "it opens, though nothing has loaded";
  space.write("paint.shader", kShader);
  ASSERT_TRUE(shows(kGreenOnScreen, kRedOnScreen));

  space.write_image("map.tga", 1, {{0, 0, 255, 255}});
  space.write("scene.yaml", scene_text("_MainTex: map.tga"));
  ASSERT_TRUE(shows(kGreenOnScreen, kBlueOnScreen));
  space.write_image("map.tga", 1, {{255, 255, 0, 255}});
  ASSERT_TRUE(shows(kGreenOnScreen, kYellow));

  space.write("paint.shader", paint_shader("again"));
  ASSERT_TRUE(until([&] {
    return file("stderr").find("paint.shader:8:45: error: undeclared identifier 'again'") !=
               std::string::npos &&
           has(kPicture, kErrorGround) && at(kPane) == kGreenOnScreen && at(kWall) == kYellow;
  }));
  EXPECT_TRUE(until([&] { return title() == "scene.yaml (error) - Impasto\n"; }));
  std::string culled = kShader;
  space.write("paint.shader", culled.insert(culled.find("CGPROGRAM"), "Cull Front "));
  ASSERT_TRUE(until([&] { return at(kWall) == kBlackOnScreen && !has(kPicture, kErrorGround); }));
}

}  // namespace
}  // namespace impasto::test
