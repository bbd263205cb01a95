// The per-fragment operations (OpenGL 4.5, section 17.3) and the counters (docs/reports.md).
#include <algorithm>
#include <bitset>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "reference.h"

namespace impasto::reference {
namespace {

struct Sample {
  Stored color;
  int depth;
  int stencil;
  bool operator==(const Sample&) const = default;
};

// A set of a pixel's samples.
using Samples = std::bitset<8>;

// A fragment whose counts depend on what comes later, and the samples that still show it.
struct Showing {
  std::size_t draw;
  Samples samples;
};

struct Undecided {
  std::vector<Showing> visible;  // They wrote colour.
  std::vector<Showing> pending;  // A tile-based deferred GPU has yet to shade them.
};

// What became of the samples of one primitive at one pixel.
struct Fate {
  std::bitset<4> outcomes;  // By `Outcome`.
  Samples passed;
  bool changed = false;
};

bool compare(Compare function, int incoming, int stored) {
  switch (function) {
    case Compare::Never: return false;
    case Compare::Less: return incoming < stored;
    case Compare::Equal: return incoming == stored;
    case Compare::LEqual: return incoming <= stored;
    case Compare::Greater: return incoming > stored;
    case Compare::NotEqual: return incoming != stored;
    case Compare::GEqual: return incoming >= stored;
    case Compare::Always: return true;
  }
  return false;
}

int apply(StencilOp op, const StencilState& state, int stored) {
  int value = stored;
  switch (op) {
    case StencilOp::Keep: break;
    case StencilOp::Zero: value = 0; break;
    case StencilOp::Replace: value = state.ref; break;
    case StencilOp::IncrSat: value = std::min(stored + 1, 255); break;
    case StencilOp::DecrSat: value = std::max(stored - 1, 0); break;
    case StencilOp::Invert: value = 255 - stored; break;
    case StencilOp::IncrWrap: value = (stored + 1) % 256; break;
    case StencilOp::DecrWrap: value = (stored + 255) % 256; break;
  }
  return (value & state.write_mask) | (stored & ~state.write_mask);
}

bool may_discard(const FlatDraw& draw) {
  return draw.shading == Shading::Discards || draw.shading == Shading::WritesCoverage ||
         draw.state.alpha_to_coverage;
}

bool is_late(const FlatDraw& draw) {
  const StencilState& s = draw.state.stencil;
  bool acts_on_failure = false;
  for (const StencilOp op : {s.front.fail, s.front.depth_fail, s.back.fail, s.back.depth_fail}) {
    acts_on_failure |= op != StencilOp::Keep && s.write_mask != 0;
  }
  return draw.shading == Shading::WritesDepth || (may_discard(draw) && acts_on_failure);
}

// The samples that are left after the shader, and alpha to coverage: section 17.3.1.
Samples kept_samples(const FlatDraw& draw, const FlatTriangle& triangle, const Fragment& fragment,
                     int samples) {
  if (draw.shading == Shading::Discards && (fragment.x + 2 * fragment.y) % 3 == 0) return {};
  Samples kept;
  for (int s = 0; s < samples; ++s) {
    const bool masked =
        draw.shading == Shading::WritesCoverage && samples > 1 &&
        (((fragment.x + 3 * fragment.y) >> s) % 2 == 0 || (s < 7 && fragment.depths.at(s + 1)));
    const bool too_faint =
        draw.state.alpha_to_coverage &&
        !(triangle.color.a * static_cast<float>(samples) > static_cast<float>(s));
    kept[s] = !masked && !too_faint;
  }
  return kept;
}

// A fragment fares as the sample that got farthest.
Outcome outcome_of(const Fate& fate, bool late) {
  using enum Outcome;
  for (const Outcome outcome : late ? std::array{Passed, DepthFailed, StencilFailed}
                                    : std::array{Passed, Discarded, DepthFailed}) {
    if (fate.outcomes[static_cast<int>(outcome)]) return outcome;
  }
  return late ? Discarded : StencilFailed;
}

bool is_blended(const BlendState& state) {
  const auto copies = [](const BlendEquation& e) {
    return e.src == BlendFactor::One && e.dst == BlendFactor::Zero && e.op == BlendOp::Add;
  };
  return !copies(state.color) || !copies(state.alpha);
}

StoredPixel as_stored(const Sample& pixel) {
  return {{pixel.color[0], pixel.color[1], pixel.color[2], pixel.color[3]},
          static_cast<std::uint32_t>(pixel.depth),
          static_cast<std::uint8_t>(pixel.stencil)};
}

class Merger {
 public:
  Merger(const FlatScene& scene, const RenderOptions& options)
      : options_(options),
        target_(scene.target),
        capture_{scene.target.width, scene.target.height, scene.target.format, "reference"} {
    const Clear& clear = scene.clear;
    const std::size_t pixels = capture_.index(0, capture_.height);
    samples_.assign(pixels * target_.samples,
                    {store(clear.color, capture_.format),
                     static_cast<int>(std::lrint(clear.depth * 16777215.0)), clear.stencil});
    const bool all = options.count == Counting::All;
    for (std::size_t i = 0; i < (all ? kPixelCounterCount : kBasicCounterCount); ++i)
      capture_.counts[i].resize(pixels);
    undecided_.resize(all ? pixels : 0);
    for (const FlatDraw& draw : scene.draws) {
      if (draw.after_resolve && target_.samples > 1) resolve();
      capture_.draws.emplace_back();
      for (const FlatTriangle& triangle : draw.triangles) add(draw, triangle);
    }
    resolve();
  }

