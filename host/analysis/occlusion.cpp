// The draws that lay a colour over the picture are drawn again, last first, and only add up their
// alpha. Once a pixel's alpha is full, nothing under it can change it, and so the counter
// `unchanged` tells which fragments are covered. The shaders run as they are.
#include "occlusion.h"

#include <algorithm>

namespace impasto {
namespace {

// The frame that is drawn here has no copies.
bool samples_a_copy(const Draw& draw) {
  return std::ranges::any_of(draw.program->textures, [&](const TextureSlot& slot) {
    for (const Bindings* level = &draw.bindings; level != nullptr; level = level->parent.get()) {
      if (const auto bound = level->textures.find(slot.name); bound != level->textures.end())
        return !bound->second.texture;
    }
    return false;
  });
}

// Whether the draw covers what is under it by its alpha, and leaves nothing else behind.
bool is_a_layer(const Draw& draw) {
  const RenderState& state = draw.state;
  return state.blend.color.dst == BlendFactor::OneMinusSrcAlpha &&
         state.blend.color.op == BlendOp::Add && (state.color_mask & kMaskRgb) == kMaskRgb &&
         !state.depth_write && !state.stencil.writes() &&
         (!state.stencil.tests() || draw.label.graphic);
}

}  // namespace

Unseen find_unseen(Renderer& renderer, const Frame& frame) {
  constexpr BlendEquation kUnder{BlendFactor::OneMinusDstAlpha, BlendFactor::One};
  constexpr glm::vec4 kUnlikelyColor{0.3F, 0.7F, 0.1F, 0};
  const std::vector<const Draw*> draws = frame.draws();
  const Target& output = frame.output_target();
  Frame reversed{{{output.name, output.width, output.height}}, {Clear{.color = kUnlikelyColor}}};
  struct Probe {
    std::size_t source, draw;  // In `frame`, and in `reversed`.
    bool is_centre;
  };
  std::vector<Probe> probes;
  std::vector<std::size_t> open_masks;  // Steps of `reversed`.
  const auto add = [&](Draw draw) -> Draw& {
    draw.target = 0;
    draw.state.depth_test = Compare::Always;
    draw.state.blend = {kUnder, kUnder};
    draw.state.color_mask = kMaskA;
    return std::get<Draw>(reversed.steps.emplace_back(std::move(draw)));
  };
  for (std::size_t i = draws.size(); i-- > 0;) {
    const Draw& draw = *draws[i];
    const GraphicLabel* graphic = draw.label.graphic.get();
    if (!frame.is_output(draw) || samples_a_copy(draw)) continue;
    if (graphic != nullptr && graphic->masking != GraphicLabel::Masking::None) {
      // Backwards, a Mask's two draws take each other's part.
      Draw& mask = add(draw);
      mask.state.color_mask = 0;
      if (graphic->masking == GraphicLabel::Masking::Restores) {
        open_masks.push_back(reversed.steps.size() - 1);
      } else if (!open_masks.empty()) {
        std::swap(mask.state.stencil,
                  std::get<Draw>(reversed.steps[open_masks.back()]).state.stencil);
        open_masks.pop_back();
      }
    } else if (!is_a_layer(draw)) {
      if (draw.state.depth_write || draw.state.stencil.writes()) continue;
      // It hides nothing, but may be hidden. Its colour shows as far as the pixel is still open.
      probes.push_back({i, reversed.steps.size() - 1, false});
      RenderState& state = add(draw).state;
      state.blend.color = {BlendFactor::OneMinusDstAlpha, BlendFactor::DstAlpha};
      state.color_mask = kMaskRgb;
      state.stencil = {};
    } else {
      const bool is_split = graphic != nullptr && graphic->centre;
      for (const auto& mesh :
           is_split ? std::vector{graphic->centre, graphic->frame} : std::vector{draw.mesh}) {
        probes.push_back({i, reversed.steps.size() - 1, is_split && mesh == graphic->centre});
        add(draw).mesh = mesh;
      }
    }
  }

  Unseen unseen{std::vector<bool>(draws.size()), std::vector<bool>(draws.size())};
  if (probes.size() < 2) return unseen;
  const Capture capture = renderer.render(reversed, {.count = Counting::All});
  for (const Probe& probe : probes) {
    const Counts& counts = capture.draws[probe.draw].counts;
    const bool idle = counts[Counter::Passed] == counts[Counter::Unchanged];
    const GraphicLabel* graphic = draws[probe.source]->label.graphic.get();
    // A centre's probe comes before its frame's.
    if (probe.is_centre) unseen.centre[probe.source] = idle;
    unseen.whole[probe.source] =
        idle && (graphic == nullptr || !graphic->centre || unseen.centre[probe.source]);
  }
  return unseen;
}

std::vector<bool> find_clear(Renderer& renderer, const Frame& frame,
                             std::span<const std::size_t> chosen) {
  std::vector<bool> clear(chosen.size());
  const std::vector<const Draw*> draws = frame.draws();
  const Target& output = frame.output_target();
  Frame alone{{{output.name, output.width, output.height}}};
  std::vector<std::size_t> tried;  // In `chosen`.
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    Draw draw = *draws[chosen[i]];
    if (samples_a_copy(draw) || draw.state.blend.color.dst != BlendFactor::OneMinusSrcAlpha)
      continue;
    draw.target = 0;
    draw.state.depth_test = Compare::Always;
    draw.state.stencil = {};
    draw.state.blend = {};
    draw.state.color_mask = kMaskA;
    alone.steps.insert(alone.steps.end(), {Clear{.color = glm::vec4(0)}, std::move(draw)});
    tried.push_back(i);
  }
  if (tried.empty()) return clear;
  const Capture capture = renderer.render(alone, {.count = Counting::All});
  for (std::size_t i = 0; i < tried.size(); ++i) {
    const Counts& counts = capture.draws[i].counts;
    clear[tried[i]] = counts[Counter::Passed] == counts[Counter::Unchanged];
  }
  return clear;
}

}  // namespace impasto
