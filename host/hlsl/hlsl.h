// The narrow way in to the shader compiler. Nothing outside this folder sees glslang or SPIR-V.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "compiled.h"

namespace impasto {

/// A uniform declared with this before its name is bound as if without it.
inline constexpr std::string_view kUniformAlias = "impasto_given";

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
};

/// Throws `Error` with the user's file and line.
std::shared_ptr<const Program> compile_hlsl(const HlslSource& source);

/// The text with its directives and macros worked out. Throws `Error`.
std::string preprocess_hlsl(const HlslSource& source);

/// The first complaint about a GLSL 4.50 compute shader, or nothing if it is valid.
std::optional<std::string> find_compute_error(const std::string& glsl);

}  // namespace impasto
