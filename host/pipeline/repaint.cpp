#include "repaint.h"

#include <cstring>

#include "tables.h"

namespace impasto::pipeline {

void repaint(const Repaints& repaints, const Surface& surface) {
  constexpr std::uint32_t kPerTask = 4096;  // Far below the passes at which llvmpipe ends a loop.
  const Bands& bands = surface.shape();
  // By round, and then by band. A long list is merged over several rounds.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Row>> tasks;
  for (const auto& [pixel, color, first, end] : repaints.pixels) {
    for (std::uint32_t from = first, round = 0; round == 0 || from < end;
         from += kPerTask, ++round) {
      std::vector<Row>& rows = tasks[{round, pixel.y / bands.rows}];
      rows.emplace_back(pixel.y % bands.rows * bands.stride + pixel.x, from,
                        std::min(from + kPerTask, end), round);
      rows.emplace_back(color[0], color[1], 0, 0);
    }
  }
  // A task with nothing to blend still reads one link, so the padding holds valid ones.
  std::vector<Row> rows(repaints.links.size() / 4 + 1, Row(1));
  if (!repaints.links.empty())
    std::memcpy(static_cast<void*>(rows.data()), repaints.links.data(),
                repaints.links.size() * sizeof(std::uint32_t));
  auto first_row = static_cast<std::uint32_t>(rows.size());
  for (const auto& entry : tasks) rows.insert(rows.end(), entry.second.begin(), entry.second.end());
  const ViewedBuffer list(rows.size() * sizeof(Row), GL_RGBA32UI, rows.data());
  list.bind_view(IMAGE_MESHES);
  for (const auto& [key, task_rows] : tasks) {
    const layout::Dispatch p{
        .first = first_row, .count = static_cast<std::uint32_t>(task_rows.size() / 2), .two = 2};
    const gl::Buffer parameters = gl::make_buffer(sizeof p, &p);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, parameters.get());
    surface.bind(key.second);
    glDispatchCompute(divide_up(p.count, layout::kListLanes), 1, 1);
    glMemoryBarrier(kAfterDispatch);
    first_row += 2 * p.count;
  }
}

}  // namespace impasto::pipeline
