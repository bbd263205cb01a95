// What the HLSL front end is given: a program's text, and the way to the files that it includes.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <set>

#include "impasto/error.h"

namespace impasto {

/// What the names of Impasto's own files start with, in messages.
inline constexpr std::string_view kBuiltIn = "built-in/";

enum class ShaderStage : std::uint8_t { Vertex, Hull, Domain, Geometry, Fragment };

/// As in `#pragma vertex`.
constexpr const char* name_of(ShaderStage stage) {
  return std::array{"vertex", "hull", "domain", "geometry", "fragment"}.at(
      static_cast<std::size_t>(stage));
}

struct IncludedFile {
  std::string name;  ///< As messages should print it.
  std::string text;
};

struct HlslSource {
  std::string text;  ///< With `#line` directives that point into the user's files.
  std::string vertex_entry, fragment_entry;
  SourceLocation where;  ///< Blamed for whatever has no line of its own.
  /// Finds `name`, as written in the file `includer`. Nothing means that it does not exist.
  std::function<std::optional<IncludedFile>(const std::string& name, const std::string& includer)>
      include;
  std::string hull_entry, domain_entry, geometry_entry;  ///< Empty for a stage that it lacks.
  /// Globals that a material sets. Any other global with an initializer keeps that value.
  std::set<std::string> properties;
  /// Keywords that may be tested with a plain `if`. One that is not defined is false.
  std::set<std::string> keywords;
  bool upgrade = false;  ///< `mul(UNITY_MATRIX_MVP, v)` means `UnityObjectToClipPos(v)`, as for CG.

  const std::string& entry(ShaderStage stage) const {
    return *std::array{&vertex_entry, &hull_entry, &domain_entry, &geometry_entry, &fragment_entry}
                .at(static_cast<std::size_t>(stage));
  }
};

/// A `#line` directive that gives the next line the location `where`.
std::string line_directive(const SourceLocation& where);

}  // namespace impasto
