// Writes the GLSL that joins a translated function to the contract in compiled.h.
#pragma once

#include "glsl_to_spirv.h"
#include "packing.h"

namespace impasto {

/// The fragment stage.
class FragmentGlue {
 public:
  /// Fills in the program's varyings, fragment uniforms and flags. `last` is the stage before.
  FragmentGlue(const Interface& fragment, const Interface& last, bool hlsl, Program& program);

  const Link& link() const { return link_; }
  std::string text(std::uint32_t lanes) const;

 private:
  void pack_varyings(const Interface& last);
  void read_outputs();
  std::string system_input(const Variable& input, std::uint32_t lane) const;

  const Interface& fragment_;
  bool hlsl_;
  Program& program_;
  std::string uniform_loader_;
  Link link_;
};

/// One of the stages before it.
struct VertexStage {
  ShaderStage kind;
  Stage* stage;  ///< Its `glsl` is the translated function.
  Interface interface;
};

/// Matches each stage to the next, and completes it. Fills in the program's attributes.
void glue_vertex_stages(const std::vector<VertexStage>& stages, const Link& to_fragment, bool hlsl,
                        Program& program);

}  // namespace impasto
