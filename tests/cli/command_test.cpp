// The command as a user runs it: its files, its JSON and its exit statuses.
#include "command.h"

namespace impasto::test {
namespace {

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
  EXPECT_EQ(report["draws"][2]["primitives"], json({{"input", 2},
                                                    {"tessellated", 0},
                                                    {"emitted", 0},
                                                    {"culled", 0},
                                                    {"clipped", 0},
                                                    {"rasterized", 2}}));
  EXPECT_EQ(report["draws"][2]["state"]["blend"]["color"]["dst"], "OneMinusSrcAlpha");

  const std::string shaded = file("deep/out/shaded.npy");
  EXPECT_THAT(shaded, HasSubstr("{'descr': '<u4', 'fortran_order': False, 'shape': (32, 32), }"));
  ASSERT_EQ(shaded.size(), 128U + 32 * 32 * 4);
  EXPECT_EQ(shaded[128], 2);  // The pane is at the top left.
  EXPECT_EQ(shaded[shaded.size() - 4], 1);
  for (const char* name : {"color.png", "overdraw.png"})
    EXPECT_THAT(file(std::string("deep/out/") + name), testing::StartsWith("\x89PNG"));
}

TEST_F(Command, AnIncompleteFrameSaysSoFirstAndPassesNoBudget) {
  space.write(
      "a.shader",
      R"(Shader "A" { SubShader { Pass { Blend One One GLSLPROGRAM ENDGLSL } } Fallback "Diffuse" })");
  space.write("part.yaml",
              kSmallScene + R"(materials: {m: {shader: a.shader}, solid: {shader: Unlit/Color}}
objects: [{name: glow, mesh: quad, material: m}, {mesh: quad, material: solid}])");
  const Outcome refused = run("analyze part.yaml --budget overdraw=9");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.out, testing::StartsWith("Incomplete: the counts are lower bounds"));
  EXPECT_THAT(refused.errors, HasSubstr("--allow-incomplete"));
  const json report = json::parse(file("out/report.json"));
  EXPECT_EQ(report["complete"], false);
  EXPECT_EQ(report["budgets"][0]["met"], false);
  EXPECT_EQ(report["left_out"][0]["object"], "glow");
  EXPECT_EQ(report["left_out"][0]["component"], "MeshRenderer");
  EXPECT_EQ(report["renderers"],
            json({{"active", 2}, {"drawn", 1}, {"culled", 0}, {"left_out", 1}}));
  EXPECT_THAT(run("diff out/report.json out/report.json").errors, HasSubstr("[incomplete]"));
  EXPECT_EQ(run("diff out/report.json out/report.json --tolerance 5").status, 1);
  EXPECT_EQ(run("diff out/report.json out/report.json --tolerance 5 --allow-incomplete").status, 0);
  EXPECT_EQ(run("analyze part.yaml --budget overdraw=9 --allow-incomplete").status, 0);
  EXPECT_EQ(run("analyze part.yaml --budget overdraw=0.5 --allow-incomplete").status, 1);
  EXPECT_THAT(run("render part.yaml").out, testing::StartsWith("Incomplete"));
  const json whole = json::parse(run("render scene.yaml --json").out);
  EXPECT_EQ(whole["complete"], true);
  EXPECT_EQ(whole["left_out"], json::array());
  EXPECT_EQ(whole["approximate"], json::array());
}

TEST_F(Command, AdviceKnowsOfTessellation) {
  const auto next = [&](const std::string& options) {
    const std::string scene = (kSource / "data/gallery/displacement.yaml").string();
    return json::parse(run("analyze '" + scene + "' --size 160x90 --counts-only --json " + options)
                           .out)["next"][0]
        .get<std::string>();
  };
  EXPECT_THAT(next("--set _Factor=15"), HasSubstr("larger triangles"));
  EXPECT_THAT(next("--set _Factor=0"), HasSubstr("tessellation factors"));
}

