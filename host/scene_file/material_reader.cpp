#include "material_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "drawers.h"
#include "fail.h"
#include "files.h"
#include "images.h"
#include "number_lists.h"
#include "os_paths.h"
#include "render_state.h"
#include "state_yaml.h"
#include "surface_options.h"
#include "unity_material.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

// Whether `word` appears in the code as a whole identifier.
bool names_word(std::string_view code, std::string_view word) {
  for (std::size_t at = code.find(word); at != std::string_view::npos && !word.empty();
       at = code.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_word(code[at - 1])) && (end == code.size() || !is_word(code[end])))
      return true;
  }
  return false;
}

bool pass_mentions(const Pass& pass, const std::string& name) {
  return (pass.program && names_word(pass.program->text, name)) ||
         std::ranges::any_of(pass.shared_code,
                             [&](const CodeBlock& code) { return names_word(code.text, name); }) ||
         std::ranges::any_of(pass.state,
                             [&](const auto& entry) { return entry.second.property == name; });
}

// Whether any pass mentions `name`, in its code or as the property of a state command.
bool shader_mentions(const Shader& shader, const std::string& name) {
  return std::ranges::any_of(shader.subshaders, [&](const SubShader& subshader) {
    return std::ranges::any_of(subshader.passes,
                               [&](const Pass& pass) { return pass_mentions(pass, name); });
  });
}

// Updates what depends on a property that was just set, as Unity's inspector would. A .mat file
// keeps its saved keywords and state until then; other materials derive theirs when planned.
void edit_as_in_unity(Material& material, const Property& property) {
  if (material.drawers_set_keywords) return;
  if (material.shader->has_surface_options && is_surface_option(property.name)) {
    for (const char* keyword : kSurfaceKeywords) material.keywords.erase(keyword);
    for (const auto& state : state_values_of({})) material.values.erase(state.first);
    material.queue.reset();
  }
  clear_drawers(property, material.keywords);
  if (!property.is_texture())
    apply_drawers(property, material.values[property.name].x, material.keywords);
  if (!has_rendering_modes(*material.shader)) return;
  // Standard's keywords follow from its textures and `_Mode`, and its blending and queue from
  // `_Mode`. Let planning derive them again.
  material.drawers_set_keywords |= property.is_texture() || property.name == "_Mode";
  if (property.name != "_Mode") return;
  for (const char* keyword :
       {"_ALPHATEST_ON", "_ALPHABLEND_ON", "_ALPHAPREMULTIPLY_ON", "_ALPHAMODULATE_ON"})
    material.keywords.erase(keyword);
  for (const char* state : {"_SrcBlend", "_DstBlend", "_ZWrite", "_BlendOp"})
    material.values.erase(state);
  material.queue.reset();
}

// Enables a keyword, and warns if the shader never mentions it.
void read_keyword(const YamlValue& value, Material& material, Diagnostics& diagnostics) {
  const std::string keyword = value.text();
  material.keywords.insert(keyword);
  const Shader& shader = *material.shader;
  // These keywords are valid even though the shader's text need not spell them out.
  const bool implied =
      keyword == "SOFTPARTICLES_ON" || (keyword == "_EMISSION" && is_built_in(shader, "Standard"));
  if (implied || shader_mentions(shader, keyword)) return;
  if (shader.fallback && shader_mentions(*shader.fallback, keyword)) return;
  warn(diagnostics, value.where(),
       fmt::format("the shader '{}' has no keyword '{}'", shader.name, keyword), "unknown-keyword");
}

std::shared_ptr<const Texture> read_images(const YamlValue& files, PropertyType type,
                                           const fs::path& folder, Assets& assets) {
  const auto load = [&](const YamlValue& file) {
    return assets.image(file.path(folder), file.where());
  };
  if (type == PropertyType::Texture2D) return load(files);
  if (type == PropertyType::Cube && !files.is_list()) {
    if (auto cube = cube_from_image(*load(files)))
      return std::make_shared<Texture>(std::move(*cube));
  }
  const std::vector<YamlValue> list = files.is_list() ? files.items() : std::vector{files};
  std::vector<Texture> layers;
  for (const YamlValue& file : list) {
    const Texture& layer = *load(file);
    if (list.size() > limits::kMaxSide ||
        list.size() * layer.bytes.size() > limits::kMaxFileBytes) {
      fail(files.where(),
           fmt::format("this texture is over the limit of {} layers or {} MiB", limits::kMaxSide,
                       (limits::kMaxFileBytes + 1) >> 20),
           "limit");
    }
    layers.push_back(layer);
  }
  if (layers.empty()) files.fail_expecting("an image, or a list of them");
  const TextureKind kind = type == PropertyType::Cube        ? TextureKind::Cube
                           : type == PropertyType::Texture3D ? TextureKind::Volume
                                                             : TextureKind::Array;
  return std::make_shared<Texture>(stack_images(kind, layers, files.where()));
}

