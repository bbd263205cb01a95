// OBJ, MTL and FBX; and other people's models, where they are at hand.
#include "loading.h"

namespace impasto::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

const Material& material_of(const Scene& scene, std::size_t object = 0, std::size_t submesh = 0) {
  return scene.materials.at(scene.objects.at(object).submeshes.at(submesh).material);
}

TEST(Obj, EverySpellingGivesTheSameLeftHandedTriangle) {
  const std::string clean =
      "mtllib m.mtl\no 窓 1\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\nvt 0.25 0.5\nusemtl glass\nf 1/1 2/1 "
      "3/1\n";
  const std::string spellings[] = {
      clean,
      "\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n"),
      replaced(clean, "\n", "\r"),
      replaced(clean, "\n", "  # caf\xE9\n\t "),
      replaced(replaced(clean, "v ", "V\t"), "usemtl glass", "UseMtl GLASS"),
      replaced(clean, "\n", " # from C:\\Models\\\n"),
      "g \x95\x5C\n" + clean,  // One letter, in Shift JIS.
      replaced(clean, "1.5", "1,5"),
      replaced(clean, "1.5", "+.15E+1"),
      replaced(clean, "1/1 2/1 3/1\n", "-3/-1 \\\n-2/-1 -1/-1"),
      replaced(clean, "m.mtl", "C:\\Old Folder\\M.MTL")};
  const Workspace space;
  space.write_image("maps/t.tga", 1, {{1, 2, 3, 255}});
  space.write("m.mtl", "\xEF\xBB\xBFnewmtl glass\r\nKd 1 0 0\r\nd 0.5\r\nmap_Kd Maps\\t.tga");
  for (const std::string& text : spellings) {
    SCOPED_TRACE(text);
    const auto file = space.write("m.Obj", text);
    EXPECT_EQ(warnings_of(file), "");
    const Scene scene = load(file);
    const Object& object = scene.objects.at(0);
    EXPECT_EQ(object.name, "窓 1");
    EXPECT_EQ(corner(object, 1), glm::vec3(0, 1, 0));
    EXPECT_EQ(corner(object, 2), glm::vec3(-1.5F, 0, 0));
    EXPECT_TRUE(is_near(value_at(object, Attribute::Uv0, 0), {0.25F, 0.5F}));
    EXPECT_TRUE(is_near(value_at(object, Attribute::Normal, 0), {0, 0, 1}));
    const Material& material = material_of(scene);
    EXPECT_EQ(material.values.at("_Color"), glm::vec4(1, 0, 0, 0.5F));
    EXPECT_EQ(material.values.at("_Mode").x, 2);
    EXPECT_THAT(material.textures.at("_MainTex").texture->bytes, ElementsAre(1, 2, 3, 255));
  }
}

TEST(Obj, AConcavePolygonCoversOnlyItself) {
  const Workspace space;
  const Object object =
      load(space.write("m.obj", "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nv 0 4 0\nf 1 2 3 4 5"))
          .objects.at(0);
  float area = 0;
  for (int i = 0; i < 9; i += 3) {
    const glm::vec3 first = corner(object, i);
    area +=
        glm::length(glm::cross(corner(object, i + 1) - first, corner(object, i + 2) - first)) / 2;
  }
  EXPECT_EQ(area, 10);
}

TEST(Obj, GroupsAreObjectsAndMaterialsAreSubmeshes) {
  const Workspace space;
  space.write_image("white.tga", 1, {{255, 255, 255, 255}});
  space.write_image("my mask.tga", 1, {{51, 51, 51, 255}});
  space.write(
      "m.mtl",
      "newmtl Material #1\nTr 0.25\n"
      "newmtl leaf\nKd 0 0 0\nmap_Kd -s 2 3 1 -o 0.5 0 0 -clamp on white.tga\nmap_d my mask.tga");
  const Scene scene = load(space.write(
      "m.obj", "mtllib m.mtl\n" + kTriangle +
                   "g a\nusemtl Material #1\nf 1 2 3\ng b\nf 1 2 3\ng a\nusemtl leaf\nf 1 2 3"));
  ASSERT_EQ(scene.objects.size(), 2U);
  EXPECT_EQ(material_of(scene, 1).name, "Material #1");
  EXPECT_EQ(material_of(scene, 1).values.at("_Color").a, 0.75F);
  const Material& leaf = material_of(scene, 0, 1);
  const MaterialTexture& map = leaf.textures.at("_MainTex");
  EXPECT_EQ(leaf.values.at("_Color"), glm::vec4(1));
  EXPECT_EQ(leaf.values.at("_Mode").x, 1);
  EXPECT_EQ(glm::vec4(map.tiling, map.offset), glm::vec4(2, 3, 0.5F, 0));
  EXPECT_EQ(map.sampler.wrap_u, Wrap::Clamp);
  EXPECT_THAT(map.texture->bytes, ElementsAre(255, 255, 255, 51));
}