  Capture finish() {
    for (const Sample& pixel : samples_) {
      for (const int channel : pixel.color) {
        capture_.color.push_back(channel % 256);
        if (capture_.format == ColorFormat::Rgba16F) capture_.color.push_back(channel / 256);
      }
      capture_.depth.push_back(pixel.depth);
      capture_.stencil.push_back(pixel.stencil);
    }
    return std::move(capture_);
  }

 private:
  // Leaves one sample in each pixel: the mean colour, with the first's depth and stencil.
  void resolve() {
    for (std::size_t i = 0; i < undecided_.size(); ++i) {
      shade_pending(i, Samples().set());
      for (Showing& earlier : undecided_[i].visible) earlier.samples = 1;
    }
    const std::size_t count = std::exchange(target_.samples, 1);
    if (count == 1) return;
    std::vector<Sample> pixels;
    for (std::size_t first = 0; first < samples_.size(); first += count) {
      glm::vec4 sum(0);
      for (std::size_t s = 0; s < count; ++s)
        sum += load(samples_[first + s].color, capture_.format);
      pixels.emplace_back(samples_[first]).color =
          store(sum / static_cast<float>(count), capture_.format);
    }
    samples_ = std::move(pixels);
  }

  void count(Counter counter, std::size_t index, std::size_t draw) {
    ++capture_.counts[counter][index];
    ++capture_.draws[draw].counts[counter];
  }

  // Shades the pending fragments that any of these samples shows.
  void shade_pending(std::size_t index, Samples needed) {
    std::erase_if(undecided_[index].pending, [&](const Showing& earlier) {
      if ((earlier.samples & needed).any()) count(Counter::ShadedTbdr, index, earlier.draw);
      return (earlier.samples & needed).any();
    });
  }

  void add(const FlatDraw& draw, const FlatTriangle& triangle) {
    DrawResult& result = capture_.draws.back();
    if (!std::ranges::all_of(triangle.corners, [](const glm::vec4& v) {
          return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z) &&
                 std::isfinite(v.w);
        })) {
      ++result.invalid_triangles;
      return;
    }
    // With several samples, the pieces of a clipped triangle make one fragment at a pixel.
    std::map<std::pair<int, int>, Fate> fates;
    rasterize(triangle, draw.state, target_, options_.arithmetic.positions_of(target_.samples),
              [&](const Fragment& f) {
                Fate own;
                merge_samples(draw, triangle, f, target_.samples > 1 ? fates[{f.x, f.y}] : own);
                if (target_.samples == 1) count_fragment(draw, {f.x, f.y}, own);
              });
    for (const auto& [place, fate] : fates) count_fragment(draw, {place.first, place.second}, fate);
    result.counts[Counter::Quads] += std::exchange(quads_, {}).size();
  }

  static bool is_shaded(const FlatDraw& draw, Outcome outcome) {
    const bool has_shader = draw.state.color_mask != 0 || may_discard(draw);
    return is_late(draw) || outcome == Outcome::Discarded ||
           (outcome == Outcome::Passed && has_shader);
  }

  void merge_samples(const FlatDraw& draw, const FlatTriangle& triangle, const Fragment& fragment,
                     Fate& fate) {
    const glm::ivec2 place{fragment.x, capture_.height - 1 - fragment.y};
    const Samples kept = kept_samples(draw, triangle, fragment, target_.samples);
    for (int s = 0; s < target_.samples; ++s) {
      const std::optional<float>& covered = fragment.depths.at(s);
      if (!covered) continue;
      Sample& sample = samples_[capture_.index(place.x, place.y) * target_.samples + s];
      const Sample before = sample;
      const float z = draw.shading == Shading::WritesDepth ? triangle.depth : *covered;
      const auto depth =
          static_cast<int>(std::lrint((z > 0 ? std::min(z, 1.0F) : 0) * 16777215.0F));
      const Outcome outcome = merge(draw, triangle, fragment, depth, !kept[s], sample);
      fate.outcomes.set(static_cast<int>(outcome));
      if (outcome == Outcome::Passed) fate.passed.set(s);
      fate.changed |= sample != before;
      if (place != options_.watched_pixel) continue;
      capture_.history.push_back(
          {static_cast<std::uint32_t>(capture_.draws.size() - 1),
           static_cast<std::uint32_t>(&triangle - draw.triangles.data()), fragment.front, outcome,
           static_cast<std::uint32_t>(depth),
           is_shaded(draw, outcome) ? std::optional(triangle.color) : std::nullopt,
           as_stored(before), as_stored(sample)});
      if (target_.samples > 1) capture_.history.back().sample = s;
    }
  }

