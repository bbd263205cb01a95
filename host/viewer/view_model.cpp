#include "view_model.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "autosave.h"
#include "os_paths.h"

namespace impasto::viewer {
namespace {

namespace fs = std::filesystem;

// A draft's counts are scaled up to the scene's full size.
Figures figures_of(const Frame& frame, const Capture& capture, const Scene& scene) {
  const glm::dvec2 full = frame_size_of(scene);
  const double scale = full.x * full.y / static_cast<double>(capture.pixel_count());
  const auto scaled = [scale](Counts counts) {
    for (std::uint64_t& count : counts) count = std::llround(static_cast<double>(count) * scale);
    return counts;
  };
  Figures figures{.totals = totals_of(frame, capture), .estimated = scale != 1};
  figures.totals.counts = scaled(figures.totals.counts);
  for (const Draw* draw : frame.draws()) {
    const Counts counts = scaled(capture.draws.at(figures.draws.size()).counts);
    figures.draws.push_back(
        {draw->label, draw->state, frame.is_output(*draw) ? "" : frame.targets[draw->target].name,
         draw->mesh->primitive_count(), counts, estimate_cost(frame, *draw, counts)});
  }
  return figures;
}

void append(Diagnostics& all, const Diagnostics& more) {
  all.insert(all.end(), more.begin(), more.end());
}

// The window draws the split line and the legend itself, so an exported picture needs them added.
Picture picture_to_save(const Display& display, float split) {
  Chart chart = display.chart;
  if (display.source == Source::Split) {
    Picture& picture = chart.picture;
    const auto column = static_cast<int>(std::lround(split * static_cast<float>(picture.width)));
    for (int y = 0; y < picture.height; ++y)
      picture.at(std::clamp(column, 0, picture.width - 1), y) = Rgb(255);
    chart.caption = "compute | native" + (chart.caption.empty() ? "" : "; " + chart.caption);
  }
  return with_legend(chart);
}

}  // namespace

ViewModel::ViewModel(Options options, Renderer& renderer)
    : options_(std::move(options)),
      renderer_(renderer),
      document_(options_.input, options_.load),
      pacer_(renderer.device().software) {}

void ViewModel::reload() {
  broken_ = true;
  document_.reload();
  broken_ = false;
  current_.reset();
  unedited_.reset();
}

const EditedScene& ViewModel::apply_setup(const Setup& setup) {
  if (!current_ || setup != setup_) {
    current_ = document_.apply_setup(setup);
    setup_ = setup;
    sized_frames_.clear();
  }
  return *current_;
}

ViewModel::SizedFrame& ViewModel::at_size(int divisor) {
  if (const auto known = sized_frames_.find(divisor); known != sized_frames_.end())
    return known->second;
  const Scene& scene = current_->scene;
  Diagnostics findings = current_->warnings;
  Drawing whole(renderer_, options_.merge, document_.plan(scene, divisor, findings), scene.camera,
                scene.linear);
  const Capture& capture = *whole.counted();
  append(findings, lint(whole.frame()));
  if (divisor == 1) {  // A draft misses small things.
    append(findings, run_warnings(whole.frame(), capture));
    append(findings, idle_draws(whole.frame(), capture));
  }
  auto figures = std::make_shared<Figures>(figures_of(whole.frame(), capture, scene));
  return sized_frames_
      .emplace(divisor, SizedFrame{std::move(whole), std::move(findings), std::move(figures)})
      .first->second;
}

Drawing& ViewModel::drawing(SizedFrame& sized, std::optional<std::size_t> last_draw) {
  if (last_draw && *last_draw + 1 >= sized.figures->draws.size()) last_draw.reset();
  if (last_draw != sized.last_draw) {
    sized.part.reset();
    if (last_draw) sized.part.emplace(sized.whole.until(*last_draw));
    sized.last_draw = last_draw;
    sized.history = nullptr;
  }
  return sized.part ? *sized.part : sized.whole;
}

Shown ViewModel::show(const Request& request) {
  const EditedScene& current = apply_setup(request.setup);
  // Timed from here, since a coarser draft would apply the edits no faster.
  const auto start = std::chrono::steady_clock::now();
  const Scene& scene = current.scene;
  const int side = std::max(scene.width, scene.height);
  Shown shown{.request = request,
              .size = frame_size_of(scene),
              .divisor = request.draft ? pacer_.divisor(side) : 1,
              .time = scene.time,
              .overview = current.overview};
  SizedFrame& taken = at_size(shown.divisor);
  Drawing& part = drawing(taken, request.look.last_draw);
  Look look = request.look;
  const DrawRow* last = taken.last_draw ? &taken.figures->draws[*taken.last_draw] : nullptr;
  // Whether the picture stops in another target, such as a shadow map. If that draw writes no
  // colour, its depth is shown instead.
  const bool aside = last != nullptr && !last->target.empty();
  if (aside && last->state.color_mask == 0 && look.channel == Channel::Color)
    look.channel = Channel::Depth;
  if (taken.look != look) {
    Display display = part.display(look);
    if (aside)
      display.notes.push_back(
          fmt::format("This is the {}, which draw {} goes to.", last->target, *taken.last_draw));
    taken.display = std::make_shared<Display>(std::move(display));
    taken.look = look;
    if (request.draft)
      pacer_.took(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
              .count(),
          side);
  }
  shown.display = taken.display;
  if (aside && last->target == "shadow_map")
    shown.size =
        glm::ivec2(shown.display->chart.picture.width, shown.display->chart.picture.height) *
        shown.divisor;
  const SizedFrame& finest = sized_frames_.begin()->second;
  shown.figures = finest.figures;
  shown.findings = finest.findings;
  for (const MaterialKey& key : keys_of(scene))
    shown.materials.push_back({key, material_properties(scene.materials[shown.materials.size()])});
  return shown;
}

void ViewModel::annotate(Shown& shown) {
  const Request& request = shown.request;
  if (request.draft) return;
  apply_setup(request.setup);
  const std::optional<glm::ivec2>& pixel = request.pixel;
  if (pixel && pixel->x < shown.size.x && pixel->y < shown.size.y) {
    SizedFrame& taken = at_size(1);
    Drawing& part = drawing(taken, request.look.last_draw);
    if (!taken.history || taken.history->pixel != *pixel)
      taken.history = std::make_shared<History>(part.history(*pixel));
    shown.history = taken.history;
  }
  const Setup plain{request.setup.camera, request.setup.time};
  if (request.setup.edits.empty()) {
    unedited_ = {plain, at_size(1).figures->totals};
    return;
  }
  if (!unedited_ || unedited_->first != plain) {
    Diagnostics repeated;
    const Frame frame = document_.plan(document_.apply_setup(plain).scene, 1, repeated);
    unedited_ = {plain, totals_of(frame, renderer_.render(frame, {.merge = options_.merge,
                                                                  .count = Counting::All,
                                                                  .any_state = true}))};
  }
  shown.unedited = unedited_->second;
}

fs::path ViewModel::save(Export what, Request request) {
  request.draft = false;
  OutputFile file{free_name(options_.output, utf8(options_.input.stem()),
                            what == Export::Scene ? ".yaml" : ".png")};
  if (what == Export::Picture) {
    file.bytes = encode_png(picture_to_save(*show(request).display, request.look.split));
  } else if (broken_) {
    throw Error(ErrorKind::BadInput,
                {Severity::Error,
                 {utf8(options_.input)},
                 "this does not load now, so nor would a scene that has it as its base",
                 "export",
                 "the edits are kept; put the error right, and export again"});
  } else {
    apply_setup(request.setup);  // It throws for an edit that would not load, and poses the camera.
    file.bytes = document_.scene_file(request.setup, options_.output);
  }
  write_files(options_.output, {&file, 1});
  return options_.output / utf8_path(file.name);
}

}  // namespace impasto::viewer
