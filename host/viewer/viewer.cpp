// The loop that joins the window to the worker.
#include "viewer.h"

#include <imgui.h>

#include <algorithm>
#include <utility>

#include "os_paths.h"
#include "panels.h"
#include "window.h"

namespace impasto::viewer {
namespace {

// In seconds: how long drafts go on after the wheel stops, how long the worker is busy before the
// status bar says so, and the shortest time between pictures while playing.
constexpr double kWheelRest = 0.25, kSlow = 0.4, kShortestFrame = 1.0 / 60;

class Viewer {
 public:
  explicit Viewer(const Options& options) : options_(options), worker_(options, Window::wake) {
    ui_.texture = window_.texture();
  }

  void run() {
    while (!window_.closing()) {
      window_.begin_frame();
      take_status();
      play();
      lay_out(ui_);
      send();
      window_.set_title(title());
      window_.end_frame();
      if (ui_.quit) window_.close();
      window_.wait(next_deadline());
    }
    window_.hide();
    worker_.stop();
    report_exports(worker_.status());
  }

 private:
  std::string title() const {
    const bool failing = !ui_.status.load_error.empty() || !ui_.status.draw_error.empty();
    const std::u8string name = options_.input.filename().u8string();
    return std::string(name.begin(), name.end()) +
           (ui_.request.setup.edits.empty() ? "" : " (edited)") + (failing ? " (error)" : "") +
           " - Impasto";
  }

  void report_error(const std::string& error) const {
    if (!error.empty() && options_.failed) options_.failed(error);
  }

  void report_exports(const Status& status) {
    for (const auto& outcome : status.exports) {
      const auto* file = std::get_if<std::filesystem::path>(&outcome);
      ui_.news_is_bad = file == nullptr;
      ui_.news = file != nullptr ? "Wrote " + utf8(*file) : std::get<std::string>(outcome);
      if (file == nullptr) report_error(ui_.news);
      if (file != nullptr && options_.wrote) options_.wrote(*file);
    }
  }

  // Adopts a new history, and chooses the last fragment that changed the pixel.
  void take_history(const Shown& shown) {
    if (!ui_.request.pixel) ui_.history = nullptr;
    if (!shown.history || shown.history == ui_.history || shown.history->pixel != ui_.request.pixel)
      return;
    ui_.history = shown.history;
    const std::vector<FragmentRecord>& fragments = ui_.history->fragments;
    const auto seen = std::find_if(
        fragments.rbegin(), fragments.rend(),
        [](const FragmentRecord& fragment) { return fragment.after != fragment.before; });
    ui_.fragment = seen != fragments.rend() ? fragments.rend() - seen - 1 : 0;
    ui_.scroll_to_fragment = true;
    if (std::exchange(ui_.select_by_pixel, false) && !fragments.empty())
      ui_.select(shown.figures->draws.at(fragments[ui_.fragment].draw));
  }

  void take_status() {
    const Status before = std::exchange(ui_.status, worker_.status());
    const Status& now = ui_.status;
    if (now.load_error != before.load_error) report_error(now.load_error);
    if (now.draw_error != before.draw_error) report_error(now.draw_error);
    report_exports(now);
    if (now.activity.empty() || before.activity.empty() || now.shown != before.shown)
      busy_since_ = ImGui::GetTime();
    ui_.slow = ImGui::GetTime() - busy_since_ >= kSlow;
    if (!now.shown) return;
    const Shown& shown = *now.shown;
    if (!before.shown || before.shown->display != shown.display)
      window_.upload(shown.display->chart.picture, shown.divisor > 1);
    // Keep the old unedited totals until new ones come, unless the camera or the time has moved.
    if (shown.unedited || shown.request.setup.edits.empty() ||
        (before.shown && (shown.request.setup.camera != before.shown->request.setup.camera ||
                          shown.time != before.shown->time)))
      ui_.unedited = shown.unedited;
    take_history(shown);
  }

  // Advances the time while playing. It moves once for each picture that the worker delivers, so
  // the window is not painted in between.
  void play() {
    const double now = ImGui::GetTime();
    if (!ui_.playing || ui_.shown() == nullptr) played_at_ = now;
    if (!ui_.status.caught_up || now - played_at_ < kShortestFrame) return;
    constexpr double kLongestStep = 0.5;  // A wait for the compiler does not skip the scene.
    ui_.request.setup.time = ui_.time() + static_cast<float>(std::min(
                                              now - std::exchange(played_at_, now), kLongestStep));
  }

  bool wheeling() const { return ImGui::GetTime() - ui_.wheeled_at < kWheelRest; }

  // Gives the worker the request, if it has changed, and any exports.
  void send() {
    Request& request = ui_.request;
    if (ui_.orbit) request.setup.camera = ui_.orbit->camera();
    const bool changed =
        request.setup != sent_.setup || request.look.last_draw != sent_.look.last_draw;
    dragging_ = ImGui::IsAnyMouseDown() && (dragging_ || changed);
    request.draft = dragging_ || ui_.playing || wheeling();
    if (request != sent_) worker_.ask(sent_ = request);
    for (const Export what : std::exchange(ui_.exports, {})) worker_.save(what, request);
  }

  // How many seconds the window may sleep if no input comes; absent for no limit.
  std::optional<double> next_deadline() const {
    if (ui_.playing && ui_.status.caught_up && ui_.shown() != nullptr)
      return kShortestFrame - (ImGui::GetTime() - played_at_);
    if (wheeling() || (!ui_.status.activity.empty() && !ui_.slow)) return 0.1;
    return {};
  }

  const Options& options_;
  Window window_;
  Worker worker_;
  Ui ui_;
  Request sent_;
  bool dragging_ = false;
  double played_at_ = 0, busy_since_ = 0;
};

// Throws the loader's error if the input is missing, or is no kind of file that Impasto reads. A
// mistake inside the input is shown in the window instead, where saving the file puts it right.
void check_input(const Options& options) {
  std::error_code error;
  if (is_regular_file(options.input, error) && is_input(options.input)) return;
  Diagnostics ignored;
  load_scene(options.input, options.load, ignored);
}

}  // namespace

void run(const Options& options) {
  check_input(options);
  Viewer(options).run();
}

}  // namespace impasto::viewer
