#include "urp_assets.h"

#include "unity_built_ins.h"

namespace impasto {
namespace {

constexpr std::string_view kUrpPrefix = "Universal Render Pipeline/";

std::shared_ptr<const Shader> stock(std::string_view name, ShaderLibrary& shaders) {
  return shaders.built_in(std::string(kUrpPrefix).append(name));
}

}  // namespace

std::shared_ptr<const Shader> urp_shader(const std::string& guid, ShaderLibrary& shaders) {
  static const std::map<std::string_view, std::string_view> kNames = {
      {"933532a4fcc9baf4fa0491de14d08ed7", "Lit"},
      {"ee7e4c9a5f6364b688a332c67fc32cca", "Lit"},  // Complex Lit, which adds a clear coat.
      {"8d2bb70cbf9db8d4da26e15b26e74248", "Simple Lit"},
      {"0ca6dca7396eb48e5849247ffd444914", "Baked Lit"},
      {"650dd9526735d5b46b79224bc6e94025", "Unlit"},
      {"b7839dad95683814aa64166edc107ae2", "Particles/Lit"},
      {"8516d7a69675844a7a0b7095af7c46af", "Particles/Simple Lit"},
      {"0406db5a14f94604a8c57ccfbc9f3b46", "Particles/Unlit"},
      {"e260cfa7296ee7642b167f1eb5be5023", "2D/Sprite-Lit-Default"},
      {"13c02b14c4d048fa9653293d54f6e0e1", "2D/Sprite-Unlit-Default"},
      {"0e9d5a909a1f7e84882a534d0d11e49f", "Autodesk Interactive/AutodeskInteractive"}};
  const auto found = kNames.find(guid);
  return found == kNames.end() ? nullptr : stock(found->second, shaders);
}

std::optional<Material> urp_material(const std::string& guid, ShaderLibrary& shaders) {
  constexpr std::int64_t kDefaultParticle = 10300;
  if (guid == "31321ba15b8f8eb4c954353edc038b1d")
    return Material{.name = "Lit",
                    .shader = stock("Lit", shaders),
                    .values = {{"_BaseColor", {0.5F, 0.5F, 0.5F, 1}}}};
  if (guid == "6a1143ee683302f4aa628c052723efc1")
    return Material{.name = "SimpleLit",
                    .shader = stock("Simple Lit", shaders),
                    .values = {{"_BaseColor", glm::vec4(0.5F)}}};
  if (guid == "e823cd5b5d27c0f4b8256e7c12ee3e6d") {
    return Material{.name = "ParticlesUnlit",
                    .shader = stock("Particles/Unlit", shaders),
                    .values = {{"_Surface", glm::vec4(1)}},
                    .textures = {{"_BaseMap", built_in_texture(kDefaultParticle)}}};
  }
  if (guid == "a97c105638bdf8b4a8650670310a4cd3")
    return Material{"Sprite-Lit-Default", stock("2D/Sprite-Lit-Default", shaders)};
  if (guid == "9dfc825aed78fcd4ba02077103263b40")
    return Material{"Sprite-Unlit-Default", stock("2D/Sprite-Unlit-Default", shaders)};
  return {};
}

void convert_to_urp(Material& material, ShaderLibrary& shaders) {
  std::map<std::string, glm::vec4>& values = material.values;
  const auto number = [&](const char* name) {
    return values.contains(name) ? values.at(name).x : 0;
  };
  const auto rename = [](auto& map, const char* from, const char* to) {
    if (auto entry = map.extract(from)) map[to] = std::move(entry.mapped());
  };
  material.shader = stock(number("_Unlit") != 0 ? "Unlit" : "Lit", shaders);
  material.follows_pipeline = false;
  // Standard's modes are Opaque, Cutout, Fade and Transparent.
  const float mode = number("_Mode");
  values["_Surface"].x = mode >= 2 ? 1 : 0;
  values["_AlphaClip"].x = mode == 1 ? 1 : 0;
  values["_BlendModePreserveSpecular"].x = mode == 3 ? 1 : 0;
  values["_WorkflowMode"].x = number("_SpecularSetup") != 0 ? 0 : 1;
  rename(values, "_Color", "_BaseColor");
  rename(values, "_Glossiness", "_Smoothness");
  rename(values, "_MainTex_ST", "_BaseMap_ST");
  rename(material.textures, "_MainTex", "_BaseMap");
  // Lit has no map in glTF's layout, so the factors that scaled it would make everything metal.
  if (material.textures.erase("_MetalRoughMap") > 0) {
    values.erase("_Metallic");
    values.erase("_Smoothness");
  }
  std::erase_if(values, [&](const auto& entry) {
    return material.shader->property(entry.first) == nullptr && !entry.first.ends_with("_ST");
  });
}

}  // namespace impasto
