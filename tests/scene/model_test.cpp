#include <gmock/gmock.h>

#include "workspace.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// One counter-clockwise triangle, (0, 0), (1, 0), (0, 1), facing +Z. `more` follows its accessors.
std::filesystem::path write_gltf(const Workspace& space, const std::string& primitive,
                                 const std::string& more) {
  const std::vector<float> floats = {
      0, 0, 0, 1, 0, 0, 0, 1, 0, /* UVs */ 0, 1, 1, 1, 0, 0, /* times */ 0, 2};
  space.write("my data.bin",
              std::string(reinterpret_cast<const char*>(floats.data()), floats.size() * 4) +
                  std::string("\0\1\7\0", 4));
  return space.write(
      "m.gltf",
      R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "my%20data.bin", "byteLength": 72}],
    "bufferViews": [{"buffer": 0, "byteLength": 72}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1})" +
          primitive + R"(}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
                  {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 2, "type": "SCALAR"},
                  {"bufferView": 0, "byteOffset": 68, "componentType": 5121, "count": 3, "type": "SCALAR"},
                  {"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"},
                  {"bufferView": 0, "componentType": 5121, "count": 99, "type": "SCALAR"}], )" +
          more + "}");
}

Scene load(const std::filesystem::path& file, const LoadOptions& options = {}) {
  Diagnostics ignored;
  return load_scene(file, options, ignored);
}

glm::vec3 corner(const Object& object, int i) {
  const Mesh& mesh = *object.submeshes.at(0).mesh;
  return object.transform * mesh[Attribute::Position][mesh.indices.at(i)];
}

TEST(Gltf, BecomesLeftHanded) {
  const Workspace space;
  const Scene scene = load(write_gltf(
      space, "",
      R"("nodes": [{"translation": [5, 0, 0], "children": [1]}, {"name": "t", "mesh": 0, "scale": [2, 3, 1]}])"));
  const Object& object = scene.objects.at(0);
  EXPECT_EQ(object.name, "t");
  EXPECT_EQ(corner(object, 0), glm::vec3(-5, 0, 0));
  EXPECT_EQ(corner(object, 1), glm::vec3(-5, 3, 0));
  EXPECT_EQ(corner(object, 2), glm::vec3(-7, 0, 0));
  const Mesh& mesh = *object.submeshes[0].mesh;
  EXPECT_EQ(mesh[Attribute::Uv0][mesh.indices[1]], glm::vec4(0, 1, 0, 1));
  EXPECT_EQ(mesh[Attribute::Normal][0], glm::vec4(0, 0, 1, 1));
}

TEST(Gltf, AnimationMovesNodes) {
  const Workspace space;
  const auto file = write_gltf(
      space, "", R"("nodes": [{"mesh": 0}], "animations": [{"samplers": [{"input": 2, "output": 4}],
      "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
  EXPECT_EQ(corner(load(file, {.time = 0.5F}).objects.at(0), 0), glm::vec3(-0.25F, 0, 0));
}

TEST(Gltf, MaterialsBecomeStateAndQueues) {
  struct Case {
    const char* material;
    int queue;
    Cull cull;
    bool blends;
  };
  const Case cases[] = {{"{}", 2000, Cull::Back, false},
                        {R"({"alphaMode": "MASK", "doubleSided": true})", 2450, Cull::Off, false},
                        {R"({"alphaMode": "BLEND"})", 3000, Cull::Back, true}};
  const Workspace space;
  for (const Case& c : cases) {
    Diagnostics diagnostics;
    const Frame frame = plan_file(
        write_gltf(space, R"(, "material": 0)",
                   std::string(R"("nodes": [{"mesh": 0}], "materials": [)") + c.material + "]"),
        {}, diagnostics);
    const Draw& draw = *frame.draws().at(0);
    EXPECT_EQ(draw.label.queue, c.queue);
    EXPECT_EQ(draw.state.cull, c.cull);
    EXPECT_EQ(draw.state.blend.enabled(), c.blends);
    EXPECT_EQ(draw.state.depth_write, !c.blends);
  }
}

TEST(Gltf, AChosenShaderGetsTheColourAndTheTexture) {
  const Workspace space;
  space.write_image("t.tga", 1, {{0, 0, 255, 255}});
  const auto file = write_gltf(
      space, R"(, "material": 0)",
      R"("nodes": [{"mesh": 0}], "images": [{"uri": "T.TGA"}], "textures": [{"source": 0}],
      "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.2158605, 0, 0, 1], "baseColorTexture": {"index": 0}}}])");
  const auto shader =
      space.write("a.shader", image_shader("sampler2D _Map; float4 _Color; float4 frag(v2f_img i) "
                                           ": SV_Target { return _Color + tex2D(_Map, i.uv); }",
                                           "Cull Off", R"(_Map ("", 2D) = "black" {})"));
  EXPECT_THAT(draw_file(file, {.size = glm::ivec2(32, 32), .shader = shader.string()}).at(18, 19),
              ElementsAre(128, 0, 255, 255));
}

TEST(Gltf, BrokenFilesAreNamed) {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {R"(, "indices": 3)", R"("nodes": [{"mesh": 0}])", "index 7 is past"},
      {R"(, "indices": 5)", R"("nodes": [{"mesh": 0}])", "past the end of buffer view 0"},
      {R"(, "material": 4)", R"("nodes": [{"mesh": 0}])", "material 4, which does not exist"},
      {"", R"("nodes": [{"children": [1]}, {"children": [0]}], "scenes": [{"nodes": [0]}])",
       "cycle"},
      {"", R"("nodes": [{"mesh": 0}], "extensionsRequired": ["EXT_unheard_of"])", "EXT_unheard_of"},
      {R"(, "mode": 1)", R"("nodes": [{"mesh": 0}])", "no triangles"},
      {"", "oops", "cannot read this glTF model"},
  };
  const Workspace space;
  for (const auto& [primitive, more, message] : cases) {
    const auto file = write_gltf(space, primitive, more);
    const Diagnostic error = error_from([&] { load(file); });
    EXPECT_THAT(error.message, HasSubstr(message));
    EXPECT_EQ(error.where.file, file.string());
  }
}

