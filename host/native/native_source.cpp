#include "native_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "impasto/limits.h"
#include "instancing.h"

namespace impasto {
namespace {

// Declares a stage's uniform block and `fetch_uniform`, and the buffer for reporting runaway loops.
std::string declarations(const Program& program, const Stage& stage, GLuint binding) {
  const Stage& last = binding == kVertexUniforms ? *program.vertex_stages().back() : stage;
  std::string text = fmt::format(
      "layout(std140, binding = {0}) uniform Uniforms{0} {{ vec4 uniforms{0}[{1}]; }};\n"
      "vec4 fetch_uniform(int vector) {{ return uniforms{0}[vector + {2}]; }}\n",
      binding, std::max(last.first_uniform + last.uniform_vectors, 1U), stage.first_uniform);
  if (!program.loops.empty()) {
    text +=
        fmt::format("layout(std430, binding = {}) writeonly buffer Report {{ uint runaway; }};\n",
                    kRunawayReport);
  }
  return text;
}

std::string varyings(const Program& program, const char* direction) {
  std::string text;
  for (std::uint32_t v = 0; v < program.varyings(); ++v) {
    const char* kind = v < program.smooth_varyings                             ? "smooth"
                       : v < program.smooth_varyings + program.linear_varyings ? "noperspective"
                                                                               : "flat";
    text += fmt::format("layout(location = {0}) {1} {2}{3} vec4 varying{0};\n", v, kind,
                        (program.centroid_varyings >> v & 1) != 0 ? "centroid " : "", direction);
  }
  if (!program.fragment.instance_vectors.empty())
    text +=
        fmt::format("layout(location = {}) flat {} int instance;\n", program.varyings(), direction);
  return text;
}

// Defines `fetch_instance` for a stage, if it needs that. Its first vectors are the attributes at
// `locations`, and its rows start `first` into those of the instance numbered `id`.
std::string instance_fetch(const Program& program, const Stage& stage, const char* id,
                           std::size_t first, const std::vector<GLuint>& locations = {}) {
  if (stage.instance_vectors.empty()) return {};
  std::string text, cases, otherwise = "vec4(0)";
  for (std::size_t v = 0; v < locations.size(); ++v) {
    text += fmt::format("layout(location = {}) in vec4 instance{};\n", locations[v], v);
    cases += fmt::format("vector == {0} ? instance{0} : ", v);
  }
  if (stage.instance_vectors.size() > locations.size()) {
    text += fmt::format(
        "layout(std430, binding = {}) readonly buffer Instances {{ vec4 instance_rows[]; }};\n",
        kInstanceRows);
    otherwise =
        fmt::format("instance_rows[{} * {} + {} + vector]", id, instance_rows_of(program), first);
  }
  return text +
         fmt::format("vec4 fetch_instance(int vector) {{ return {}{}; }}\n", cases, otherwise);
}

constexpr const char* kFetch =
    "vec4 fetch_input(int corner, int vector) { return inputs[corner].rows[vector]; }\n";

// Mesa 26 turns a choice between a geometry shader's corners into one indexed read, and llvmpipe
// then reads the wrong corner. ORing in a uniform, which stays at zero, prevents that rewrite.
constexpr const char* kOpaqueFetch =
    "uniform uint no_bits;\nvec4 fetch_input(int corner, int vector) {\n"
    "  return uintBitsToFloat(floatBitsToUint(inputs[corner].rows[vector]) | no_bits);\n}\n";

// Writes the stages before the fragment stage, in order. They pass on blocks of plain vectors.
class VertexStages {
 public:
  explicit VertexStages(const Program& program) : program_(program) {}

  std::string vertex() {
    std::string text = open(program_.vertex);
    std::string cases;
    for (std::size_t slot = 0; slot < program_.attributes.size(); ++slot) {
      text += fmt::format("layout(location = {}) in vec4 attribute{};\n",
                          static_cast<int>(program_.attributes[slot]), slot);
      cases += fmt::format("slot == {0} ? attribute{0} : ", slot);
    }
    text += fmt::format("vec4 fetch_attribute(int slot) {{ return {}vec4(0); }}\n", cases);
    text +=
        instance_fetch(program_, program_.vertex, "gl_InstanceID", 0, instance_locations(program_));
    const char* pass_on =
        program_.fragment.instance_vectors.empty() ? "" : "  instance = gl_InstanceID;\n";
    return text + program_.vertex.glsl + main("run_vertex(gl_VertexID)", store() + pass_on);
  }

