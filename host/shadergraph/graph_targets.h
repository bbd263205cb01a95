// A graph's targets: which render pipelines it is for, and the passes and state that each gives it.
#pragma once

#include "graph.h"
#include "surface_options.h"

namespace impasto::shadergraph {

enum class Model : std::uint8_t { Lit, Unlit, SpriteLit, SpriteUnlit, Canvas, Fullscreen };

struct GraphTarget {
  bool is_urp = true;  ///< Otherwise it is for the built-in pipeline.
  Model model = Model::Unlit;
  SurfaceOptions surface;
  int cull = 2, depth_test = 4;  ///< In Unity's numbers.
  int depth_write_control = 0;   ///< 0 by the surface, 1 on, 2 off.
  bool casts_shadows = true, receives_shadows = true;
  bool allows_override = false;  ///< The material has the state.
  bool has_specular = false;     ///< In place of metalness.
  int normal_space = 0;          ///< 0 tangent, 1 object, 2 world.

  bool writes_depth() const {
    return depth_write_control == 0 ? !surface.transparent : depth_write_control == 1;
  }
};

/// The old form's master node; null if the graph has blocks instead.
const Node* master_node(const Graph& graph);

/// Those for URP and the built-in pipeline, in that order. Throws `Error` if there is neither.
std::vector<GraphTarget> targets_of(const Graph& graph);

/// The lines of ShaderLab's `Properties` that the target adds.
std::string target_properties(const GraphTarget& target);

/// A SubShader, whose programs have their pragmas and macros and lack the graph's own code.
std::string write_subshader(const GraphTarget& target);

}  // namespace impasto::shadergraph
