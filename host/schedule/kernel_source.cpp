#include "kernel_source.h"

#include <fmt/core.h>

#include <array>
#include <sstream>
#include <stdexcept>

#include "files.h"

namespace impasto::pipeline {
namespace {

void append_file(const std::string& name, const std::string& program, std::string& text) {
  constexpr std::string_view kInclude = "#include \"";
  const std::optional<std::string_view> file = find_embedded("compute/" + name);
  if (!file) throw std::logic_error("no embedded kernel file " + name);
  std::istringstream lines{std::string(*file)};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(kInclude)) {
      text += line.substr(0, line.find("//")) + '\n';  // Not every driver takes UTF-8 comments.
    } else if (const std::string included =
                   line.substr(kInclude.size(), line.size() - kInclude.size() - 1);
               included == "program") {
      text += program;
    } else {
      append_file(included, program, text);
    }
  }
}

// The stage that the kernel runs, if that comes before the fragment stage.
const Stage* vertex_stage(Kernel kernel, const Program& program) {
  if (kernel == Kernel::Vertex) return &program.vertex;
  if (kernel == Kernel::Hull && program.tessellation) return &program.tessellation->hull;
  if (kernel == Kernel::Domain && program.tessellation) return &program.tessellation->domain;
  return kernel == Kernel::Geometry && program.geometry ? &program.geometry->stage : nullptr;
}

}  // namespace

const char* name_of(Kernel kernel) {
  constexpr std::array kNames = {"probe",    "vertex",  "hull",     "domain", "connect",
                                 "geometry", "setup",   "stroke",   "clip",   "bin",
                                 "tile",     "wipe",    "classify", "shade",  "spread",
                                 "nearest",  "claim",   "in_place", "append", "settle",
                                 "recall",   "resolve", "tally",    "flush",  "repaint"};
  return kNames.at(static_cast<std::size_t>(kernel));
}

std::string kernel_source(const KernelKey& key, const KernelSettings& settings) {
  const Program none;
  const Program& program = key.program != nullptr ? *key.program : none;
  const Features& features = key.features;
  const Shapes& shapes = settings.shapes;

  std::string text = "#version 450 core\n";
  const auto define = [&](const char* name, auto value) {
    text += fmt::format("#define {} {}\n", name, static_cast<int>(value));
  };
  define("FUSED_FMA", settings.fused_fma);
  define("NEAREST_ROUNDING",
         settings.rounding == BlendRounding::Nearest && features.blend != BlendClass::None);
  define("WATCHDOG", settings.watchdog);
  define("BLOCK_WIDTH", shapes.block_width);
  define("BLOCK_HEIGHT", shapes.block_height);
  define("BLOCKS_X", shapes.blocks_x);
  define("BLOCKS_Y", shapes.blocks_y);
  define("QUADS_X", shapes.quads_x);
  define("QUADS_Y", shapes.quads_y);
  define("MODE", static_cast<int>(key.kernel) - static_cast<int>(Kernel::Nearest));
  define("FORMAT", features.format);
  define("BLEND", features.blend);
  define("STENCIL", features.stencil);
  define("WRITES_DEPTH_STENCIL", features.writes_depth_stencil);
  define("LATE", features.late);
  define("COUNT", features.count);
  define("LOG", features.log);
  define("ONE_DRAW", features.one_draw);
  define("BY_PIXEL", features.by_pixel);
  define("LINES", features.lines);
  define("CORNERS", corners_of(features.topology));
  define("MADE", features.made);
  const bool tessellates = key.kernel >= Kernel::Hull && key.kernel <= Kernel::Connect;
  if (const auto& tessellation = program.tessellation; tessellation && tessellates) {
    define("QUAD_DOMAIN", tessellation->shape == Topology::Quads);
    define("PARTITIONING", tessellation->partitioning);
    define("CLOCKWISE", tessellation->clockwise);
    if (key.kernel == Kernel::Connect) {  // Most programs then share its text.
      append_file("connect.comp", "", text);
      return text;
    }
    define("CONSTANTS", tessellation->constants);
    define("CONTROL_POINTS", tessellation->control_points);
    define("CONTROL_ROWS", 1 + tessellation->hull.varyings);
  }
  if (const auto& geometry = program.geometry; geometry && key.kernel == Kernel::Geometry) {
    define("MAX_VERTICES", geometry->max_vertices);
    define("INSTANCES", geometry->instances);
    define("OUTPUT_CORNERS", corners_of(geometry->output));
  }
  const Stage* stage = vertex_stage(key.kernel, program);
  const std::uint32_t varyings = stage != nullptr ? stage->varyings : program.varyings();
  if (stage != nullptr) define("FIRST_UNIFORM", stage->first_uniform);
  define("SHADE", key.program != nullptr);
  define("CAN_DISCARD", program.can_discard);
  define("WRITES_DEPTH", program.writes_depth);
  define("HAS_LOOPS", !program.loops.empty());
  define("VARYINGS", varyings);
  define("SMOOTH_VARYINGS", program.smooth_varyings);
  define("LINEAR_VARYINGS", program.linear_varyings);
  text += "#define EACH_VARYING(f)";
  for (std::uint32_t v = 0; v < varyings; ++v) text += fmt::format(" f({})", v);
  text += '\n';

  const bool races = key.kernel >= Kernel::Nearest && key.kernel <= Kernel::Append;
  append_file(fmt::format("{}.comp", races ? "race" : name_of(key.kernel)),
              stage != nullptr ? stage->glsl : program.quad_glsl, text);
  return text;
}

}  // namespace impasto::pipeline
