// The findings about 2D content and user interfaces. Each saving is counted, and a change that
// might show is first tried on a copy of the frame.
#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "impasto/explain.h"
#include "occlusion.h"
#include "pixels.h"
#include "recount.h"

namespace impasto {
namespace {

using Indices = std::vector<std::size_t>;  // Of draws.

void hide_draw(Draw& draw) { draw.state.scissor = Rect{}; }

// Whether a fragment of the draw with an alpha of 1 replaces the colour under it.
bool can_cover(const Draw& draw) {
  const BlendFactor kept = draw.state.blend.color.dst;
  return draw.state.color_mask != 0 &&
         (kept == BlendFactor::Zero || kept == BlendFactor::OneMinusSrcAlpha);
}

// "'a'", "'a' and 'b'", or "'a', 'b' and 'c'"; a long list ends in a count.
std::string list_names(const std::vector<std::string>& names) {
  constexpr std::size_t kShown = 6;
  std::vector<std::string> words;
  for (const std::string& name : std::span(names).first(std::min(names.size(), kShown)))
    words.push_back(fmt::format("'{}'", name));
  if (names.size() > kShown) words.push_back(fmt::format("{} more", names.size() - kShown));
  const std::string last = words.back();
  words.pop_back();
  return words.empty() ? last : fmt::format("{} and {}", fmt::join(words, ", "), last);
}

class RemedyFinder {
 public:
  RemedyFinder(Renderer& renderer, const Frame& frame, const Capture& drawn)
      : renderer_(renderer),
        frame_(frame),
        drawn_(drawn),
        draws_(frame.draws()),
        accounted_(draws_.size()),
        shaded_(totals_of(frame, drawn).counts[Counter::Shaded]) {}

  std::vector<Remedy> run() {
    find_invisible_images();
    find_needless_masks();
    find_hidden_cameras();
    const Unseen unseen = find_unseen(renderer_, frame_);
    find_covered_layers(unseen);
    find_hidden_centres(unseen);
    std::ranges::stable_sort(remedies_, std::greater{}, &Remedy::saved);
    return std::move(remedies_);
  }

 private:
  const Counts& counts(std::size_t draw) const { return drawn_.draws[draw].counts; }
  bool shows(std::size_t draw) const {
    return counts(draw)[Counter::Passed] > counts(draw)[Counter::Unchanged];
  }
  const GraphicLabel* graphic(std::size_t draw) const {
    return frame_.is_output(*draws_[draw]) ? draws_[draw]->label.graphic.get() : nullptr;
  }

  // `problem` is followed by "saves N fragments".
  void add(const char* rule, std::size_t draw, std::string_view problem, const char* fix,
           Remedy remedy) {
    const DrawLabel& label = draws_[draw]->label;
    if (remedy.objects.empty()) remedy.objects = {label.object};
    remedy.finding = {
        Severity::Warning, label.object_where,
        fmt::format(
            "{} saves {} fragments, {:.3g}% of the frame's, and changes {}", problem, remedy.saved,
            100.0 * static_cast<double>(remedy.saved) / static_cast<double>(shaded_),
            remedy.changed_pixels == 0 ? "no pixel"
                                       : fmt::format("at most {} pixels", remedy.changed_pixels)),
        rule, fix};
    if (remedy.saved > 0) remedies_.push_back(std::move(remedy));
  }

  // Draws the frame with those draws edited. Gives nothing if a pixel changes.
  template <typename Edit>
  std::optional<Capture> redraw(const Indices& chosen, const Edit& edit) const {
    Frame edited = frame_;
    std::vector<Draw*> draws;
    for (Step& step : edited.steps) {
      if (auto* draw = std::get_if<Draw>(&step)) draws.push_back(draw);
    }
    for (const std::size_t i : chosen) edit(*draws[i]);
    Capture capture = recount(renderer_, edited, drawn_);
    const std::vector<bool> changed = changed_pixels(drawn_, capture, 0);
    if (std::find(changed.begin(), changed.end(), true) != changed.end()) return {};
    return capture;
  }