// Sets the map's texture. One image that has a Unity .meta file gets its import settings.
void read_file(const YamlValue& files, PropertyType type, const fs::path& folder, Assets& assets,
               MaterialTexture& map) {
  map.problem.clear();
  map.render_texture.reset();
  if (!files.is_list() && assets.importer(files.path(folder), "TextureImporter")) {
    const MaterialTexture& imported = assets.unity_texture(files.path(folder), files.where());
    if (imported.texture && type == property_type_of(imported.texture->kind)) {
      map = {imported.texture, imported.sampler, map.tiling,
             map.offset,       imported.srgb,    imported.problem};
      map.file = imported.file;
      return;
    }
  }
  map.texture = read_images(files, type, folder, assets);
  map.file = files.is_list() ? "" : utf8(files.path(folder));
}

// The type of a texture that `Properties` does not declare: its `shape`, or an array for a list.
PropertyType shape_of(const YamlValue& value) {
  constexpr std::array kShapes = {PropertyType::Texture2D, PropertyType::Array2D,
                                  PropertyType::Texture3D, PropertyType::Cube};
  if (const auto shape = value.is_map() ? value["shape"] : std::nullopt)
    return kShapes.at(shape->choice<std::size_t>({"2d", "array", "3d", "cube"}));
  const auto files = value.is_map() ? value["file"] : value;
  return files && files->is_list() ? PropertyType::Array2D : PropertyType::Texture2D;
}

void read_texture(const YamlValue& value, const Property& property, const fs::path& folder,
                  Assets& assets, MaterialTexture& map) {
  if (value.is_number()) value.fail_expecting("a texture's file");
  if (value.is_map())
    value.allow_keys({"file", "wrap", "filter", "mipmaps", "tiling", "offset", "srgb",
                      "from_greyscale", "bumpiness", "shape"});
  if (value.is_map() && value["shape"] && shape_of(value) != property.type)
    value.at("shape").fail_expecting("the shape that the shader's Properties declare");
  map.srgb = property.texture != "bump" && property.attribute("Normal") == nullptr;
  if (!value.is_map()) return read_file(value, property.type, folder, assets, map);
  if (const auto v = value["file"]) read_file(*v, property.type, folder, assets, map);
  if (const auto v = value["wrap"])
    map.sampler.wrap_u = map.sampler.wrap_v =
        v->choice<Wrap>({"repeat", "clamp", "mirror", "mirror_once"});
  if (const auto v = value["filter"])
    map.sampler.filter = v->choice<Filter>({"point", "bilinear", "trilinear"});
  if (const auto v = value["mipmaps"]) map.sampler.mipmaps = v->boolean();
  if (const auto v = value["tiling"]) map.tiling = v->vec2();
  if (const auto v = value["offset"]) map.offset = v->vec2();
  if (const auto v = value["srgb"]) map.srgb = v->boolean();
  const auto bumpiness = value["bumpiness"];
  if (const auto v = value["from_greyscale"]) {
    if (!map.texture || property.type != PropertyType::Texture2D)
      fail(v->where(), "'from_greyscale' needs the 'file' of a 2D texture", "value");
    map.texture = std::make_shared<Texture>(
        normals_from_height(*map.texture, v->choice<SlopeFilter>({"smooth", "sobel"}),
                            bumpiness ? bumpiness->number() : kUsualBumpiness));
    map.srgb = false;
    map.file.clear();
  } else if (bumpiness) {
    fail(bumpiness->where(), "'bumpiness' needs 'from_greyscale'", "value");
  }
}

// Reads a float property: a number, `true` or `false`, or a name from the property's [Enum] or
// [KeywordEnum] attribute.
float read_scalar(const YamlValue& value, const Property& property) {
  if (value.is_number() || value.is_list() || value.is_map()) return value.number();
  const std::string word = value.text();
  if (same_letters(word, "true") || same_letters(word, "false"))
    return same_letters(word, "true") ? 1 : 0;
  for (const PropertyAttribute& drawer : property.attributes) {
    const std::vector<std::string>& names = drawer.arguments;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (const std::optional<float> number = enum_value(names[i], word)) return *number;
      if (!same_letters(names[i], word)) continue;
      if (same_letters(drawer.name, "KeywordEnum")) return static_cast<float>(i);
      // In `[Enum(Name, 1, Other, 2)]`, each name is followed by its value.
      if (const auto number = parse_number(names[(i + 1) % names.size()]))
        return static_cast<float>(*number);
    }
  }
  for (const char* kind : {"Enum", "KeywordEnum"}) {
    if (const PropertyAttribute* drawer = property.attribute(kind))
      value.fail_expecting(
          fmt::format("a number, or a name from {}({})", kind, fmt::join(drawer->arguments, ", ")));
  }
  return value.number();
}

