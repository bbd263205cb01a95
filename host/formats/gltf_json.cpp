#include "gltf_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <climits>
#include <nlohmann/json.hpp>

#include "fail.h"
#include "files.h"
#include "text.h"

namespace impasto {
namespace {

using nlohmann::json;

constexpr std::array<std::string_view, 8> kExtensions = {"KHR_draco_mesh_compression",
                                                         "EXT_meshopt_compression",
                                                         "KHR_texture_transform",
                                                         "KHR_mesh_quantization",
                                                         "KHR_materials_unlit",
                                                         "EXT_mesh_gpu_instancing",
                                                         "KHR_materials_emissive_strength",
                                                         "KHR_materials_pbrSpecularGlossiness"};

bool is_supported(std::string_view extension) {
  return std::ranges::find(kExtensions, extension) != kExtensions.end();
}

// The JSON type that a member must have. An `Index` is any whole number from 0 up.
enum class Type { Index, Number, Text, Flag, Object, Indices /* An object of them. */ };
// Special values of `Rule::length`: not a list, and a list of any length.
constexpr int kSingle = -1, kAnyLength = 0;

// The type and length that some members of a glTF file must have.
struct Rule {
  Type type;
  int length;  // How many items the list has, or `kSingle` or `kAnyLength`.
  // Separated by spaces. Each is `name`, or `parent.name` where the name has other uses.
  std::string_view members;
  const char* required = nullptr;  // A member that each such object must have.
};

constexpr Rule kRules[] = {
    {Type::Index, kSingle,
     "scene buffer bufferView byteOffset byteLength byteStride count componentType material mesh "
     "skin camera node channels.sampler index texCoord input output inverseBindMatrices wrapS "
     "wrapT primitives.indices primitives.mode"},
    {Type::Index, kAnyLength, "children joints scenes.nodes"},
    // Some exporters write -1 for a texture's absent sampler or source, and for absent filters.
    {Type::Number, kSingle,
     "alphaCutoff metallicFactor roughnessFactor glossinessFactor emissiveStrength strength yfov "
     "znear zfar xmag ymag normalTexture.scale KHR_texture_transform.rotation textures.sampler "
     "source magFilter minFilter"},
    {Type::Number, kAnyLength, "weights"},
    {Type::Number, 2, "KHR_texture_transform.offset KHR_texture_transform.scale"},
    {Type::Number, 3, "translation nodes.scale emissiveFactor specularFactor"},
    {Type::Number, 4, "nodes.rotation baseColorFactor diffuseFactor"},
    {Type::Number, 16, "matrix"},
    {Type::Text, kSingle,
     "uri type path interpolation alphaMode version filter EXT_meshopt_compression.mode"},
    {Type::Text, kAnyLength, "extensionsUsed extensionsRequired"},
    {Type::Flag, kSingle, "normalized doubleSided"},
    {Type::Indices, kSingle, "attributes"},
    {Type::Indices, kAnyLength, "targets"},
    {Type::Object, kSingle,
     "extensions sparse sparse.indices values pbrMetallicRoughness perspective orthographic"},
    {Type::Object, kSingle, "asset", "version"},
    {Type::Object, kSingle, "channels.target", "path"},
    {Type::Object, kSingle,
     "baseColorTexture metallicRoughnessTexture normalTexture occlusionTexture emissiveTexture "
     "diffuseTexture specularGlossinessTexture",
     "index"},
    {Type::Object, kAnyLength,
     "scenes nodes meshes materials textures images samplers accessors bufferViews cameras skins "
     "animations"},
    {Type::Object, kAnyLength, "buffers", "byteLength"},
    {Type::Object, kAnyLength, "primitives", "attributes"},
    {Type::Object, kAnyLength, "channels", "sampler"}};

const Rule* rule_for(const std::string& parent, const std::string& name) {
  static const auto kByMember = [] {
    std::map<std::string, const Rule*> rules;
    for (const Rule& rule : kRules) {
      for (const std::string& member : split_words(rule.members)) rules[member] = &rule;
    }
    return rules;
  }();
  auto found = kByMember.find(parent + "." + name);
  if (found == kByMember.end()) found = kByMember.find(name);
  return found == kByMember.end() ? nullptr : found->second;
}

// Checks the members that Impasto reads against `kRules`, and removes the rest from the JSON.
class Checker {
 public:
  Checker(const std::string& file, std::set<std::string>& ignored)
      : file_(file), ignored_(ignored) {}

  void check_object(json& object, const std::string& name) {
    for (auto member = object.begin(); member != object.end();) {
      const std::string& key = member.key();
      const std::size_t length = path_.size();
      path_.append(path_.empty() ? "" : ".").append(key);
      const Rule* rule = rule_for(name, key);
      const bool is_extension = name == "extensions";
      if (is_extension && is_supported(key)) {
        check_value(*member, {Type::Object, kSingle}, key);
      } else if (is_extension) {
        ignored_.insert(key);
      } else if (rule != nullptr) {
        check_member(*member, *rule, key);
      }
      path_.resize(length);
      // A material keeps even unsupported extensions, so that its converter can warn of them.
      const bool kept = is_extension ? is_supported(key) || is_of_material() : rule != nullptr;
      member = kept || key == "name" ? std::next(member) : object.erase(member);
    }
  }

 private:
  bool is_of_material() const { return path_.starts_with("materials["); }

  [[noreturn]] void fail_expecting(const json& value, const std::string& expected) const {
    constexpr std::size_t kShown = 60;
    fail_gltf({file_}, fmt::format("{} must be {}, not {}", path_, expected,
                                   value.dump(-1, ' ', true).substr(0, kShown)));
  }

