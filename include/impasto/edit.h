// What an editor needs: a material's properties, changes to it, and a scene file that keeps them.
#pragma once

#include "impasto/scene.h"

namespace impasto {

enum class PropertyKind : std::uint8_t { Number, Toggle, Choice, Color, Vector, Texture };

/// One option of an `[Enum]` or `[KeywordEnum]` property.
struct PropertyChoice {
  std::string name;
  float value = 0;
};

/// An entry of a shader's `Properties`, as Unity's inspector would show it.
struct MaterialProperty {
  std::string name, label;  ///< As the code names it, and as the inspector shows it.
  PropertyKind kind = PropertyKind::Number;
  /// A number is in x. For a texture these hold the tiling and offset, which the property `NAME_ST`
  /// sets.
  glm::vec4 value{0}, default_value{0};
  std::optional<glm::vec2> range;  ///< For a slider; the value may lie outside it.
  std::vector<PropertyChoice> choices;
  std::shared_ptr<const Texture> texture;  ///< Null for the shader's default.
  /// Takes integers; `[HDR]`; `[HideInInspector]`.
  bool whole = false, hdr = false, hidden = false;
};

/// The properties of the material's shader, in the order of their declarations.
std::vector<MaterialProperty> material_properties(const Material& material);

/// Whether the material's shader declares the property, or its code names it as a uniform.
bool has_property(const Material& material, const std::string& name);

/// Changes to one material. Textures and values are by property name; what is absent stays.
struct MaterialEdit {
  std::map<std::string, std::filesystem::path> textures;
  std::map<std::string, std::vector<float>> values;  ///< One number, or four.
  std::optional<int> queue;
  StateOverrides states;  ///< Laid over the material's own.
  bool operator==(const MaterialEdit&) const = default;
};

/// The material with the edit's members applied in their order, as Unity's editor would apply them:
/// a toggle also sets its keyword. Reads the textures' files. Throws `Error`.
Material edited(Material material, const MaterialEdit& edit, Diagnostics& diagnostics);

/// The text of a scene file that names `input` as its base and, when saved in `folder`, loads as
/// `scene`. `scene` must be `input` as loaded with `options`, changed only in its size, time and
/// camera, and by `edits`, whose keys index `Scene::materials`. Throws `Error`.
std::string edited_scene_file(const std::filesystem::path& input, const LoadOptions& options,
                              const Scene& scene, const std::map<std::size_t, MaterialEdit>& edits,
                              const std::filesystem::path& folder);

/// ShaderLab's spellings.
std::string_view name_of(Compare value);
std::string_view name_of(StencilOp value);
std::string_view name_of(BlendFactor value);
std::string_view name_of(BlendOp value);
std::string_view name_of(Cull value);

}  // namespace impasto
