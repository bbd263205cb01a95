// Lint rules about the render state of a frame's draws. Rules about a shader's text are elsewhere,
// and run as the shader is read.
#include <fmt/core.h>

#include <utility>

#include "draw_rules.h"
#include "fail.h"
#include "impasto/analysis.h"

namespace impasto {
namespace {

const StateSource& source_of(const Draw& draw) {
  static const StateSource kUnknown;
  return draw.label.source ? *draw.label.source : kUnknown;
}

// Visits the steps in order, since some rules depend on what earlier draws have written.
class Linter {
 public:
  explicit Linter(const Frame& frame) : frame_(frame) {}

  void operator()(const Clear& clear) {
    if (frame_.is_output(clear)) stencil_written_ = clear.stencil;
  }
  void operator()(const Copy& /*copy*/) {}

  void operator()(const Draw& draw) {
    if (!frame_.is_output(draw) || draw.label.skybox) return;
    const DrawLabel* last = std::exchange(last_, &draw.label);
    if (last == nullptr || last->instance != draw.label.instance ||
        last->object != draw.label.object)
      has_depth_ = has_surface_ = false;
    check_blending(draw);
    check_depth(draw);
    check_stencil(draw);
    has_depth_ |= draw.state.depth_write;
    has_surface_ |= draw.state.depth_write && replaces_color(draw.state);
  }

  Diagnostics findings;

 private:
  void flag(const Draw& draw, const SourceLocation& where, const char* rule,
            std::string_view problem, const char* fix) {
    warn(findings, where, fmt::format("'{}' {}", draw.label.material, problem), rule, fix);
  }

  // A blended pass over the object's own surface, such as a further light's, is not a mistake.
  void check_blending(const Draw& draw) {
    const RenderState& state = draw.state;
    if (state.blend.color == BlendEquation{} || (state.color_mask & kMaskRgb) == 0) return;
    if (state.depth_write && !has_depth_) {
      flag(
          draw, source_of(draw).blend, "blend-with-zwrite",
          "blends and writes depth, so even its clear parts hide whatever is drawn behind it later",
          "add ZWrite Off; to show only its nearest surface, put a ColorMask 0 pass first");
    }
    // Whether the depth test lets it draw where nothing has been drawn yet.
    const bool over_sky = holds(state.depth_test, 0, 1);
    if (draw.label.phase() <= Phase::Cutout && !draw.label.graphic && over_sky && !has_surface_ &&
        !source_of(draw).decal) {
      // A material that overrides the queue is where the mistake is.
      const StateSource& source = source_of(draw);
      flag(draw, source.queue.file == source.pass.file ? source.blend : source.queue,
           "blend-in-opaque-queue",
           fmt::format("blends in queue {}, before what is behind it is drawn; the skybox will {}",
                       draw.label.queue,
                       state.depth_write || has_depth_ ? "not show through it" : "cover it"),
           R"(set the queue to Transparent, as with Tags { "Queue" = "Transparent" })");
    }
  }

  void check_depth(const Draw& draw) {
    const RenderState& state = draw.state;
    const Program& program = *draw.program;
    if (program.can_discard && draw.label.phase() == Phase::Opaque && !has_surface_ &&
        state.depth_write) {
      const bool own_line =
          program.first_discard.file == program.where.file && program.first_discard.line > 0;
      flag(draw, own_line ? program.first_discard : source_of(draw).pass, "clip-in-geometry-queue",
           fmt::format("discards in queue {}, among the solid objects, so it is shaded where later "
                       "ones cover it, and it interrupts a tile-based GPU's hidden-surface removal",
                       draw.label.queue),
           R"(set the queue to AlphaTest, as with Tags { "Queue" = "AlphaTest" })");
    }
    if (state.depth_write &&
        (state.depth_test == Compare::Greater || state.depth_test == Compare::GEqual)) {
      flag(draw, source_of(draw).depth_test, "zwrite-with-ztest-greater",
           "draws where it is hidden and writes depth there, so later passes and objects show "
           "through what hid it",
           "add ZWrite Off to this pass");
    }
  }

