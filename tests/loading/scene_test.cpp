#include "loading.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::array<std::uint8_t, 4> kRed{255, 0, 0, 255}, kGreen{0, 255, 0, 255},
    kBlue{0, 0, 255, 255}, kWhite{255, 255, 255, 255};

TEST(SceneFile, MistakesGetTheirLineAndAFix) {
  struct Case {
    const char* text;
    int line;
    const char* message;
    const char* hint = "";
  };
  const Case cases[] = {
      {"\ncamra: {}", 2, "unknown key 'camra'", "'camera'"},
      {"objects:\n  - mesh: cube\n    postion: [0, 0, 0]", 3, "unknown key 'postion'",
       "'position'"},
      {"objects:\n  - name: x", 2, "needs a 'mesh'"},
      {"objects: [{mesh: cub}]", 1, "must be a primitive", "'cube'"},
      {"objects: [{mesh: gone.glb}]", 1, "gone.glb"},
      {"materials: {glass: {}}\nobjects: [{mesh: cube, material: glas}]", 2, "no material 'glas'",
       "'glass'"},
      {"materials:\n  m: {shader: Unlit/Colour}", 2, "neither", "'Unlit/Color'"},
      {"materials:\n  m: {properties: {_Colour: [1, 1, 1]}}", 2, "no property '_Colour'",
       "'_Color'"},
      {"materials:\n  m: {properties: {_Color: 1}}", 2, "a list of 3 to 4 numbers"},
      {"materials:\n  m: {properties: {_MainTex: gone.png}}", 2, "gone.png"},
      {"materials:\n  m: {queue: Transparant}", 2, "unknown queue", "'Transparent'"},
      {"skybox: defualt", 1, "no material 'defualt'", "'default'"},
      {"objects: [{mesh: cube, material: []}]", 1, "a list of 1: one for each"},
      {"camera:\n  position: 1, 2, 0", 2, "a list of 3 numbers", "in brackets"},
      {"time: .nan", 1, "a finite number"},
      {"size: [100000, 1]", 1, "from 1 to 16384"},
      {"camera:\n  near: 5\n  far: 2", 2, "less than 'far'"},
      {"camera: {opaque_sort: front}", 1, "cannot be 'front'", "front_to_back"},
      {"time: 1\ntime: 2", 2, "given twice"},
      {"version: 2\nnew_key: 1", 1, "version 2"},
      {"objects: [\n  {mesh: cube\n", 3, "not valid YAML"},
      {"```yaml\ntime: 1\n```", 1, "not valid YAML", "code fence"},
      {"time:\u00A01\nhdr: true", 2, "not valid YAML", "no-break spaces"},
      {"time: 0,5", 1, "a finite number", "with a point"},
      {"objects: [{mesh: \"models\\tree.obj\"}]", 1, "control character", "single quotes"},
      {"time: 1\n---\ntime: 2", 3, "second YAML document"},
      {"- a list", 1, "must be a map"},
      {"camera: &a {<<: *a}", 1, "nested too deeply"},
  };
  const Workspace space;
  for (const Case& c : cases) {
    const Diagnostic error = error_from([&] { space.plan(c.text); });
    EXPECT_THAT(error.message, HasSubstr(c.message));
    EXPECT_THAT(error.hint, HasSubstr(c.hint)) << c.text;
    EXPECT_THAT(error.where.file, testing::EndsWith("scene.yaml")) << c.text;
    EXPECT_EQ(error.where.line, c.line) << c.text;
  }
}

TEST(SceneFile, AsWindowsSavesIt) {
  const Workspace space;
  const auto windows = [](const std::string& text) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : text) saved += c == '\n' ? "\r\n" : std::string(1, c);
    return saved;
  };
  space.write(
      "My Shaders/Grün.shader",
      windows(image_shader(
          "// \xD6\xD0\xCE\x5C\nfloat4 frag() : SV_Target { return float4(0, 1, 0, 1); }")));
  const Drawn drawn =
      space.draw(windows(
          kSmallScene + "# \xE9\xFF\nmaterials: {m: {shader: 'my shaders\\Grün.SHADER'}}\nobjects: "
                        "[{name: 窓, mesh: Quad, material: m}]\n"));
  EXPECT_THAT(drawn.at(0, 0), ElementsAre(0, 255, 0, 255));
  EXPECT_EQ(drawn.order(), "窓");
}