TEST_F(Command, HelpHasAnExampleOfEachCommand) {
  const Outcome help = run("--help");
  EXPECT_EQ(help.status, 0);
  for (const std::string name : {"render", "analyze", "audit", "trim", "view", "pixel", "diff",
                                 "compare", "bench", "check", "info"}) {
    EXPECT_THAT(help.out, HasSubstr("\n  impasto " + name));
    EXPECT_THAT(run(name + " --help").out, HasSubstr("Example:\n  impasto " + name));
  }
  EXPECT_THAT(run("--version").out, testing::MatchesRegex("impasto [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Command, ColourAndProgressAreForTerminals) {
  if (std::system("command -v script >/dev/null") != 0) GTEST_SKIP() << "needs script";
  const auto on_terminal = [&](const std::string& environment, const std::string& arguments) {
    const std::string line = "cd '" + space.path().string() + "' && NO_COLOR= " + environment +
                             " script -qc \"'" IMPASTO_COMMAND "' " + arguments +
                             "\" /dev/null </dev/null >seen";
    EXPECT_EQ(std::system(line.c_str()), 0);
    return file("seen");
  };
  EXPECT_THAT(on_terminal("TERM=xterm", "render gone.yaml"), HasSubstr("\33[1;31merror:\33[0m"));
  for (const char* plain : {"TERM=xterm NO_COLOR=1", "TERM=dumb"})
    EXPECT_THAT(on_terminal(plain, "render gone.yaml"), HasSubstr(": error: "));
  EXPECT_THAT(on_terminal("TERM=xterm", "analyze scene.yaml"), HasSubstr("[####"));
  const Outcome piped = run("analyze scene.yaml", "TERM=xterm");
  EXPECT_EQ((piped.out + piped.errors).find_first_of("\33\r"), std::string::npos);
}

TEST_F(Command, AnEmptyPictureGetsItsCause) {
  const auto render = [&](const std::string& color, const std::string& placing) {
    space.write("one.yaml",
                kSmallScene + "\nmaterials: {m: {shader: Unlit/Color, properties: {_Color: " +
                    color + "}}}\nobjects: [{mesh: quad, material: m, " + placing + "}]");
    const Outcome outcome = run("render one.yaml");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome.errors;
  };
  EXPECT_THAT(render("[1, 0, 0, 1]", "position: [9, 0, 0]"),
              HasSubstr("no triangle covers a pixel"));
  EXPECT_THAT(render("[0, 0, 0, 0]", "scale: 0.5"), HasSubstr("the colour of the background"));
  EXPECT_EQ(render("[1, 0, 0, 1]", "scale: 0.5"), "");
  EXPECT_EQ(render("[1, 0, 0, 1]", "scale: 2"), "");
}

TEST_F(Command, BenchTimesBothBackends) {
  const Outcome outcome = run("bench scene.yaml --json --repeat 1");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  const json found = json::parse(outcome.out);
  for (const char* way : {"compute", "native", "compute_counted", "native_counted"})
    EXPECT_GT(found["frame_ms"][way], 0) << way;
  EXPECT_EQ(found["renderer"], renderer().device().renderer);
  EXPECT_EQ(found["verified"], true);
  EXPECT_EQ(found["same_counts"], true);
  EXPECT_EQ(found["fragments"], 2304);
  EXPECT_GT(found["gpu_bytes"], 0);
  EXPECT_TRUE(found["stages_ms"].contains("tile"));
}

TEST_F(Command, TwoRunsAtOnceShareANewCache) {
  const std::string second = "& '" IMPASTO_COMMAND "' render scene.yaml -o b; wait $!";
  ASSERT_EQ(run("render scene.yaml -o a " + second, "export IMPASTO_CACHE=new && true;").status, 0);
  ASSERT_EQ(run("render scene.yaml -o c", "IMPASTO_CACHE=").status, 0);
  EXPECT_EQ(file("a/color.png"), file("c/color.png"));
  EXPECT_EQ(file("b/color.png"), file("c/color.png"));
}

TEST_F(Command, TheTutorialLeadsFromAnAuditToABudgetThatPasses) {
  std::filesystem::copy(kSource / "data/unity", space.path() / "game",
                        std::filesystem::copy_options::recursive);
  space.write("game/impasto-budgets.yaml", "budgets: [{files: Assets/Scenes, overdraw: 8}]");
  const Outcome audited = run("audit game --size 640x360 --json");
  EXPECT_EQ(audited.status, 1);
  EXPECT_THAT(audited.errors, HasSubstr("[3/3] "));
  const json worst = json::parse(audited.out)["items"][0];
  EXPECT_EQ(worst["file"], "Assets/Scenes/Camp.unity");
  EXPECT_EQ(worst["ok"], false);
  const std::string advice = worst["next"];
  ASSERT_THAT(advice, testing::MatchesRegex("Trim 'Campfire/Smoke'.* Run: impasto trim .*"));
  const json trimmed = json::parse(run(advice.substr(advice.find("impasto ") + 8) + " --json").out);
  EXPECT_EQ(trimmed["shaded"]["before"], worst["totals"]["shaded"]);
  const double left =
      trimmed["shaded"]["after"].get<double>() / trimmed["shaded"]["before"].get<double>();
  EXPECT_THAT(advice, HasSubstr(": " + std::to_string(std::lround(100 - 100 * left)) + "% less"));
  const Outcome after = run("analyze trimmed/trimmed.yaml --json -o after");
  EXPECT_EQ(after.status, 0) << after.errors;
  EXPECT_EQ(json::parse(after.out)["totals"]["shaded"], trimmed["shaded"]["after"]);
  EXPECT_EQ(json::parse(after.out)["budgets"][0]["met"], true);
  EXPECT_THAT(json::parse(after.out)["next"].dump(),
              testing::Not(testing::ContainsRegex("(Trim|Cut) '")));
}

TEST_F(Command, NothingIsWrittenUnderAssetsUnasked) {
  space.write("game/Assets/a.png.meta", "guid: a8f20e1a9ea4ab86a10bd71e49264e7c\n");
  space.write_image("game/Assets/a.png", 1, {{255, 255, 255, 9}});
  const auto inside = [&](const std::string& arguments) {
    return run("trim a.png " + arguments + " >/dev/null 2>&1; status=$?; cd ../..; (exit $status)",
               "cd game/Assets &&")
        .status;
  };
  EXPECT_EQ(inside(""), 2);
  EXPECT_FALSE(exists(space.path() / "game/Assets/out"));
  EXPECT_EQ(inside("-o out"), 0);
  EXPECT_TRUE(exists(space.path() / "game/Assets/out/a.obj"));
}

TEST_F(Command, TheTutorialsSecondWalkEndsWithinItsBudget) {
  const auto analyze = [&](const char* name) {
    return run("analyze --counts-only --size 320x180 --budget overdraw=3.5 '" +
               (kSource / "data/tutorial" / name).string() + "'");
  };
  const Outcome wasteful = analyze("wasteful.yaml");
  EXPECT_EQ(wasteful.status, 1);
  EXPECT_THAT(wasteful.errors, testing::ContainsRegex("wasteful.yaml:10:.*blend-in-opaque-queue"));
  const Outcome cheap = analyze("cheap.yaml");
  EXPECT_EQ(cheap.status, 0);
  EXPECT_EQ(cheap.errors, "");
}

TEST_F(Command, AnalyzeSummarisesOnOneScreen) {
  const std::string summary = run("analyze scene.yaml --native-time --heatmap hidden").out;
  EXPECT_THAT(summary, testing::StartsWith("Next: "));
  EXPECT_THAT(summary,
              testing::AllOf(HasSubstr("Overdraw 1.25x"), HasSubstr("80.0%  back \"wall\"")));
  EXPECT_LE(std::ranges::count(summary, '\n'), 24);
  EXPECT_GT(json::parse(file("out/report.json"))["draws"][0]["measured_native_ms"], 0);
  EXPECT_THAT(file("out/hidden.png"), testing::StartsWith("\x89PNG"));
}

TEST_F(Command, BudgetsAndDiff) {
  EXPECT_EQ(run("analyze scene.yaml --budget overdraw=1.25 --budget quads=999 -o a").status, 0);
  std::string scene = file("scene.yaml");
  space.write("scene.yaml", scene.replace(scene.find("scale: 0.5"), 10, "scale: 2"));
  const Outcome over = run("analyze scene.yaml --budget overdraw=1.25 -o b");
  EXPECT_EQ(over.status, 1);
  EXPECT_THAT(over.errors, HasSubstr("overdraw is 2, over the budget of 1.25"));
  const json diff = json::parse(run("diff a/report.json b/report.json --json").out);
  ASSERT_EQ(diff["grew"].size(), 1U);
  EXPECT_EQ(diff["grew"][0]["object"], "pane");
  EXPECT_EQ(diff["grew"][0]["before"], 256);
  EXPECT_EQ(diff["grew"][0]["after"], 1024);
  EXPECT_TRUE(diff["shrank"].empty());
  EXPECT_THAT(run("diff a/report.json b/report.json").out, HasSubstr("pane"));
  // It grew by 60%.
  for (const auto& [arguments, status] : {std::pair{"a/report.json b/report.json", 0},
                                          {"a/report.json b/report.json --tolerance 59", 1},
                                          {"a/report.json b/report.json --tolerance 61", 0},
                                          {"b/report.json a/report.json --tolerance 0", 0},
                                          {"a/report.json b/report.json --tolerance -1", 2}})
    EXPECT_EQ(run(std::string("diff ") + arguments).status, status) << arguments;
}

TEST_F(Command, FramesFindsTheWorst) {
  std::string shader = image_shader(
      "float4 grow(float4 v : POSITION) : SV_POSITION { return UnityObjectToClipPos(v * (1 - "
      "abs(_Time.y - 2) / 4)); } float4 frag() : SV_Target { return 1; }");
  space.write("a.shader", shader.replace(shader.find("vert_img"), 8, "grow"));
  const json report = json::parse(
      run("analyze scene.yaml --shader a.shader --frames 0:4:5 --counts-only --json").out);
  EXPECT_EQ(report["time"], 2);
  ASSERT_EQ(report["frames"].size(), 5U);
  EXPECT_EQ(report["frames"][2]["shaded"], report["totals"]["shaded"]);
  EXPECT_LT(report["frames"][0]["shaded"], report["frames"][1]["shaded"]);
  EXPECT_THAT(file("out/frames.png"), testing::StartsWith("\x89PNG"));
}

TEST_F(Command, ABudgetHoldsInEveryFrame) {
  // Every frame shades as much, so the report is of the first.
  const std::string line = "analyze scene.yaml --shader a.shader --counts-only --frames ";
  space.write(
      "a.shader",
      image_shader("float4 frag() : SV_Target { clip(0.25 - _Time.y); return 1; }", "ZWrite Off"));
  EXPECT_EQ(run(line + "0:0.2:2 --budget discarded=0").status, 0);
  EXPECT_EQ(run(line + "0:0.5:2 --budget discarded=0").status, 1);
}

TEST_F(Command, AdviceNamesTheLightAndTheObjectsLine) {
  space.write("lit.yaml", kSmallScene + R"(
lights: [{type: directional}, {type: point, position: [0.4, 0.4, -0.05], range: 0.2}]
objects:
  - {name: house/wall, mesh: quad}
  - {name: house/back, mesh: quad, position: [0, 0, 1]})");
  const Outcome outcome = run("analyze lit.yaml --object house --json");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  const json report = json::parse(outcome.out);
  EXPECT_TRUE(report["draws"][0]["light"].is_null());
  EXPECT_EQ(report["draws"][1]["light"], 1);
  ASSERT_EQ(report["next"].size(), 2U);
  EXPECT_THAT(report["next"][0], HasSubstr("light 1"));
  EXPECT_THAT(report["next"][1], HasSubstr("draw-changes-no-pixel at lit.yaml:"));
}

TEST_F(Command, PixelListsEveryFragment) {
  const json fragments = json::parse(run("pixel scene.yaml 3 2 --json").out)["fragments"];
  ASSERT_EQ(fragments.size(), 3U);
  EXPECT_EQ(fragments[1]["object"], "hidden");
  EXPECT_EQ(fragments[1]["outcome"], "depth_failed");
  EXPECT_TRUE(fragments[1]["source"].is_null());
  EXPECT_EQ(fragments[2]["source"], json({1, 1, 1, 1}));
  EXPECT_EQ(fragments[2]["before"], fragments[1]["after"]);
  EXPECT_THAT(run("pixel scene.yaml 3 2").out,
              testing::AllOf(HasSubstr("LEqual"), HasSubstr("OneMinusSrcAlpha")));
  EXPECT_EQ(json::parse(run("render scene.yaml --until-draw 1 --json").out)["draws"].size(), 2U);
}

TEST_F(Command, PixelSumsUpByDrawAndListsAnObjectOnRequest) {
  space.write("deep.yaml", kSmallScene + R"(
materials: {solid: {shader: Unlit/Color}, clear: {shader: Unlit/Transparent}}
objects:
  - {name: wall, mesh: quad, material: solid, position: [0, 0, 1]}
  - {name: fx/smoke, particles: {count: 200, shape: point, speed: 0, size: 1}, material: clear})");
  const auto listed = [](const std::string& text) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = text.find("\ndraw ", at)) != std::string::npos; ++at) ++count;
    return count;
  };
  const std::string summary = run("pixel deep.yaml 3 2").out;
  EXPECT_THAT(summary, testing::StartsWith("Pixel (3, 2) met 201 fragments"));
  EXPECT_THAT(summary, testing::ContainsRegex("1 +200 +200 +0 .*fx/smoke"));
  EXPECT_EQ(listed(summary), 8U);
  EXPECT_EQ(listed(run("pixel deep.yaml 3 2 --all").out), 201U);
  EXPECT_EQ(listed(run("pixel deep.yaml 3 2 --object wall").out), 1U);
  EXPECT_EQ(json::parse(run("pixel deep.yaml 3 2 --object fx --json").out)["fragments"].size(),
            200U);
  EXPECT_THAT(run("pixel deep.yaml 3 2 --object wal").errors, HasSubstr("did you mean 'wall'"));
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

