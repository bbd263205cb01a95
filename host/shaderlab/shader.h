// A parsed ShaderLab file. Its programs stay as text here; frame planning compiles those it needs.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "impasto/error.h"
#include "impasto/texture.h"

namespace impasto {

enum class PropertyType { Float, Color, Vector, Texture2D, Texture3D, Cube, Array2D };

constexpr PropertyType property_type_of(TextureKind kind) {
  return kind == TextureKind::Cube     ? PropertyType::Cube
         : kind == TextureKind::Volume ? PropertyType::Texture3D
         : kind == TextureKind::Array  ? PropertyType::Array2D
                                       : PropertyType::Texture2D;
}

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
  std::optional<std::array<float, 2>> range;  ///< Bounds the editor's slider, but not the value.
  bool whole = false;                         ///< Declared as Int or Integer.

  bool is_texture() const { return type >= PropertyType::Texture2D; }
  const PropertyAttribute* attribute(std::string_view wanted) const;
};

/// Names one value of a state command, such as {"Stencil", "Ref"}. Every command that was given has
/// an entry with an empty `argument`, so that key tests for its presence. The entry holds the
/// command's only or first value; for `Blend`, whether blending is on.
struct StateKey {
  std::string_view command;  ///< As host/states/state_table.h spells it.
  std::string_view argument;
  auto operator<=>(const StateKey&) const = default;
};

/// A state command's argument: a number, with enums numbered as in Unity, or a `[_Property]`.
struct StateValue {
  float number = 0;
  std::string property;  ///< If not empty, the material's value of this property replaces `number`.
  SourceLocation where;
};

/// The state commands of a block as written, before any property is looked up.
using StateBlock = std::map<StateKey, StateValue>;

/// A string from the source with its location: a tag's value, or a name that messages point to.
struct Tag {
  std::string value;
  SourceLocation where;
};

/// By name in lower case.
using Tags = std::map<std::string, Tag>;

/// The value of the tag `name`, both in lower case; empty when the tag is absent.
std::string tag_value(const Tags& tags, const std::string& name);

struct CodeBlock {
  std::string text;
  SourceLocation where;  ///< Of the text's first line.
  bool is_cg = true;     ///< CGPROGRAM or CGINCLUDE, not their HLSL forms.
};

/// A block's fixed-function commands, as pieces of HLSL. See fixed_function.cpp.
struct FixedFunction {
  std::map<std::string, std::string> macros;    ///< Their values, by name.
  std::map<std::string, std::string> uniforms;  ///< Their types, by name.
  std::vector<std::string> stages;              ///< One for each SetTexture.
};

struct SurfaceProgram;

struct Pass {
  /// Draw is an ordinary Pass, Grab a GrabPass and Use a UsePass, which `ShaderLibrary` replaces.
  /// Surface exists only during parsing, which expands each surface program into Draw passes.
  enum class Kind { Draw, Grab, Use, Surface };
  Kind kind = Kind::Draw;
  std::string name;
  std::string argument;  ///< GrabPass: the texture's name. UsePass: "Shader/PASS".
  Tags tags;
  StateBlock state;  ///< Includes the state inherited from enclosing blocks.
  std::optional<CodeBlock> program;
  std::vector<CodeBlock> shared_code;  ///< The file's CGINCLUDE or HLSLINCLUDE blocks.
  FixedFunction fixed_function;        ///< It has no effect if the pass has a program of its own.
  std::optional<Tag> glsl_program;     ///< A GLSLPROGRAM or GLSLINCLUDE, which Impasto cannot run.
  /// The surface program that generated it, if any.
  std::shared_ptr<const SurfaceProgram> surface;
  SourceLocation where;
  /// The package of URP or HDRP, if the pass's PackageRequirements name one.
  std::optional<Tag> pipeline_package;
};

/// Counts the code that a file's passes copy from its include blocks and from other passes, so that
/// a small file cannot expand without limit.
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
  std::optional<Tag> pipeline_package;  ///< Like `Pass::pipeline_package`.
  bool has_disabled_passes = false;     ///< A material disabled passes, which were removed.
};

/// The line of a Shader Graph's file at which a node starts.
struct NodeLine {
  SourceLocation where;
  std::string name;
};

struct Shader {
  std::string name;
  std::string file;
  std::vector<Property> properties;
  std::vector<SubShader> subshaders;
  std::optional<Tag> fallback_name;
  std::shared_ptr<const Shader> fallback;  ///< Set by `ShaderLibrary`; null if not found.
  /// Whether `_Surface`, `_Blend` and their kin set its state and queue, as URP's editor has it.
  bool has_surface_options = false;

  // These are for a shader that was made from a Shader Graph.
  std::vector<NodeLine> nodes;           ///< To name the node that an error is in.
  std::vector<std::string> approximate;  ///< Why its counts may differ from Unity's.
  /// The GUID of the texture that a property has until a material gives one.
  std::map<std::string, Tag> default_textures;

  const Property* property(std::string_view wanted) const;
};

inline bool is_built_in(const Shader& shader) { return shader.file.starts_with("built-in/"); }
/// Whether this is Impasto's built-in shader of that name, rather than a user's with the same name.
inline bool is_built_in(const Shader& shader, std::string_view name) {
  return shader.name == name && is_built_in(shader);
}

/// Whether this is one of the built-in Standard shaders, whose `_Mode` sets their state and queue.
inline bool has_rendering_modes(const Shader& shader) {
  return is_built_in(shader) &&
         (shader.name == "Standard" || shader.name.starts_with("Particles/Standard "));
}

/// Throws `Error` with the line and column.
Shader parse_shader(const std::string& file, std::string_view text);

/// The name that the text gives its shader, read without parsing the rest; empty if it has none.
std::string shader_name(std::string_view text);

/// The number of a render queue written as "Transparent+1", "2450" and so on; nothing if invalid.
std::optional<int> parse_queue(std::string_view text);

/// Throws the error for a queue that `parse_queue` refused.
[[noreturn]] void fail_queue(const SourceLocation& where, const std::string& text);

}  // namespace impasto
