// Validates a frame before either backend sees it, so that both refuse the same input.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "assembly.h"
#include "draw_rules.h"
#include "fail.h"
#include "impasto/limits.h"
#include "instancing.h"

namespace impasto {
namespace {

bool is_side(int pixels) { return pixels >= 1 && pixels <= limits::kMaxSide; }

class Validator {
 public:
  explicit Validator(const Frame& frame) : frame_(frame) {}

  void operator()(const Clear& clear) {
    subject_ = "a clear";
    check_target(clear.target);
    require(clear.depth >= 0 && clear.depth <= 1, "clear-depth", "its depth is outside 0 to 1");
    const Target& target = frame_.targets[clear.target];
    const Rect rect = clear.rect.value_or(Rect{});
    require(std::min({rect.x, rect.y, rect.width, rect.height}) >= 0 &&
                rect.width <= target.width - rect.x && rect.height <= target.height - rect.y,
            "clear-rect", "its rectangle is not within its target");
  }

  void operator()(const Copy& copy) {
    subject_ = "a copy";
    check_target(copy.target);
    const Copy& first = snapshots_.try_emplace(copy.snapshot, copy).first->second;
    require(first.target == copy.target && first.aspect == copy.aspect, "snapshot",
            "its snapshot already holds another target or aspect");
  }

  void operator()(const Draw& draw) {
    subject_ = fmt::format("draw {} ('{}')", draws_++, draw.label.object);
    require(draws_ <= limits::kMaxDraws, "limit", "the frame is over the limit of draws");
    check_target(draw.target);
    require(draw.mesh && draw.program, "incomplete-draw", "it needs a mesh and a program");
    if (seen_.insert(draw.mesh.get()).second) check_mesh(*draw.mesh);
    check_topology(draw);
    check_state(draw.state);
    if (is_instanced(draw)) check_instances(draw);
    if (draw.after_resolve && frame_.targets[draw.target].samples > 1)
      resolved_.insert(draw.target);
    require(draw.after_resolve || !resolved_.contains(draw.target), "after-resolve",
            "an earlier draw has resolved its target");
    const auto bindings = resolve_textures(*draw.program, draw.bindings);
    for (std::size_t unit = 0; unit < bindings.size(); ++unit) {
      check_texture(draw.program->textures[unit], bindings[unit]);
    }
  }

 private:
  void require(bool holds, const char* rule, std::string_view otherwise) const {
    if (!holds) fail({}, fmt::format("{}: {}", subject_, otherwise), rule);
  }

  void check_target(std::uint32_t target) const {
    require(target < frame_.targets.size(), "target", "its target does not exist");
  }

  void check_mesh(const Mesh& mesh) const {
    require(mesh.topology >= Topology::Points && mesh.topology <= Topology::Quads &&
                mesh.indices.size() % corners_of(mesh.topology) == 0,
            "mesh", "its indices are not a multiple of the corners of a primitive");
    require(mesh.primitive_count() <= limits::kMaxMeshTriangles, "limit",
            "its mesh is over the limit of triangles");
    for (const auto& stream : mesh.streams) {
      require(stream.empty() || stream.size() == mesh.vertex_count(), "mesh",
              "its attributes differ in length");
    }
    require(mesh.indices.empty() || std::ranges::max(mesh.indices) < mesh.vertex_count(), "mesh",
            "an index is past its last vertex");
  }

  void check_topology(const Draw& draw) {
    if (const std::optional<Diagnostic> problem = topology_problem(draw))
      fail(problem->where, subject_ + ": " + problem->message, problem->rule, problem->hint);
    if (draw.program->tessellation) patches_ += draw.mesh->primitive_count();
    require(patches_ <= limits::kMaxPatches, "limit", "the frame is over the limit of patches");
  }

  void check_instances(const Draw& draw) {
    require(!draw.program->tessellation && !draw.program->geometry, "instances",
            "a program with tessellation or a geometry stage takes a draw for each instance");
    instanced_ += std::uint64_t{draw.instances} * draw.mesh->primitive_count();
    require(draw.instances <= limits::kMaxInstances && instanced_ <= limits::kMaxSceneTriangles,
            "limit", "it is over the limit of instances, or of their triangles");
    if (!draw.instance_values || draw.instances == 0) return;
    for (const auto& [name, values] : *draw.instance_values) {
      require(!values.empty() && values.size() % draw.instances == 0, "instances",
              "'" + name + "' does not have as many values for each instance");
    }
  }

  void check_state(const RenderState& state) const {
    require(is_advanced(state.blend.color.op) || !is_advanced(state.blend.alpha.op), "blend",
            "an advanced operation cannot apply to alpha alone");
    require(state.color_mask <= kMaskRgba, "color-mask", "its colour mask has unknown bits");
    require(std::isfinite(state.offset_factor) && std::isfinite(state.offset_units), "offset",
            "its depth offset is not finite");
    for (const auto& rect : {state.viewport, state.scissor}) {
      require(!rect || (rect->width >= 0 && rect->height >= 0 &&
                        std::max(rect->width, rect->height) <= limits::kMaxSide &&
                        std::min(rect->x, rect->y) >= -limits::kMaxSide &&
                        std::max(rect->x, rect->y) <= limits::kMaxSide),
              "viewport", "its viewport or scissor is negative in size, or past the limit");
    }
  }

  void check_texture(const TextureSlot& slot, const TextureBinding& binding) const {
    const Texture* texture = binding.texture.get();
    require((texture != nullptr ? texture->kind : TextureKind::Flat) == slot.kind, "texture-kind",
            "'" + slot.name + "' is not the kind of texture that the shader samples");
    if (texture == nullptr) {
      require(snapshots_.contains(binding.snapshot), "snapshot",
              "'" + slot.name + "' reads a snapshot that no earlier copy made");
      return;
    }
    const bool cube = texture->width == texture->height && texture->layers == 6;
    require(is_side(texture->width) && is_side(texture->height) && is_side(texture->layers) &&
                (texture->kind != TextureKind::Cube || cube) &&
                (texture->kind != TextureKind::Flat || texture->layers == 1) &&
                texture->bytes.size() == texel_bytes(texture->format) * texture->width *
                                             texture->height * texture->layers,
            "texture-size", "the size of '" + slot.name + "' does not fit its kind or its bytes");
  }

  const Frame& frame_;
  std::string subject_;
  std::uint32_t draws_ = 0, patches_ = 0;
  std::uint64_t instanced_ = 0;       // Primitives.
  std::set<std::uint32_t> resolved_;  // Targets.
  std::set<const Mesh*> seen_;
  std::map<std::uint32_t, Copy> snapshots_;
};

}  // namespace

void validate(const Frame& frame) {
  if (frame.targets.empty()) fail({}, "the frame has no target", "target");
  if (frame.output >= frame.targets.size())
    fail({}, "the frame's output is not one of its targets", "target");
  for (const Target& target : frame.targets) {
    if (!is_side(target.width) || !is_side(target.height)) {
      fail({},
           fmt::format("a size of {}x{} is outside the limit of 1 to {} pixels a side",
                       target.width, target.height, limits::kMaxSide),
           "limit");
    }
    if (target.samples < 1 || target.samples > 8 || (target.samples & (target.samples - 1)) != 0)
      fail({}, fmt::format("a pixel has 1, 2, 4 or 8 samples, and not {}", target.samples),
           "samples");
  }
  Validator validator(frame);
  for (const Step& step : frame.steps) std::visit(validator, step);
}

}  // namespace impasto
