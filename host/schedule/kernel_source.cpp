#include "kernel_source.h"

#include <fmt/format.h>

#include <array>
#include <sstream>
#include <stdexcept>

#include "files.h"

namespace impasto::pipeline {
namespace {

// Appends a file of compute/, with its includes in place and without its comments.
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
const Stage* vertex_stage(ProgramPart part, const Program& program) {
  switch (part) {
    case ProgramPart::Vertex: return &program.vertex;
    case ProgramPart::Hull: return &program.tessellation.value().hull;
    case ProgramPart::Domain: return &program.tessellation.value().domain;
    case ProgramPart::Geometry: return &program.geometry.value().stage;
    default: return nullptr;
  }
}

template <typename Value>
void define(std::string& text, const char* name, Value value) {
  text += fmt::format("#define {} {}\n", name, static_cast<int>(value));
}

void define_interface(std::string& text, const Kernel& kernel, const Shapes& shapes) {
  text += fmt::format("#define ARGUMENTS {}\n", kernel.arguments);
  define(text, "GROUP_SIZE", kernel.group_size(shapes));
  kernel.storage.for_each(
      [&](std::uint32_t binding, int buffer) { define(text, kStorageMacros.at(buffer), binding); });
  kernel.views.for_each(
      [&](std::uint32_t binding, int view) { define(text, kViewMacros.at(view), binding); });
}

void define_device(std::string& text, const KernelSettings& settings, const Shapes& shapes) {
  define(text, "SOFTWARE", settings.tuning.software);
  define(text, "SPARE_REGISTERS",
         !settings.tuning.software && settings.tuning.shapes.block_width == 2);
  define(text, "FUSED_FMA", settings.fused_fma);
  define(text, "WATCHDOG", settings.watchdog);
  define(text, "BLOCK_WIDTH", shapes.block_width);
  define(text, "BLOCK_HEIGHT", shapes.block_height);
  define(text, "BLOCKS_X", shapes.blocks_x);
  define(text, "BLOCKS_Y", shapes.blocks_y);
  define(text, "QUADS_X", shapes.quads_x);
  define(text, "QUADS_Y", shapes.quads_y);
}

void define_features(std::string& text, const Features& features, BlendRounding rounding) {
  define(text, "NEAREST_ROUNDING",
         rounding == BlendRounding::Nearest && features.blend != BlendClass::None);
  define(text, "FORMAT", features.format);
  define(text, "BLEND", features.blend);
  define(text, "STENCIL", features.stencil);
  define(text, "WRITES_DEPTH_STENCIL", features.writes_depth_stencil);
  define(text, "SKIPS_DEPTH", features.skips_depth);
  define(text, "LATE", features.late);
  define(text, "COUNT", features.count);
  define(text, "LOG", features.log);
  define(text, "ONE_DRAW", features.one_draw);
  define(text, "BY_PIXEL", features.by_pixel);
  define(text, "LINES", features.lines);
  define(text, "CORNERS", corners_of(features.topology));
  define(text, "MADE", features.made);
  define(text, "ALPHA_TO_COVERAGE", features.alpha_to_coverage);
  define(text, "IN_PARTS", features.in_parts);
  define(text, "SIEVES", features.sieves);
  define(text, "MIXED", features.mixed);
  define(text, "REJECTS_TILES", features.rejects_by_depth);
  text += fmt::format("#define KNOWN_STATE_MASKS uvec4({}u)\n#define KNOWN_STATE uvec4({}u)\n",
                      fmt::join(features.known_state.masks, "u, "),
                      fmt::join(features.known_state.bits, "u, "));
}

void define_samples(std::string& text, int samples, const KernelSettings& settings) {
  define(text, "SAMPLES", samples);
  std::vector<std::string> places;
  for (const glm::ivec2 place :
       Arithmetic{.sample_positions = settings.sample_positions}.positions_of(samples))
    places.push_back(fmt::format("ivec2({}, {})", place.x, place.y));
  text += fmt::format("#define SAMPLE_POSITIONS {}\n", fmt::join(places, ", "));
}

void define_tessellator(std::string& text, const Tessellation& tessellation) {
  define(text, "QUAD_DOMAIN", tessellation.shape == Topology::Quads);
  define(text, "PARTITIONING", tessellation.partitioning);
  define(text, "CLOCKWISE", tessellation.clockwise);
}

// Appends the macros that describe the program. Returns the text of the stage, which takes the
// place of `#include "program"`.
std::string define_stage(std::string& text, ProgramPart part, const Program& program,
                         std::span<const SlotAccess> textures) {
  if (part == ProgramPart::Hull || part == ProgramPart::Domain) {
    const Tessellation& tessellation = program.tessellation.value();
    define_tessellator(text, tessellation);
    define(text, "CONSTANTS", tessellation.constants);
    define(text, "CONTROL_POINTS", tessellation.control_points);
    define(text, "CONTROL_ROWS", 1 + tessellation.hull.varyings);
  }
  if (part == ProgramPart::Geometry) {
    const Geometry& geometry = program.geometry.value();
    define(text, "MAX_VERTICES", geometry.max_vertices);
    define(text, "INSTANCES", geometry.instances);
    define(text, "OUTPUT_CORNERS", corners_of(geometry.output));
  }
  const Stage* stage = vertex_stage(part, program);
  const std::uint32_t varyings = stage != nullptr ? stage->varyings : program.varyings();
  if (stage != nullptr) define(text, "FIRST_UNIFORM", stage->first_uniform);
  define(text, "CAN_DISCARD", program.can_discard);
  define(text, "WRITES_DEPTH", program.writes_depth);
  define(text, "READS_COVERAGE", program.reads_coverage);
  define(text, "WRITES_COVERAGE", program.writes_coverage);
  define(text, "CENTROID_VARYINGS", program.centroid_varyings);
  define(text, "HAS_LOOPS", !program.loops.empty());
  define(text, "VARYINGS", varyings);
  define(text, "SMOOTH_VARYINGS", program.smooth_varyings);
  define(text, "LINEAR_VARYINGS", program.linear_varyings);
  text += "#define EACH_VARYING(f)";
  for (std::uint32_t v = 0; v < varyings; ++v) text += fmt::format(" f({})", v);
  text += '\n';
  define(text, "TEXTURE_ROWS", textures.size());
  define(text, "FIRST_TEXTURE_ROW", textures.empty() ? 0 : program.fragment.uniform_vectors);
  return stage != nullptr ? stage->glsl : with_texture_access(program, textures);
}

}  // namespace

std::string kernel_source(const KernelKey& key, const KernelSettings& settings) {
  const Kernel& kernel = *key.kernel;
  const std::string file = fmt::format("{}/{}.comp", kernel.folder, kernel.name);
  const Program none;
  const Program& program = key.program != nullptr ? *key.program : none;

  std::string text = "#version 450 core\n";
  // A kernel that runs no shader is compiled only once, so it need not be quick to compile.
  const bool is_shared = key.program == nullptr && key.features.count != Counting::All &&
                         kernel.blocks == Blocks::OfPixels;
  const Shapes shapes =
      is_shared && settings.tuning.quick ? default_shapes(true) : settings.tuning.shapes;
  define_interface(text, kernel, shapes);
  define_device(text, settings,
                kernel.blocks == Blocks::OfSamples    ? multisample_shapes(shapes)
                : kernel.blocks == Blocks::OfCoverage ? coverage_shapes(shapes)
                                                      : shapes);
  define_samples(text, key.features.samples, settings);
  define(text, "INSTANCED",
         kernel.runs == ProgramPart::Fragment ? !program.fragment.instance_vectors.empty()
                                              : key.features.instanced);
  define_features(text, key.features, settings.rounding);
  define(text, "TRUNCATES_HALVES",
         settings.truncates_halves && key.features.format == ColorFormat::Rgba16F &&
             kernel.name != "downsample");
  if (kernel.runs == ProgramPart::Tessellator) {
    // Nothing else of the program goes in, so most programs share this kernel's text.
    define_tessellator(text, program.tessellation.value());
    append_file(file, "", text);
  } else {
    define(text, "SHADE", key.program != nullptr);
    append_file(file, define_stage(text, kernel.runs, program, key.textures), text);
  }
  return text;
}

}  // namespace impasto::pipeline
