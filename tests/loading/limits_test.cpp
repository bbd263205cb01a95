// Input that is made to be too much: past a limit, in a cycle, or found by fuzzing.
#include "files.h"
#include "loading.h"
#include "targets.h"

namespace impasto::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Limits, ScenesPastOneAreRefusedByName) {
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 60; ++i) {
    const std::string last = "*a" + std::to_string(i - 1);
    bomb +=
        "a" + std::to_string(i) + ": &a" + std::to_string(i) + " [" + last + ", " + last + "]\n";
  }
  const std::pair<std::string, const char*> cases[] = {
      {bomb, "aliases repeat more values than the limit of 4000000"},
      {"a: &a " + std::string(64'000, 'x') + "\nb: [" + repeated("*a, ", 4100) + "]",
       "aliases repeat"},
      {"time: " + std::string(100'000, '['), "nested too deeply; the limit is 256"},
      {repeated("- ", 5000), "nested too deeply"},
      {"time: [" + repeated("0,", 2'000'000) + "]", "over the limit of 2000000 values"},
      {"size: [16385, 1]", "from 1 to 16384"},
      {"objects: [{particles: {count: 1000001}}]", "from 0 to 1000000"},
      {"objects: [&p {particles: {count: 1000000}}, *p, *p, *p, *p]", "limit of 4000000 particles"},
      {"materials: {m: {shader: Skybox/Cubemap, properties: {_Tex: [" + repeated("t.tga,", 8192) +
           "]}}}",
       "limit of 16384 layers or 2048 MiB"}};
  const Workspace space;
  space.write_image("t.tga", 256, std::vector<std::array<std::uint8_t, 4>>(65536));
  for (const auto& [text, message] : cases)
    EXPECT_THAT(refusal_of(space.write("s.yaml", text)),
                AllOf(HasSubstr("s.yaml:"), HasSubstr(message)));
}

TEST(Limits, AGltfListPastItsLimitIsRefused) {
  const Workspace space;
  const std::string text =
      R"({"asset": {"version": "2.0"}, "nodes": [)" + repeated("0,", 1 << 20) + "0]}";
  EXPECT_THAT(refusal_of(space.write("m.gltf", text)),
              HasSubstr("nodes is over the limit of 1048576 items"));
}

TEST(Limits, AHugeFileIsRefusedUnread) {
  const Workspace space;
  for (const auto& [name, mib] : {std::pair{"s.yaml", 64}, {"s.shader", 64}, {"m.glb", 2048}}) {
    resize_file(space.write(name, ""), (std::uintmax_t{1} << 20) * mib + 1);  // It takes no disk.
    EXPECT_THAT(refusal_of(space.path() / name),
                HasSubstr("over the limit of " + std::to_string(mib) + " MiB"));
  }
}

TEST(Limits, ShadersInACycleOrPastOneAreRefused) {
  const Workspace space;
  space.write("b.shader", R"(Shader "B" { SubShader { UsePass "A/P" } })");
  space.write("loop.cginc", "#include \"loop.cginc\"\n");
  const auto shader = [](const std::string& body) { return "Shader \"A\" {\n" + body + "}"; };
  const std::pair<std::string, const char*> cases[] = {
      {shader(R"(Fallback "A")"),
       "a.shader:2:10: error: Fallback and UsePass lead round in a circle"},
      {shader(R"(SubShader { UsePass "B/P" })"),
       "b.shader:1:26: error: Fallback and UsePass lead round"},
      {shader(R"(SubShader { UsePass "A/P" })"), "'A' has no pass named 'P'"},
      {image_shader("#include \"loop.cginc\""), "'loop.cginc' is included without end"},
      {shader(repeated("Category {", 300)), "nested too deeply"},
      {shader(repeated("SubShader {}", 2049)), "limit of 2048 SubShaders"},
      {shader("CGINCLUDE " + std::string(70'000, 'x') + " ENDCG SubShader {" +
              repeated("Pass { CGPROGRAM ENDCG }", 1000) + "}"),
       "over the limit of 64 MiB"}};
  for (const auto& [text, message] : cases) {
    const auto file = space.write("a.shader", text);
    Diagnostics ignored;
    EXPECT_THAT(to_string(error_from([&] { plan_file(file, {}, ignored); })), HasSubstr(message));
  }
}

// What libFuzzer found, each cut down to its cause.
TEST(Fuzzing, EveryFindGetsItsMessage) {
  const std::tuple<const char*, std::string, const char*> cases[] = {
      {"scene.yaml", "{time: 1},", "belongs to no list or map"},
      {"glass.mat", "%YAML 1.1\n--- !u!21 &1\n,Material:", "not valid YAML"}};
  for (const auto& [target, bytes, message] : cases)
    EXPECT_THAT(fuzz::Project(target).load(bytes), HasSubstr(message)) << target;
}

TEST(Fuzzing, EverySeedLoads) {
  for (const auto& seed : std::filesystem::directory_iterator(kSource / "fuzz/seeds/Assets")) {
    const std::string name = seed.path().filename().string();
    if (name == "tile.tga") continue;
    EXPECT_EQ(fuzz::Project(name).load(read_bytes(seed.path())), "") << name;
  }
}

}  // namespace
}  // namespace impasto::test
