#include "sorter.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <set>

#include "draw_rules.h"

namespace impasto::pipeline {
namespace {

bool is_product(const BlendEquation& equation) {
  return equation == BlendEquation{BlendFactor::DstColor, BlendFactor::Zero} ||
         equation == BlendEquation{BlendFactor::Zero, BlendFactor::SrcColor};
}

// Whether the fragment leaves red, green and blue as they are, as a sprite's empty margin does.
// Only the usual blends are recognised.
bool is_inert(const RenderState& state, const glm::vec4& source) {
  constexpr float kNothing = 0.5F / 255;
  const auto [src, dst, op] = state.blend.color;
  const bool clear = std::abs(source.a) < kNothing;
  const bool black =
      std::max({std::abs(source.r), std::abs(source.g), std::abs(source.b)}) < kNothing;
  const bool white =
      std::max({std::abs(source.r - 1), std::abs(source.g - 1), std::abs(source.b - 1)}) < kNothing;
  const bool keeps = dst == BlendFactor::One || (clear && dst == BlendFactor::OneMinusSrcAlpha) ||
                     (black && dst == BlendFactor::OneMinusSrcColor);
  return (state.color_mask & kMaskRgb) == 0 || (white && is_product(state.blend.color)) ||
         ((op == BlendOp::Add || op == BlendOp::RevSub) && keeps &&
          (black || (clear && src == BlendFactor::SrcAlpha)));
}

// Whether nothing of the earlier red, green and blue shows through the fragment.
bool covers(const RenderState& state, const glm::vec4& source) {
  const auto [src, dst, op] = state.blend.color;
  return (state.color_mask & kMaskRgb) == kMaskRgb && op == BlendOp::Add &&
         (src == BlendFactor::One || src == BlendFactor::SrcAlpha) &&
         (dst == BlendFactor::Zero || (dst == BlendFactor::OneMinusSrcAlpha && source.a == 1));
}

}  // namespace

Sorter::Kind Sorter::kind_of(const BlendState& blend) {
  const auto [src, dst, op] = blend.color;
  if (op == BlendOp::Min) return Kind::Least;
  if (op == BlendOp::Max) return Kind::Greatest;
  if (commutes(blend.color)) return Kind::Sum;
  if (op == BlendOp::RevSub && commutes({src, dst, BlendOp::Add})) return Kind::Difference;
  return is_product(blend.color) ? Kind::Product : Kind::Ordered;
}

Sorter::Sorter(const RunPlan& plan) : painted_(plan.draws.size()) {
  std::set<std::uint32_t> has_prepass;
  for (const PlannedDraw& planned : plan.draws) {
    const RenderState& state = planned.draw->state;
    const std::uint32_t group = planned.sort_group.value_or(0);
    if (planned.sort_group && state.color_mask == 0 && state.depth_write) has_prepass.insert(group);
    rules_.push_back({&state, group, kind_of(state.blend), has_prepass.contains(group)});
  }
}

void Sorter::begin(Capture target) {
  start_ = std::move(target);
  opaque_depth_.resize(start_.depth.size());
  depth_writer_.resize(start_.depth.size(), layout::kDead);
  written_depth_.resize(start_.depth.size(), layout::kDead);
  for (std::size_t pixel = 0; pixel < start_.depth.size(); ++pixel) {
    if (start_.depth[pixel] == written_depth_[pixel]) continue;
    opaque_depth_[pixel] = start_.depth[pixel];
    depth_writer_[pixel] = layout::kDead;
  }
}

void Sorter::note(std::uint32_t pixel, std::uint32_t earlier, std::uint32_t later) {
  out_of_order_ = true;
  const SortConflict conflict{pixel, earlier, later};
  if (conflicts_.empty() || conflicts_.back() != conflict) conflicts_.push_back(conflict);
}

// Repeats the depth test as if no other sorted object had written depth, and notes a conflict where
// the result differs. Returns the fragments that then pass and write colour.
std::span<Sorter::Entry> Sorter::retest(std::span<Entry> entries, std::uint32_t pixel) {
  std::size_t kept = 0;
  for (const Entry entry : entries) {
    const Rules& rules = rules_[entry.draw];
    const RenderState& state = *rules.state;
    const std::uint64_t key = std::uint64_t{rules.group} << 32 | pixel;
    const auto prime = rules.has_prepass ? prepass_depths_.find(key) : prepass_depths_.end();
    // Equal picks out the depth that an earlier pass wrote, as a further light's pass does.
    const bool passes =
        holds(state.depth_test, entry.depth,
              prime != prepass_depths_.end() ? prime->second : opaque_depth_[pixel]) ||
        (state.depth_test == Compare::Equal && entry.passed);
    std::uint32_t& writer = depth_writer_[pixel];
    if (passes != entry.passed && !entry.inert)
      note(pixel, writer != layout::kDead ? writer : entry.draw, entry.draw);
    if (entry.passed && state.depth_write) {
      writer = entry.draw;
      written_depth_[pixel] = entry.depth;
    }
    painted_[entry.draw] += entry.passed && !entry.inert ? 1 : 0;
    if (passes && state.color_mask != 0) entries[kept++] = entry;
    if (passes && state.color_mask == 0 && state.depth_write) prepass_depths_[key] = entry.depth;
  }
  return entries.first(kept);
}

// Marks as inert each fragment that a later one covers and is not behind. It is hidden both as
// drawn and as sorted, so it causes no conflict.
void Sorter::excuse_covered(std::span<Entry> entries) {
  std::uint32_t cover = layout::kDead;
  for (std::size_t i = entries.size(); i-- > 0;) {
    Entry& entry = entries[i];
    if (entry.depth >= cover) entry.inert = true;
    if (entry.covers && entry.passed) cover = std::min(cover, entry.depth);
  }
}

// Notes each pair of draws where the later has a fragment behind one of the earlier, unless their
// blends commute. A draw can also conflict with itself.
void Sorter::find_inversions(std::span<const Entry> entries, std::uint32_t pixel) {
  constexpr std::size_t kReach = 64;  // Bounds the pairs that one layer can be blamed in.
  layers_.clear();
  for (const Entry& entry : entries) {
    if (entry.inert) continue;
    if (layers_.empty() || layers_.back().draw != entry.draw)
      layers_.push_back({entry.draw, entry.depth, entry.depth});
    Layer& layer = layers_.back();
    if (entry.depth > layer.nearest && rules_[entry.draw].kind == Kind::Ordered)
      note(pixel, entry.draw, entry.draw);
    layer.nearest = std::min(layer.nearest, entry.depth);
    layer.farthest = std::max(layer.farthest, entry.depth);
  }
  std::uint32_t nearest = layout::kDead;
  for (std::size_t later = 0; later < layers_.size(); ++later) {
    const Layer& layer = layers_[later];
    const Kind kind = rules_[layer.draw].kind;
    for (std::size_t i = later, found = 0; layer.farthest > nearest && i-- > 0 && found < kReach;) {
      if (layer.farthest <= layers_[i].nearest ||
          (kind != Kind::Ordered && kind == rules_[layers_[i].draw].kind))
        continue;
      note(pixel, layers_[i].draw, layer.draw);
      ++found;
    }
    nearest = std::min(nearest, layer.nearest);
  }
}

Repaints Sorter::sort(std::span<const LoggedFragment> log, const Box& box) {
  const std::uint32_t width = box.x1 - box.x0;
  const auto place_of = [&](const LoggedFragment& f) {
    return (f.y - box.y0) * width + f.x - box.x0;
  };
  const auto matters = [](const LoggedFragment& f) {
    return !f.discards() && f.outcome() != layout::kStencilFailed;
  };

  // A counting sort by pixel keeps each pixel's fragments in the order they merged.
  std::vector<std::uint32_t> ends(box.area() + 1);
  for (const LoggedFragment& fragment : log)
    ends[place_of(fragment) + 1] += matters(fragment) ? 1 : 0;
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Entry> entries(ends.back());
  for (std::uint32_t i = 0; i < log.size(); ++i) {
    const LoggedFragment& f = log[i];
    if (matters(f))
      entries[ends[place_of(f)]++] = {i + 1,
                                      f.depth,
                                      f.draw(),
                                      f.outcome() == layout::kPassed,
                                      is_inert(*rules_[f.draw()].state, f.source),
                                      covers(*rules_[f.draw()].state, f.source)};
  }

  Repaints repaints;
  const std::size_t color_bytes = start_.color.size() / start_.pixel_count();
  for (std::uint32_t place = 0, first = 0; place < box.area(); first = ends[place++]) {
    if (first == ends[place]) continue;
    const glm::uvec2 at(box.x0 + place % width, box.y0 + place / width);
    const auto pixel = static_cast<std::uint32_t>(
        start_.index(static_cast<int>(at.x), start_.height - 1 - static_cast<int>(at.y)));
    out_of_order_ = false;
    const std::span<Entry> kept =
        retest(std::span(entries).subspan(first, ends[place] - first), pixel);
    excuse_covered(kept);
    find_inversions(kept, pixel);
    if (!out_of_order_) continue;
    std::ranges::sort(kept, [](const Entry& a, const Entry& b) {
      return a.depth != b.depth ? a.depth > b.depth : a.link < b.link;
    });
    Repaint repaint{at, {}, static_cast<std::uint32_t>(repaints.links.size())};
    std::memcpy(repaint.start_color.data(), &start_.color[pixel * color_bytes], color_bytes);
    for (const Entry& entry : kept) repaints.links.push_back(entry.link);
    repaint.end = static_cast<std::uint32_t>(repaints.links.size());
    repaints.pixels.push_back(repaint);
  }
  return repaints;
}

}  // namespace impasto::pipeline
