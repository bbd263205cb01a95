// A ShaderLab file as data. Programs stay text here; planning compiles the ones it needs.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "impasto/error.h"

namespace impasto {

enum class PropertyType { Float, Color, Vector, Texture2D, Texture3D, Cube, Array2D };

/// `[Name(a, b)]` before a property.
struct PropertyAttribute {
  std::string name;
  std::vector<std::string> arguments;
};

struct Property {
  std::string name;
  PropertyType type = PropertyType::Float;
  glm::vec4 value{0};   ///< The default; a number is in x.
  std::string texture;  ///< The default texture's name, in lower case.
  std::vector<PropertyAttribute> attributes;
  std::string label;
  std::optional<std::array<float, 2>> range;  ///< It bounds an editor's slider, and not the value.
  bool whole = false;                         ///< Declared as Int or Integer.

  bool is_texture() const { return type >= PropertyType::Texture2D; }
  const PropertyAttribute* attribute(std::string_view wanted) const;
};

/// Names one value of a state command. A command that was given always has the value with no
/// `argument`: its only or its first one, or for `Blend`, whether blending is on.
struct StateKey {
  std::string_view command;  ///< As host/states/state_table.h spells it.
  std::string_view argument;
  auto operator<=>(const StateKey&) const = default;
};

/// One of Unity's enum values, or the property that holds it.
struct StateValue {
  float number = 0;
  std::string property;
  SourceLocation where;
};

using StateBlock = std::map<StateKey, StateValue>;

struct Tag {
  std::string value;
  SourceLocation where;
};

/// By name in lower case.
using Tags = std::map<std::string, Tag>;

/// In lower case; empty when the tag is absent.
std::string tag_value(const Tags& tags, const std::string& name);

struct CodeBlock {
  std::string text;
  SourceLocation where;  ///< Of the text's first line.
  bool is_cg = true;     ///< CGPROGRAM or CGINCLUDE, not their HLSL forms.
};

struct SurfaceProgram;

struct Pass {
  /// A parsed shader has no Surface: each has become the passes that it generates.
  enum class Kind { Draw, Grab, Use, Surface };
  Kind kind = Kind::Draw;
  std::string name;
  std::string argument;  ///< GrabPass: the texture's name. UsePass: "Shader/PASS".
  Tags tags;
  StateBlock state;  ///< With what it inherits.
  std::optional<CodeBlock> program;
  std::vector<CodeBlock> shared_code;  ///< The file's CGINCLUDE or HLSLINCLUDE blocks.
  /// For a pass with no program: its `Color`, and the first legacy command that cannot be drawn.
  std::array<StateValue, 4> fixed_color{{{1}, {1}, {1}, {1}}};
  std::optional<Tag> legacy_command;
  std::shared_ptr<const SurfaceProgram> surface;  ///< What generated the pass, if anything did.
  SourceLocation where;
  std::optional<Tag> pipeline_package;  ///< URP's or HDRP's, if its PackageRequirements name one.
};

/// Counts the code that a file's passes copy from its include blocks and from other passes.
class CodeBudget {
 public:
  /// Fails at `where` once the total is past the limit for a text file.
  void spend(const CodeBlock& code, const SourceLocation& where);

 private:
  std::size_t bytes_ = 0;
};

struct SubShader {
  Tags tags;
  std::vector<Pass> passes;
  SourceLocation where;
  std::optional<Tag> pipeline_package;  ///< As for a pass.
  bool has_disabled_passes = false;     ///< A material turned some off, and they are not listed.
};

struct Shader {
  std::string name;
  std::string file;
  std::vector<Property> properties;
  std::vector<SubShader> subshaders;
  std::optional<Tag> fallback_name;
  std::shared_ptr<const Shader> fallback;  ///< Set by whoever loads the file, if it is found.

  const Property* property(std::string_view wanted) const;
};

/// Whether it is the built-in shader of that name, and not a user's namesake.
inline bool is_built_in(const Shader& shader, std::string_view name) {
  return shader.name == name && shader.file.starts_with("built-in/");
}

/// Throws `Error` with the line and column.
Shader parse_shader(const std::string& file, std::string_view text);

/// The name that the text gives its shader, read without parsing the rest; empty if it has none.
std::string shader_name(std::string_view text);

/// "Transparent+1", "2450" and so on.
std::optional<int> parse_queue(std::string_view text);

/// Throws the error for a queue that `parse_queue` refused.
[[noreturn]] void fail_queue(const SourceLocation& where, const std::string& text);

}  // namespace impasto
