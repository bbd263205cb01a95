// Shader programs, and a way to make one from plain GLSL for a frame that is built by hand.
#pragma once

#include <memory>
#include <string>

namespace impasto {

/// The compiled shader stages of a draw, which either backend can run. It belongs to no device.
struct Program;

/// Compiles two ordinary `#version 450` stages. Throws `Error`, naming `NAME.vert` or `NAME.frag`.
///
/// Vertex inputs bind by name: `position`, `normal`, `tangent`, `color`, and `uv0` to `uv7`.
/// Varyings match by name. Uniforms and samplers take their values from a draw's `Bindings`.
/// The vertex number is `gl_VertexIndex`.
std::shared_ptr<const Program> compile_glsl(const std::string& name, const std::string& vertex,
                                            const std::string& fragment);

}  // namespace impasto