// Whether this is the material of a preview scene's wall and floor, which edits leave alone.
bool is_backdrop(const Material& material) {
  return material.shader->name.starts_with("Hidden/Preview");
}

}  // namespace

bool has_property(const Material& material, const std::string& name) {
  const Shader& shader = *material.shader;
  const Property* texture =
      name.ends_with("_ST") ? shader.property(name.substr(0, name.size() - 3)) : nullptr;
  return shader.property(name) != nullptr || (texture != nullptr && texture->is_texture()) ||
         shader_mentions(shader, name);
}

void set_property(Material& material, const YamlValue& value, const fs::path& folder,
                  Assets& assets) {
  const Property* declared = material.shader->property(value.name());
  const Property property =
      declared != nullptr ? *declared : Property{value.name(), shape_of(value)};
  if (declared == nullptr) material.undeclared[property.name] = value.where();
  if (declared == nullptr && holds_numbers(value))
    return read_numbers(value, folder, material.values, material.lists);
  if (property.is_texture()) {
    read_texture(value, property, folder, assets, material.textures[property.name]);
  } else if (property.type == PropertyType::Float) {
    material.values[property.name] = {read_scalar(value, property), 0, 0, 0};
  } else {
    material.values[property.name] =
        property.type == PropertyType::Color ? value.color() : value.vector(2, 4);
  }
  edit_as_in_unity(material, property);
}

Globals read_globals(const YamlValue& map, const fs::path& folder, Assets& assets) {
  Globals globals;
  for (const YamlValue& value : map.entries()) {
    if (holds_numbers(value)) {
      read_numbers(value, folder, globals.values, globals.lists);
    } else {
      read_texture(value, {value.name(), shape_of(value)}, folder, assets,
                   globals.textures[value.name()]);
    }
  }
  return globals;
}

bool set_everywhere(Scene& scene, const YamlValue& value, const fs::path& folder, Assets& assets) {
  bool found = false;
  for (Material& material : scene.materials) {
    if (is_backdrop(material) || !has_property(material, value.name())) continue;
    set_property(material, value, folder, assets);
    found = true;
  }
  return found;
}

std::string suggest_property(const std::string& name, std::span<const Material> materials) {
  std::vector<std::string_view> names;
  std::set<std::string_view> seen;
  for (const Material& material : materials) {
    if (is_backdrop(material)) continue;
    for (const Property& property : material.shader->properties) {
      if (seen.insert(property.name).second) names.push_back(property.name);
    }
  }
  return suggest(name, names);
}

void read_queue(const YamlValue& value, Material& material) {
  material.queue = parse_queue(value.text());
  material.queue_where = value.where();
  if (!material.queue) fail_queue(value.where(), value.text());
  if (material.queue == -1) material.queue.reset();  // Unity's way to say "the shader's".
}

std::shared_ptr<const Shader> read_shader(const YamlValue& value, const fs::path& folder,
                                          Assets& assets) {
  value.path(folder);  // Fails if YAML's escapes have spoiled a Windows path.
  return assets.shaders().find(value.text(), folder, value.where());
}

Material read_material(const YamlValue& value, const fs::path& folder, Assets& assets) {
  if (!value.is_map() && !value.is_empty()) {
    if (value.is_list() || extension_of(utf8_path(value.text())) != ".mat")
      value.fail_expecting("a map with a 'shader', or the path of a .mat file");
    Material material = read_unity_material(value.path(folder), value.where(), assets);
    material.name = value.name();
    return material;
  }
  value.allow_keys({"base", "shader", "queue", "keywords", "properties", "state", "instancing"});
  const auto named = value["shader"];
  const std::shared_ptr<const Shader> shader =
      named ? read_shader(*named, folder, assets) : nullptr;
  Material material;
  if (const auto base = value["base"]) {
    if (extension_of(base->path(folder)) != ".mat") base->fail_expecting("the path of a .mat file");
    material = read_unity_material(base->path(folder), base->where(), assets, shader);
  } else {
    material.shader = shader ? shader : assets.shaders().built_in("Standard");
    material.follows_pipeline = !shader;
    assets.add_default_textures(material);
  }
  material.name = value.name();
  if (const auto v = value["queue"]) read_queue(*v, material);
  if (const auto v = value["instancing"]) material.instancing = v->boolean();
  if (const auto v = value["state"]) read_states(*v, material.states);
  if (const auto v = value["keywords"]) {
    for (const YamlValue& keyword : v->items())
      read_keyword(keyword, material, assets.diagnostics());
  }
  const auto properties = value["properties"];
  for (const YamlValue& property : properties ? properties->entries() : std::vector<YamlValue>{}) {
    if (!has_property(material, property.name())) {
      fail(property.where(),
           fmt::format("the shader '{}' has no property '{}'", material.shader->name,
                       property.name()),
           "unknown-property", suggest_property(property.name(), {&material, 1}));
    }
    set_property(material, property, folder, assets);
  }
  return material;
}

}  // namespace impasto
