// The per-fragment operations (OpenGL 4.5, section 17.3) and the counters (docs/reports.md).
#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "reference.h"

namespace impasto::reference {
namespace {

struct Pixel {
  Stored color;
  int depth;
  int stencil;
  bool operator==(const Pixel&) const = default;
};

// The fragments at one pixel whose counts depend on what comes later. Each is named by its draw.
struct Undecided {
  std::vector<std::size_t> visible;    // They wrote colour, and nothing has replaced it.
  std::optional<std::size_t> pending;  // A tile-based deferred GPU has yet to shade it.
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

bool is_late(const FlatDraw& draw) {
  const StencilState& s = draw.state.stencil;
  bool acts_on_failure = false;
  for (const StencilOp op : {s.front.fail, s.front.depth_fail, s.back.fail, s.back.depth_fail}) {
    acts_on_failure |= op != StencilOp::Keep && s.write_mask != 0;
  }
  return draw.shading == Shading::WritesDepth ||
         (draw.shading == Shading::Discards && acts_on_failure);
}

bool is_blended(const BlendState& state) {
  const auto copies = [](const BlendEquation& e) {
    return e.src == BlendFactor::One && e.dst == BlendFactor::Zero && e.op == BlendOp::Add;
  };
  return !copies(state.color) || !copies(state.alpha);
}

StoredPixel as_stored(const Pixel& pixel) {
  return {{pixel.color[0], pixel.color[1], pixel.color[2], pixel.color[3]},
          static_cast<std::uint32_t>(pixel.depth),
          static_cast<std::uint8_t>(pixel.stencil)};
}

class Merger {
 public:
  Merger(const FlatScene& scene, const RenderOptions& options)
      : options_(options),
        capture_{scene.target.width, scene.target.height, scene.target.format, "reference"} {
    const Clear& clear = scene.clear;
    pixels_.assign(capture_.index(0, capture_.height),
                   {store(clear.color, capture_.format),
                    static_cast<int>(std::lrint(clear.depth * 16777215.0)), clear.stencil});
    const bool all = options.count == Counting::All;
    for (std::size_t i = 0; i < (all ? kPixelCounterCount : kBasicCounterCount); ++i)
      capture_.counts[i].resize(pixels_.size());
    undecided_.resize(all ? pixels_.size() : 0);
    for (const FlatDraw& draw : scene.draws) {
      DrawResult& result = capture_.draws.emplace_back();
      for (const FlatTriangle& triangle : draw.triangles) {
        const bool valid = std::ranges::all_of(triangle.corners, [](const glm::vec4& v) {
          return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z) &&
                 std::isfinite(v.w);
        });
        result.invalid_triangles += valid ? 0 : 1;
        if (valid)
          rasterize(triangle, draw.state, scene.target,
                    [&](const Fragment& f) { add(draw, triangle, f); });
        result.counts[Counter::Quads] += std::exchange(quads_, {}).size();
      }
    }
    for (std::size_t i = 0; i < undecided_.size(); ++i) shade_pending(i);
  }

