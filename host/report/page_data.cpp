#include "page_data.h"

#include <yaml-cpp/binary.h>
#include <zlib.h>

#include <algorithm>

#include "state_json.h"

namespace impasto {
namespace {

// Seven bits to a byte, the lowest first. The top bit says that more follow.
void append_number(std::string& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

// Twice its size, less one if it is negative.
void append_signed(std::string& bytes, std::int64_t number) {
  append_number(bytes, number < 0 ? -2 * number - 1 : 2 * number);
}

// The cells that the runs touch, on a grid of half as many each way.
std::vector<PixelRun> halved(const std::vector<PixelRun>& runs, std::uint32_t columns) {
  const std::uint32_t half = (columns + 1) / 2;
  std::vector<PixelRun> cells, joined;
  for (const PixelRun& run : runs) {
    const std::uint32_t x = run.first % columns;
    cells.push_back({run.first / columns / 2 * half + x / 2, (x + run.length - 1) / 2 - x / 2 + 1});
  }
  std::ranges::sort(cells, {}, &PixelRun::first);
  for (const PixelRun& run : cells) {
    if (joined.empty() || run.first > joined.back().first + joined.back().length ||
        run.first / half != joined.back().first / half)
      joined.push_back(run);
    joined.back().length =
        std::max(joined.back().length, run.first + run.length - joined.back().first);
  }
  return joined;
}

// For each draw, its number of runs; and for each run, how it differs from the last one moved a row
// down. That is usually by little.
std::string runs_data(std::span<const std::vector<PixelRun>> places, std::uint32_t columns) {
  std::string bytes;
  for (const std::vector<PixelRun>& runs : places) {
    append_number(bytes, runs.size());
    PixelRun last;
    for (const PixelRun& run : runs) {
      append_signed(bytes, std::int64_t{run.first} - last.first - columns);
      append_signed(bytes, std::int64_t{run.length} - last.length);
      last = run;
    }
  }
  return packed(bytes);
}

// Numbers each value as it is first met.
template <typename Value>
std::size_t number_of(std::map<Value, std::size_t>& numbers, const Value& value, Json& list,
                      const auto& listed) {
  const auto [entry, is_new] = numbers.try_emplace(value, numbers.size());
  if (is_new) list.push_back(listed);
  return entry->second;
}

}  // namespace

std::string base64(std::string_view bytes) {
  return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::string packed(std::string_view bytes) {
  constexpr int kLevel = 5;
  uLongf size = compressBound(bytes.size());
  std::string deflated(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(deflated.data()), &size,
                reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), kLevel) != Z_OK)
    throw std::bad_alloc();
  return base64({deflated.data(), size});
}

std::string planes_data(const Capture& capture) {
  std::string bytes;
  bytes.reserve(kPixelCounterCount * capture.pixel_count());
  for (std::size_t c = 0; c < kPixelCounterCount; ++c) {
    const std::vector<std::uint32_t>& plane = capture.counts[c];
    for (const std::uint32_t count : plane) append_number(bytes, count);
    bytes.append(capture.pixel_count() - plane.size(), '\0');
  }
  return packed(bytes);
}

Json places_data(std::span<const std::vector<PixelRun>> places, int width) {
  constexpr std::size_t kMostBytes = 900'000;
  if (places.empty()) return {};
  std::uint32_t cell = 1, columns = width;
  std::string runs = runs_data(places, columns);
  for (std::vector coarse(places.begin(), places.end()); runs.size() > kMostBytes && columns > 1;
       cell *= 2) {
    for (std::vector<PixelRun>& own : coarse) own = halved(own, columns);
    columns = (columns + 1) / 2;
    runs = runs_data(coarse, columns);
  }
  return {{"cell", cell}, {"runs", runs}};
}

Json draws_data(const Frame& frame, const Analysis& analysis) {
  Json words = Json::array(), states = Json::array(), rows = Json::array();
  std::map<std::string, std::size_t> word_numbers, state_numbers;
  const auto word = [&](const std::string& text) {
    return number_of(word_numbers, text, words, text);
  };
  const std::vector<const Draw*> draws = frame.draws();
  std::size_t state = 0;
  for (std::size_t i = 0; i < draws.size(); ++i) {
    const Draw& draw = *draws[i];
    const DrawLabel& label = draw.label;
    const DrawResult& result = analysis.capture.draws.at(i);
    if (i == 0 || draw.state != draws[i - 1]->state) {
      const Json listed = state_json(draw.state);
      state = number_of(state_numbers, listed.dump(), states, listed);
    }
    const Cost cost = estimate_cost(frame, draw, result.counts);
    const PrimitiveCounts& p = result.primitives;
    Json row{word(label.object),
             word(label.material),
             word(label.shader),
             word(frame.targets[draw.target].name),
             word(label.camera),
             state,
             label.pass,
             label.queue,
             label.light ? Json(*label.light) : Json(),
             analysis.native_ms.empty() ? Json() : Json(analysis.native_ms[i]),
             cost.shader_work(),
             cost.framebuffer_bytes,
             p.input,
             p.tessellated,
             p.emitted,
             p.culled,
             p.clipped,
             p.rasterized};
    for (const std::uint64_t count : result.counts) row.push_back(count);
    rows.push_back(std::move(row));
  }
  return {{"words", std::move(words)}, {"states", std::move(states)}, {"rows", std::move(rows)}};
}

}  // namespace impasto
