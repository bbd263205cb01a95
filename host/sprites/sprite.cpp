#include "sprite.h"

#include <algorithm>

namespace impasto {
namespace {

// A column or a row of a sliced sprite: where it lies, and the shares of the sprite that it shows.
struct Slice {
  float from, to, share_from, share_to;
  bool is_middle;
};

// What remains of the slice between two shares of the sprite.
Slice cut_to(const Slice& slice, float low, float high) {
  Slice cut = slice;
  cut.share_from = std::clamp(slice.share_from, low, high);
  cut.share_to = std::clamp(slice.share_to, low, high);
  const float scale = (slice.to - slice.from) / (slice.share_to - slice.share_from);
  if (!std::isfinite(scale)) return slice;  // A middle with no width stretches one line of texels.
  cut.from += (cut.share_from - slice.share_from) * scale;
  cut.to =
      cut.share_from == cut.share_to ? cut.from : cut.to + (cut.share_to - slice.share_to) * scale;
  return cut;
}

// The columns or the rows. Each tile is `tile_scale` times its own size.
std::vector<Slice> slices_along(int axis, const Sprite& sprite, const Area& place,
                                const Slicing& slicing, float tile_scale, float most_tiles) {
  const float from = place.low[axis], to = place.high[axis], length = std::abs(to - from);
  const glm::vec2 pixels(sprite.border[axis], sprite.border[axis + 2]);
  const glm::vec2 shares(pixels.x / sprite.size[axis], 1 - pixels.y / sprite.size[axis]);
  glm::vec2 borders = pixels / slicing.pixels_per_unit;
  const bool squeezed = borders.x + borders.y >= length;
  if (squeezed && length > 0) borders *= length / (borders.x + borders.y);
  if (to < from) borders = -borders;
  const float start = from + borders.x, end = squeezed ? start : to - borders.y;

  float tiles = 1;
  if (const float tile = (shares.y - shares.x) * sprite.size[axis] / slicing.pixels_per_unit;
      slicing.tiled && tile > 0 && std::isfinite(length))
    tiles = std::min(std::abs(end - start) / (tile * tile_scale), most_tiles);
  if (slicing.stretch_threshold)
    tiles = std::max(std::ceil(tiles - *slicing.stretch_threshold), 1.0F);

  std::vector<Slice> slices{{from, start, 0, shares.x, false}};
  constexpr float kSliver = 1e-4F;  // What rounding may leave of a further tile.
  const int count = std::max(static_cast<int>(std::ceil(tiles - kSliver)), 1);
  for (int i = 1; i <= count; ++i) {
    const float shown = std::min(tiles - static_cast<float>(i - 1), 1.0F);
    slices.push_back({slices.back().to,
                      i == count ? end : glm::mix(start, end, static_cast<float>(i) / tiles),
                      shares.x, glm::mix(shares.x, shares.y, shown), true});
  }
  slices.push_back({end, to, shares.y, 1, false});
  for (Slice& slice : slices) {
    if (!slicing.tiled) slice = cut_to(slice, slicing.kept.low[axis], slicing.kept.high[axis]);
  }
  std::erase_if(slices, [](const Slice& slice) { return slice.from == slice.to; });
  return slices;
}

// Unity sweeps each quarter turn as if its rectangle were a square.
void add_radial_fill(Mesh& mesh, const Area& place, const Area& uv, const Fill& fill) {
  constexpr std::array<glm::vec2, 4> kClockwise = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
  const auto direction = [&](int turns) { return kClockwise.at(turns & 3); };
  // The number of quarter turns, the direction that a clockwise sweep starts in, and its centre.
  int quarters = 4, first = 2 - fill.origin;
  glm::vec2 centre(0.5F);
  if (fill.method == Fill::Method::Radial90) {
    quarters = 1, first = fill.origin;
    centre -= (direction(first) + direction(first + 1)) / 2.0F;
  } else if (fill.method == Fill::Method::Radial180) {
    quarters = 2, first = fill.origin - 1;
    centre -= direction(first + 1) / 2.0F;
  }
  // From the centre to the edge of the unit square.
  const auto reach = [&](int step) {
    const glm::vec2 way = direction(fill.clockwise ? first + step : first + quarters - step);
    return glm::clamp(centre + way, 0.0F, 1.0F) - centre;
  };
  for (int step = 0; step < quarters; ++step) {
    const float done = fill.amount * static_cast<float>(quarters) - static_cast<float>(step);
    if (done <= 0) break;
    const float angle = glm::radians(90 * done);
    const glm::vec2 cut = done >= 1 ? glm::vec2(0, 1)
                                    : glm::vec2(std::cos(angle), std::sin(angle)) /
                                          std::max(std::cos(angle), std::sin(angle));
    const glm::vec2 a = reach(step), b = reach(step + 1);
    const std::uint32_t base = mesh.vertex_count();
    for (const glm::vec2 offset : {glm::vec2(0), a, a + b * cut.y, a * cut.x + b * cut.y})
      add_vertex(mesh, place.at(centre + offset), uv.at(centre + offset));
    for (const std::uint32_t corner : {0, 1, 2, 2, 3, 0})
      mesh.indices.push_back(base + (fill.clockwise ? corner : (4 - corner) % 4));
  }
}

}  // namespace

Area Sprite::trimmed() const {
  Area spanned = triangles.empty() ? kUnitArea : Area{triangles[0], triangles[0]};
  for (const glm::vec2& corner : triangles)
    spanned = {glm::min(spanned.low, corner), glm::max(spanned.high, corner)};
  return spanned.intersection(kUnitArea);
}

void add_sprite(Mesh& mesh, const Sprite& sprite, const Area& place) {
  if (sprite.triangles.empty()) return add_quad(mesh, place, sprite.uv);
  std::map<std::pair<float, float>, std::uint32_t> vertices;
  for (const glm::vec2& corner : sprite.triangles) {
    const auto [vertex, is_new] = vertices.try_emplace({corner.x, corner.y}, mesh.vertex_count());
    if (is_new) add_vertex(mesh, place.at(corner), sprite.uv.at(corner));
    mesh.indices.push_back(vertex->second);
  }
}

void add_slices(Mesh& mesh, const Sprite& sprite, const Area& place, const Slicing& slicing) {
  // Unity enlarges tiles to stay within 65,000 vertices.
  constexpr float kMostQuads = 16'250, kMostEachWay = kMostQuads - 2;
  std::vector<Slice> columns, rows;
  for (float tile_scale = 1;;) {
    columns = slices_along(0, sprite, place, slicing, tile_scale, kMostEachWay);
    rows = slices_along(1, sprite, place, slicing, tile_scale, kMostEachWay);
    const float excess = static_cast<float>(columns.size() * rows.size()) / kMostQuads;
    if (excess <= 1 || !std::isfinite(tile_scale)) break;
    tile_scale *= std::max(std::sqrt(excess), 1.01F);
  }
  for (const Slice& x : columns) {
    for (const Slice& y : rows) {
      if (!(x.is_middle && y.is_middle ? slicing.centre : slicing.sides)) continue;
      add_quad(mesh, {{x.from, y.from}, {x.to, y.to}},
               sprite.uv.at(Area{{x.share_from, y.share_from}, {x.share_to, y.share_to}}));
    }
  }
}

void add_fill(Mesh& mesh, const Area& place, const Area& uv, const Fill& fill) {
  constexpr float kLeastAmount = 0.001F;
  if (fill.amount < kLeastAmount) return;
  if (fill.amount >= 1) return add_quad(mesh, place, uv);
  if (fill.method > Fill::Method::Vertical) return add_radial_fill(mesh, place, uv, fill);
  Area shown = kUnitArea;
  const int axis = static_cast<int>(fill.method);
  if (fill.origin == 1) {
    shown.low[axis] = 1 - fill.amount;
  } else {
    shown.high[axis] = fill.amount;
  }
  add_quad(mesh, place.at(shown), uv.at(shown));
}

}  // namespace impasto
