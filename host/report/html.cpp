// Fills in data/report/report.html. All that comes from the user is inside JSON, which the page's
// script turns into text nodes.
#include "html.h"

#include <fmt/format.h>
#include <yaml-cpp/binary.h>

#include <algorithm>

#include "canvas.h"
#include "files.h"

namespace impasto {
namespace {

// Pairs of a count and how many pixels in a row have it.
std::string run_lengths(const std::vector<std::uint32_t>& counts) {
  std::vector<std::uint32_t> runs;
  for (auto at = counts.begin(); at != counts.end();) {
    const auto end =
        std::find_if(at, counts.end(), [&](std::uint32_t count) { return count != *at; });
    runs.insert(runs.end(), {*at, static_cast<std::uint32_t>(end - at)});
    at = end;
  }
  return fmt::format("[{}]", fmt::join(runs, ","));
}

// Escapes '<', so that a name such as "</script>" cannot end the page's script element. In JSON it
// can stand only inside a string, where the escape means the same.
std::string inside_script(std::string_view json) {
  std::string text;
  for (const char c : json)
    text += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  return text;
}

// The JSON that the page's script reads. The script draws the heatmaps itself, from each counter's
// per-pixel counts and the palette.
std::string page_data(const Capture& capture, std::span<const OutputFile> files,
                      std::optional<std::uint32_t> top) {
  std::vector<std::string> planes;
  for (std::size_t c = 0; c < kPixelCounterCount; ++c)
    planes.push_back(
        fmt::format(R"("{}":{})", kCounterNames.at(c), run_lengths(capture.counts[c])));
  std::vector<std::string> palette;
  for (int level = 0; level < 256; ++level) {
    const Rgb color = heat(level / 255.0);
    palette.push_back(fmt::format("[{},{},{}]", color.r, color.g, color.b));
  }
  std::string report;
  std::vector<std::string> pictures;
  for (const auto& [name, bytes] : files) {
    if (name == "report.json") report = inside_script(bytes);
    if (name != "color.png" && name != "frames.png" && !name.starts_with("sort")) continue;
    pictures.push_back(fmt::format(
        R"("{}":"data:image/png;base64,{}")", name,
        YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size())));
  }
  return fmt::format(
      R"({{"report":{},"top":{},"least_top":{},"palette":[{}],"pictures":{{{}}},"planes":{{{}}}}})",
      report, top.value_or(0), kLeastHeatTop, fmt::join(palette, ","), fmt::join(pictures, ","),
      fmt::join(planes, ","));
}

}  // namespace

std::string report_html(const Capture& capture, std::span<const OutputFile> files,
                        std::optional<std::uint32_t> top) {
  const auto part = [](const char* name) {
    return find_embedded(std::string("data/report/") + name).value();
  };
  return fmt::format(fmt::runtime(part("report.html")), fmt::arg("style", part("report.css")),
                     fmt::arg("script", part("report.js")),
                     fmt::arg("data", page_data(capture, files, top)));
}

}  // namespace impasto