TEST(SceneFile, EverySpellingGivesTheSameScene) {
  const std::string clean = "objects:\n  - name: Grün\n    mesh: quad\n    position: [0.5, 0, 0]\n";
  const std::u16string wide = u"\uFEFFobjects: [{name: Grün, mesh: quad, position: [0.5, 0, 0]}]";
  const std::string spellings[] = {
      clean,
      bytes_of(std::vector(wide.begin(), wide.end())),
      replaced(clean, "\n", "\r"),
      replaced(clean, "\n", " \t# caf\xE9\n"),
      replaced(clean, "  ", "\t"),
      replaced(clean, ": ", ":\t"),
      replaced(replaced(clean, "objects", "Objects"), "mesh: quad", "MESH: \"Quad\""),
      replaced(clean, "0.5", "+.5e0"),
      clean + "hdr: fAlse\n",
      "---\n" + clean + "...\n"};
  const Workspace space;
  for (const std::string& text : spellings) {
    const Object object = load(space.write("s.YML", text)).objects.at(0);
    EXPECT_EQ(object.name, "Grün") << text;
    EXPECT_EQ(object.transform[3], glm::vec4(0.5F, 0, 0, 1)) << text;
  }
}

TEST(SceneFile, NumbersIgnoreTheLocale) {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const Workspace space;
  space.write("m.obj", "v 0.125 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
  const auto file = space.write("s.yaml", "objects: [{mesh: m.obj, position: [0, 1.500, 0]}]");
  const std::locale before = std::locale::global({std::locale(), new Comma});
  EXPECT_EQ(corner(load(file).objects.at(0), 0), glm::vec3(-0.125F, 1.5F, 0));
  std::locale::global(before);
}

TEST(SceneFile, TexturesStandUprightAndTakeTheirOptions) {
  const Workspace space;
  space.write_image("t.tga", 2, {kRed, kGreen, kBlue, kWhite});
  const auto corners = [&](const std::string& options) {
    const Drawn drawn = space.draw(kSmallScene +
                                   "materials: {m: {shader: Unlit/Texture, properties: {_MainTex: "
                                   "{file: t.tga, filter: point, " +
                                   options + "}}}}\nobjects: [{mesh: quad, material: m}]");
    std::string letters;
    for (const auto& [x, y] : {std::pair{1, 1}, {30, 1}, {1, 30}, {30, 30}}) {
      const auto [r, g, b, a] = drawn.at(x, y);
      letters += r + g + b > 255 ? 'W' : r > 0 ? 'R' : g > 0 ? 'G' : 'B';
    }
    return letters;
  };
  EXPECT_EQ(corners(""), "RGBW");
  EXPECT_EQ(corners("offset: [0.5, 0]"), "GRWB");
  EXPECT_EQ(corners("offset: [0.5, 0], wrap: clamp"), "GGWW");
  EXPECT_EQ(corners("tiling: [2, 1], wrap: mirror"), "RRBB");
}

TEST(SceneFile, CubeAndVolumeTextures) {
  const Workspace space;
  space.write_image("strip.tga", 6, {kRed, kWhite, kGreen, kWhite, kBlue, kWhite});
  space.write("a.shader",
              image_shader(R"(samplerCUBE _C; sampler3D _V; float4 _T_TexelSize;
      float4 frag(v2f_img i) : SV_Target {
        return float4(texCUBE(_C, float3(1, 0, 0)).r - texCUBE(_C, float3(0, 0, 1)).r, tex3D(_V, float3(0.5, 0.5, 2.5 / 6)).g,
                      tex3Dlod(_V, float4(0.5, 0.5, 2.5 / 6, 0)).b + texCUBElod(_C, float4(0, 1, 0, 0)).b, _T_TexelSize.z / 255);
      })",
                           "", R"(_C ("", Cube) = "" {} _V ("", 3D) = "" {} _T ("", 2D) = "" {})"));
  const Drawn drawn = space.draw(kSmallScene + R"(materials:
  m: {shader: a.shader, properties: {_C: {file: strip.tga, filter: point}, _V: {file: strip.tga, filter: point}, _T: strip.tga}}
objects: [{mesh: quad, material: m}])");
  EXPECT_THAT(drawn.at(5, 5), ElementsAre(255, 255, 0, 6));
}

