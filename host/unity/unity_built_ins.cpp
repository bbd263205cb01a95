#include "unity_built_ins.h"

#include <fmt/core.h>

#include "color.h"
#include "fail.h"

namespace impasto {
namespace {

// The fileIDs of the built-in shaders whose materials need adapting.
constexpr int kSpecularSetup = 45, kStandard = 46, kRoughnessSetup = 47, kProceduralSky = 106;
// And those of the built-in materials and textures that others refer to.
constexpr int kDefaultMaterial = 10303, kParticleTexture = 10300, kParticleSystemTexture = 10307;

// The name of the built-in shader with this fileID, or empty. The table has those that Impasto
// provides, and the commoner ones that it lacks, so that errors can name them.
std::string name_of(std::int64_t id) {
  // clang-format off
  static const std::map<std::int64_t, const char*> kNames = {
      {1, "Diffuse"}, {2, "Bumped Diffuse"}, {3, "Specular"}, {4, "Bumped Specular"},
      {5, "Diffuse Detail"}, {6, "VertexLit"}, {7, "Diffuse"}, {8, "Parallax Diffuse"},
      {9, "Parallax Specular"},
      {10, "Self-Illumin/Diffuse"}, {11, "Self-Illumin/Bumped Diffuse"}, {12, "Self-Illumin/Specular"},
      {13, "Self-Illumin/Bumped Specular"}, {14, "Self-Illumin/VertexLit"},
      {15, "Self-Illumin/Parallax Diffuse"}, {16, "Self-Illumin/Parallax Specular"},
      {17, "Hidden/InternalErrorShader"},
      {20, "Reflective/Diffuse"}, {21, "Reflective/Bumped Diffuse"}, {22, "Reflective/Specular"},
      {23, "Reflective/Bumped Specular"}, {24, "Reflective/VertexLit"}, {25, "Reflective/Bumped Unlit"},
      {26, "Reflective/Bumped VertexLit"}, {27, "Reflective/Parallax Diffuse"},
      {28, "Reflective/Parallax Specular"},
      {30, "Transparent/Diffuse"}, {31, "Transparent/Bumped Diffuse"}, {32, "Transparent/Specular"},
      {33, "Transparent/Bumped Specular"}, {34, "Transparent/VertexLit"},
      {35, "Transparent/Parallax Diffuse"}, {36, "Transparent/Parallax Specular"},
      {40, "Lightmapped/VertexLit"}, {41, "Lightmapped/Diffuse"}, {42, "Lightmapped/Bumped Diffuse"},
      {43, "Lightmapped/Specular"}, {44, "Lightmapped/Bumped Specular"},
      {kSpecularSetup, "Standard"}, {kStandard, "Standard"}, {kRoughnessSetup, "Standard"},
      {50, "Transparent/Cutout/VertexLit"}, {51, "Transparent/Cutout/Diffuse"},
      {52, "Transparent/Cutout/Bumped Diffuse"}, {53, "Transparent/Cutout/Specular"},
      {54, "Transparent/Cutout/Bumped Specular"}, {10512, "Transparent/Cutout/Soft Edge Unlit"},
      {100, "Decal"}, {101, "FX/Flare"},
      {103, "Skybox/Cubemap"}, {104, "Skybox/6 Sided"}, {kProceduralSky, "Skybox/Procedural"},
      {108, "Skybox/Panoramic"},
      {200, "Particles/Additive"}, {201, "Particles/~Additive-Multiply"},
      {202, "Particles/Additive (Soft)"}, {203, "Particles/Alpha Blended"}, {205, "Particles/Multiply"},
      {206, "Particles/Multiply (Double)"}, {207, "Particles/Alpha Blended Premultiply"},
      {208, "Particles/VertexLit Blended"}, {209, "Particles/Anim Alpha Blended"},
      {210, "Particles/Standard Surface"}, {211, "Particles/Standard Unlit"},
      {10101, "GUI/Text Shader"}, {10505, "Nature/Terrain/Diffuse"},
      {10509, "Nature/Tree Soft Occlusion Bark"}, {10511, "Nature/Tree Soft Occlusion Leaves"},
      {10600, "Nature/Tree Creator Bark"}, {10604, "Nature/Tree Creator Bark"},
      {10601, "Nature/Tree Creator Leaves"}, {10605, "Nature/Tree Creator Leaves"},
      {10606, "Nature/Tree Creator Leaves"}, {10607, "Nature/Tree Creator Leaves"},
      {10623, "Nature/Terrain/Standard"},
      {10700, "Mobile/Skybox/6 Sided"}, {10701, "Mobile/VertexLit"}, {10703, "Mobile/Diffuse"},
      {10704, "Mobile/Bumped Diffuse"}, {10705, "Mobile/Bumped Specular"},
      {10706, "Mobile/Bumped Specular"}, {10707, "Mobile/Diffuse"}, {10708, "Mobile/Unlit/Texture"},
      {10720, "Mobile/Particles/Additive"}, {10721, "Mobile/Particles/Alpha Blended"},
      {10722, "Mobile/Particles/VertexLit Blended"}, {10723, "Mobile/Particles/Multiply"},
      {10750, "Unlit/Transparent"}, {10751, "Unlit/Transparent Cutout"}, {10752, "Unlit/Texture"},
      {10753, "Sprites/Default"}, {10755, "Unlit/Color"}, {10760, "UI/Default"}, {10770, "UI/Default"},
      {10757, "Sprites/Mask"}, {10762, "UI/Default"}, {10782, "UI/Default"},
      {10800, "Sprites/Diffuse"}, {14000, "Nature/SpeedTree"}, {14002, "Nature/SpeedTree8"}};
  // clang-format on
  const auto found = kNames.find(id);
  return found == kNames.end() ? "" : found->second;
}

// Unity has two Standard shaders, metallic and specular. Impasto has one, steered by keywords.
void adapt_standard(Material& material, bool specular, const SourceLocation& where,
                    Diagnostics& diagnostics) {
  std::set<std::string>& keywords = material.keywords;
  material.values.erase("_Cull");  // Left by an earlier shader: Unity's Standard has none.
  if (!keywords.contains("_EMISSION")) material.values.erase("_EmissionColor");
  keywords.erase(specular ? "_METALLICGLOSSMAP" : "_SPECGLOSSMAP");
  material.textures.erase(specular ? "_MetallicGlossMap" : "_SpecGlossMap");
  if (specular) {
    keywords.insert("_SPECULARSETUP");
    material.values["_SpecularSetup"] = {1, 0, 0, 0};
  }
  for (const auto& [map, keyword] :
       {std::pair{"_EmissionMap", "_EMISSIONMAP"}, {"_OcclusionMap", "_OCCLUSIONMAP"}}) {
    if (material.textures[map].texture) keywords.insert(keyword);
  }
  for (const auto& [keyword, feature] :
       {std::pair{"_DETAIL_MULX2", "detail maps are"},
        {"_PARALLAXMAP", "height map is"},
        {"_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A", "smoothness from the albedo's alpha is"}}) {
    if (keywords.contains(keyword))
      warn(diagnostics, where, fmt::format("Standard's {} not drawn", feature), "unsupported");
  }
}

// Unity's default sky has a mid-grey tint and an exposure of 1.3. Impasto's tint is the zenith's
// colour and its default exposure is 1, so both are rescaled to map one default onto the other.
void adapt_sky(Material& material) {
  constexpr float kUsualExposure = 1.3F;
  if (const auto tint = material.values.find("_SkyTint"); tint != material.values.end())
    tint->second *= 2.0F * material.shader->property("_SkyTint")->value;
  if (const auto exposure = material.values.find("_Exposure"); exposure != material.values.end())
    exposure->second.x /= kUsualExposure;
}

// A square texture that holds `color(uv)` for the centre of each texel.
template <typename Color>
std::shared_ptr<const Texture> painted(Color color) {
  constexpr int kSide = 64;
  Texture texture{.width = kSide, .height = kSide};
  for (int i = 0; i < kSide * kSide; ++i) {
    const glm::vec4 texel = color((glm::vec2(i % kSide, i / kSide) + 0.5F) / float{kSide});
    for (int c = 0; c < 4; ++c) texture.bytes.push_back(to_unorm8(texel[c]));
  }
  return std::make_shared<Texture>(std::move(texture));
}

// A soft dot: 1 in the middle, and 0 from the circle that touches the sides.
float soft_dot(glm::vec2 uv) {
  const float inside = std::max(1 - glm::length(uv * 2.0F - 1.0F), 0.0F);
  return inside * inside * (3 - 2 * inside) * inside;
}

glm::vec4 chequer(glm::vec2 uv, float dark, float light) {
  return {glm::vec3((uv.x < 0.5F) == (uv.y < 0.5F) ? dark : light), 1};
}

}  // namespace

MaterialTexture built_in_texture(std::int64_t id) {
  static const std::map<std::int64_t, std::shared_ptr<const Texture>> kTextures = {
      {kParticleTexture, painted([](glm::vec2 uv) { return glm::vec4(soft_dot(uv)); })},
      {kParticleSystemTexture,
       painted([](glm::vec2 uv) { return glm::vec4(1, 1, 1, soft_dot(uv)); })},
      {10305, painted([](glm::vec2 uv) { return chequer(uv, 0, 1); })},
      {10309, painted([](glm::vec2 uv) { return chequer(uv, 0.45F, 0.65F); })}};
  const auto found = kTextures.find(id);
  if (found == kTextures.end()) return {};
  return {.texture = found->second,
          .file = id == kParticleTexture         ? "Default-Particle"
                  : id == kParticleSystemTexture ? "Default-ParticleSystem"
                                                 : ""};
}

Material built_in_material(std::int64_t id, ShaderLibrary& shaders,
                           const SourceLocation& named_at) {
  const auto plain = [&](const char* name, const char* shader) {
    return Material{name, shaders.built_in(shader)};
  };
  const auto dotted = [&](const char* name, const char* shader, int texture) {
    Material material = plain(name, shader);
    material.textures["_MainTex"] = built_in_texture(texture);
    return material;
  };
  switch (id) {
    case 10301:
      return dotted("Default-Particle", "Particles/Alpha Blended Premultiply", kParticleTexture);
    case 10302: return plain("Default-Diffuse", "Diffuse");
    case kDefaultMaterial: return plain("Default-Material", "Standard");
    case 10304: return plain("Default-Skybox", "Skybox/Procedural");
    case 10306: return plain("Default-Line", "Particles/Alpha Blended Premultiply");
    case 10308: {
      Material material =
          dotted("Default-ParticleSystem", "Particles/Standard Unlit", kParticleSystemTexture);
      material.values["_Mode"] = {2, 0, 0, 0};  // Fade.
      return material;
    }
    case 10100: return plain("Font Material", "GUI/Text Shader");
    case 10754: return plain("Sprites-Default", "Sprites/Default");
    default:
      fail_unsupported(named_at, fmt::format("Unity's built-in material {} is not supported", id));
  }
}

Material default_material(ShaderLibrary& shaders) {
  Material material = built_in_material(kDefaultMaterial, shaders, {});
  material.follows_pipeline = true;
  return material;
}

Material error_material(ShaderLibrary& shaders) {
  return {"no material", shaders.built_in("Hidden/InternalErrorShader")};
}

std::shared_ptr<const Shader> built_in_by_id(std::int64_t id, ShaderLibrary& shaders,
                                             const SourceLocation& named_at) {
  const std::string name = name_of(id);
  if (auto shader = shaders.built_in(name)) return shader;
  fail_unsupported(named_at, fmt::format("Unity's built-in shader {} is not supported",
                                         name.empty() ? std::to_string(id) : "'" + name + "'"));
}

void adapt_to_built_in(std::int64_t id, Material& material, const SourceLocation& where,
                       Diagnostics& diagnostics) {
  if (id == kRoughnessSetup) {  // It saves roughness under the name of smoothness.
    glm::vec4& smoothness = material.values.try_emplace("_Glossiness", 0.5F).first->second;
    smoothness.x = 1 - smoothness.x;
  }
  if (name_of(id).starts_with("Nature/"))
    material.approximate.emplace_back("its tree shader's wind and translucency are not drawn");
  if (name_of(id) == "Standard") adapt_standard(material, id == kSpecularSetup, where, diagnostics);
  if (id == kProceduralSky) adapt_sky(material);
  // Unity's mobile shaders have no tint, whatever the .mat file still holds.
  if (name_of(id).starts_with("Mobile/")) {
    for (const char* tint : {"_Color", "_TintColor", "_Tint"}) material.values.erase(tint);
  }
}

}  // namespace impasto
