// Unity's materials, in a small project.
#include "loading.h"
#include "shader_library.h"

namespace impasto::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// A GUID that is all digits must not be taken for a number.
const std::string kShaderGuid = "00123456789012345678901234567e10";
const std::string kTextureGuid(32, 'b');
const std::string kOwnShader = "{fileID: 4800000, guid: " + kShaderGuid + ", type: 3}";
const std::string kTexture = "{fileID: 2800000, guid: " + kTextureGuid + ", type: 3}";

std::string built_in(int id) {
  return "{fileID: " + std::to_string(id) + ", guid: 0000000000000000f000000000000000, type: 0}";
}

// Its shader is on line 6.
std::string mat(const std::string& shader, const std::string& rest) {
  return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n  m_Name: x\n"
         "  m_Shader: " +
         shader + "\n" + rest;
}

const std::string kSaved = R"(  m_SavedProperties:
    m_TexEnvs:
    - _MainTex:
        m_Texture: )" + kTexture +
                           R"(
        m_Scale: {x: 2, y: 3}
        m_Offset: {x: 0.5, y: 0}
    m_Floats:
    - _Cull: 0
    - _Stale: 7
    m_Colors:
    - _Color: {r: 1, g: 0.2, b: 0, a: 1}
)";

TEST(ShaderLibrary, ABrokenShaderFailsAlikeEachTime) {
  const Workspace space;
  const std::filesystem::path file = space.write("a.shader", "Shader \"A\" { Nonsense }");
  Diagnostics ignored;
  AssetIndex index({});
  ShaderLibrary library(ignored, index);
  for (int i = 0; i < 2; ++i)
    EXPECT_EQ(error_from([&] { library.from_file(file, {}); }).rule, "syntax");
}