  void check_stencil(const Draw& draw) {
    const StencilState& stencil = draw.state.stencil;
    // Whether the test passes on a stencil of 0. A draw that passes there and then marks the pixel,
    // so as to touch each pixel once, counts as its own writer.
    const bool starts = holds(stencil.front.compare, stencil.ref & stencil.read_mask, 0) ||
                        holds(stencil.back.compare, stencil.ref & stencil.read_mask, 0);
    const bool writes = stencil.writes_on_failure() || (stencil.writes() && starts);
    if (writes) stencil_written_ |= stencil.write_mask;
    const auto reads = [](const StencilFace& face) {
      return face.compare != Compare::Always && face.compare != Compare::Never;
    };
    if ((reads(stencil.front) || reads(stencil.back)) && stencil.read_mask != 0 &&
        (stencil_written_ & stencil.read_mask) == 0) {
      flag(draw, source_of(draw).stencil, "stencil-never-written",
           fmt::format("tests stencil bits that no earlier draw writes, so it {} everywhere",
                       starts ? "passes" : "fails"),
           "draw the mask first: give it an earlier queue, such as Geometry-1, and a Pass "
           "operation such as Replace");
    }
  }

  const Frame& frame_;
  const DrawLabel* last_ = nullptr;
  // Whether an earlier pass of the same object wrote depth, and whether one wrote depth together
  // with an opaque colour.
  bool has_depth_ = false, has_surface_ = false;
  std::uint8_t stencil_written_ = 0;  // The bits that may have been set so far.
};

// Why a draw changed no pixel, and what to do about it.
std::pair<const char*, const char*> idleness(const Draw& draw, const Counts& counts) {
  if (draw.label.graphic &&
      counts[Counter::Passed] + counts[Counter::DepthFailed] + counts[Counter::Discarded] == 0)
    return {
        "it has no size, or is off the screen or outside its Mask, and a canvas draws it all the "
        "same",
        "switch it off while it is out of sight; a RectMask2D culls such graphics by itself"};
  if (counts[Counter::Rasterized] == 0)
    return {"its bounds are in view, but it faces away, is off the screen or is too small",
            "check its Cull mode, or split it so that its bounds are tighter"};
  if (counts[Counter::Passed] > 0 && draw.label.light)
    return {"the light that it adds is too dim there, or the pixels are saturated",
            "narrow the light until it leaves the object out, or make it not_important"};
  if (counts[Counter::Passed] > 0)
    return {"its fragments pass, and leave every bit as it was",
            "turn the object off while it is clear, or while what is under it has its colour"};
  if (counts[Counter::Discarded] > 0)
    return {"its shader discards all that the tests let through",
            "check the cutoff, or turn the object off"};
  if (counts[Counter::DepthFailed] > 0)
    return {"the depth test stops it", "cull the object while it is hidden, or check its ZTest"};
  return {"the stencil test stops it", "draw its mask earlier, or check Ref and Comp"};
}

}  // namespace

Diagnostics lint(const Frame& frame) {
  Linter linter(frame);
  for (const Step& step : frame.steps) std::visit(linter, step);
  return std::move(linter.findings);
}

Diagnostics idle_draws(const Frame& frame, const Capture& capture) {
  Diagnostics findings;
  const std::vector<const Draw*> draws = frame.draws();
  for (std::size_t i = 0; i < draws.size(); ++i) {
    const Draw& draw = *draws[i];
    const Counts& counts = capture.draws.at(i).counts;
    // A fragment that fails can still write stencil, which `unchanged` does not see.
    const bool may_mark = draw.state.stencil.writes_on_failure() &&
                          counts[Counter::StencilFailed] + counts[Counter::DepthFailed] > 0;
    if (!frame.is_output(draw) || counts[Counter::Passed] > counts[Counter::Unchanged] ||
        may_mark ||
        draw.label.content ==
            Content::Tiles)  // A chunk is drawn whole, so its edges are often idle.
      continue;
    const auto [reason, fix] = idleness(draw, counts);
    const SourceLocation& object = draw.label.object_where;
    findings.push_back({Severity::Warning, object.line > 0 ? object : source_of(draw).pass,
                        fmt::format("draw {} ('{}') costs a draw call and changes no pixel: {}", i,
                                    draw.label.object, reason),
                        "draw-changes-no-pixel", fix});
  }
  return findings;
}

}  // namespace impasto
