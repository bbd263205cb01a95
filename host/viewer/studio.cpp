#include "studio.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "autosave.h"
#include "os_paths.h"

namespace impasto::viewer {
namespace {

namespace fs = std::filesystem;

Figures figures_of(const Frame& frame, const Capture& capture, const Scene& scene) {
  const double scale =
      static_cast<double>(scene.width) * scene.height / static_cast<double>(capture.pixel_count());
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

// A file holds the words that the window lays over the picture.
Picture picture_to_save(const Sight& sight, float split) {
  Chart chart = sight.chart;
  if (sight.source == Source::Split) {
    Picture& picture = chart.picture;
    const auto column = static_cast<int>(std::lround(split * static_cast<float>(picture.width)));
    for (int y = 0; y < picture.height; ++y)
      picture.at(std::clamp(column, 0, picture.width - 1), y) = Rgb(255);
    chart.caption = "compute | native" + (chart.caption.empty() ? "" : "; " + chart.caption);
  }
  return with_legend(chart);
}

}  // namespace

Studio::Studio(Options options, Renderer& renderer)
    : options_(std::move(options)),
      renderer_(renderer),
      document_(options_.input, options_.load),
      pacer_(renderer.device().software) {}

void Studio::reload() {
  broken_ = true;
  document_.reload();
  broken_ = false;
  staged_.reset();
  unedited_.reset();
}

const Staged& Studio::stage(const Setup& setup) {
  if (!staged_ || setup != setup_) {
    staged_ = document_.stage(setup);
    setup_ = setup;
    shots_.clear();
  }
  return *staged_;
}

Studio::Shot& Studio::shot(int divisor) {
  if (const auto known = shots_.find(divisor); known != shots_.end()) return known->second;
  const Scene& scene = staged_->scene;
  Diagnostics findings = staged_->warnings;
  Drawing whole(renderer_, options_.merge, document_.plan(scene, divisor, findings), scene.camera,
                scene.linear);
  const Capture& capture = *whole.counted();
  append(findings, lint(whole.frame()));
  if (divisor == 1) {  // A draft misses small things.
    append(findings, run_warnings(whole.frame(), capture));
    append(findings, idle_draws(whole.frame(), capture));
  }
  auto figures = std::make_shared<Figures>(figures_of(whole.frame(), capture, scene));
  return shots_.emplace(divisor, Shot{std::move(whole), std::move(findings), std::move(figures)})
      .first->second;
}

Drawing& Studio::drawing(Shot& shot, std::optional<std::size_t> last_draw) {
  if (last_draw && *last_draw + 1 >= shot.figures->draws.size()) last_draw.reset();
  if (last_draw != shot.last_draw) {
    shot.part.reset();
    if (last_draw) shot.part.emplace(shot.whole.until(*last_draw));
    shot.last_draw = last_draw;
    shot.history = nullptr;
  }
  return shot.part ? *shot.part : shot.whole;
}

Shown Studio::show(const Request& request) {
  const Staged& staged = stage(request.setup);
  const auto start = std::chrono::steady_clock::now();  // A coarser draft would stage no faster.
  const Scene& scene = staged.scene;
  const int side = std::max(scene.width, scene.height);
  Shown shown{.request = request,
              .size = {scene.width, scene.height},
              .divisor = request.draft ? pacer_.divisor(side) : 1,
              .time = scene.time,
              .overview = staged.overview};
  Shot& taken = shot(shown.divisor);
  Drawing& part = drawing(taken, request.look.last_draw);
  Look look = request.look;
  const DrawRow* last = taken.last_draw ? &taken.figures->draws[*taken.last_draw] : nullptr;
  const bool aside = last != nullptr && !last->target.empty();
  if (aside && last->state.color_mask == 0 && look.channel == Channel::Color)
    look.channel = Channel::Depth;
  if (taken.look != look) {
    Sight sight = part.sight(look);
    if (aside)
      sight.notes.push_back(
          fmt::format("This is the {}, which draw {} goes to.", last->target, *taken.last_draw));
    taken.sight = std::make_shared<Sight>(std::move(sight));
    taken.look = look;
    if (request.draft)
      pacer_.took(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
              .count(),
          side);
  }
  shown.sight = taken.sight;
  if (aside && last->target == "shadow_map")
    shown.size = glm::ivec2(shown.sight->chart.picture.width, shown.sight->chart.picture.height) *
                 shown.divisor;
  const Shot& finest = shots_.begin()->second;
  shown.figures = finest.figures;
  shown.findings = finest.findings;
  for (const MaterialKey& key : keys_of(scene))
    shown.materials.push_back({key, material_properties(scene.materials[shown.materials.size()])});
  return shown;
}

void Studio::annotate(Shown& shown) {
  const Request& request = shown.request;
  if (request.draft) return;
  stage(request.setup);
  const std::optional<glm::ivec2>& pixel = request.pixel;
  if (pixel && pixel->x < shown.size.x && pixel->y < shown.size.y) {
    Shot& taken = shot(1);
    Drawing& part = drawing(taken, request.look.last_draw);
    if (!taken.history || taken.history->pixel != *pixel)
      taken.history = std::make_shared<History>(part.history(*pixel));
    shown.history = taken.history;
  }
  const Setup plain{request.setup.camera, request.setup.time};
  if (request.setup.edits.empty()) {
    unedited_ = {plain, shot(1).figures->totals};
    return;
  }
  if (!unedited_ || unedited_->first != plain) {
    Diagnostics repeated;
    const Frame frame = document_.plan(document_.stage(plain).scene, 1, repeated);
    unedited_ = {plain, totals_of(frame, renderer_.render(frame, {.merge = options_.merge,
                                                                  .count = Counting::All}))};
  }
  shown.unedited = unedited_->second;
}

fs::path Studio::save(Export what, Request request) {
  request.draft = false;
  OutputFile file{free_name(options_.output, utf8(options_.input.stem()),
                            what == Export::Scene ? ".yaml" : ".png")};
  if (what == Export::Picture) {
    file.bytes = encode_png(picture_to_save(*show(request).sight, request.look.split));
  } else if (broken_) {
    throw Error(ErrorKind::BadInput,
                {Severity::Error,
                 {utf8(options_.input)},
                 "this does not load now, so nor would a scene that has it as its base",
                 "export",
                 "the edits are kept; put the error right, and export again"});
  } else {
    stage(request.setup);  // It throws for an edit that would not load, and poses the camera.
    file.bytes = document_.scene_file(request.setup, options_.output);
  }
  write_files(options_.output, {&file, 1});
  return options_.output / utf8_path(file.name);
}

}  // namespace impasto::viewer