TEST(Obj, LinesAndPointsAreSubmeshesInTheirOwnColour) {
  const Workspace space;
  const auto file =
      space.write("m.obj", kTriangle + "vt 0 0\nL 1/1 2/1 -1/1\nf 1 2 3\np 3 1\nl 3/1 1/1");
  EXPECT_EQ(warnings_of(file), "");
  const Scene scene = load(file);
  std::vector<std::pair<Topology, std::uint32_t>> found;
  for (const Submesh& submesh : scene.objects.at(0).submeshes) {
    found.emplace_back(submesh.mesh->topology, submesh.mesh->primitive_count());
    EXPECT_EQ(scene.materials[submesh.material].values.at("_Unlit").x != 0,
              submesh.mesh->topology != Topology::Triangles);
  }
  EXPECT_THAT(found, ElementsAre(std::pair{Topology::Lines, 3U}, std::pair{Topology::Triangles, 1U},
                                 std::pair{Topology::Points, 2U}));
  EXPECT_EQ(corner(scene.objects[0], 1), glm::vec3(-1, 0, 0));
}

TEST(Obj, WhatIsNotDrawnIsNamed) {
  const Workspace space;
  space.write("m.mtl", "newmtl glass\nmap_Kd gone.png\ndisp hills.png");
  const std::pair<const char*, const char*> cases[] = {
      {"curv 0 1 1 2", "m.obj:4: warning: 'curv' statements are ignored"},
      {"vn -nan(ind) 0 0", "a normal is not a number"},
      {"mtllib gone.mtl", "m.obj:4: warning: 'gone.mtl' is missing"},
      {"mtllib m.mtl", "m.mtl:2: warning: the texture 'gone.png' is missing"},
      {"mtllib m.mtl", "m.mtl:3: warning: 'disp' statements are ignored"},
      {"mtllib m.mtl\nusemtl glas", "did you mean 'glass'"}};
  for (const auto& [line, message] : cases)
    EXPECT_THAT(warnings_of(space.write("m.obj", kTriangle + line + "\nf 1 2 3")),
                HasSubstr(message));
}

TEST(Obj, MistakesGetTheirLine) {
  const Workspace space;
  space.write("m.mtl", "newmtl glass\nKd 1 x 0");
  const std::pair<std::string, const char*> cases[] = {
      {"f 1 2 4", "m.obj:4: error: this statement refers to vertex 4, and there are 3"},
      {"f 0 1 2", "OBJ counts from 1"},
      {"f 1//1 2//1 3//1", "refers to normal 1"},
      {"f 1 2", "m.obj:4: error: a face needs three corners"},
      {"v 1 2", "m.obj:4: error: 'v' needs 3 numbers"},
      {"v nan 0 0", "m.obj:4: error: expected a finite number"},
      {"f" + repeated(" 1", 8193), "limit of 8192 corners"},
      {"mtllib m.mtl\nf 1 2 3", "m.mtl:2: error: expected a finite number, found 'x'"},
      {std::string("\0\1", 2), "this is binary data"},
      {"l 1", "m.obj:4: error: a line needs two vertices"},
      {"p 1 9", "m.obj:4: error"},
      {"", "no triangles"}};
  for (const auto& [line, message] : cases)
    EXPECT_THAT(refusal_of(space.write("m.obj", kTriangle + line)), HasSubstr(message));
  EXPECT_THAT(refusal_of(space.write("m.obj", "{\"asset\": {}}")), HasSubstr("another format"));
}

