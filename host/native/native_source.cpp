#include "native_source.h"

#include <fmt/core.h>

#include <algorithm>

namespace impasto {
namespace {

std::string declarations(const Program& program, const Stage& stage, GLuint binding,
                         const char* direction) {
  std::string text = fmt::format(
      "layout(std140, binding = {}) uniform Uniforms{} {{ vec4 uniforms{}[{}]; }};\n"
      "vec4 fetch_uniform(int vector) {{ return uniforms{}[vector]; }}\n",
      binding, binding, binding, std::max(stage.uniform_vectors, 1U), binding);
  if (!program.loops.empty()) {
    text +=
        fmt::format("layout(std430, binding = {}) writeonly buffer Report {{ uint runaway; }};\n",
                    kRunawayReport);
  }
  for (std::uint32_t v = 0; v < program.varyings(); ++v) {
    const char* kind = v < program.smooth_varyings                             ? "smooth"
                       : v < program.smooth_varyings + program.linear_varyings ? "noperspective"
                                                                               : "flat";
    text += fmt::format("layout(location = {0}) {1} {2} vec4 varying{0};\n", v, kind, direction);
  }
  return text;
}

std::string vertex_shader(const Program& program) {
  std::string text = "#version 450 core\ninvariant gl_Position;\n" +
                     declarations(program, program.vertex, kVertexUniforms, "out");
  std::string cases;
  for (std::size_t slot = 0; slot < program.attributes.size(); ++slot) {
    text += fmt::format("layout(location = {}) in vec4 attribute{};\n",
                        static_cast<int>(program.attributes[slot]), slot);
    cases += fmt::format("slot == {0} ? attribute{0} : ", slot);
  }
  text += fmt::format("vec4 fetch_attribute(int slot) {{ return {}vec4(0); }}\n", cases);
  text += program.vertex.glsl +
          "void main() {\n  load_uniforms();\n  run_vertex(gl_VertexID);\n  gl_Position = "
          "out_position;\n";
  for (std::uint32_t v = 0; v < program.varyings(); ++v) {
    text += fmt::format("  varying{0} = out_varyings[{0}];\n", v);
  }
  if (!program.loops.empty()) text += "  if (out_runaway != 0u) runaway = out_runaway;\n";
  return text + "}\n";
}

std::string count(Counter counter) {
  return fmt::format("  imageAtomicAdd(counts, ivec3(gl_FragCoord.xy, {}), 1u);\n",
                     std::ranges::find(kCountLayers, counter) - kCountLayers.begin());
}

std::string fragment_shader(const Program& program, const NativeVariant& variant) {
  std::string text = "#version 450 core\n";
  if (variant.advanced_blending) {
    text +=
        "#extension GL_KHR_blend_equation_advanced : require\nlayout(blend_support_all_equations) "
        "out;\n";
  }
  if (variant.counts_rasterized || variant.counts_passed)
    text += "layout(binding = 0, r32ui) restrict uniform uimage2DArray counts;\n";
  if (variant.counts_rasterized)
    return text + "void main() {\n" + count(Counter::Rasterized) + "}\n";
  if (variant.tests_early) text += "layout(early_fragment_tests) in;\n";
  text += declarations(program, program.fragment, kFragmentUniforms, "in") + program.fragment.glsl +
          "layout(location = 0) out vec4 color;\nvoid main() {\n  load_uniforms();\n"
          "  in_coord[0] = gl_FragCoord;\n  in_front = gl_FrontFacing;\n";
  for (std::uint32_t v = 0; v < program.varyings(); ++v) {
    text += fmt::format("  in_varyings[{0}] = varying{0};\n", v);
  }
  text += "  run_fragment();\n  color = out_color[0];\n";
  if (!program.loops.empty()) text += "  if (out_runaway[0] != 0u) runaway = out_runaway[0];\n";
  if (program.writes_depth) text += "  gl_FragDepth = out_depth[0];\n";
  if (variant.counts_shaded) text += count(Counter::Shaded);
  if (program.can_discard) text += "  if (out_discarded[0]) discard;\n";
  if (variant.counts_passed) text += count(Counter::Passed);
  return text + "}\n";
}

}  // namespace

std::array<gl::StageSource, 2> native_stages(const Program& program, const NativeVariant& variant) {
  return {{{GL_VERTEX_SHADER, vertex_shader(program)},
           {GL_FRAGMENT_SHADER, fragment_shader(program, variant)}}};
}

}  // namespace impasto
