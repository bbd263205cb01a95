#include "unity_built_ins.h"

#include <fmt/core.h>

#include "fail.h"

namespace impasto {
namespace {

// The fileIDs of the built-in shaders whose materials need adapting.
constexpr int kSpecularSetup = 45, kStandard = 46, kProceduralSky = 106;

// The name of the built-in shader with this fileID, or empty. The table has those that Impasto
// provides, and the commoner ones that it lacks, so that errors can name them.
std::string name_of(int id) {
  static const std::map<int, const char*> kNames = {{1, "Diffuse"},
                                                    {2, "Bumped Diffuse"},
                                                    {3, "Specular"},
                                                    {4, "Bumped Specular"},
                                                    {6, "VertexLit"},
                                                    {7, "Diffuse"},
                                                    {10, "Self-Illumin/Diffuse"},
                                                    {20, "Reflective/Diffuse"},
                                                    {30, "Transparent/Diffuse"},
                                                    {31, "Transparent/Bumped Diffuse"},
                                                    {32, "Transparent/Specular"},
                                                    {34, "Transparent/VertexLit"},
                                                    {kSpecularSetup, "Standard"},
                                                    {kStandard, "Standard"},
                                                    {47, "Autodesk Interactive"},
                                                    {50, "Transparent/Cutout/VertexLit"},
                                                    {51, "Transparent/Cutout/Diffuse"},
                                                    {52, "Transparent/Cutout/Bumped Diffuse"},
                                                    {53, "Transparent/Cutout/Specular"},
                                                    {101, "FX/Flare"},
                                                    {103, "Skybox/Cubemap"},
                                                    {104, "Skybox/6 Sided"},
                                                    {kProceduralSky, "Skybox/Procedural"},
                                                    {108, "Skybox/Panoramic"},
                                                    {200, "Particles/Additive"},
                                                    {202, "Particles/Additive (Soft)"},
                                                    {203, "Particles/Alpha Blended"},
                                                    {205, "Particles/Multiply"},
                                                    {207, "Particles/Alpha Blended Premultiply"},
                                                    {210, "Particles/Standard Surface"},
                                                    {211, "Particles/Standard Unlit"},
                                                    {10600, "Nature/Tree Creator Bark"},
                                                    {10601, "Nature/Tree Creator Leaves"},
                                                    {10700, "Mobile/Skybox/6 Sided"},
                                                    {10701, "Mobile/VertexLit"},
                                                    {10703, "Mobile/Diffuse"},
                                                    {10704, "Mobile/Bumped Diffuse"},
                                                    {10705, "Mobile/Bumped Specular"},
                                                    {10708, "Mobile/Unlit/Texture"},
                                                    {10720, "Mobile/Particles/Additive"},
                                                    {10721, "Mobile/Particles/Alpha Blended"},
                                                    {10750, "Unlit/Transparent"},
                                                    {10751, "Unlit/Transparent Cutout"},
                                                    {10752, "Unlit/Texture"},
                                                    {10753, "Sprites/Default"},
                                                    {10755, "Unlit/Color"},
                                                    {10770, "UI/Default"},
                                                    {10800, "Sprites/Diffuse"}};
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

}  // namespace

std::shared_ptr<const Shader> built_in_by_id(int id, ShaderLibrary& shaders,
                                             const SourceLocation& named_at) {
  const std::string name = name_of(id);
  if (auto shader = shaders.built_in(name)) return shader;
  fail_unsupported(named_at, fmt::format("Unity's built-in shader {} is not supported",
                                         name.empty() ? std::to_string(id) : "'" + name + "'"));
}

void adapt_to_built_in(int id, Material& material, const SourceLocation& where,
                       Diagnostics& diagnostics) {
  if (id == kStandard || id == kSpecularSetup)
    adapt_standard(material, id == kSpecularSetup, where, diagnostics);
  if (id == kProceduralSky) adapt_sky(material);
  // Unity's mobile shaders have no tint, whatever the .mat file still holds.
  if (name_of(id).starts_with("Mobile/")) {
    for (const char* tint : {"_Color", "_TintColor", "_Tint"}) material.values.erase(tint);
  }
}

}  // namespace impasto