TEST(SceneFile, NormalsFromGreyscaleLeanDownhill) {
  const Workspace space;
  std::vector<std::array<std::uint8_t, 4>> texels(16, {0, 0, 0, 255});
  texels[6] = {51, 51, 51, 255};  // One raised texel, at column 2 of row 1 from the top.
  space.write_image("h.tga", 4, texels);
  const auto normal = [&](const std::string& filter, int column, int row) {
    const auto texel = space
                           .draw(kSmallScene +
                                 "materials: {m: {shader: Unlit/Texture, properties: {_MainTex: "
                                 "{file: h.tga, filter: point, bumpiness: 0.625, from_greyscale: " +
                                 filter + "}}}}\nobjects: [{mesh: quad, material: m}]")
                           .at(column * 8 + 4, row * 8 + 4);
    return std::array{texel[0], texel[1], texel[2]};
  };
  EXPECT_THAT(normal("smooth", 1, 1), ElementsAre(37, 128, 218));  // A slope of 1.
  EXPECT_THAT(normal("smooth", 2, 0), ElementsAre(128, 218, 218));
  EXPECT_THAT(normal("smooth", 1, 0), ElementsAre(128, 128, 255));
  EXPECT_THAT(normal("sobel", 1, 0), ElementsAre(97, 158, 248));  // Slopes of a quarter.
}

TEST(SceneFile, OptionsOverrideIt) {
  const Workspace space;
  const std::string shader =
      space
          .write(
              "a.shader",
              image_shader(
                  "float4 _Color; float _B; float4 frag() : SV_Target { return float4(_Color.r, "
                  "_Time.y, _B, 1); }",
                  "",
                  R"(_Color ("", Color) = (0, 0, 0) [Enum(Low, 0.2, High, 0.6)] _B ("", Float) = 0)"))
          .string();
  const std::string scene =
      kSmallScene +
      "materials: {m: {properties: {_Color: [1, 0, 0]}}}\nobjects: [{mesh: quad, material: m}]";
  const Drawn drawn = space.draw(scene, {glm::ivec2(8, 8), 0.2F, shader, {"_B=High"}});
  EXPECT_EQ(drawn.capture.width, 8);
  EXPECT_THAT(drawn.at(4, 4), ElementsAre(255, 51, 153, 255));
  EXPECT_EQ(error_from([&] { space.draw(scene, {.settings = {"_Nothing=1"}}); }).rule,
            "unknown-property");
}

TEST(Primitives, HaveUnitysSizesAndFaceOutwards) {
  const std::pair<const char*, glm::vec3> cases[] = {
      {"quad", {1, 1, 0}},   {"plane", {10, 0, 10}},  {"cube", {1, 1, 1}},
      {"sphere", {1, 1, 1}}, {"cylinder", {1, 2, 1}}, {"capsule", {1, 2, 1}}};
  for (const auto& [name, size] : cases) {
    const Mesh& mesh = *primitive_mesh(name);
    glm::vec3 high(0);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto at = [&](Attribute a, int corner) {
        return glm::vec3(mesh[a][mesh.indices[i + corner]]);
      };
      const glm::vec3 first = at(Attribute::Position, 0);
      high = glm::max(high, glm::abs(first));
      ASSERT_GT(glm::dot(glm::cross(at(Attribute::Position, 1) - first,
                                    at(Attribute::Position, 2) - first),
                         at(Attribute::Normal, 0)),
                0)
          << name;
      ASSERT_GE(glm::dot(first, at(Attribute::Normal, 0)), 0) << name;
    }
    EXPECT_LT(glm::distance(high * 2.0F, size), 1e-5) << name;
  }
  EXPECT_EQ(primitive_mesh("plane")->triangle_count(), 200U);
  EXPECT_EQ((*primitive_mesh("quad"))[Attribute::Tangent][0], glm::vec4(1, 0, 0, -1));
}

}  // namespace
}  // namespace impasto::test