// A triangle, (0, 0), (100, 0), (0, 100), that is raised by 50 inside a parent that doubles it.
const std::string kFbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXVersion: 7400
}
GlobalSettings:  {
  Properties70:  {
    P: "UpAxis", "int", "Integer", "",1
    P: "FrontAxis", "int", "Integer", "",2
    P: "FrontAxisSign", "int", "Integer", "",1
    P: "UnitScaleFactor", "double", "Number", "",1
  }
}
Objects:  {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,100,0,0,0,100,0
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
    LayerElementUV: 0 {
      MappingInformationType: "ByPolygonVertex"
      ReferenceInformationType: "Direct"
      UV: *6 {
        a: 0.25,0.125,1,0,0,1
      }
    }
    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement:  {
        Type: "LayerElementUV"
        TypedIndex: 0
      }
      LayerElement:  {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
  }
  Model: 2, "Model::窓", "Mesh" {
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,50,0
    }
  }
  Model: 3, "Model::parent", "Null" {
    Properties70:  {
      P: "Lcl Scaling", "Lcl Scaling", "", "A",2,2,2
    }
  }
  Material: 4, "Material::glass", "" {
    ShadingModel: "phong"
    Properties70:  {
      P: "Opacity", "double", "Number", "",0.5
    }
  }
  Texture: 5, "Texture::t", "" {
    RelativeFilename: "C:\Users\Artist\T.TGA"
  }
}
Connections:  {
  C: "OO",3,0
  C: "OO",2,3
  C: "OO",1,2
  C: "OO",4,2
  C: "OP",5,4, "DiffuseColor"
}
)";

TEST(Fbx, BecomesMetresInUnitysAxes) {
  const Workspace space;
  space.write_image("Textures/t.tga", 1, {{1, 2, 3, 255}});
  const Scene scene = load(space.write("m.FBX", "\xEF\xBB\xBF" + replaced(kFbx, "\n", "\r\n")));
  const Object& object = scene.objects.at(0);
  EXPECT_EQ(object.name, "窓");
  EXPECT_TRUE(is_near(corner(object, 1), {0, 3, 0}));
  EXPECT_TRUE(is_near(corner(object, 2), {-2, 1, 0}));
  EXPECT_TRUE(is_near(value_at(object, Attribute::Uv0, 0), {0.25F, 0.125F}));
  EXPECT_EQ(material_of(scene).values.at("_Color"), glm::vec4(1, 1, 1, 0.5F));
  EXPECT_THAT(material_of(scene).textures.at("_MainTex").texture->bytes, ElementsAre(1, 2, 3, 255));

  const auto last_corner = [&](const std::string& text) {
    return corner(load(space.write("m.fbx", text)).objects.at(0), 2);
  };
  EXPECT_TRUE(is_near(last_corner(replaced(kFbx, R"("Number", "",1)", R"("Number", "",2.54)")),
                      {-5.08F, 2.54F, 0}));
  std::string z_up = kFbx;  // As 3ds Max writes it: the front is −Y.
  for (const auto& [name, from, to] :
       {std::tuple{"UpAxis", "1", "2"}, {"FrontAxis", "2", "1"}, {"FrontAxisSign", "1", "-1"}}) {
    const std::string line = std::string(name) + R"(", "int", "Integer", "",)";
    z_up = replaced(z_up, line + from, line + to);
  }
  EXPECT_TRUE(is_near(last_corner(z_up), {-2, 0, -1}));
  space.write("m.fbx.meta", "ModelImporter:\n  meshes:\n    globalScale: 0.1\n    useFileScale: 0");
  EXPECT_TRUE(is_near(last_corner(kFbx), {-20, 10, 0}));
}

TEST(Fbx, AMapIsUsedAsItsSlotSaysOrIsNamed) {
  struct Case {
    const char* slot;
    float mode;
    bool is_drawn;
  };
  constexpr Case kCases[] = {{"Maya|TEX_color_map", 0, true},
                             {"TransparentColor", 1, true},
                             {"Maya|FalloffTexture", 0, false},
                             {"SpecularColor", 0, false}};
  const Workspace space;
  space.write_image("t.tga", 1, {{1, 2, 3, 255}});
  for (const Case& c : kCases) {
    SCOPED_TRACE(c.slot);
    const auto file =
        space.write("m.fbx", replaced(replaced(kFbx, ",0.5", ",1"), "DiffuseColor", c.slot));
    const Scene scene = load(file);
    EXPECT_EQ(material_of(scene).values.at("_Mode").x, c.mode);
    EXPECT_EQ(material_of(scene).textures.contains("_MainTex"), c.is_drawn);
    EXPECT_EQ(warnings_of(file).find("T.TGA' is not used") == std::string::npos, c.is_drawn);
  }
}

