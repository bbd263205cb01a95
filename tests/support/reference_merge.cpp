// The per-fragment operations (OpenGL 4.5, section 17.3) and the counters (docs/reports.md).
#include <algorithm>
#include <cmath>

#include "reference.h"

namespace impasto::test {
namespace {

struct Pixel {
  Stored color;
  int depth;
  int stencil;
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

class Merger {
 public:
  Merger(const FlatScene& scene, BlendRounding rounding)
      : rounding_(rounding),
        capture_{scene.target.width, scene.target.height, scene.target.format, "reference"} {
    const Clear& clear = scene.clear;
    pixels_.assign(capture_.index(0, capture_.height),
                   {store(clear.color, capture_.format),
                    static_cast<int>(std::lrint(clear.depth * 16777215.0)), clear.stencil});
    for (auto& plane : capture_.counts) plane.resize(pixels_.size());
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
                    [&](const Fragment& f) { merge(draw, triangle, f); });
      }
    }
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
  void merge(const FlatDraw& draw, const FlatTriangle& triangle, const Fragment& fragment) {
    const std::size_t index = capture_.index(fragment.x, capture_.height - 1 - fragment.y);
    const auto count = [&](Counter counter) {
      ++capture_.counts[counter][index];
      ++capture_.draws.back().counts[counter];
    };
    Pixel& pixel = pixels_[index];
    const RenderState& state = draw.state;
    const StencilState& stencil = state.stencil;
    const StencilFace& face = fragment.front ? stencil.front : stencil.back;
    const float z = draw.shading == Shading::WritesDepth ? triangle.depth : fragment.depth;
    const auto depth = static_cast<int>(std::lrint((z > 0 ? std::min(z, 1.0F) : 0) * 16777215.0F));
    const bool discards =
        draw.shading == Shading::Discards && (fragment.x + 2 * fragment.y) % 3 == 0;
    const bool late = is_late(draw);

    count(Counter::Rasterized);
    if (late) count(Counter::Shaded);
    if (late && discards) return count(Counter::Discarded);
    if (!compare(face.compare, stencil.ref & stencil.read_mask,
                 pixel.stencil & stencil.read_mask)) {
      pixel.stencil = apply(face.fail, stencil, pixel.stencil);
      return count(Counter::StencilFailed);
    }
    if (!compare(state.depth_test, depth, pixel.depth)) {
      pixel.stencil = apply(face.depth_fail, stencil, pixel.stencil);
      return count(Counter::DepthFailed);
    }
    if (!late && (state.color_mask != 0 || draw.shading == Shading::Discards))
      count(Counter::Shaded);
    if (discards) return count(Counter::Discarded);
    count(Counter::Passed);
    pixel.stencil = apply(face.pass, stencil, pixel.stencil);
    if (state.depth_write) pixel.depth = depth;
    const Stored blended =
        blend(state.blend, triangle.color, pixel.color, capture_.format, rounding_);
    for (int c = 0; c < 4; ++c) {
      if ((state.color_mask >> c & 1) != 0) pixel.color[c] = blended[c];
    }
  }

  BlendRounding rounding_;
  Capture capture_;
  std::vector<Pixel> pixels_;
};

}  // namespace

Capture render_reference(const FlatScene& scene, BlendRounding rounding) {
  return Merger(scene, rounding).finish();
}

}  // namespace impasto::test