  // The draws of the candidates that can all be edited with no pixel changed, and that frame. If
  // some cannot, halves of them are tried, for a few frames.
  template <typename Edit>
  std::pair<Indices, Capture> prove(const std::vector<Indices>& candidates,
                                    const Edit& edit) const {
    constexpr int kMostFrames = 10;
    std::pair<Indices, Capture> proven;
    std::deque<std::span<const Indices>> open{candidates};
    for (int frames = 0; !candidates.empty() && !open.empty() && frames < kMostFrames;
         ++frames, open.pop_front()) {
      const std::span<const Indices> tried = open.front();
      Indices chosen = proven.first;
      for (const Indices& each : tried) chosen.insert(chosen.end(), each.begin(), each.end());
      if (std::optional<Capture> capture = redraw(chosen, edit)) {
        proven = {chosen, std::move(*capture)};
      } else if (tried.size() > 1) {
        open.insert(open.end(), {tried.first(tried.size() / 2), tried.subspan(tried.size() / 2)});
      }
    }
    std::ranges::sort(proven.first);
    return proven;
  }

  void add_invisible_image(std::size_t draw, const char* fix) {
    const std::string& name = draws_[draw]->label.object;
    accounted_[draw] = true;
    add("invisible-image", draw,
        fmt::format("'{}' is clear, and is drawn only to catch clicks: culling it", name), fix,
        {.advice = fmt::format("Cull the clear mesh of '{}'", name),
         .saved = counts(draw)[Counter::Shaded],
         .changed_pixels = counts(draw)[Counter::Passed] - counts(draw)[Counter::Unchanged]});
  }

  void find_invisible_images() {
    constexpr float kFaintest = 1.5F / 255;  // Such images are often left one step above clear.
    constexpr const char* kClearAndCull =
        "set its colour's alpha to 0, and tick Cull Transparent Mesh on its Canvas Renderer; it "
        "still catches clicks";
    Indices idle;  // These have a clear sprite, or merely the colour of what is under them.
    for (std::size_t i = 0; i < draws_.size(); ++i) {
      const GraphicLabel* image = graphic(i);
      if (image == nullptr || !image->catches_clicks ||
          image->masking != GraphicLabel::Masking::None || counts(i)[Counter::Shaded] == 0)
        continue;
      float alpha = 0;
      for (const glm::vec4& color : (*draws_[i]->mesh)[Attribute::Color])
        alpha = std::max(alpha, color.a);
      if (alpha == 0 && !shows(i)) {
        add_invisible_image(
            i, "tick Cull Transparent Mesh on its Canvas Renderer; it still catches clicks");
      } else if (alpha > 0 && alpha < kFaintest) {
        add_invisible_image(i, kClearAndCull);
      } else if (!shows(i)) {
        idle.push_back(i);
      }
    }
    const std::vector<bool> clear = find_clear(renderer_, frame_, idle);
    for (std::size_t i = 0; i < idle.size(); ++i) {
      if (clear[i]) add_invisible_image(idle[i], kClearAndCull);
    }
  }

  // A RectMask2D draws nothing itself. But it clips in the shader, so a child that reaches out of
  // it is shaded there too, where the stencil stopped it.
  void weigh_mask(std::size_t writes, std::size_t restores) {
    const std::uint64_t holes = counts(writes)[Counter::Discarded];
    // Unity's own sprite for masks has slightly rounded corners.
    if (!graphic(writes)->is_upright || holes * 200 > counts(writes)[Counter::Shaded]) return;
    const bool is_shown = draws_[writes]->state.color_mask != 0;
    const std::uint64_t saved =
        counts(restores)[Counter::Shaded] + (is_shown ? 0 : counts(writes)[Counter::Shaded]);
    std::uint64_t spent = 0;
    for (std::size_t child = writes + 1; child < restores; ++child)
      spent += counts(child)[Counter::Shaded] > 0 ? counts(child)[Counter::StencilFailed] : 0;
    if (spent >= saved) return;
    const std::string& name = draws_[writes]->label.object;
    add("mask-could-be-rect", writes,
        fmt::format("the Mask of '{}' is a plain rectangle: a RectMask2D in its place", name),
        is_shown ? "replace the Mask with a RectMask2D"
                 : "replace the Mask and its Image with a RectMask2D",
        {.advice = fmt::format("Give '{}' a RectMask2D", name),
         .saved = saved - spent,
         .changed_pixels = holes});
  }

