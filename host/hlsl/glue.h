// Writes the GLSL that joins a translated function to the contract in compiled.h.
#pragma once

#include "interface.h"

namespace impasto {

class Glue {
 public:
  /// Matches the two stages, and fills in the program's attributes, varyings, uniforms and flags.
  Glue(Interface vertex, Interface fragment, bool hlsl, Program& program);

  std::string vertex_text() const;
  std::string fragment_text(std::uint32_t lanes) const;

 private:
  /// One vector of a fragment input, and where it travels.
  struct Varying {
    const Variable* input;
    std::uint32_t vector;
    std::uint32_t offset;  ///< In floats.
  };

  void pack_varyings();
  void bind_attributes();
  void read_fragment_outputs();
  std::string system_input(const Variable& input, std::uint32_t lane) const;

  Interface vertex_, fragment_;
  bool hlsl_;
  Program& program_;
  std::vector<Varying> varyings_;
  std::vector<std::string> attribute_values_;  ///< One expression for each vertex input.
};

}  // namespace impasto
