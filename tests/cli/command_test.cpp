// The command as a user runs it: its files, its JSON and its exit statuses.
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "files.h"
#include "workspace.h"

namespace impasto::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

struct Outcome {
  int status;
  std::string out, errors;
};

class Command : public testing::Test {
 protected:
  void SetUp() override {
    space.write("scene.yaml", kSmallStage + R"(
materials: {solid: {shader: Unlit/Color}, clear: {shader: Unlit/Transparent}}
objects:
  - {name: "back \"wall\"", mesh: quad, material: solid, position: [0, 0, 1]}
  - {name: hidden, mesh: quad, material: solid, position: [0, 0, 2]}
  - {name: pane, mesh: quad, material: clear, position: [-0.25, 0.25, 0], scale: 0.5})");
  }

  Outcome run(const std::string& arguments, const std::string& environment = "") const {
    const std::string line = "cd '" + space.path().string() + "' && " + environment +
                             " '" IMPASTO_COMMAND "' " + arguments + " >stdout 2>stderr";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, file("stdout"), file("stderr")};
  }
  std::string file(const std::string& name) const { return read_bytes(space.path() / name); }

  Workspace space;
};

TEST_F(Command, AnalyzeWritesTheReport) {
  const Outcome outcome = run("analyze scene.yaml --json --raw -o deep/out");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(outcome.out, file("deep/out/report.json"));
  const json report = json::parse(outcome.out);
  EXPECT_EQ(report["version"], 1);
  EXPECT_EQ(report["size"], json({32, 32}));
  const json totals = {{"rasterized", 2304},     {"stencil_failed", 0}, {"depth_failed", 1024},
                       {"discarded", 0},         {"passed", 1280},      {"shaded", 1280},
                       {"covered_pixels", 1024}, {"overdraw", 1.25},    {"max_overdraw", 2}};
  for (const auto& entry : totals.items())
    EXPECT_EQ(report["totals"][entry.key()], entry.value()) << entry.key();
  EXPECT_EQ(report["draws"][0]["object"], "back \"wall\"");
  EXPECT_EQ(report["draws"][1]["counters"]["depth_failed"], 1024);
  EXPECT_EQ(report["draws"][2]["queue"], 3000);
  EXPECT_EQ(report["draws"][2]["state"]["blend"]["color"]["dst"], "OneMinusSrcAlpha");

  const std::string shaded = file("deep/out/shaded.npy");
  EXPECT_THAT(shaded, HasSubstr("{'descr': '<u4', 'fortran_order': False, 'shape': (32, 32), }"));
  ASSERT_EQ(shaded.size(), 128U + 32 * 32 * 4);
  EXPECT_EQ(shaded[128], 2);  // The pane is at the top left.
  EXPECT_EQ(shaded[shaded.size() - 4], 1);
  for (const char* name : {"color.png", "overdraw.png"})
    EXPECT_THAT(file(std::string("deep/out/") + name), testing::StartsWith("\x89PNG"));
}

TEST_F(Command, AnalyzeSummarises) {
  EXPECT_THAT(run("analyze scene.yaml").out,
              testing::AllOf(HasSubstr("Overdraw 1.25x"), HasSubstr("80.0%  back \"wall\"")));
}

TEST_F(Command, RenderGivesTheSameOnEveryPath) {
  for (const auto& [options, method] : {std::pair{"--merge tiled", "tiled"},
                                        {"--merge atomic", "in_place"},
                                        {"--backend native", "native"}}) {
    const json result = json::parse(
        run(std::string("render scene.yaml --size 8x4 --raw --json -o ") + method + " " + options)
            .out);
    EXPECT_EQ(result["draws"][0]["merge"], method);
    EXPECT_FALSE(result["draws"][0].contains("counters"));
    EXPECT_EQ(file(std::string(method) + "/color.npy"), file("tiled/color.npy"));
  }
  EXPECT_THAT(file("tiled/color.npy"), HasSubstr("(4, 8, 4)"));
}

TEST_F(Command, CompareAndInfo) {
  const Outcome outcome = run("compare scene.yaml --json");
  EXPECT_EQ(outcome.status, 0);
  const json verdict = json::parse(outcome.out);
  EXPECT_EQ(verdict["match"], true);
  EXPECT_EQ(verdict["color"]["differing"], 0);
  EXPECT_EQ(verdict["passed"], json({{"compute", 1280}, {"native", 1280}}));
  EXPECT_FALSE(file("out/compare.png").empty());
  EXPECT_EQ(json::parse(run("info --json").out)["devices"][0]["renderer"],
            renderer().device().renderer);
}

TEST_F(Command, CompareFailsOnADifference) {
  // A hash of the last bits of a varying: no two rasterizers agree on those.
  space.write(
      "a.shader",
      image_shader("float4 frag(v2f_img i) : SV_Target { return asuint(i.uv.x) % 5 / 4.0; }"));
  const Outcome outcome = run("compare a.shader --size 64x64");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("differs"));
}

TEST_F(Command, CheckJudgesEachFile) {
  space.write("bad.shader", image_shader("float4 frag() : SV_Target { return oops; }"));
  const Outcome outcome = run("check scene.yaml bad.shader --json");
  EXPECT_EQ(outcome.status, 1);
  const json files = json::parse(outcome.out)["files"];
  EXPECT_EQ(files[0]["ok"], true);
  EXPECT_EQ(files[1]["ok"], false);
  EXPECT_EQ(files[1]["errors"][0]["line"], 7);
}

TEST_F(Command, BadInputGetsOneMessageAndKeepsEarlierOutput) {
  space.write("bad.shader", image_shader("float4 frag() : SV_Target { return oops; }"));
  space.write("bad.yaml", "\nobjects: 3");
  space.write("out/color.png", "earlier");
  const std::pair<const char*, const char*> cases[] = {
      {"render gone.glb", "gone.glb: error: cannot read"},
      {"check gone.shader", "gone.shader: error: cannot read"},
      {"render scene.yaml --shader bad.shader",
       "bad.shader:7: error: undeclared identifier 'oops'"},
      {"analyze bad.yaml", "bad.yaml:2:1: error: 'objects' must be a list"},
      {"render scene.yaml --size 0x5", "impasto: error: --size"},
      {"render scene.yaml --merge fast", "impasto: error: --merge"},
      {"render scene.yaml --device 99", "impasto: error: there is no device 99"},
      {"render scene.yaml -o bad.yaml/x", "bad.yaml/x: error: cannot write"},
      {"paint", "impasto: error: 'paint' is not a command"},
  };
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.errors, testing::StartsWith(message));
    EXPECT_EQ(outcome.errors.find("error:"), outcome.errors.rfind("error:")) << outcome.errors;
  }
  EXPECT_EQ(file("out/color.png"), "earlier");
}

TEST_F(Command, WithoutOpenGl45) {
  const Outcome outcome = run("render scene.yaml",
                              "DISPLAY= WAYLAND_DISPLAY= __EGL_VENDOR_LIBRARY_FILENAMES=none.json");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.errors, testing::StartsWith("impasto: error: no device offers OpenGL 4.5"));
}

}  // namespace
}  // namespace impasto::test
