// What a graph's code needs around it: properties, keywords, globals and functions.
#pragma once

#include <set>

#include "shader.h"
#include "values.h"

namespace impasto::shadergraph {

class Declarations {
 public:
  /// Declares the properties and keywords of the graph that the shader is made from.
  explicit Declarations(const Graph& graph);

  /// The global of one of those properties; nothing if Impasto lacks its type.
  std::optional<Value> property(const Input& input);
  /// Declares a keyword's variants, also for one that only a sub-graph has.
  void add_keyword(const Input& keyword);
  /// A texture that no property holds. `fallback` is what it reads as without the asset.
  Value texture(Kind kind, const std::string& guid, const Datum& fallback,
                const SourceLocation& where);
  Value sampler(const Datum& fields);
  /// Adds code for every pass, unless the same `key` has had some.
  void add_code(const std::string& key, const std::string& code);

  /// The lines of ShaderLab's `Properties`.
  const std::string& properties() const { return properties_; }
  const std::string& code() const { return code_; }
  const std::map<std::string, Tag>& default_textures() const { return default_textures_; }

 private:
  void add_property(const Input& input);
  void add_texture(const std::string& name, Kind kind, const std::string& guid,
                   const SourceLocation& where);

  std::string properties_, code_;
  std::set<std::string> known_;
  std::map<std::string, Tag> default_textures_;
};

/// The keyword for one entry of an enum keyword.
std::string keyword_of(const Input& keyword, const Datum& entry);

}  // namespace impasto::shadergraph
