#include "runs.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "assembly.h"
#include "budget.h"
#include "draw_rules.h"
#include "fail.h"
#include "impasto/limits.h"
#include "known_state.h"
#include "layout.h"

namespace impasto::pipeline {
namespace {

// Draws join a run only if these are equal.
struct RunKey {
  std::uint32_t segment = 0;  ///< Changes at each clear, copy and change of target.
  Box box;
  Method method = Method::Ordered;
  bool late = false;
  Logging log = Logging::None;
  bool may_pend = false;  ///< Matters only to the counters; see count.glsl.
  std::optional<std::uint32_t> material;
  /// On the in-place methods: the operations that must be the same for fragments to commute.
  std::array<int, 5> operations{};
  int samples = 1;
  bool alpha_to_coverage = false;
  bool operator==(const RunKey&) const = default;
};

// The host never sees triangles' sizes, so it judges by the run's pixels per triangle. At or below
// these, the atomic path's passes over the screen are repaid, and so is shading a pixel at a time.
constexpr std::uint64_t kPixelsForAtomic = 64, kPixelsToShadeAlone = 8;
constexpr std::uint64_t kWorthAKernel = 2000;  // The triangles that repay a variant of their own.

bool defers(Method method) {
  return method == Method::Deferred || method == Method::Nearest || method == Method::Mixed;
}

// Each fragment that passes replaces the whole colour, or none of it, whatever the shader does.
bool is_opaque(const Draw& draw) {
  const RenderState& state = draw.state;
  return !may_discard(draw) && !draw.program->writes_depth &&
         (state.color_mask == 0 || (state.color_mask == kMaskRgba && !state.blend.enabled()));
}

// Whether its shading needs a fragment's coverage, which a visibility buffer does not keep.
bool needs_coverage(const Program& program) {
  return program.reads_coverage || program.centroid_varyings != 0;
}

// Whether the draw leaves the least or the greatest depth at each pixel, so that an atomic maximum
// can stand in for its depth test.
bool keeps_extreme_depth(const RenderState& state) {
  const Compare test = state.depth_test;
  return state.depth_write && !state.stencil.writes() &&
         (test == Compare::Less || test == Compare::LEqual || test == Compare::Greater ||
          test == Compare::GEqual);
}

// The one operation that the draw applies to stencil, if there is just one and no test reads the
// result. Counting up and down with wrapping is one operation, when it wraps at a power of two.
std::optional<StencilOp> only_operation(const StencilState& stencil) {
  if (!stencil.writes()) return StencilOp::Keep;
  if (stencil.tests()) return {};
  const bool low_bits = (stencil.write_mask & (stencil.write_mask + 1)) == 0;
  StencilOp only = StencilOp::Keep;
  for (StencilOp op :
       {stencil.front.depth_fail, stencil.front.pass, stencil.back.depth_fail, stencil.back.pass}) {
    if (op == StencilOp::DecrWrap && low_bits) op = StencilOp::IncrWrap;
    if (op == StencilOp::Keep) continue;
    if (only != StencilOp::Keep && only != op) return {};
    only = op;
  }
  return only;
}

// Whether each primitive becomes the two halves of a parallelogram.
bool makes_parallelograms(const Draw& draw) {
  const Topology topology = output_topology(draw);
  return topology == Topology::Lines ||
         (topology == Topology::Points && draw.program->sets_point_size);
}

// Sets the key's method to the cheapest atomic one that gives the same result as merging in order.
void choose_atomic(const Draw& draw, ColorFormat format, bool count, RunKey& key) {
  const RenderState& state = draw.state;
  const bool colors = state.color_mask != 0;
  const std::optional<StencilOp> stencil_op = only_operation(state.stencil);
  key.method = Method::Lists;
  // Which fragments fail, and which are shaded, depends on order. The kernels that merge in place
  // know only one sample.
  if (count || key.samples > 1) return;
  if (is_opaque(draw) && keeps_extreme_depth(state)) {
    key.method = Method::Nearest;
    key.operations = {static_cast<int>(state.depth_test), colors ? 1 : 0,
                      makes_parallelograms(draw) ? 1 : 0};
  } else if (!state.depth_write && stencil_op &&
             (!colors || (format == ColorFormat::Rgba8 && commutes(state.blend.color) &&
                          commutes(state.blend.alpha)))) {
    key.method = Method::InPlace;
    key.operations = {static_cast<int>(state.blend.color.op),
                      static_cast<int>(state.blend.alpha.op), static_cast<int>(*stencil_op),
                      state.stencil.writes() ? state.stencil.write_mask : 0,
                      stencil_op == StencilOp::Replace ? state.stencil.ref : 0};
  }
}

Box scissor_box(const Draw& draw, const Target& target) {
  const Rect rect = draw.state.scissor.value_or(Rect{0, 0, target.width, target.height});
  const auto within = [](int value, int size) {
    return static_cast<std::uint32_t>(std::clamp(value, 0, size));
  };
  return {within(rect.x, target.width), within(target.height - rect.y - rect.height, target.height),
          within(rect.x + rect.width, target.width), within(target.height - rect.y, target.height)};
}

BlendClass blend_class(const RenderState& state, ColorFormat format) {
  const BlendState& blend = state.blend;
  const auto by_alpha = [](BlendFactor f) {
    return f == BlendFactor::Zero || f == BlendFactor::One || f == BlendFactor::SrcAlpha ||
           f == BlendFactor::OneMinusSrcAlpha;
  };
  if (!blend.enabled() || state.color_mask == 0) return BlendClass::None;
  if (is_advanced(blend.color.op)) return BlendClass::Advanced;
  return format == ColorFormat::Rgba8 && blend.color == blend.alpha &&
                 blend.color.op == BlendOp::Add && by_alpha(blend.color.src) &&
                 by_alpha(blend.color.dst)
             ? BlendClass::AlphaWeighted
             : BlendClass::Basic;
}

// Whether the tile kernel passes over small triangles by their stripes. A GPU's warps walk a mask
// together, and would gain nothing. Nor do sprites, which are most of what skips depth. Kernels
// that are meant to be few sieve in any run.
bool sieves(const Run& run, const Tuning& tuning) {
  if (!tuning.software || (run.method != Method::Ordered && run.method != Method::Deferred))
    return false;
  return tuning.quick || run.features.count == Counting::All || run.features.log != Logging::None ||
         (run.triangles >= kWorthAKernel && !run.features.skips_depth);
}

// Turns on features that the run does not need, so that more runs share a variant: every set of
// features is a kernel to compile. Only a large draw gets a variant specialised for one draw.
void generalize(Run& run, bool is_quick, bool any_state) {
  Features& features = run.features;
  features.one_draw = run.end_draw == run.first_draw + 1 && run.triangles >= kWorthAKernel &&
                      run.method != Method::Lists && run.method != Method::InPlace &&
                      features.count != Counting::All && features.log == Logging::None;
  features.skips_depth &= run.method == Method::Ordered && features.log == Logging::None &&
                          features.count != Counting::All && !features.late &&
                          features.blend != BlendClass::None &&
                          features.blend != BlendClass::Advanced;
  // An analysis counts blended draws under a second blend too, to find those that are covered.
  if (is_quick && features.count == Counting::All && features.blend == BlendClass::AlphaWeighted)
    features.blend = BlendClass::Basic;
  if (any_state && features.count == Counting::All) {
    features.blend = std::max(features.blend, BlendClass::Basic);
    features.stencil = true;
  }
  if (run.method == Method::Lists) features.blend = std::max(features.blend, BlendClass::Basic);
  if (run.method == Method::InPlace) return;
  features.stencil |= features.blend >= BlendClass::Basic && features.format == ColorFormat::Rgba8;
  features.stencil |=
      run.method == Method::Lists || features.late || features.blend == BlendClass::Advanced;
  features.writes_depth_stencil |= features.stencil || features.blend == BlendClass::None;
}

std::uint32_t patches_of(const Draw& draw) {
  return draw.program->tessellation ? draw.mesh->primitive_count() : 0;
}

class RunPlanner {
 public:
  RunPlanner(const Frame& frame, const RenderOptions& options,
             std::span<const std::uint32_t> patch_sizes, const Tuning& tuning)
      : frame_(frame), options_(options), patch_sizes_(patch_sizes), tuning_(tuning) {}

