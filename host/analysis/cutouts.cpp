// The three ways to draw leaves and the like: clipping, alpha-to-coverage and blending.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "draw_rules.h"
#include "impasto/explain.h"

namespace impasto {
namespace {

bool is_cutout(const Frame& frame, const Draw& draw) {
  return frame.is_output(draw) && !draw.after_resolve && !draw.label.light &&
         draw.state.depth_write && replaces_color(draw.state) &&
         (draw.program->can_discard || draw.state.alpha_to_coverage);
}

// The program, with a discard of whatever it gives an alpha under a half.
std::shared_ptr<const Program> clipping_at_half(Program program) {
  for (const auto& [text, lanes] :
       {std::pair{&program.fragment.glsl, 1}, {&program.quad_glsl, 4}}) {
    *text = fmt::format(
        "#define run_fragment run_unclipped\n{}#undef run_fragment\n"
        "void run_fragment() {{\n  run_unclipped();\n",
        *text);
    for (int lane = 0; lane < lanes; ++lane)
      *text += fmt::format("  out_discarded[{0}] = out_discarded[{0}] || out_color[{0}].a < 0.5;\n",
                           lane);
    *text += "}\n";
  }
  program.can_discard = true;
  return std::make_shared<Program>(std::move(program));
}

Frame with_each_cutout(Frame frame, const std::function<void(Draw&)>& edit) {
  for (Step& step : frame.steps) {
    if (auto* draw = std::get_if<Draw>(&step); draw != nullptr && is_cutout(frame, *draw))
      edit(*draw);
  }
  return frame;
}

Frame as_cutout(const Frame& frame) {
  std::map<const Program*, std::shared_ptr<const Program>> clipping;
  return with_each_cutout(frame, [&](Draw& draw) {
    if (!std::exchange(draw.state.alpha_to_coverage, false)) return;
    std::shared_ptr<const Program>& program = clipping[draw.program.get()];
    if (!program) program = clipping_at_half(*draw.program);
    draw.program = program;
  });
}

Frame as_coverage(Frame frame) {
  constexpr int kUsualSamples = 4;
  if (int& samples = frame.targets[frame.output].samples; samples == 1) samples = kUsualSamples;
  return with_each_cutout(std::move(frame),
                          [](Draw& draw) { draw.state.alpha_to_coverage = true; });
}

// Each camera's cut-outs, with their further lights, go after its opaque draws and its sky, from
// far to near.
Frame as_blended(Frame frame) {
  std::vector<Step> steps;
  std::vector<Draw> held;
  const auto release = [&] {
    std::ranges::stable_sort(held, std::greater{}, [](const Draw& draw) {
      return std::isfinite(draw.label.distance) ? draw.label.distance : 0;
    });
    for (Draw& draw : std::exchange(held, {})) steps.emplace_back(std::move(draw));
  };
  for (Step& step : frame.steps) {
    auto* draw = std::get_if<Draw>(&step);
    if (std::holds_alternative<Clear>(step) ||
        (draw != nullptr && !held.empty() &&
         (draw->label.camera_number != held.back().label.camera_number ||
          (draw->label.phase() > Phase::Cutout && !draw->label.skybox))))
      release();
    if (draw != nullptr && is_cutout(frame, *draw)) {
      draw->state.alpha_to_coverage = draw->state.depth_write = false;
      draw->state.blend.color =
          draw->state.blend.alpha = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha};
      held.push_back(std::move(*draw));
    } else if (draw != nullptr && draw->label.light && !held.empty() &&
               draw->label.instance == held.back().label.instance) {
      held.push_back(std::move(*draw));
    } else {
      steps.push_back(std::move(step));
    }
  }
  release();
  frame.steps = std::move(steps);
  return frame;
}

}  // namespace

std::vector<ReplannedFrame> cutout_alternatives(const Frame& frame, const Capture& drawn) {
  const std::vector<const Draw*> draws = frame.draws();
  std::uint64_t shaded = 0;
  bool any_masks = false, any_only_clips = false;
  for (std::size_t i = 0; i < draws.size(); ++i) {
    if (!is_cutout(frame, *draws[i])) continue;
    shaded += drawn.draws.at(i).counts[Counter::Shaded];
    const bool masks = draws[i]->state.alpha_to_coverage && frame.output_target().samples > 1;
    any_masks |= masks || !draws[i]->program->can_discard;
    any_only_clips |= !masks;
  }
  std::vector<ReplannedFrame> frames;
  if (shaded == 0 || shaded * 10 < totals_of(frame, drawn).counts[Counter::Shaded]) return frames;
  if (any_masks) frames.push_back({Change::AsCutout, as_cutout(frame)});
  if (any_only_clips) frames.push_back({Change::AsAlphaToCoverage, as_coverage(frame)});
  frames.push_back({Change::AsBlended, as_blended(frame)});
  return frames;
}

}  // namespace impasto