  std::string hull(const Tessellation& tessellation) {
    std::string text = open(tessellation.hull, "[]");
    text += fmt::format("layout(vertices = {}) out;\n", tessellation.control_points);
    std::string constants;
    for (std::uint32_t v = 0; v < tessellation.constants; ++v)
      constants += fmt::format("  constants[{0}] = out_constants[{0}];\n", v);
    for (int i = 0; i < 6; ++i) {
      constants += fmt::format("  gl_TessLevel{0}[{2}] = out_constants[{1}][{2}];\n",
                               i < 4 ? "Outer" : "Inner", i / 4, i % 4);
    }
    return text + declare_patch(tessellation, "out") + tessellation.hull.glsl +
           main("run_hull(gl_InvocationID, PATCH_ID)", store("[gl_InvocationID]") +
                                                           "  if (gl_InvocationID == 0) {\n" +
                                                           constants + "  }\n");
  }

  std::string domain(const Tessellation& tessellation) {
    constexpr std::array kSpacings = {"equal", "fractional_odd", "fractional_even"};
    std::string text = open(tessellation.domain);
    // OpenGL sees the domain from its other side.
    text += fmt::format("layout({}, {}_spacing, {}) in;\n", name_of(tessellation.shape),
                        kSpacings.at(static_cast<std::size_t>(tessellation.partitioning)),
                        tessellation.clockwise ? "ccw" : "cw");
    text += declare_patch(tessellation, "in") +
            "vec4 fetch_constant(int vector) { return constants[vector]; }\n";
    // Drivers differ on what gl_PrimitiveIDIn is after tessellation.
    if (program_.geometry) text += "out int patch_id;\n";
    return text + tessellation.domain.glsl +
           main("run_domain(gl_TessCoord, PATCH_ID)",
                store() + (program_.geometry ? "  patch_id = PATCH_ID;\n" : ""));
  }

  std::string geometry(const Geometry& geometry) {
    constexpr std::array kOutputs = {"points", "line_strip", "triangle_strip"};
    std::string text =
        open(geometry.stage, "",
             fmt::format("layout({}, invocations = {}) in;\nlayout({}, max_vertices = {}) out;\n",
                         name_of(geometry.input), geometry.instances,
                         kOutputs.at(corners_of(geometry.output) - 1), geometry.max_vertices));
    if (program_.tessellation) text += "in int patch_id[];\n";
    text += geometry.stage.glsl;
    text += fmt::format(
        "int emitted = 0;\nvoid emit_vertex() {{\n  if (++emitted > {}) return;\n{}  "
        "EmitVertex();\n}}\n"
        "void end_strip() {{ EndPrimitive(); }}\n",
        geometry.max_vertices, store());
    return text + main(fmt::format("run_geometry({}, gl_InvocationID)",
                                   program_.tessellation ? "patch_id[0]" : "gl_PrimitiveIDIn"),
                       "");
  }

 private:
  bool is_last() const { return stage_ == program_.vertex_stages().back(); }

  // Starts the next stage's text: its uniforms, its inputs from the stage before, and its outputs.
  std::string open(const Stage& stage, const char* array = "", const std::string& layouts = "") {
    const Stage* before = std::exchange(stage_, &stage);
    std::string text =
        "#version 450 core\n" + layouts + declarations(program_, stage, kVertexUniforms);
    if (before != nullptr) {
      text += fmt::format("in Corner {{ vec4 rows[{}]; }} inputs[];\n", 1 + before->varyings);
      text += program_.geometry && is_last() ? kOpaqueFetch : kFetch;
    }
    if (is_last()) return text + "invariant gl_Position;\n" + varyings(program_, "out");
    return text +
           fmt::format("out Corner {{ vec4 rows[{}]; }} outputs{};\n", 1 + stage.varyings, array);
  }

  static std::string declare_patch(const Tessellation& tessellation, const char* direction) {
    return fmt::format(
        "patch {0} vec4 constants[{1}];\nuniform int {2};\n#define PATCH_ID ({2} + "
        "gl_PrimitiveID)\n",
        direction, tessellation.constants, kFirstPatch);
  }

