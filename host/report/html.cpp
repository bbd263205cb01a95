// Fills in data/report/report.html. All that comes from the user is inside JSON, which the page's
// script turns into text nodes.
#include "html.h"

#include <fmt/format.h>
#include <stb_image_write.h>

#include <algorithm>

#include "canvas.h"
#include "files.h"
#include "page_data.h"

namespace impasto {
namespace {

// Escapes '<', so that a name such as "</script>" cannot end the page's script element. In JSON it
// can stand only inside a string, where the escape means the same.
std::string inside_script(std::string_view json) {
  std::string text;
  for (const char c : json)
    text += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  return text;
}

std::string compact(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string jpeg_address(const Picture& picture) {
  constexpr int kQuality = 80;
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
  };
  stbi_write_jpg_to_func(append, &bytes, picture.width, picture.height, 3, picture.pixels.data(),
                         kQuality);
  return "data:image/jpeg;base64," + base64(bytes);
}

// The page's pictures are only to look at, so a large one is a JPEG.
Json pictures_of(const Analysis& analysis, std::span<const OutputFile> files, bool linear) {
  constexpr std::size_t kMostBytes = 500'000;
  Json pictures = Json::object();
  const auto add = [&](const char* name, const Capture* source) {
    const auto file = std::ranges::find(files, name, &OutputFile::name);
    if (file == files.end()) return;
    pictures[name] = source != nullptr && file->bytes.size() > kMostBytes
                         ? jpeg_address(color_picture(*source, linear))
                         : "data:image/png;base64," + base64(file->bytes);
  };
  add("color.png", &analysis.capture);
  add("frames.png", nullptr);
  if (analysis.sort_errors && analysis.sort_errors->pixels > 0) {
    add("sorted.png", &analysis.sort_errors->sorted);
    add("sort_errors.png", nullptr);
  }
  return pictures;
}

// The script draws the heatmaps itself, from each counter's plane and the palette.
Json page_data(const Frame& frame, const Analysis& analysis, std::span<const OutputFile> files,
               const ReportOptions& options) {
  constexpr std::size_t kMostPlainBytes = 200'000;
  Json report = report_head(frame, analysis);
  report["output"] = frame.output_target().name;
  report["findings"] = diagnostics_json(analysis.findings);
  report["draws"] = draws_data(frame, analysis);
  const std::string plain = compact(report);
  Json palette;
  for (int level = 0; level < 256; ++level) {
    const Rgb color = heat(level / 255.0);
    palette.push_back({color.r, color.g, color.b});
  }
  return {{"report", plain.size() > kMostPlainBytes ? Json(packed(plain)) : std::move(report)},
          {"title", options.title},
          {"counters", kCounterNames},
          {"pixel_counters", kPixelCounterCount},
          {"top", options.heatmap.top.value_or(0)},
          {"least_top", kLeastHeatTop},
          {"palette", palette},
          {"pictures", pictures_of(analysis, files, options.heatmap.linear)},
          {"planes", planes_data(analysis.capture)},
          {"places", places_data(analysis.places, analysis.capture.width)}};
}

}  // namespace

std::string report_html(const Frame& frame, const Analysis& analysis,
                        std::span<const OutputFile> files, const ReportOptions& options) {
  const auto part = [](const char* name) {
    return find_embedded(std::string("data/report/") + name).value();
  };
  std::string script;
  for (const char* name :
       {"data.js", "elements.js", "verdict.js", "pictures.js", "tables.js", "page.js"})
    script += part(name);
  return fmt::format(
      fmt::runtime(part("report.html")), fmt::arg("style", part("report.css")),
      fmt::arg("script", script),
      fmt::arg("data", inside_script(compact(page_data(frame, analysis, files, options)))));
}

}  // namespace impasto