class UnityMaterial : public testing::Test {
 protected:
  UnityMaterial() {
    space.write("Assets/My Shaders/Tönung.shader",
                image_shader("#pragma shader_feature RED BLUE\nsampler2D _MainTex; float4 _Color;\n"
                             "float4 frag(v2f_img i) : SV_Target {\n#ifdef BLUE\n_Color.b = 0.4;\n"
                             "#endif\nreturn _Color * tex2D(_MainTex, i.uv); }",
                             "Cull [_Cull]",
                             R"(_Color ("", Color) = (0, 0, 0, 0) _MainTex ("", 2D) = "black" {}
                                _Cull ("", Float) = 1)"));
    space.write("Assets/My Shaders/Tönung.shader.meta", "guid: " + kShaderGuid);
    space.write_image("Packages/art/t.tga", 1, {{255, 255, 255, 255}});
    import_with("");
  }

  void import_with(const std::string& settings) const {
    space.write("Packages/art/t.tga.meta", "fileFormatVersion: 2\nguid: " + kTextureGuid +
                                               "\nTextureImporter: {" + settings + "}");
  }
  std::filesystem::path write(const std::string& text) const {
    return space.write("Assets/Materials/Deep/ガラス.mat", text);
  }
  Material read(const std::string& text) const { return load(write(text)).materials.at(0); }
  MaterialTexture imported(const std::string& settings) const {
    import_with(settings);
    return read(mat(kOwnShader, kSaved)).textures.at("_MainTex");
  }

  Workspace space;
};

TEST_F(UnityMaterial, DrawsWithItsShaderTextureKeywordsAndQueue) {
  write(mat(kOwnShader, "  m_ValidKeywords:\n  - BLUE\n  m_CustomRenderQueue: 3100\n" + kSaved));
  const Drawn drawn = space.draw(kSmallScene +
                                 "materials: {m: Assets\\Materials\\deep\\ガラス.MAT}\n"
                                 "objects: [{mesh: quad, material: m}]");
  EXPECT_THAT(drawn.at(4, 4), ElementsAre(255, 51, 102, 255));
  EXPECT_EQ(drawn.frame.draws().at(0)->label.queue, 3100);
  EXPECT_EQ(drawn.frame.draws().at(0)->state.cull, Cull::Off);
}

TEST_F(UnityMaterial, EveryVersionOfTheFormat) {
  const auto old = [](const std::string& entry) {
    const auto pair = [&](const char* name, const std::string& value) {
      return entry + "        first:\n          name: " + name + "\n        second: " + value +
             "\n";
    };
    return "  m_SavedProperties:\n    m_TexEnvs:\n" +
           pair("_MainTex",
                "{m_Texture: " + kTexture + ", m_Scale: {x: 2, y: 3}, m_Offset: {x: .5, y: 0}}") +
           "    m_Floats:\n" + pair("_Stale", "7") + pair("_Cull", "0") + "    m_Colors:\n" +
           pair("_Color", "{r: 1, g: .2, b: 0, a: 1}");
  };
  const std::string newest = mat(kOwnShader,
                                 "  m_ValidKeywords:\n  - BLUE\n  m_InvalidKeywords:\n  - FOG\n"
                                 "  m_CustomRenderQueue: -1\n" +
                                     kSaved);
  const std::string versions[] = {
      mat(kOwnShader, "  m_ShaderKeywords:\n  - BLUE\n  - FOG\n" + old("      data:\n")),
      mat(kOwnShader, "  m_ShaderKeywords: BLUE\n    FOG\n" + old("      -\n")), newest,
      "\xEF\xBB\xBF" + replaced(newest, "\n", "\r\n"),
      replaced(newest, "--- !u!21", "--- !u!114 &-73\nMonoBehaviour:\n  version: 4\n--- !u!21")};
  for (const std::string& text : versions) {
    SCOPED_TRACE(text);
    const Material material = read(text);
    EXPECT_EQ(material.name, "ガラス");
    EXPECT_THAT(material.keywords, ElementsAre("BLUE", "FOG"));
    EXPECT_FALSE(material.queue);
    EXPECT_EQ(material.values.size(), 2U);
    EXPECT_EQ(material.values.at("_Cull").x, 0);
    EXPECT_EQ(material.values.at("_Color"), glm::vec4(1, 0.2F, 0, 1));
    const MaterialTexture& map = material.textures.at("_MainTex");
    EXPECT_NE(map.texture, nullptr);
    EXPECT_EQ(glm::vec4(map.tiling, map.offset), glm::vec4(2, 3, 0.5F, 0));
  }
}

TEST_F(UnityMaterial, AFolderCopiedOutOfItsProjectStillWorks) {
  std::filesystem::rename(space.path() / "Assets", space.path() / "Copy");
  space.write("Copy/Materials/m.mat", mat(kOwnShader, replaced(kSaved, kTexture, "{fileID: 0}")));
  EXPECT_EQ(warnings_of(space.path() / "Copy/Materials/m.mat"), "");
}

TEST_F(UnityMaterial, AVariantInheritsWhatItDoesNotSet) {
  const std::string guid(32, 'c');
  const std::string parent = "  m_Parent: {fileID: 2100000, guid: " + guid + ", type: 2}\n";
  space.write("Assets/parent.mat.meta", "guid: " + guid);
  space.write("Assets/parent.mat", mat(kOwnShader, kSaved));
  const std::string child = mat(kOwnShader, parent + "  m_SavedProperties: {m_Floats: [_Cull: 2]}");
  EXPECT_EQ(read(child).values.at("_Cull").x, 2);
  EXPECT_EQ(read(child).values.at("_Color").g, 0.2F);
  space.write("Assets/parent.mat", child);
  EXPECT_THAT(refusal_of(write(child)), HasSubstr("lead round in a circle"));
}

TEST_F(UnityMaterial, BuiltInShadersById) {
  const std::pair<int, const char*> cases[] = {{7, "Legacy Shaders/Diffuse"},
                                               {45, "Standard"},
                                               {46, "Standard"},
                                               {103, "Skybox/Cubemap"},
                                               {104, "Skybox/6 Sided"},
                                               {106, "Skybox/Procedural"},
                                               {10750, "Unlit/Transparent"},
                                               {10751, "Unlit/Transparent Cutout"},
                                               {10752, "Unlit/Texture"},
                                               {10753, "Sprites/Default"},
                                               {10755, "Unlit/Color"},
                                               {10770, "UI/Default"}};
  for (const auto& [id, name] : cases) {
    Diagnostics diagnostics;
    const Frame frame = plan_file(write(mat(built_in(id), kSaved)), {}, diagnostics);
    std::set<std::string> shaders;
    for (const Draw* draw : frame.draws()) shaders.insert(draw->label.shader);
    EXPECT_THAT(shaders, testing::Contains(name));
  }
}

TEST_F(UnityMaterial, StandardKeepsItsSavedStateUntilItsModeIsSet) {
  write(mat(built_in(46),
            "  m_ShaderKeywords: _ALPHABLEND_ON\n  m_CustomRenderQueue: 3000\n"
            "  m_SavedProperties: {m_Floats: [_Mode: 2, _SrcBlend: 5, _DstBlend: 10, _ZWrite: 1, "
            "_Cull: 0]}"));
  const auto scene =
      space.write("s.yaml", "objects: [{mesh: quad, material: Assets/Materials/Deep/ガラス.mat}]");
  Diagnostics ignored;
  const Draw saved = *plan_file(scene, {}, ignored).draws().at(0);
  EXPECT_TRUE(saved.state.blend.enabled());
  EXPECT_TRUE(saved.state.depth_write);
  EXPECT_EQ(saved.state.cull, Cull::Back);
  const Draw edited = *plan_file(scene, {.settings = {"_Mode=1"}}, ignored).draws().at(0);
  EXPECT_FALSE(edited.state.blend.enabled());
  EXPECT_EQ(edited.label.queue, 2450);
}

TEST_F(UnityMaterial, TextureImportSettings) {
  EXPECT_TRUE(imported("textureSettings: {filterMode: -1, wrapU: -1, wrapV: -1}").sampler ==
              Sampler{});
  EXPECT_TRUE(
      imported("textureSettings: {filterMode: 0, wrapU: 1, wrapV: 2}, mipmaps: {enableMipMap: 0}")
          .sampler == (Sampler{Wrap::Clamp, Wrap::Mirror, Filter::Point, false}));
  EXPECT_EQ(imported("textureSettings: {wrapMode: 1}").sampler.wrap_v, Wrap::Clamp);
  EXPECT_TRUE(imported("").srgb);
  for (const char* linear :
       {"mipmaps: {sRGBTexture: 0}", "mipmaps: {linearTexture: 1}", "textureType: 1"})
    EXPECT_FALSE(imported(linear).srgb) << linear;

  space.write_image("Packages/art/t.tga", 1, {{30, 60, 90, 7}});
  EXPECT_THAT(imported("alphaUsage: 1").texture->bytes, ElementsAre(30, 60, 90, 7));
  EXPECT_THAT(imported("alphaUsage: 0").texture->bytes, ElementsAre(30, 60, 90, 255));
  EXPECT_THAT(imported("alphaUsage: 2").texture->bytes, ElementsAre(30, 60, 90, 60));
  EXPECT_THAT(imported("textureType: 1, bumpmap: {convertToNormalMap: 1}").texture->bytes,
              ElementsAre(128, 128, 255, 255));

  space.write_image("Packages/art/t.tga", 7, std::vector<std::array<std::uint8_t, 4>>(35));
  const auto size = [&](const char* settings) {
    const MaterialTexture map = imported(settings);
    return std::array{map.texture->width, map.texture->height};
  };
  EXPECT_THAT(size("nPOTScale: 0"), ElementsAre(7, 5));
  EXPECT_THAT(size("nPOTScale: 1"), ElementsAre(8, 4));
  EXPECT_THAT(size("nPOTScale: 1, maxTextureSize: 4"), ElementsAre(4, 2));
}

TEST_F(UnityMaterial, ImportSettingsHoldInASceneFileUnlessItGivesItsOwn) {
  space.write_image("Packages/art/t.tga", 1, {{30, 60, 90, 7}});
  import_with("alphaUsage: 0, textureSettings: {filterMode: 0, wrapU: 1}");
  const auto map = [&](const std::string& texture) {
    return load(space.write("s.yaml", "materials: {m: {properties: {_MainTex: " + texture + "}}}"))
        .materials.at(0)
        .textures.at("_MainTex");
  };
  EXPECT_THAT(map("Packages/art/t.tga").texture->bytes, ElementsAre(30, 60, 90, 255));
  EXPECT_TRUE(map("Packages/art/t.tga").sampler ==
              (Sampler{Wrap::Clamp, Wrap::Repeat, Filter::Point}));
  EXPECT_EQ(map("{file: Packages/art/t.tga, filter: bilinear}").sampler.filter, Filter::Bilinear);
}

TEST_F(UnityMaterial, ImportSettingsThatMoveChannels) {
  space.write_image("Packages/art/t.tga", 1, {{30, 60, 90, 7}});
  const auto texel = [&](const char* settings) { return imported(settings).texture->bytes; };
  EXPECT_THAT(texel("swizzle: 50462976"), ElementsAre(30, 60, 90, 7));
  EXPECT_THAT(texel("swizzle: 151520259"), ElementsAre(7, 225, 0, 255));  // A, 1 − R, 0 and 1.
  EXPECT_THAT(texel("textureType: 10"), ElementsAre(0, 0, 0, 7));
  EXPECT_THAT(texel("textureType: 10, singleChannelComponent: 1"), ElementsAre(30, 0, 0, 255));
  EXPECT_THAT(texel("textureType: 1, bumpmap: {flipGreenChannel: 1}"),
              ElementsAre(30, 195, 90, 255));
  space.write_image("Packages/art/t.tga", 3, {{9, 9, 9, 0}, {9, 9, 9, 0}, {30, 60, 90, 7}});
  EXPECT_THAT(texel("alphaIsTransparency: 1"),
              ElementsAre(30, 60, 90, 0, 30, 60, 90, 0, 30, 60, 90, 7));
  EXPECT_EQ(imported("platformSettings: [{buildTarget: DefaultTexturePlatform, maxTextureSize: 2}, "
                     "{buildTarget: Standalone, maxTextureSize: 1, overridden: 1}]")
                .texture->width,
            1);
}

TEST_F(UnityMaterial, ImportSettingsThatAreIgnoredAreNamed) {
  import_with("mipmaps: {mipMapsPreserveCoverage: 0}, textureSettings: {mipBias: -100}");
  EXPECT_EQ(warnings_of(write(mat(kOwnShader, kSaved))), "");
  EXPECT_THAT(imported("mipmaps: {mipMapsPreserveCoverage: 1}").problem,
              HasSubstr("Preserve Coverage"));
  EXPECT_THAT(warnings_of(write(mat(kOwnShader, kSaved))),
              AllOf(HasSubstr("t.tga.meta:3:"), HasSubstr("Preserve Coverage")));
}

TEST_F(UnityMaterial, DisablingEveryPassDrawsNothingAndNoFallback) {
  const std::string disabled = "  disabledShaderPasses: [ForwardBase, ForwardAdd]\n";
  Diagnostics ignored;
  const Frame frame = plan_file(write(mat(built_in(7), disabled + kSaved)), {}, ignored);
  for (const Draw* draw : frame.draws()) EXPECT_EQ(draw->label.material, "preview backdrop");
  EXPECT_TRUE(frame.accounting.complete());
}

TEST_F(UnityMaterial, ATextureThatCannotBeUsedIsNamed) {
  const std::string text = mat(kOwnShader, kSaved);
  EXPECT_EQ(warnings_of(write(text)), "");
  EXPECT_THAT(warnings_of(write(replaced(text, kTextureGuid, "abc"))),
              AllOf(HasSubstr(".mat:10:"), HasSubstr("_MainTex has the GUID abc")));
  space.write("Packages/art/t.tga", "DDS and so on");
  EXPECT_THAT(warnings_of(write(text)), HasSubstr("is DDS, and is left out"));
}

TEST_F(UnityMaterial, OneCutShortBetweenItsListsIsNamed) {
  const std::string text = mat(kOwnShader, kSaved.substr(0, kSaved.find("    - _Stale")));
  EXPECT_THAT(warnings_of(write(text)), AllOf(HasSubstr(".mat:7:"), HasSubstr("cut short")));
}

TEST_F(UnityMaterial, MistakesGetTheirLineAndAFix) {
  const std::tuple<std::string, const char*, const char*> cases[] = {
      {std::string("\0\0\5\x9C\0\0\x10", 7), ".mat: error", "Force Text"},
      {mat("{fileID: 4800000, guid: abc}", kSaved), ".mat:6:", "no .meta file has the GUID abc"},
      {mat(built_in(14000), kSaved), ".mat:6:", "'Nature/SpeedTree' is not supported"},
      {mat("{fileID: 0}", kSaved), ".mat:6:", "has no shader"},
      {mat(kOwnShader, ""), ".mat:4:", "cut short"},
      {mat(kOwnShader, replaced(kSaved, "_Cull: 0", "_Cull: NaN")), ".mat:14:", "a finite number"},
      {"newmtl glass", ".mat:1:", "no Unity Material"}};
  for (const auto& [text, place, message] : cases)
    EXPECT_THAT(refusal_of(write(text)), AllOf(HasSubstr(place), HasSubstr(message)));
}

}  // namespace
}  // namespace impasto::test