  RunPlan run() {
    plan_.offset = options_.arithmetic.offset;
    plan_.count = options_.count;
    plan_.coverage_blocks = options_.coverage_blocks;
    if (const auto& pixel = options_.watched_pixel)
      plan_.watched = {pixel->x, frame_.output_target().height - 1 - pixel->y};
    list_draws();
    find_sorted_stretches();
    std::vector<RunKey> keys;
    for (std::size_t i = 0; i < plan_.draws.size(); ++i)
      keys.push_back(key_of(i, options_.merge != MergePath::Tiled));
    if (options_.merge == MergePath::Auto) keep_atomic_where_faster(keys);
    for (std::uint32_t i = 0; i < keys.size(); ++i)
      add_to_run(i, keys[i], i > 0 && keys[i] == keys[i - 1]);
    for (Run& run : plan_.runs) {
      generalize(run, tuning_.quick, options_.any_state);
      run.features.sieves = sieves(run, tuning_);
    }
    if (tuning_.specializes) compile_state_in(plan_);
    return std::move(plan_);
  }

 private:
  void list_draws() {
    MaterialPlan materials = plan_materials(frame_, tuning_);
    plan_.materials = std::move(materials.materials);
    plan_.footprints = std::move(materials.footprints);
    std::uint64_t triangles = 0;
    std::uint32_t segment = 0;
    for (const Step& step : frame_.steps) {
      const auto* draw = std::get_if<Draw>(&step);
      if (draw == nullptr || plan_.draws.empty() || plan_.draws.back().draw->target != draw->target)
        ++segment;
      if (draw == nullptr) continue;
      const std::size_t index = plan_.draws.size();
      PlannedDraw& planned =
          plan_.draws.emplace_back(PlannedDraw{draw, triangles, materials.draws[index].index});
      planned.texture_rows = std::move(materials.draws[index].texture_rows);
      if (!options_.mapped_draws.empty()) planned.mapped = options_.mapped_draws[index];
      if (!options_.sort_groups.empty() && frame_.is_output(*draw))
        planned.sort_group = options_.sort_groups[index];
      segments_.push_back(segment);
      amplify(planned);
      triangles += planned.amplification.slots();
    }
  }