TEST(Fbx, TakesTheNearestTextureOfItsNameInAUnityProject) {
  const Workspace space;
  space.write_image("Assets/Armour/t.tga", 1, {{9, 9, 9, 255}});
  space.write_image("Assets/Hero/Skins/Red/t.tga", 1, {{1, 2, 3, 255}});
  const Scene scene = load(space.write("Assets/Hero/Models/m.fbx", kFbx));
  EXPECT_THAT(material_of(scene).textures.at("_MainTex").texture->bytes, ElementsAre(1, 2, 3, 255));
}

TEST(Fbx, BrokenFilesAreNamed) {
  const Workspace space;
  const std::pair<std::string, const char*> cases[] = {
      {kFbx.substr(0, kFbx.size() / 2), "cut short"},
      {kFbx.substr(0, kFbx.size() - 30), "cut short"},
      {kTriangle, "not an FBX file"},
      {replaced(kFbx, "0,1,-3", "0,9,-3"), "index out of range"},
      {replaced(kFbx, "7400", "6100"), "cannot read this FBX model"},
      {kFbx + repeated("a: {\n", 300), "nested too deeply"},
      {"Kaydara FBX Binary  " + std::string(40, '\x7F'), "cannot read this FBX model"}};
  for (const auto& [text, message] : cases)
    EXPECT_THAT(refusal_of(space.write("m.fbx", text)),
                AllOf(HasSubstr("m.fbx"), HasSubstr(message)));
}

TEST(Fbx, DataThatDoesNotFitItsMeshIsNamed) {
  const Workspace space;
  const std::string text = replaced(replaced(kFbx, "UV: *6", "UV: *2"), ",1,0,0,1\n", "\n");
  EXPECT_THAT(warnings_of(space.write("m.fbx", text)), HasSubstr("part of this model is left out"));
  const std::string bare = replaced(replaced(kFbx, "C: \"OO\",4,2", ""), "LayerElementMaterial\"",
                                    "LayerElementTexture\"");
  EXPECT_EQ(warnings_of(space.write("m.fbx", bare)), "");
}

// Each pair was exported from one model, so the two must cover the same pixels.
TEST(SharedFormats, AgreeOnOneModel) {
  if (!exists(kShared / "models")) GTEST_SKIP() << "no " << kShared;
  const std::pair<const char*, const char*> pairs[] = {
      {"KayKitBarrel/barrel_large_decorated.fbx", "KayKitBarrel/barrel_large_decorated.gltf.glb"},
      {"KayKitBarrel/barrel_large_decorated.obj", "KayKitBarrel/barrel_large_decorated.gltf.glb"},
      {"KenneyPoliceCar/police.fbx", "KenneyPoliceCar/police.obj"},
      {"RiggedFigureDraco/RiggedFigure.gltf", "RiggedFigureDraco/glTF-Binary/RiggedFigure.glb"},
      {"AnimatedMorphCubeQuantized/AnimatedMorphCube.gltf",
       "AnimatedMorphCube/AnimatedMorphCube.glb"}};
  const LoadOptions options{glm::ivec2(96, 96), 1.0F, "Unlit/Color"};
  for (const auto& [first, second] : pairs) {
    const Drawn a = draw_file(kShared / "models" / first, options);
    const Drawn b = draw_file(kShared / "models" / second, options);
    int covered = 0;
    int differing = 0;
    for (int i = 0; i < 96 * 96; ++i) {
      const std::uint32_t layers = a.count(Counter::Rasterized, i % 96, i / 96);
      covered += layers > 0 ? 1 : 0;
      differing += layers != b.count(Counter::Rasterized, i % 96, i / 96) ? 1 : 0;
    }
    EXPECT_GT(covered, 500) << first;
    EXPECT_LT(differing, covered / 50) << first;  // Compression moves edges a little.
  }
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