  void find_needless_masks() {
    std::map<std::uint32_t, std::size_t> open;  // By object.
    for (std::size_t i = 0; i < draws_.size(); ++i) {
      const GraphicLabel::Masking masking =
          graphic(i) != nullptr ? graphic(i)->masking : GraphicLabel::Masking::None;
      const std::uint32_t object = draws_[i]->label.instance;
      if (masking == GraphicLabel::Masking::Writes) open[object] = i;
      if (masking == GraphicLabel::Masking::Restores && open.contains(object))
        weigh_mask(open.extract(object).mapped(), i);
    }
  }

  // Reports the draws of one camera, if later graphics hide them all.
  bool find_panels_over(const Indices& own) {
    const std::optional<Rect>& viewport = draws_[own[0]]->state.viewport;
    const std::uint64_t pixels =
        viewport ? static_cast<std::uint64_t>(viewport->width) * viewport->height
                 : drawn_.pixel_count();
    std::uint64_t painted = 0;
    for (std::size_t i = own.back() + 1; i < draws_.size(); ++i)
      painted += graphic(i) != nullptr ? counts(i)[Counter::Passed] : 0;
    const std::optional<Capture> without =
        painted >= pixels ? redraw(own, hide_draw) : std::nullopt;
    const std::optional<std::size_t> panel = without ? solid_over(own, *without) : std::nullopt;
    if (!panel || graphic(*panel) == nullptr) return false;
    const std::string &camera = draws_[own[0]]->label.camera, &name = draws_[*panel]->label.object;
    Remedy remedy{
        .advice = fmt::format("Stop the camera '{}' from drawing under '{}'", camera, name),
        .objects = {camera}};
    for (const std::size_t i : own)
      remedy.saved += counts(i)[Counter::Shaded], accounted_[i] = true;
    add("camera-under-panel", *panel,
        fmt::format("the camera '{}' still draws under '{}'{} its view: stopping it", camera, name,
                    counts(*panel)[Counter::Passed] >= pixels ? ", which fills"
                                                              : " and other panels, which fill"),
        "while the panel shows, turn the camera off, or set its Culling Mask to the interface's "
        "layer",
        remedy);
    return true;
  }

  void find_hidden_cameras() {
    std::map<std::uint32_t, Indices> by_camera;
    for (std::size_t i = 0; i < draws_.size(); ++i) {
      if (frame_.is_output(*draws_[i]) && !draws_[i]->label.camera.empty() && !accounted_[i])
        by_camera[draws_[i]->label.camera_number].push_back(i);
    }
    for (auto& [camera, own] : by_camera) {
      // Failing that, the panel may be on one of the camera's own canvases.
      if (!find_panels_over(own) &&
          std::erase_if(own, [&](std::size_t i) { return graphic(i) != nullptr; }) > 0 &&
          !own.empty())
        find_panels_over(own);
    }
  }

  // The solid draw that comes next over the layers, at the pixel where they are deepest.
  std::optional<std::size_t> solid_over(const Indices& layers, const Capture& without) const {
    const std::vector<std::uint32_t>& before = drawn_.counts[Counter::Shaded];
    const std::vector<std::uint32_t>& after = without.counts[Counter::Shaded];
    std::size_t deepest = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (before[i] - after[i] > before[deepest] - after[deepest]) deepest = i;
    }
    const std::vector<FragmentRecord> history =
        trace_pixel(renderer_, frame_, {deepest % drawn_.width, deepest / drawn_.width}).history;
    std::optional<std::size_t> solid;
    for (const FragmentRecord& fragment : history) {
      if (std::ranges::binary_search(layers, fragment.draw)) {
        solid.reset();
      } else if (!solid && fragment.outcome == Outcome::Passed && fragment.source &&
                 fragment.source->a >= 1 && can_cover(*draws_[fragment.draw])) {
        solid = fragment.draw;
      }
    }
    return solid;
  }

