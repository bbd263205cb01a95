// Writes the HLSL of one stage of a graph: a statement for each output that the stage needs.
#pragma once

#include <deque>

#include "declarations.h"
#include "node_table.h"
#include "shader_graph.h"

namespace impasto::shadergraph {

/// What the stages of one shader share.
struct GraphContext {
  const Graph& graph;
  const Locator& locate;
  Declarations declarations{graph};
  std::map<std::filesystem::path, Graph> sub_graphs;
  std::vector<NodeLine> nodes;  ///< Those that have code.
  std::set<std::string> approximate;
  std::map<std::string, std::size_t> functions;  ///< A number for each custom function's text.
  /// The name of each custom interpolator's block, and whether a pixel's alpha depends on it.
  std::map<std::string, bool> interpolators;
};

/// stage_writer.cpp walks the graph and applies the table; special_nodes.cpp has the nodes that no
/// formula can describe.
class StageWriter {
 public:
  explicit StageWriter(GraphContext& context) : context_(context), root_{&context.graph} {}

  /// Writes what an input of the graph's own needs, and returns its value. If it `decides_counts`,
  /// as alpha does, an inexact node before it is named, and an unknown one is an error. Ask for
  /// those first. Throws `Error`.
  std::string write(const Node& node, const Slot& input, int size, bool decides_counts);
  const std::string& code() const { return code_; }

 private:
  /// One use of a graph: the shader's own, or a sub-graph at one of its nodes.
  struct Scope {
    const Graph* graph = nullptr;
    Scope* parent = nullptr;
    const Node* call = nullptr;  ///< The parent's node that stands for this sub-graph.
    std::map<std::pair<const Node*, int>, Value> outputs;
    std::set<std::pair<const Node*, int>>
        open;  ///< Outputs that are being written, to find cycles.
    std::map<const Node*, Scope*> calls;
  };

  Value output(Scope& scope, const Node& node, const Slot& slot);
  /// What the slot's edge brings, or else the slot's own value; as that type if one is given.
  Value input(Scope& scope, const Node& node, const Slot& slot, std::optional<ValueType> type);
  /// An input or an output, as the type that the slot has in this node.
  Value slot_value(Scope& scope, const Node& node, const Slot& slot);
  Value unconnected(const Node& node, const Slot& slot, ValueType type);
  /// A slot that takes any size takes the narrowest of the node's inputs that is no scalar.
  ValueType resolved_type(Scope& scope, const Node& node, const Slot& slot);
  /// Declares a variable with the expression's value.
  Value hold(const Node& node, ValueType type, const std::string& expression);
  void add_line(const Node& node, const std::string& statement);
  Value by_rule(Scope& scope, const Node& node, const Slot& slot, const NodeRule& rule);
  std::string expand(Scope& scope, const Node& node, std::string_view formula);
  std::string option(Scope& scope, const Node& node, std::string_view& formula);
  Value unknown(Scope& scope, const Node& node, const Slot& slot, const std::string& cause);
  static const Slot& slot_named(const Node& node, std::string_view name);

  /// Nothing if the node is not one of those in special_nodes.cpp.
  std::optional<Value> special(Scope& scope, const Node& node, const Slot& slot);
  Value multiply(Scope& scope, const Node& node);
  Value swizzle(Scope& scope, const Node& node);
  Value gradient(const Node& node);
  Value property(Scope& scope, const Node& node, const Slot& slot);
  Value keyword(Scope& scope, const Node& node, const Slot& slot);
  Value dropdown(Scope& scope, const Node& node, const Slot& slot);
  Value sub_graph(Scope& scope, const Node& node, const Slot& slot);
  Value custom_function(Scope& scope, const Node& node, const Slot& slot);
  /// Declares or includes the node's function, and returns its name.
  std::string declare_function(Scope& scope, const Node& node);
  Value branch_on_connection(Scope& scope, const Node& node, const Slot& slot);
  std::filesystem::path locate(const Scope& scope, const Node& node, const std::string& guid,
                               const char* what);
  static const Input& input_of(const Scope& scope, const Node& node, const char* key,
                               const char* old_key);
  /// The slot of the sub-graph's node that feeds the property; null if it has none.
  static const Slot* argument_for(const Scope& scope, const Input& property);

  GraphContext& context_;
  Scope root_;
  std::deque<Scope> scopes_;
  std::string code_;
  std::size_t variables_ = 0, visits_ = 0;
  int depth_ = 0;
  bool decides_counts_ = false;
};

}  // namespace impasto::shadergraph