  // The statements that copy the stage's results to its OpenGL outputs.
  std::string store(const char* index = "") const {
    const auto row = [&](std::uint32_t v) { return fmt::format("outputs{}.rows[{}]", index, v); };
    std::string text = fmt::format("  {} = out_position;\n", is_last() ? "gl_Position" : row(0));
    for (std::uint32_t v = 0; v < stage_->varyings; ++v) {
      text += fmt::format("  {} = out_varyings[{}];\n",
                          is_last() ? fmt::format("varying{}", v) : row(1 + v), v);
    }
    if (is_last() && program_.sets_point_size) {
      text += fmt::format(
          "  gl_PointSize = out_varyings[{0}].x > 1.0 ? min(out_varyings[{0}].x, {1}.0) : 1.0;\n",
          stage_->varyings - 1, limits::kMaxPointSize);
    }
    return text;
  }

  std::string main(const std::string& call, const std::string& after) const {
    return fmt::format(
        "void main() {{\n  load_uniforms();\n  {};\n{}{}}}\n", call, after,
        program_.loops.empty() ? "" : "  if (out_runaway != 0u) runaway = out_runaway;\n");
  }

  const Program& program_;
  const Stage* stage_ = nullptr;
};

std::string count_in(std::optional<int> layer) {
  return layer ? fmt::format("  imageAtomicAdd(counts, ivec3(gl_FragCoord.xy, {}), 1u);\n", *layer)
               : "";
}

std::string fragment_shader(const Program& program, const NativeVariant& variant) {
  std::string text = "#version 450 core\n";
  if (variant.advanced_blending) {
    text +=
        "#extension GL_KHR_blend_equation_advanced : require\nlayout(blend_support_all_equations) "
        "out;\n";
  }
  if (variant.layer_when_shaded || variant.layer_when_kept)
    text += "layout(binding = 0, r32ui) restrict uniform uimage2DArray counts;\n";
  if (variant.only_counts)
    return text + "void main() {\n" + count_in(variant.layer_when_shaded) + "}\n";
  if (variant.tests_early) text += "layout(early_fragment_tests) in;\n";
  text += declarations(program, program.fragment, kFragmentUniforms) + varyings(program, "in") +
          instance_fetch(program, program.fragment, "instance",
                         program.vertex.instance_vectors.size()) +
          program.fragment.glsl +
          "layout(location = 0) out vec4 color;\nvoid main() {\n  load_uniforms();\n"
          "  in_coord[0] = gl_FragCoord;\n  in_front = gl_FrontFacing;\n";
  for (std::uint32_t v = 0; v < program.varyings(); ++v) {
    text += fmt::format("  in_varyings[{0}] = varying{0};\n", v);
  }
  if (program.reads_coverage) text += "  in_coverage[0] = uint(gl_SampleMaskIn[0]);\n";
  text += "  run_fragment();\n  color = out_color[0];\n";
  if (program.writes_coverage && variant.multisampled)
    text += "  gl_SampleMask[0] = int(out_coverage[0]);\n";
  if (!program.loops.empty()) text += "  if (out_runaway[0] != 0u) runaway = out_runaway[0];\n";
  if (program.writes_depth) text += "  gl_FragDepth = out_depth[0];\n";
  text += count_in(variant.layer_when_shaded);
  if (program.can_discard) text += "  if (out_discarded[0]) discard;\n";
  text += count_in(variant.layer_when_kept);
  return text + "}\n";
}

}  // namespace

std::vector<GLuint> instance_locations(const Program& program) {
  constexpr GLuint kPromisedLocations = 16;
  std::vector<GLuint> free;
  for (GLuint location = 0;
       location < kPromisedLocations && free.size() < program.vertex.instance_vectors.size();
       ++location) {
    if (location >= kAttributeCount ||
        std::ranges::count(program.attributes, static_cast<Attribute>(location)) == 0)
      free.push_back(location);
  }
  return free;
}

std::vector<gl::StageSource> native_stages(const Program& program, const NativeVariant& variant) {
  VertexStages writer(program);
  std::vector<gl::StageSource> stages{{GL_VERTEX_SHADER, writer.vertex()}};
  if (program.tessellation) {
    stages.push_back({GL_TESS_CONTROL_SHADER, writer.hull(*program.tessellation)});
    stages.push_back({GL_TESS_EVALUATION_SHADER, writer.domain(*program.tessellation)});
  }
  if (program.geometry) stages.push_back({GL_GEOMETRY_SHADER, writer.geometry(*program.geometry)});
  stages.push_back({GL_FRAGMENT_SHADER, fragment_shader(program, variant)});
  return stages;
}

}  // namespace impasto
