#include "canvas_batches.h"

#include <algorithm>
#include <numeric>

namespace impasto {
namespace {

// Finds the draws under a rectangle without trying them all: a grid whose cells list those that
// reach into them.
class OverlapGrid {
 public:
  explicit OverlapGrid(std::span<const CanvasDraw> draws)
      : draws_(draws),
        side_(std::clamp(static_cast<int>(std::sqrt(draws.size())), 1, kLongestSide)),
        cells_(static_cast<std::size_t>(side_) * side_) {
    Bounds all;
    for (const CanvasDraw& draw : draws) all.add({{draw.bounds.low, 0}, {draw.bounds.high, 0}});
    area_ = area_of(all);
  }

  // Calls `visit` with the earlier draws that this one overlaps, and adds it to the grid. A draw
  // that is covered in a cell is forgotten there: whatever overlaps it there overlaps its cover
  // too.
  template <typename Visit>
  void add(std::size_t index, const Visit& visit) {
    const Area& own = draws_[index].bounds;
    const glm::ivec2 low = cell_at(own.low), high = cell_at(own.high);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const Area cell = area_.at(Area{glm::vec2(x, y) / static_cast<float>(side_),
                                        glm::vec2(x + 1, y + 1) / static_cast<float>(side_)});
        std::vector<std::size_t>& listed = cells_[y * side_ + x];
        std::erase_if(listed, [&](std::size_t earlier) {
          if (!own.overlaps(draws_[earlier].bounds)) return false;
          visit(earlier);
          const Area part = draws_[earlier].bounds.intersection(cell);
          return part.intersection(own) == part;
        });
        listed.push_back(index);
      }
    }
  }

 private:
  static constexpr int kLongestSide = 128;

  glm::ivec2 cell_at(glm::vec2 point) const {
    const glm::vec2 place = (point - area_.low) / area_.size() * static_cast<float>(side_);
    const auto clamped = [&](float at) {
      return at > 0 ? static_cast<int>(std::min(at, static_cast<float>(side_ - 1))) : 0;
    };
    return {clamped(place.x), clamped(place.y)};
  }

  std::span<const CanvasDraw> draws_;
  int side_;
  std::vector<std::vector<std::size_t>> cells_;
  Area area_;
};

}  // namespace

std::vector<std::uint32_t> batch_canvas(std::span<const CanvasDraw> draws) {
  std::vector<std::uint32_t> depths(draws.size());
  OverlapGrid grid(draws);
  for (std::size_t i = 0; i < draws.size(); ++i) {
    grid.add(i, [&](std::size_t under) {
      depths[i] =
          std::max(depths[i], depths[under] + (draws[under].material != draws[i].material ? 1 : 0));
    });
  }
  std::vector<std::size_t> order(draws.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t i) { return std::pair(depths[i], draws[i].material); });
  std::vector<std::uint32_t> batches(draws.size());
  for (std::size_t at = 1; at < order.size(); ++at)
    batches[order[at]] = batches[order[at - 1]] +
                         (draws[order[at]].material != draws[order[at - 1]].material ? 1 : 0);
  return batches;
}

}  // namespace impasto