TEST_F(Command, SelfTestPassesEveryCheck) {
  const Outcome outcome = run("selftest --json");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  const json report = json::parse(outcome.out);
  EXPECT_EQ(report["renderer"], renderer().device().renderer);
  EXPECT_EQ(report["ok"], true);
  for (const std::string subject :
       {"counters", "clipping", "overflow", "sampling", "geometry", "tessellation"}) {
    for (const char* path : {"/tiled", "/atomic"})
      EXPECT_THAT(report["checks"],
                  testing::Contains(json{{"name", subject + path}, {"ok", true}}));
  }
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

TEST_F(Command, CheckWalksAFolderAndSumsUpByCause) {
  const auto returning = [](const std::string& value) {
    return image_shader("float4 frag() : SV_Target { return " + value + "; }");
  };
  space.write("game/ProjectSettings/ProjectVersion.txt", "");
  space.write("game/Library/cached.shader", "junk");
  space.write("game/Assets/a.shader", returning("float2(1, 2)"));
  space.write("game/Assets/deep/b.SHADER", returning("oops; return again"));
  space.write("game/Assets/deep/c.shader", returning("other"));
  space.write("game/Assets/deep/d.shader", returning("1"));
  space.write("game/Assets/e.mat",
              "%YAML 1.1\n--- !u!21 &1\nMaterial: {m_SavedProperties: {m_Colors: []}, m_Shader: "
              "{fileID: 10755, guid: "
              "0000000000000000f000000000000000}}");
  const Outcome outcome = run("check game");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("'again'"));
  EXPECT_THAT(outcome.out,
              testing::EndsWith(
                  "e.mat: ok\n\n2 of 5 pass. The rest, by cause, with the first of each:\n"
                  "     2  undeclared identifier 'oops'\n        game/Assets/deep/b.SHADER:7\n"
                  "     1  cannot convert 'float2' to 'float4'\n        game/Assets/a.shader:7\n"));
  EXPECT_EQ(json::parse(run("check game --json").out)["causes"][0]["files"], 2);
}

