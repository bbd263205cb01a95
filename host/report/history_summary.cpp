// A pixel's history for a terminal. The outcomes and stored values are the pipeline's own; only the
// blend's terms are worked out again here, in floats, to be shown.
#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <set>

#include "assembly.h"
#include "color.h"
#include "draw_rules.h"
#include "impasto/report.h"
#include "state_table.h"
#include "words.h"

namespace impasto {
namespace {

std::string line(const char* name, const std::string& text) {
  return fmt::format("    {:<8} {}\n", name, text);
}

// The channels from `first` up to `end`. Fewer than four that are equal are shown as one number.
std::string numbers(const glm::vec4& v, int first = 0, int end = 4) {
  const std::array all{v.r, v.g, v.b, v.a};
  const auto shown = std::span(all).subspan(first, end - first);
  const bool same = end - first < 4 && std::ranges::count(shown, shown[0]) == end - first;
  return same ? fmt::format("{:.4g}", shown[0]) : fmt::format("({:.4g})", fmt::join(shown, ", "));
}

std::string stored(const StoredPixel& pixel) {
  return fmt::format("colour {}, depth {}, stencil {}", numbers(pixel.color), pixel.depth,
                     pixel.stencil);
}

// A stored colour as the blender reads it: 8-bit values become 0 to 1, and sRGB becomes linear.
glm::vec4 decode(glm::vec4 color, ColorFormat format) {
  if (format != ColorFormat::Rgba16F) color /= 255;
  for (int c = 0; c < 3 && format == ColorFormat::Srgb8; ++c)
    color[c] = static_cast<float>(srgb_to_linear(color[c]));
  return color;
}

// A blend factor's value for source `s` and destination `d`.
glm::vec4 weight(BlendFactor factor, const glm::vec4& s, const glm::vec4& d) {
  const glm::vec4 saturated(glm::vec3(std::min(s.a, 1 - d.a)), 1);
  const std::array in_order = {glm::vec4(0),
                               glm::vec4(1),
                               d,
                               s,
                               1.0F - d,
                               glm::vec4(s.a),
                               1.0F - s,
                               glm::vec4(d.a),
                               glm::vec4(1 - d.a),
                               saturated,
                               glm::vec4(1 - s.a)};
  return in_order.at(static_cast<std::size_t>(factor));
}

// Spells out a blend equation with its numbers, for the channels from `first` up to `end`.
std::string equation(const BlendEquation& e, const glm::vec4& s, const glm::vec4& d, int first,
                     int end) {
  const auto show = [&](const glm::vec4& v) { return numbers(v, first, end); };
  if (e.op == BlendOp::Min || e.op == BlendOp::Max) {
    return fmt::format("{}({}, {}) = {}", name_of(e.op), show(s), show(d),
                       show(e.op == BlendOp::Min ? glm::min(s, d) : glm::max(s, d)));
  }
  std::array terms = {
      fmt::format("{} x {} {}", show(s), name_of(e.src), show(weight(e.src, s, d))),
      fmt::format("{} x {} {}", show(d), name_of(e.dst), show(weight(e.dst, s, d)))};
  std::array values = {s * weight(e.src, s, d), d * weight(e.dst, s, d)};
  if (e.op == BlendOp::RevSub) {
    std::swap(terms[0], terms[1]);
    std::swap(values[0], values[1]);
  }
  const bool adds = e.op == BlendOp::Add;
  return fmt::format("{}{}{} {} = {}", terms[0], end - first > 1 ? "\n                 " : " ",
                     adds ? '+' : '-', terms[1],
                     show(adds ? values[0] + values[1] : values[0] - values[1]));
}

std::string blending(const RenderState& state, const FragmentRecord& fragment, ColorFormat format) {
  if (state.color_mask == 0 || !fragment.source)
    return line("blend", "ColorMask 0: no colour is written");
  const glm::vec4 s =
      format == ColorFormat::Rgba16F ? *fragment.source : glm::clamp(*fragment.source, 0.0F, 1.0F);
  const glm::vec4 d = decode(fragment.before.color, format);
  const BlendState& blend = state.blend;
  std::string text;
  if (!blend.enabled()) {
    text = line("blend", "off: the shader's colour replaces the stored one");
  } else if (is_advanced(blend.color.op)) {
    text = line("blend", fmt::format("{}({}, {}) = {}", name_of(blend.color.op), numbers(s),
                                     numbers(d), numbers(decode(fragment.after.color, format))));
  } else {
    text = line("blend", "rgb = " + equation(blend.color, s, d, 0, 3)) +
           line("", "a   = " + equation(blend.alpha, s, d, 3, 4));
  }
  return state.color_mask == kMaskRgba
             ? text
             : text + line("mask", "only " + mask_letters(state.color_mask) + " is written");
}

std::string tests(const RenderState& state, const FragmentRecord& fragment) {
  const StencilState& stencil = state.stencil;
  const StencilFace& face = fragment.front ? stencil.front : stencil.back;
  const Outcome outcome = fragment.outcome;
  std::string text;
  if (stencil.tests() || stencil.writes()) {
    const StencilOp op = outcome == Outcome::StencilFailed ? face.fail
                         : outcome == Outcome::DepthFailed ? face.depth_fail
                         : outcome == Outcome::Passed      ? face.pass
                                                           : StencilOp::Keep;
    const std::string mask =
        stencil.read_mask == 255 ? "" : fmt::format(", both & {}", stencil.read_mask);
    text = line("stencil",
                fmt::format("ref {} {} stored {}{}: {}; {}{}", stencil.ref, name_of(face.compare),
                            fragment.before.stencil, mask,
                            outcome == Outcome::StencilFailed ? "fails" : "passes", name_of(op),
                            stencil.write_mask == 255
                                ? ""
                                : fmt::format(" under write mask {}", stencil.write_mask)));
  }
  if (outcome == Outcome::StencilFailed) return text;
  return text +
         line("depth",
              fmt::format("{} {} stored {}: {}{}", fragment.depth, name_of(state.depth_test),
                          fragment.before.depth,
                          outcome == Outcome::DepthFailed ? "fails" : "passes",
                          outcome == Outcome::Passed && !state.depth_write ? "; ZWrite Off" : ""));
}

std::string heading(const Draw& draw, const FragmentRecord& fragment, Outcome outcome) {
  const char* kind = draw.program->tessellation
                         ? "patch"
                         : std::array{"point", "line", "triangle"}.at(
                               corners_of(std::min(draw.mesh->topology, Topology::Triangles)) - 1);
  const char* face = output_topology(draw) != Topology::Triangles ? ""
                     : fragment.front                             ? ", front face"
                                                                  : ", back face";
  return fmt::format("draw {}, {} ({}, pass {}{}), {}{} {}{}: {}\n", fragment.draw,
                     printable(draw.label.object), printable(draw.label.material), draw.label.pass,
                     light_suffix(draw.label.light),
                     draw.instances > 1 ? fmt::format("instance {}, ", fragment.instance) : "",
                     kind, fragment.primitive, face, name_of(outcome));
}

// What happened to a fragment, or to one sample of it.
std::string steps(const Draw& draw, const FragmentRecord& fragment, ColorFormat format) {
  const bool discarded = fragment.outcome == Outcome::Discarded;
  const bool masks =
      fragment.sample && (draw.state.alpha_to_coverage || draw.program->writes_coverage);
  const std::string shader =
      fragment.source
          ? line("shader", numbers(*fragment.source) + (!discarded ? ""
                                                        : masks ? ", and does not keep this sample"
                                                                : ", and discards it"))
          : "";
  // The lines are in the order in which things happen: a late pass shades before its tests.
  std::string text = is_late(draw) ? shader + (discarded ? "" : tests(draw.state, fragment))
                                   : tests(draw.state, fragment) + shader;
  if (fragment.outcome == Outcome::Passed) text += blending(draw.state, fragment, format);
  if (fragment.after == fragment.before) return text + line("stays", stored(fragment.after));
  return text + line("before", stored(fragment.before)) + line("after", stored(fragment.after));
}

// A fragment fares as the sample that got farthest; docs/msaa.md has the rule.
Outcome outcome_of(const Draw& draw, std::span<const FragmentRecord> samples) {
  using enum Outcome;
  const std::array order = is_late(draw)
                               ? std::array{Passed, DepthFailed, StencilFailed, Discarded}
                               : std::array{Passed, Discarded, DepthFailed, StencilFailed};
  return *std::ranges::find_if(order, [&](Outcome each) {
    return std::ranges::count(samples, each, &FragmentRecord::outcome) > 0;
  });
}

// How many records the first fragment has: those of one primitive, as long as no sample comes
// again.
std::size_t first_fragment_size(std::span<const FragmentRecord> history) {
  const FragmentRecord& first = history[0];
  std::set<std::optional<std::uint8_t>> seen;
  for (const FragmentRecord& next : history) {
    if (next.draw != first.draw || next.primitive != first.primitive ||
        next.instance != first.instance || !seen.insert(next.sample).second)
      break;
  }
  return seen.size();
}

}  // namespace

std::string history_summary(const Frame& frame, const Capture& capture, glm::ivec2 pixel) {
  const std::vector<const Draw*> draws = frame.draws();
  std::string text;
  std::size_t fragments = 0, passed = 0;
  std::map<int, StoredPixel> last_stored;  // By sample.
  for (std::span rest(capture.history); !rest.empty(); ++fragments) {
    const std::span records = rest.first(first_fragment_size(rest));
    rest = rest.subspan(records.size());
    const Draw& draw = *draws.at(records[0].draw);
    const Outcome outcome = outcome_of(draw, records);
    passed += outcome == Outcome::Passed ? 1 : 0;
    text += heading(draw, records[0], outcome);
    for (const FragmentRecord& record : records) {
      if (record.sample) {
        text += fmt::format("  sample {}: {}\n", *record.sample, name_of(record.outcome));
        last_stored[*record.sample] = record.after;
      }
      text += steps(draw, record, capture.format);
    }
    text += '\n';
  }
  text += fmt::format("Pixel ({}, {}) met {} fragment{}, and {} passed.\n", pixel.x, pixel.y,
                      grouped(fragments), fragments == 1 ? "" : "s", grouped(passed));
  for (const auto& [sample, after] : last_stored)
    text += fmt::format("Sample {} was left with {}.\n", sample, stored(after));
  return text + fmt::format("{} holds {}.\n",
                            frame.output_target().samples > 1 ? "Resolved, it" : "It",
                            stored(capture.stored_at(capture.index(pixel.x, pixel.y))));
}

}  // namespace impasto