  void amplify(PlannedDraw& planned) {
    const Draw& draw = *planned.draw;
    planned.first_patch = plan_.patches;
    planned.amplification = {draw, patch_sizes_.subspan(plan_.patches, patches_of(draw))};
    plan_.patches += patches_of(draw);
    if (draw.program->tessellation || draw.program->geometry)
      made_ += planned.amplification.slots();
    if (made_ > limits::kMaxSceneTriangles) {
      fail(draw.program->where,
           fmt::format("with '{}', shaders may make over {} primitives in the frame",
                       draw.label.object, limits::kMaxSceneTriangles),
           "limit", "lower the tessellation factors, or [maxvertexcount]");
    }
  }

  void find_sorted_stretches() {
    for (std::uint32_t i = 0; i < plan_.draws.size(); ++i) {
      if (!plan_.draws[i].sort_group) continue;
      const bool continues =
          i > 0 && plan_.draws[i - 1].sort_group && segments_[i - 1] == segments_[i];
      plan_.sorted[continues ? plan_.sorted.rbegin()->first : i] = i + 1;
    }
  }

  RunKey key_of(std::size_t index, bool atomic) const {
    const Draw& draw = *plan_.draws[index].draw;
    const Target& target = frame_.targets[draw.target];
    const Logging log = plan_.draws[index].sort_group             ? Logging::Fragments
                        : plan_.watched && frame_.is_output(draw) ? Logging::History
                                                                  : Logging::None;
    if (options_.coverage_blocks > 0 && frame_.is_output(draw))
      return {segments_[index], scissor_box(draw, target), Method::Cover};
    const bool all = options_.count == Counting::All && log == Logging::None;
    const int samples = frame_.samples_of(draw);
    const bool can_defer = is_opaque(draw) && !(samples > 1 && needs_coverage(*draw.program));
    RunKey key{segments_[index],
               scissor_box(draw, target),
               can_defer && !all && log == Logging::None ? Method::Deferred : Method::Ordered,
               is_late(draw),
               log,
               all && may_pend(draw)};
    key.samples = samples;
    key.alpha_to_coverage = draw.state.alpha_to_coverage;
    // A frame with a log stays on the tiled path, since the lists and the log share a buffer.
    if (atomic && !plan_.watched && plan_.sorted.empty())
      choose_atomic(draw, target.format, options_.count != Counting::None, key);
    if (!defers(key.method) && needs_shading(draw)) key.material = plan_.draws[index].material;
    return key;
  }

  // Moves draws back to the tiled path, except for opaque runs of many triangles.
  void keep_atomic_where_faster(std::vector<RunKey>& keys) const {
    constexpr std::uint64_t kQuad = 2;
    for (std::size_t first = 0, end = 0; first < keys.size(); first = end) {
      std::uint64_t triangles = 0;
      for (; end < keys.size() && keys[end] == keys[first]; ++end)
        triangles += plan_.draws[end].amplification.slots();
      const bool mixes = keys[first].method == Method::Nearest &&
                         triangles * kPixelsForAtomic >= keys[first].box.area();
      for (std::size_t i = first; i < end; ++i) {
        if (mixes) {
          keys[i].method = Method::Mixed;
          continue;
        }
        keys[i] = key_of(i, false);
        // A quad that is alone between two copies or clears hides nothing, so deferring only costs.
        if (keys[i].method == Method::Deferred && tuning_.specializes && triangles <= kQuad &&
            is_alone(i))
          keys[i].method = Method::Ordered;
      }
    }
  }

  bool is_alone(std::size_t draw) const {
    return (draw == 0 || segments_[draw - 1] != segments_[draw]) &&
           (draw + 1 == segments_.size() || segments_[draw + 1] != segments_[draw]);
  }