TEST_F(Command, BadInputGetsOneMessageAndKeepsEarlierOutput) {
  space.write("bad.shader", image_shader("float4 frag() : SV_Target { return oops; }"));
  space.write("bad.yaml", "\nobjects: 3");
  space.write("out/color.png", "earlier");
  const std::pair<const char*, const char*> cases[] = {
      {"render gone.glb", "gone.glb: error: cannot read"},
      {"check gone.shader", "gone.shader: error: cannot read"},
      {"check out/color.png", "out/color.png: error: this is no kind of file"},
      {"check out", "out: error: this folder holds no shader"},
      {"render scene.yaml --shader bad.shader",
       "bad.shader:7:36: error: undeclared identifier 'oops'"},
      {"analyze bad.yaml", "bad.yaml:2:1: error: 'objects' must be a list"},
      {"render scene.yaml --size 0x5", "impasto: error: --size"},
      {"render scene.yaml --merge fast", "impasto: error: --merge"},
      {"render scene.yaml --device 99", "impasto: error: there is no device 99"},
      {"render scene.yaml -o bad.yaml/x", "bad.yaml/x: error: cannot write"},
      {"pixel scene.yaml 32 0", "impasto: error: "},
      {"analyze scene.yaml --budget overdrew=2", "impasto: error: 'overdrew' is not"},
      {"analyze scene.yaml --frames 3", "impasto: error: --frames"},
      {"diff bad.yaml bad.yaml", "bad.yaml:2"},
      {"trim scene.yaml --vertices 2", "impasto: error: --vertices"},
      {"trim scene.yaml --blend additive", "scene.yaml: error: --blend"},
      {"trim out/color.png", "out/color.png: error: "},
      {"audit scene.yaml", "scene.yaml: error: this is not a folder"},
      {"audit out", "out: error: this folder holds no scene"},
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