  void check_member(json& value, const Rule& rule, const std::string& name) {
    if (rule.length == kSingle) return check_value(value, rule, name);
    if (!value.is_array()) fail_expecting(value, "a list");
    if (value.size() > limits::kMaxGltfItems) {
      fail({file_}, fmt::format("{} is over the limit of {} items", path_, limits::kMaxGltfItems),
           "limit");
    }
    if (rule.length != kAnyLength && value.size() != static_cast<std::size_t>(rule.length))
      fail_expecting(value, fmt::format("a list of {} numbers", rule.length));
    const std::size_t length = path_.size();
    for (std::size_t i = 0; i < value.size(); ++i) {
      path_ += fmt::format("[{}]", i);
      check_value(value[i], rule, name);
      path_.resize(length);
    }
  }

  void check_value(json& value, const Rule& rule, const std::string& name) {
    const double number = value.is_number() ? value.get<double>() : NAN;
    const bool whole = std::abs(number) <= INT_MAX && number == std::floor(number);
    if (whole) value = static_cast<int>(number);  // tinygltf would ignore an index written as 1.0.
    switch (rule.type) {
      case Type::Index:
        if (!whole || number < 0)
          fail_expecting(value, fmt::format("a whole number from 0 to {}", INT_MAX));
        return;
      case Type::Number:
        if (!(std::abs(number) <= FLT_MAX)) fail_expecting(value, "a finite number");
        return;
      case Type::Text:
        if (!value.is_string()) fail_expecting(value, "a string");
        return;
      case Type::Flag:
        if (!value.is_boolean()) fail_expecting(value, "true or false");
        return;
      default: break;
    }
    if (!value.is_object()) fail_expecting(value, "an object");
    if (rule.type == Type::Indices) {
      for (json& index : value) check_value(index, {Type::Index, kSingle}, name);
      return;
    }
    if (rule.required != nullptr && !value.contains(rule.required))
      fail_gltf({file_}, fmt::format("{} has no '{}'", path_, rule.required));
    check_object(value, name);
    // Hide the indices from tinygltf; see `kIndicesAttribute`.
    if (name == "primitives" && value.contains("indices")) {
      value["attributes"][kIndicesAttribute] = value["indices"];
      value.erase("indices");
    }
  }

  const std::string& file_;
  std::set<std::string>& ignored_;
  std::string path_;  // Of the value being checked, such as `meshes[0].primitives`, for messages.
};

json parse(std::string_view text, const std::string& file, bool has_lines) {
  check_nesting(text, file);
  const auto fail_at = [&](const json::exception& error, int line) {
    constexpr std::size_t kShown = 160;
    // Keep the cause from the library's message, without its error code and position.
    const std::string_view what = error.what();
    const std::size_t dash = what.find(" - ");
    const std::string_view cause =
        what.substr(dash != std::string_view::npos ? dash + 3 : what.find("] ") + 2);
    fail_gltf({file, has_lines ? line : 0},
              fmt::format("it is not valid JSON: {}",
                          cause.substr(0, std::min(cause.find("; last read"), kShown))),
              trim(text).starts_with('{')
                  ? ""
                  : "it may be empty, or a file of another format under this name");
  };
  json root;
  try {
    root = json::parse(text, nullptr, true, /* ignore_comments */ true);
  } catch (const json::parse_error& error) {
    fail_at(error, line_at(text, error.byte - 1));
  } catch (const json::exception& error) {
    fail_at(error, 0);
  }
  return root;
}

void check_version(const json& root, const std::string& file) {
  const json::json_pointer version("/asset/version");
  if (!root.is_object() || !root.contains(version))
    fail_gltf({file}, "it has no 'asset.version', so it is JSON of some other kind");
  if (root[version].is_string() && !root[version].get_ref<const std::string&>().starts_with('2')) {
    fail_gltf({file}, fmt::format("it is of version {}", root[version].dump()),
              "export it again as glTF 2.0");
  }
}

// Removes the list `name` from the JSON, so that tinygltf does not load it, and returns its items.
std::vector<GltfResource> take_resources(json& root, const char* name) {
  std::vector<GltfResource> resources;
  for (json& item : root[name]) {
    resources.push_back({item.contains("uri") ? std::move(item["uri"].get_ref<std::string&>()) : "",
                         item.value("bufferView", -1), item.value("byteLength", std::size_t{0})});
  }
  root.erase(name);
  return resources;
}

}  // namespace

GltfJson prepare_gltf_json(std::string_view text, const std::string& file, bool has_lines) {
  json root = parse(text, file, has_lines);
  check_version(root, file);
  GltfJson prepared;
  Checker(file, prepared.ignored_extensions).check_object(root, "");
  for (const json& name : root["extensionsRequired"]) {
    if (is_supported(name.get<std::string>())) continue;
    fail_unsupported({file},
                     fmt::format("this model requires the extension {}, which is not supported",
                                 name.get<std::string>()));
  }
  for (const json& name : root["extensionsUsed"]) {
    if (!is_supported(name.get<std::string>()))
      prepared.ignored_extensions.insert(name.get<std::string>());
  }
  prepared.buffers = take_resources(root, "buffers");
  prepared.images = take_resources(root, "images");
  prepared.text = root.dump();
  return prepared;
}

void fail_gltf(const SourceLocation& where, const std::string& cause, std::string hint) {
  fail(where, "cannot read this glTF model: " + cause, "model", std::move(hint));
}

}  // namespace impasto