TEST(Obj, BecomesLeftHandedWithItsMaterials) {
  const Workspace space;
  space.write_image("maps/t.tga", 1, {{1, 2, 3, 255}});
  space.write("m.mtl", "\xEF\xBB\xBFnewmtl glass\r\nKd 1 0 0\r\nd 0.5\r\nmap_Kd Maps\\t.tga");
  const Scene scene = load(space.write(
      "m.obj",
      "\xEF\xBB\xBFmtllib M.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nusemtl glass\r\nf 1 2 3"));
  const Object& object = scene.objects.at(0);
  EXPECT_EQ(corner(object, 1), glm::vec3(0, 1, 0));
  EXPECT_EQ(corner(object, 2), glm::vec3(-1, 0, 0));
  const Material& material = scene.materials.at(object.submeshes[0].material);
  EXPECT_EQ(material.values.at("_Color"), glm::vec4(1, 0, 0, 0.5F));
  EXPECT_EQ(material.values.at("_Mode").x, 2);
  EXPECT_THAT(material.textures.at("_MainTex").texture->bytes, ElementsAre(1, 2, 3, 255));
}

// The shaders and models here are other people's, unmodified.
class SharedModels : public testing::TestWithParam<std::pair<const char*, const char*>> {
  void SetUp() override {
    if (!exists(kShared / "models")) GTEST_SKIP() << "no " << kShared;
  }
};

TEST_P(SharedModels, PassCompare) {
  const auto [shader, model] = GetParam();
  const LoadOptions options{.size = glm::ivec2(480, 270),
                            .shader = (kShared / "seeds/shaders" / shader).string() + ".shader"};
  const Drawn drawn = draw_file(kShared / "models" / model, options);
  std::uint64_t passed = 0;
  for (const DrawResult& draw : drawn.capture.draws) passed += draw.counts[Counter::Passed];
  EXPECT_GT(passed, 2000U);
  EXPECT_TRUE(passes_compare(drawn.frame));
}

INSTANTIATE_TEST_SUITE_P(
    Shared, SharedModels,
    testing::Values(std::pair{"AlphaBlend", "GlassVaseFlowers/GlassVaseFlowers.glb"},
                    std::pair{"AlphaCutoff", "AlphaBlendModeTest/AlphaBlendModeTest.glb"},
                    std::pair{"BlinnPhong", "Suzanne/suzanne.obj"},
                    std::pair{"CustomBlend", "Spot/spot_triangulated.obj"},
                    std::pair{"MaskTex", "Fox/Fox.glb"},
                    std::pair{"SimpleShader", "ToyCar/ToyCar.gltf"}),
    [](const auto& c) { return c.param.first; });

TEST(SharedShaders, AdditiveHasItsErrorAtLine49) {
  if (!exists(kShared / "seeds")) GTEST_SKIP() << "no " << kShared;
  const Diagnostic error = error_from([] { draw_file(kShared / "seeds/shaders/Additive.shader"); });
  EXPECT_EQ(error.where.line, 49);
  EXPECT_THAT(error.message, HasSubstr("_ABmap_ST"));
}

}  // namespace
}  // namespace impasto::test