  // Words for what hides the layers.
  std::string cover_of(const Indices& layers, const Capture& without) const {
    const std::optional<std::size_t> solid = solid_over(layers, without);
    if (!solid) return "later layers";
    Frame few{.targets = frame_.targets, .output = frame_.output};
    for (const std::size_t layer : layers) few.steps.emplace_back(*draws_[layer]);
    few.steps.emplace_back(*draws_[*solid]);
    std::vector<bool> hidden = find_unseen(renderer_, few).whole;
    hidden.pop_back();
    const bool hides_all = layers.back() < *solid && std::ranges::all_of(hidden, std::identity{});
    return fmt::format(
        fmt::runtime(hides_all ? "'{}', which is solid" : "solid layers, such as '{}'"),
        draws_[*solid]->label.object);
  }

  void find_covered_layers(const Unseen& unseen) {
    std::map<std::uint32_t, Indices> by_object;
    for (std::size_t i = 0; i < draws_.size(); ++i) {
      if (frame_.is_output(*draws_[i]) && !draws_[i]->label.skybox)
        by_object[draws_[i]->label.instance].push_back(i);
    }
    std::vector<Indices> candidates;
    for (const auto& [object, own] : by_object) {
      if (std::ranges::all_of(own,
                              [&](std::size_t i) { return unseen.whole[i] && !accounted_[i]; }) &&
          std::ranges::any_of(own, [&](std::size_t i) { return shows(i); }))
        candidates.push_back(own);
    }
    const auto [layers, without] = prove(candidates, hide_draw);
    if (layers.empty()) return;
    Remedy remedy;
    std::set<std::uint32_t> named;
    for (const std::size_t i : layers) {
      if (named.insert(draws_[i]->label.instance).second)
        remedy.objects.push_back(draws_[i]->label.object);
      remedy.saved += counts(i)[Counter::Shaded];
      accounted_[i] = true;
    }
    const std::size_t others = remedy.objects.size() - 1;
    remedy.advice = others == 0
                        ? fmt::format("Stop drawing '{}', which is covered", remedy.objects[0])
                        : fmt::format("Stop drawing '{}' and {} more covered layer{}",
                                      remedy.objects[0], others, others > 1 ? "s" : "");
    add("covered-layers", layers[0],
        fmt::format("{} {} wholly behind {}: not drawing {}", list_names(remedy.objects),
                    others == 0 ? "is" : "are", cover_of(layers, without),
                    others == 0 ? "it" : "them"),
        "disable the renderer or the Image alone, for as long as it is covered; an Image that "
        "catches clicks can be made clear and culled",
        remedy);
  }

  void find_hidden_centres(const Unseen& unseen) {
    std::vector<Indices> candidates;
    for (std::size_t i = 0; i < draws_.size(); ++i) {
      if (unseen.centre[i] && !accounted_[i] && shows(i)) candidates.push_back({i});
    }
    const auto [frames, without] =
        prove(candidates, [](Draw& draw) { draw.mesh = draw.label.graphic->frame; });
    for (const std::size_t i : frames) {
      const std::string& name = draws_[i]->label.object;
      add("hidden-centre", i,
          fmt::format("'{}' is a sliced frame whose centre is clear or covered: leaving that out",
                      name),
          "untick Fill Center on its Image",
          {.advice = fmt::format("Untick Fill Center on '{}'", name),
           .saved = counts(i)[Counter::Shaded] - without.draws[i].counts[Counter::Shaded]});
    }
  }

  Renderer& renderer_;
  const Frame& frame_;
  const Capture& drawn_;
  const std::vector<const Draw*> draws_;
  std::vector<bool> accounted_;  // By draw: an earlier remedy removes it.
  const std::uint64_t shaded_;
  std::vector<Remedy> remedies_;
};

}  // namespace

std::vector<Remedy> find_remedies(Renderer& renderer, const Frame& frame, const Capture& drawn) {
  return RemedyFinder(renderer, frame, drawn).run();
}

}  // namespace impasto
