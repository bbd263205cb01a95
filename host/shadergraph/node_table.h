// Shader Graph's nodes, each as a formula for each of its outputs.
#pragma once

#include <span>
#include <string_view>

namespace impasto::shadergraph {

/// A formula is HLSL, in which:
///
/// - `$Name` is one of the node's slots: an input, or another output.
///   `$Name{a}` is `a` for a node that was saved before it had that slot.
/// - `@Name` is the sampler for the texture in that slot: the node's own, or else the texture's.
/// - `#key` is a number or vector that the node saves. `#a.b` is within another, and 0 is absent.
/// - `#key{a;b}` is the first or the second formula, by that number.
/// - `IN` is the vertex or pixel. It and the `sg_` functions are in ShaderGraphNodes.hlsl.
struct NodeRule {
  std::string_view type;  ///< The node's class, without "Node".
  /// Either one formula for its only output, or lines of the form `Output: formula`.
  std::string_view formulas;
  std::string_view inexact;  ///< Why its result may differ from Unity's; else empty.
  /// If not empty, it is inexact only while this saved number is 1, or is absent.
  std::string_view inexact_key;
};

std::span<const NodeRule> all_rules();

/// Null for a node that has no rule.
const NodeRule* find_rule(std::string_view node_class);

/// Empty if the rule has no such output.
std::string_view formula_for(const NodeRule& rule, std::string_view output);

}  // namespace impasto::shadergraph