  Capture finish() {
    for (const Pixel& pixel : pixels_) {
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
  void count(Counter counter, std::size_t index, std::size_t draw) {
    ++capture_.counts[counter][index];
    ++capture_.draws[draw].counts[counter];
  }

  void shade_pending(std::size_t index) {
    if (const auto draw = std::exchange(undecided_[index].pending, {}))
      count(Counter::ShadedTbdr, index, *draw);
  }

  void add(const FlatDraw& draw, const FlatTriangle& triangle, const Fragment& fragment) {
    const glm::ivec2 place{fragment.x, capture_.height - 1 - fragment.y};
    const std::size_t index = capture_.index(place.x, place.y);
    const std::size_t number = capture_.draws.size() - 1;
    const Pixel before = pixels_[index];
    const float z = draw.shading == Shading::WritesDepth ? triangle.depth : fragment.depth;
    const auto depth = static_cast<int>(std::lrint((z > 0 ? std::min(z, 1.0F) : 0) * 16777215.0F));
    const Outcome outcome = merge(draw, triangle, fragment, depth, pixels_[index]);
    const bool passed = outcome == Outcome::Passed;
    const bool has_shader = draw.state.color_mask != 0 || draw.shading == Shading::Discards;
    const bool shaded = is_late(draw) || outcome == Outcome::Discarded || (passed && has_shader);

    count(Counter::Rasterized, index, number);
    if (outcome == Outcome::StencilFailed) count(Counter::StencilFailed, index, number);
    if (outcome == Outcome::DepthFailed) count(Counter::DepthFailed, index, number);
    if (outcome == Outcome::Discarded) count(Counter::Discarded, index, number);
    if (passed) count(Counter::Passed, index, number);
    if (shaded) count(Counter::Shaded, index, number);
    if (place == options_.watched_pixel) {
      capture_.history.push_back({static_cast<std::uint32_t>(number),
                                  static_cast<std::uint32_t>(&triangle - draw.triangles.data()),
                                  fragment.front, outcome, static_cast<std::uint32_t>(depth),
                                  shaded ? std::optional(triangle.color) : std::nullopt,
                                  as_stored(before), as_stored(pixels_[index])});
    }
    if (options_.count != Counting::All) return;
    if (shaded) quads_.emplace(fragment.x / 2, fragment.y / 2);
    if (passed && pixels_[index] == before) count(Counter::Unchanged, index, number);
    if (shaded) count_effects(draw, index, passed && draw.state.color_mask != 0);
  }

  // Counts `Blended`, `Hidden` and `ShadedTbdr`, for a fragment that was shaded.
  void count_effects(const FlatDraw& draw, std::size_t index, bool writes_color) {
    const std::size_t number = capture_.draws.size() - 1;
    Undecided& undecided = undecided_[index];
    const bool blended = writes_color && is_blended(draw.state.blend);
    const bool replaces = writes_color && !blended && (draw.state.color_mask & 7) == 7;
    if (blended) count(Counter::Blended, index, number);
    if (replaces) {
      for (const std::size_t earlier : std::exchange(undecided.visible, {}))
        count(Counter::Hidden, index, earlier);
      undecided.pending.reset();
    }
    if (writes_color) {
      undecided.visible.push_back(number);
      shade_pending(index);
    }
    if (replaces && draw.shading == Shading::Plain) {
      undecided.pending = number;
    } else {
      count(Counter::ShadedTbdr, index, number);
    }
  }

  Outcome merge(const FlatDraw& draw, const FlatTriangle& triangle, const Fragment& fragment,
                int depth, Pixel& pixel) const {
    const RenderState& state = draw.state;
    const StencilState& stencil = state.stencil;
    const StencilFace& face = fragment.front ? stencil.front : stencil.back;
    const bool discards =
        draw.shading == Shading::Discards && (fragment.x + 2 * fragment.y) % 3 == 0;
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
    const Stored blended = blend(state.blend, triangle.color, pixel.color, capture_.format,
                                 options_.arithmetic.rounding);
    for (int c = 0; c < 4; ++c) {
      if ((state.color_mask >> c & 1) != 0) pixel.color[c] = blended[c];
    }
    return Outcome::Passed;
  }

  const RenderOptions& options_;
  Capture capture_;
  std::vector<Pixel> pixels_;
  std::vector<Undecided> undecided_;
  std::set<std::pair<int, int>> quads_;  // Of the triangle at hand.
};

}  // namespace

Capture render_reference(const FlatScene& scene, const RenderOptions& options) {
  // `rasterize` knows only `OffsetUnit::TwoSteps`, so offsets in the other unit are converted.
  FlatScene in_two_steps = scene;
  for (FlatDraw& draw : in_two_steps.draws) {
    float& units = draw.state.offset_units;
    if (options.arithmetic.offset == OffsetUnit::OneStep && units != 0)
      units = (units + (units > 0 ? 0.5F : -0.5F)) / 2;
  }
  return Merger(in_two_steps, options).finish();
}

}  // namespace impasto::reference