  void add_to_run(std::uint32_t index, const RunKey& key, bool continues) {
    PlannedDraw& planned = plan_.draws[index];
    const RenderState& state = planned.draw->state;
    const ColorFormat format = frame_.targets[planned.draw->target].format;
    // A winner has only kMaterialBits for its material, so a run that is full ends too.
    if (!continues || plan_.runs.back().materials.size() == 1U << layout::kMaterialBits) {
      Run& run = plan_.runs.emplace_back(Run{key.method, index, index, key.box});
      run.features = {.format = format,
                      .late = key.late,
                      .count = key.log == Logging::None ? options_.count : Counting::None,
                      .log = key.log,
                      .samples = key.samples,
                      .alpha_to_coverage = key.alpha_to_coverage,
                      .skips_depth = true};
      const Compare test = key.method == Method::Nearest || key.method == Method::Mixed
                               ? state.depth_test
                               : Compare::LEqual;
      run.first_wins = test == Compare::Less || test == Compare::Greater;
      run.far_wins = test == Compare::Greater || test == Compare::GEqual;
      run.rejects_by_depth = options_.count == Counting::None && key.log == Logging::None &&
                             !key.late && key.samples == 1;
      run.has_occluders = run.rejects_by_depth && key.method == Method::Deferred;
    }
    Run& run = plan_.runs.back();
    run.end_draw = index + 1;
    run.triangles += planned.amplification.slots();
    run.features.lines |= output_topology(*planned.draw) == Topology::Lines;
    run.features.blend = std::max(run.features.blend, blend_class(state, format));
    run.features.stencil |= state.stencil.tests() || state.stencil.writes();
    run.features.writes_depth_stencil |= state.depth_write || state.stencil.writes();
    run.features.skips_depth &= passes_depth_[index] && !state.depth_write;
    const bool nearer_only = state.depth_test <= Compare::LEqual;
    run.rejects_by_depth &= nearer_only && !state.stencil.writes_on_failure();
    run.has_occluders &= nearer_only && keeps_extreme_depth(state) && !state.stencil.tests() &&
                         state.color_mask == plan_.draws[run.first_draw].draw->state.color_mask;
    run.parallelograms = makes_parallelograms(*planned.draw);
    run.replaces_color |= replaces_color(state);
    planned.run = static_cast<std::uint32_t>(plan_.runs.size() - 1);
    if (!needs_shading(*planned.draw)) return;
    auto place = std::ranges::find(run.materials, planned.material);
    if (place == run.materials.end()) place = run.materials.insert(place, planned.material);
    planned.place_of_material = static_cast<std::uint32_t>(place - run.materials.begin());
  }

  const Frame& frame_;
  const RenderOptions& options_;
  std::span<const std::uint32_t> patch_sizes_;
  const Tuning& tuning_;
  std::uint64_t made_ = 0;  // Slots of the draws with tessellation or a geometry stage, so far.
  RunPlan plan_;
  std::vector<std::uint32_t> segments_;  // By draw; see `RunKey::segment`.
  const std::vector<bool> passes_depth_ = sure_to_pass_depth(frame_);
};

}  // namespace

std::array<Box, 2> Box::halves() const {
  const std::uint32_t columns = (x1 + 1) / 2 - x0 / 2;
  const std::uint32_t rows = (y1 + 1) / 2 - y0 / 2;
  std::array parts{*this, *this};
  if (columns > rows) {
    parts[0].x1 = parts[1].x0 = (x0 / 2 + columns / 2) * 2;
  } else {
    parts[0].y1 = parts[1].y0 = (y0 / 2 + rows / 2) * 2;
  }
  return parts;
}

Box Box::intersection(const Box& other) const {
  return {std::max(x0, other.x0), std::max(y0, other.y0), std::min(x1, other.x1),
          std::min(y1, other.y1)};
}

bool Run::has_tiny_triangles() const { return triangles * kPixelsToShadeAlone >= box.area(); }

std::uint32_t count_patches(const Frame& frame) {
  std::uint32_t patches = 0;
  for (const Draw* draw : frame.draws()) patches += patches_of(*draw);
  return patches;
}

RunPlan plan_runs(const Frame& frame, const RenderOptions& options,
                  std::span<const std::uint32_t> patch_sizes, const Tuning& tuning) {
  return RunPlanner(frame, options, patch_sizes, tuning).run();
}

MergeMethod reported_method(Method method) {
  if (method == Method::Deferred || method == Method::Ordered || method == Method::Cover)
    return MergeMethod::Tiled;
  return method == Method::Lists ? MergeMethod::Lists : MergeMethod::InPlace;
}

}  // namespace impasto::pipeline
