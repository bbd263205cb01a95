#include "saved_programs.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cache.h"

namespace impasto {
namespace {

constexpr std::string_view kKind = "shaders";

// A file that the translation asked for, and what it was given.
struct Included {
  std::string name, includer;
  std::optional<std::size_t> checksum;
};

std::optional<std::size_t> checksum_of(const std::optional<IncludedFile>& file) {
  if (!file) return {};
  return std::hash<std::string>{}(file->name + '\0' + file->text);
}

// A structured binding must name every member, so a new one cannot be forgotten here.
#define MEMBERS(Type, ...)        \
  auto members(Type& value) {     \
    auto& [__VA_ARGS__] = value;  \
    return std::tie(__VA_ARGS__); \
  }
// NOLINTBEGIN(bugprone-macro-parentheses)
MEMBERS(Included, a, b, c)
MEMBERS(SourceLocation, a, b, c)
MEMBERS(Sampler, a, b, c, d)
MEMBERS(UniformSlot, a, b, c, d, e, f)
MEMBERS(TextureSlot, a, b, c, d)
MEMBERS(Stage, a, b, c, d, e)
MEMBERS(Tessellation, a, b, c, d, e, f, g, h)
MEMBERS(Geometry, a, b, c, d, e)
MEMBERS(Program, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
// NOLINTEND(bugprone-macro-parentheses)

enum class Direction : std::uint8_t { Save, Load };

template <Direction Way, typename Value>
void transfer(nlohmann::json& json, Value& value) {
  if constexpr (requires { members(value); }) {
    std::size_t i = 0;
    std::apply([&](auto&... each) { (transfer<Way>(json[i++], each), ...); }, members(value));
  } else if constexpr (requires { value.emplace_back(); }) {
    if (Way == Direction::Load) value.resize(json.size());
    for (std::size_t i = 0; i < value.size(); ++i) transfer<Way>(json[i], value[i]);
  } else if constexpr (requires { value.has_value(); }) {
    if (!json.is_null()) value.emplace();
    if (value) transfer<Way>(json, *value);
  } else if constexpr (Way == Direction::Load) {
    json.get_to(value);
  } else {
    json = value;
  }
}

}  // namespace

std::shared_ptr<const Program> translate_once(const HlslSource& source, Translator translate) {
  const std::string key =
      fmt::format("{}\n{}:{}:{}\n{} {} {} {} {}\n{}", IMPASTO_TRANSLATOR, source.where.file,
                  source.where.line, source.where.column, source.vertex_entry, source.hull_entry,
                  source.domain_entry, source.geometry_entry, source.fragment_entry, source.text);
  std::vector<Included> included;
  if (const std::optional<std::string> saved = read_cache(kKind, key)) {
    nlohmann::json json = nlohmann::json::from_cbor(*saved);
    transfer<Direction::Load>(json[0], included);
    if (std::ranges::all_of(included, [&](const Included& file) {
          return checksum_of(source.include(file.name, file.includer)) == file.checksum;
        })) {
      auto program = std::make_shared<Program>();
      transfer<Direction::Load>(json[1], *program);
      return program;
    }
    included.clear();
  }

  HlslSource watched = source;
  if (source.include) {
    watched.include = [&](const std::string& name, const std::string& includer) {
      std::optional<IncludedFile> file = source.include(name, includer);
      const auto same = [&](const Included& i) { return i.name == name && i.includer == includer; };
      if (std::ranges::none_of(included, same))
        included.push_back({name, includer, checksum_of(file)});
      return file;
    };
  }
  auto program = std::make_shared<Program>(*translate(watched));
  nlohmann::json json;
  transfer<Direction::Save>(json[0], included);
  transfer<Direction::Save>(json[1], *program);
  std::string bytes;
  nlohmann::json::to_cbor(json, bytes);
  write_cache(kKind, key, bytes);
  return program;
}

}  // namespace impasto
