// A Shader Graph or sub-graph as its file has it: nodes with slots, and the edges between those.
// Both of the file's forms are read into this.
#pragma once

#include <filesystem>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <vector>

#include "impasto/error.h"

namespace impasto::shadergraph {

/// A JSON value. One that is absent, or of another kind than its reader wants, gives the default.
class Datum {
 public:
  Datum() = default;
  explicit Datum(std::shared_ptr<const nlohmann::json> value) : value_(std::move(value)) {}

  explicit operator bool() const { return value_ != nullptr; }
  Datum operator[](const std::string& key) const;
  std::vector<Datum> items() const;
  std::string text() const;
  /// Unity keeps some values as JSON within a string.
  Datum parsed() const;
  float number(float otherwise = 0) const;
  int integer(int otherwise = 0) const;
  bool flag(bool otherwise = false) const { return number(otherwise ? 1 : 0) != 0; }
  /// A number, a vector, a colour or a matrix's first row.
  glm::vec4 vector() const;

 private:
  std::shared_ptr<const nlohmann::json> value_;  ///< It shares the ownership of its document.
};

/// Something that the file saves whole: a node, a slot, a property, a keyword or a target.
struct Saved {
  std::string type;  ///< Its class, without the namespace.
  Datum fields;
  SourceLocation where;

  Datum operator[](const std::string& key) const { return fields[key]; }
};

struct SlotId {
  std::size_t node = 0;
  int slot = 0;
};

struct Slot : Saved {
  int id = 0;
  std::string name;  ///< With only its letters and digits.
  bool is_output = false;
  std::optional<SlotId> source;  ///< The output that an edge brings to this input.
};

struct Node : Saved {
  std::string name;  ///< As the editor shows it.
  std::vector<Slot> slots;

  /// Each is null if there is none.
  const Slot* slot(int id) const;
  const Slot* slot(std::string_view wanted) const;
};

/// A property, keyword or dropdown.
struct Input : Saved {
  std::string reference;  ///< Its name in the shader.
  std::string guid;
};

struct Graph {
  std::filesystem::path file;
  std::string path;  ///< Where the editor's menu lists the shader.
  std::vector<Node> nodes;
  std::vector<Input> inputs;                     ///< In the file's order.
  std::map<std::string, std::size_t> input_ids;  ///< By the id that nodes name one with.
  /// Each active target, with its sub-target. The old form has a master node instead.
  std::vector<std::pair<Saved, Saved>> targets;
};

/// Throws `Error`.
Graph read_graph(const std::filesystem::path& file, const SourceLocation& named_at);

/// Throws an error that names the node.
[[noreturn]] void fail_at(const Node& node, const std::string& message,
                          ErrorKind kind = ErrorKind::BadInput);

}  // namespace impasto::shadergraph
