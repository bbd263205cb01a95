#include "legacy_shaders.h"

#include <fmt/core.h>

namespace impasto {
namespace {

// What a family or a kind of lighting adds to a shader. The macros steer ImpastoLegacy.cginc.
struct Ingredient {
  const char *name, *macros, *properties;
  const char* options = "";  // For `#pragma surface`.
  const char* tags = R"("RenderType" = "Opaque")";
  const char* fallback = "VertexLit";
};

constexpr Ingredient kFamilies[] = {
    {"", "", ""},
    {"Self-Illumin/", "#define ILLUMINATED\n",
     R"(_Illum ("Glow, in alpha", 2D) = "white" {} _Emission ("Glow strength", Float) = 1)"},
    {"Reflective/", "#define REFLECTIVE\n",
     R"(_ReflectColor ("Reflection colour", Color) = (1, 1, 1, 0.5) _Cube ("Reflection", Cube) = "" {})"},
    {"Lightmapped/", "#define LIGHTMAPPED\n", R"(_LightMap ("Lightmap", 2D) = "black" {})"},
    {"Transparent/", "", "", "alpha:fade",
     R"("Queue" = "Transparent" "RenderType" = "Transparent")", "Transparent/VertexLit"},
    {"Transparent/Cutout/", "", R"(_Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5)",
     "alphatest:_Cutoff", R"("Queue" = "AlphaTest" "RenderType" = "TransparentCutout")",
     "Transparent/Cutout/VertexLit"}};

constexpr Ingredient kReliefs[] = {
    {"", "", ""},
    {"Bumped ", "#define BUMPED\n", R"([Normal] _BumpMap ("Normal map", 2D) = "bump" {})"},
    {"Parallax ", "#define BUMPED\n#define PARALLAX\n",
     R"([Normal] _BumpMap ("Normal map", 2D) = "bump" {} _Parallax ("Height", Range(0.005, 0.08)) = 0.02
        _ParallaxMap ("Heights, in alpha", 2D) = "black" {})"}};

constexpr Ingredient kDiffuse{"Diffuse", "", "", "Lambert"};
constexpr Ingredient kSpecular{"Specular", "",
                               R"(_SpecColor ("Specular colour", Color) = (0.5, 0.5, 0.5, 1)
                                  _Shininess ("Shininess", Range(0.01, 1)) = 0.078125)",
                               "BlinnPhong"};
// One pass, as a shader that is lit at its vertices has.
constexpr Ingredient kVertexLit{"VertexLit", "", "", "Lambert noforwardadd noshadow"};

}  // namespace

const std::map<std::string, std::string>& legacy_shaders() {
  static const auto kShaders = [] {
    std::map<std::string, std::string> shaders;
    const auto add = [&](const Ingredient& family, const Ingredient& relief,
                         const Ingredient& lighting) {
      const std::string name =
          fmt::format("Legacy Shaders/{}{}{}", family.name, relief.name, lighting.name);
      shaders[name] = fmt::format(
          R"(Shader "{}" {{
Properties {{ _Color ("Colour", Color) = (1, 1, 1, 1) _MainTex ("Texture", 2D) = "white" {{}} {} {} {} }}
SubShader {{ Tags {{ {} }} CGPROGRAM
#pragma surface surf {} {}
{}{}{}#include "ImpastoLegacy.cginc"
ENDCG }}
Fallback "Legacy Shaders/{}" }})",
          name, family.properties, relief.properties, lighting.properties, family.tags,
          lighting.options, family.options, family.macros, relief.macros, lighting.macros,
          family.fallback);
    };
    for (const Ingredient& family : kFamilies) {
      for (const Ingredient& relief : kReliefs) {
        for (const Ingredient& lighting : {kDiffuse, kSpecular}) add(family, relief, lighting);
      }
      add(family, kReliefs[0], kVertexLit);
    }
    add(kFamilies[2], kReliefs[1], kVertexLit);
    add(kFamilies[2], kReliefs[1], {"Unlit", "#define UNLIT\n", "", kVertexLit.options});
    add(kFamilies[0], kReliefs[0],
        {"Diffuse Detail", "#define DETAILED\n", R"(_Detail ("Detail", 2D) = "gray" {})",
         "Lambert"});
    add(kFamilies[0], kReliefs[0],
        {"Decal", "#define DECAL\n", R"(_DecalTex ("Decal", 2D) = "black" {})", "Lambert"});
    return shaders;
  }();
  return kShaders;
}

}  // namespace impasto
