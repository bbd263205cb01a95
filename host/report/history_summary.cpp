// A pixel's history for a terminal. The outcomes and stored values are the pipeline's own; only the
// blend's terms are worked out again here, in floats, to be shown.
#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "assembly.h"
#include "color.h"
#include "draw_rules.h"
#include "fragments.h"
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
  return fmt::format("draw {}, {} ({}, pass {}{}), {}{} {}{}: {}", fragment.draw,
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

// What the pixel met in all, and what it is left with.
std::string conclusion(const Frame& frame, const Capture& capture, glm::ivec2 pixel,
                       std::span<const Fragment> fragments) {
  std::string text =
      fmt::format("Pixel ({}, {}) met {} fragment{}, and {} passed.\n", pixel.x, pixel.y,
                  grouped(fragments.size()), fragments.size() == 1 ? "" : "s",
                  grouped(std::ranges::count(fragments, Outcome::Passed, &Fragment::outcome)));
  std::map<int, StoredPixel> last_stored;  // By sample.
  for (const FragmentRecord& record : capture.history) {
    if (record.sample) last_stored[*record.sample] = record.after;
  }
  for (const auto& [sample, after] : last_stored)
    text += fmt::format("Sample {} was left with {}.\n", sample, stored(after));
  return text + fmt::format("{} holds {}.\n",
                            frame.output_target().samples > 1 ? "Resolved, it" : "It",
                            stored(capture.stored_at(capture.index(pixel.x, pixel.y))));
}

// A line for each draw. Past `most`, those with the fewest fragments share one.
std::string tally_table(const Frame& frame, const Capture& capture, std::size_t most) {
  constexpr std::size_t kObjectBytes = 32, kMaterialBytes = 16;
  std::vector<DrawTally> tallies = tally_draws(frame, capture);
  if (tallies.empty()) return {};
  const std::size_t all = tallies.size();
  std::ranges::sort(tallies, std::greater{}, [](const DrawTally& t) {
    return std::tuple(t.outcomes[0], t.fragments(), t.draw);
  });
  tallies.resize(std::min(all, most));
  std::ranges::sort(tallies, {}, &DrawTally::draw);
  const std::vector<const Draw*> draws = frame.draws();
  std::string text = fmt::format("\n{:>6} {:>9} {:>7} {:>7}  {:<20}  object (material)\n", "draw",
                                 "fragments", "passed", "failed", "colour after");
  for (const DrawTally& tally : tallies) {
    const DrawLabel& label = draws.at(tally.draw)->label;
    text += fmt::format("{:>6} {:>9} {:>7} {:>7}  {:<20}  {} ({}{})\n", tally.draw,
                        grouped(tally.fragments()), grouped(tally.outcomes[0]),
                        grouped(tally.fragments() - tally.outcomes[0]), numbers(tally.after.color),
                        short_name(label.object, kObjectBytes),
                        printable(label.material, kMaterialBytes), light_suffix(label.light));
  }
  return all > most ? text + fmt::format("  and {} more draws\n", grouped(all - most)) : text;
}

}  // namespace

std::string history_summary(const Frame& frame, const Capture& capture, glm::ivec2 pixel,
                            const std::string& object, std::size_t most) {
  const std::vector<const Draw*> draws = frame.draws();
  std::vector<Fragment> fragments = fragments_of(frame, capture);
  std::string text = conclusion(frame, capture, pixel, fragments) +
                     tally_table(frame, capture, std::max(most, std::size_t{20}));
  if (!object.empty()) {
    std::erase_if(fragments, [&](const Fragment& f) {
      return !is_within(draws.at(f.records[0].draw)->label.object, object);
    });
    if (fragments.empty()) text += fmt::format("\n{} has no fragment here.\n", quoted_name(object));
  }
  if (fragments.size() > most) {
    text += fmt::format(
        "\nThe last {} of {} fragments follow. --object NAME lists one object's, and --all every "
        "one.\n",
        most, grouped(fragments.size()));
  }
  for (const auto& [records, outcome] :
       std::span(fragments).last(std::min(most, fragments.size()))) {
    const Draw& draw = *draws.at(records[0].draw);
    text += '\n' + heading(draw, records[0], outcome) + '\n';
    for (const FragmentRecord& record : records) {
      if (record.sample)
        text += fmt::format("  sample {}: {}\n", *record.sample, name_of(record.outcome));
      text += steps(draw, record, capture.format);
    }
  }
  return text;
}

std::vector<std::string> history_accounts(const Frame& frame, const Capture& capture,
                                          glm::ivec2 pixel) {
  const std::vector<const Draw*> draws = frame.draws();
  const std::vector<Fragment> fragments = fragments_of(frame, capture);
  std::vector<std::string> accounts;
  for (const auto& [records, outcome] : fragments) {
    const Draw& draw = *draws.at(records[0].draw);
    for (const FragmentRecord& record : records) {
      const std::string sample =
          record.sample ? fmt::format("; sample {}: {}", *record.sample, name_of(record.outcome))
                        : "";
      accounts.push_back(fmt::format("{}{}\n{}", heading(draw, records[0], outcome), sample,
                                     steps(draw, record, capture.format)));
    }
  }
  accounts.push_back(conclusion(frame, capture, pixel, fragments));
  return accounts;
}

}  // namespace impasto