  // `place` is from the bottom left.
  void count_fragment(const FlatDraw& draw, glm::ivec2 place, const Fate& fate) {
    const std::size_t index = capture_.index(place.x, capture_.height - 1 - place.y);
    const std::size_t number = capture_.draws.size() - 1;
    const Outcome outcome = outcome_of(fate, is_late(draw));
    const bool passed = outcome == Outcome::Passed, shaded = is_shaded(draw, outcome);
    count(Counter::Rasterized, index, number);
    if (outcome == Outcome::StencilFailed) count(Counter::StencilFailed, index, number);
    if (outcome == Outcome::DepthFailed) count(Counter::DepthFailed, index, number);
    if (outcome == Outcome::Discarded) count(Counter::Discarded, index, number);
    if (passed) count(Counter::Passed, index, number);
    if (shaded) count(Counter::Shaded, index, number);
    capture_.draws[number].counts[Counter::SamplesPassed] += fate.passed.count();
    if (options_.count != Counting::All) return;
    if (shaded) quads_.emplace(place.x / 2, place.y / 2);
    if (passed && !fate.changed) count(Counter::Unchanged, index, number);
    if (shaded) count_effects(draw, index, draw.state.color_mask != 0 ? fate.passed : Samples());
  }

  // Counts `Blended`, `Hidden` and `ShadedTbdr`, for a fragment that was shaded and that wrote the
  // colour of the `painted` samples.
  void count_effects(const FlatDraw& draw, std::size_t index, Samples painted) {
    const std::size_t number = capture_.draws.size() - 1;
    Undecided& undecided = undecided_[index];
    const bool blended = painted.any() && is_blended(draw.state.blend);
    const bool replaces = painted.any() && !blended && (draw.state.color_mask & 7) == 7;
    if (blended) count(Counter::Blended, index, number);
    if (replaces) {
      for (std::vector<Showing>* list : {&undecided.visible, &undecided.pending}) {
        for (Showing& earlier : *list) {
          earlier.samples &= ~painted;
          if (earlier.samples.none() && list == &undecided.visible)
            count(Counter::Hidden, index, earlier.draw);
        }
        std::erase_if(*list, [](const Showing& earlier) { return earlier.samples.none(); });
      }
    }
    if (painted.any()) undecided.visible.push_back({number, painted});
    shade_pending(index, painted);
    if (replaces && draw.shading != Shading::WritesDepth && !may_discard(draw)) {
      undecided.pending.push_back({number, painted});
    } else {
      count(Counter::ShadedTbdr, index, number);
    }
  }

  Outcome merge(const FlatDraw& draw, const FlatTriangle& triangle, const Fragment& fragment,
                int depth, bool discards, Sample& pixel) const {
    const RenderState& state = draw.state;
    const StencilState& stencil = state.stencil;
    const StencilFace& face = fragment.front ? stencil.front : stencil.back;
    if (is_late(draw) && discards) return Outcome::Discarded;
    if (!compare(face.compare, stencil.ref & stencil.read_mask,
                 pixel.stencil & stencil.read_mask)) {
      pixel.stencil = apply(face.fail, stencil, pixel.stencil);
      return Outcome::StencilFailed;
    }
    if (!compare(state.depth_test, depth, pixel.depth)) {
      pixel.stencil = apply(face.depth_fail, stencil, pixel.stencil);
      return Outcome::DepthFailed;
    }
    if (discards) return Outcome::Discarded;
    pixel.stencil = apply(face.pass, stencil, pixel.stencil);
    if (state.depth_write) pixel.depth = depth;
    const Stored blended =
        blend(state.blend, triangle.color, pixel.color, capture_.format, options_.arithmetic);
    for (int c = 0; c < 4; ++c) {
      if ((state.color_mask >> c & 1) != 0) pixel.color[c] = blended[c];
    }
    return Outcome::Passed;
  }

  const RenderOptions& options_;
  Target target_;  // With the samples that it has by now.
  Capture capture_;
  std::vector<Sample> samples_;  // Pixel by pixel.
  std::vector<Undecided> undecided_;
  std::set<std::pair<int, int>> quads_;  // Of the triangle at hand.
};

}  // namespace

Capture render_reference(const FlatScene& scene, const RenderOptions& options) {
  // `rasterize` knows only `OffsetUnit::TwoSteps`, so offsets in the other unit are converted.
  FlatScene in_two_steps = scene;
  for (FlatDraw& draw : in_two_steps.draws) {
    draw.state.alpha_to_coverage &= scene.target.samples > 1 && !draw.after_resolve;
    float& units = draw.state.offset_units;
    if (options.arithmetic.offset == OffsetUnit::OneStep && units != 0)
      units = (units + (units > 0 ? 0.5F : -0.5F)) / 2;
  }
  return Merger(in_two_steps, options).finish();
}

}  // namespace impasto::reference
