#include "assets.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "file_log.h"
#include "files.h"
#include "image_files.h"
#include "os_paths.h"
#include "saved_texture.h"
#include "unity_built_ins.h"
#include "unity_model.h"
#include "unity_texture.h"
#include "urp_assets.h"

namespace impasto {

Assets::Assets(const LoadOptions& options, Diagnostics& diagnostics, AssetIndex& index)
    : diagnostics_(diagnostics),
      shaders_(diagnostics, index),
      index_(index),
      progress_(options.progress),
      screen_size_(options.size) {
  if (options.shader) override_shader_ = shaders_.find(*options.shader, {}, {});
}

const Model& Assets::model(ModelRequest request) {
  const auto known = models_.find(request.file);
  if (known != models_.end()) return known->second;
  request.project = project_of_model(request.file, *this);
  return models_[request.file] = index_.shared().model(request, diagnostics_);
}

std::shared_ptr<const Texture> Assets::image(const std::filesystem::path& file,
                                             const SourceLocation& named_at) {
  std::shared_ptr<const Texture>& image = images_[file];
  if (!image) image = std::make_shared<Texture>(load_image(file, named_at));
  return image;
}

const MaterialTexture& Assets::unity_texture(const std::filesystem::path& file,
                                             const SourceLocation& named_at) {
  log_file(file);
  const auto known = unity_textures_.find(file);
  if (known != unity_textures_.end()) return known->second;
  MaterialTexture map = index_.shared().texture(
      file, diagnostics_, [&] { return import_unity_texture(file, named_at, *this); });
  if (map.texture) map.file = utf8(file);
  return unity_textures_[file] = std::move(map);
}

MaterialTexture Assets::texture(const Field& reference, const std::string& what) {
  const auto leave_out = [&](const std::string& cause) {
    const std::string problem = fmt::format("{} {}, and is left out", what, cause);
    warn(diagnostics_, reference.where(), problem, "missing-texture");
    return MaterialTexture{.problem = problem};
  };
  const Reference named = reference.reference();
  if (named.is_null()) return {};
  if (named.is_built_in()) {
    const MaterialTexture map = built_in_texture(named.id);
    return map.texture ? map : leave_out("is a built-in texture that Impasto lacks");
  }
  const std::filesystem::path& user = *reference.origin().file;
  const auto file = named.guid.empty() ? user : index_.find(named.guid, user);
  if (!file) return leave_out(fmt::format("has the GUID {}, as no .meta file does", named.guid));
  if (!named.guid.empty() && extension_of(*file) != ".asset" && extension_of(*file) != ".texture2d")
    return unity_texture(*file, reference.where());
  try {
    const SerializedFile& asset = serialized(*file, reference.where());
    for (const auto& [type, kind] : {std::pair{ClassId::Texture2DArray, TextureKind::Array},
                                     {ClassId::Texture3D, TextureKind::Volume}}) {
      const Field stack = asset.find(type, named.id);
      if (!stack) continue;
      MaterialTexture& known = saved_textures_[&stack.node()];
      return known.texture ? known : known = read_saved_stack(stack, kind);
    }
    const Field saved = asset.find(ClassId::Texture2D, named.id);
    if (!saved && !named.guid.empty()) return unity_texture(*file, reference.where());
    if (!saved) return leave_out("is not in its file");
    MaterialTexture& known = saved_textures_[&saved.node()];
    return known.texture ? known : known = read_saved_texture(saved);
  } catch (const Error& error) {
    return leave_out(fmt::format("cannot be read ({})", error.diagnostic().message));
  }
}

const SerializedFile& Assets::serialized(const std::filesystem::path& file,
                                         const SourceLocation& named_at) {
  std::unique_ptr<SerializedFile>& known = serialized_[file];
  if (!known) known = SerializedFile::read(file, named_at, progress_);
  return *known;
}

Field Assets::importer(const std::filesystem::path& asset, std::string_view name) {
  const std::filesystem::path meta =
      resolve_path(asset.parent_path(), utf8(meta_file(asset.filename())));
  log_file(meta);
  std::error_code error;
  return is_regular_file(meta, error) ? serialized(meta, {}).root()[name] : Field();
}

std::filesystem::path Assets::locate(const Field& reference, std::string_view what) {
  const std::string guid = reference.reference().guid;
  const std::filesystem::path& user = *reference.origin().file;
  if (guid.empty()) return user;
  if (auto file = index_.find(guid, user)) return *file;
  fail(reference.where(), fmt::format("no .meta file has the GUID {} of this {}", guid, what),
       "missing-guid",
       "restore the asset with its .meta file; if it is in a package, open the project in Unity "
       "once, which fills Library/PackageCache");
}

std::shared_ptr<const Shader> Assets::shader(const Field& reference) {
  const Reference named = reference.reference();
  if (named.is_built_in()) return built_in_by_id(named.id, shaders_, reference.where());
  if (auto stock = urp_shader(named.guid, shaders_)) return stock;
  const std::filesystem::path file = locate(reference, "shader");
  if (!is_shader_file(file)) {
    fail_unsupported(reference.where(),
                     fmt::format("its shader, '{}', is neither a ShaderLab file nor a Shader Graph",
                                 utf8(file.filename())));
  }
  return shaders_.from_file(file, reference.where());
}

void Assets::add_default_textures(Material& material) {
  for (const auto& [name, guid] : material.shader->default_textures) {
    if (material.textures.contains(name)) continue;
    MaterialTexture& map = material.textures[name];
    if (const auto file = index_.find(guid.value, utf8_path(guid.where.file))) {
      map = unity_texture(*file, guid.where);
    } else {
      map.problem = fmt::format(
          "the graph's texture for {} has the GUID {}, as no .meta file does, and is left out",
          name, guid.value);
      warn(diagnostics_, guid.where, map.problem, "missing-texture");
    }
  }
}

Material Assets::with_override_shader(Material material) {
  return override_shader_ ? with_shader(std::move(material), override_shader_) : material;
}

Material Assets::with_shader(Material material, const std::shared_ptr<const Shader>& shader) {
  material.shader = shader;
  material.drawers_set_keywords = true;
  material.follows_pipeline = false;
  // A shader with no `_MainTex` gets that texture in its first 2D texture property instead.
  const std::vector<Property>& properties = shader->properties;
  const auto first_2d = std::ranges::find(properties, PropertyType::Texture2D, &Property::type);
  const auto main = material.textures.find("_MainTex");
  if (main != material.textures.end() && shader->property("_MainTex") == nullptr &&
      first_2d != properties.end()) {
    material.textures.emplace(first_2d->name, main->second);
  }
  add_default_textures(material);
  return material;
}

}  // namespace impasto
