#include "auto_layout.h"

#include <algorithm>
#include <climits>

#include "graphic_meshes.h"

namespace impasto {

// The settings of a layout group, along one axis or the other.
class AutoLayout::Group {
 public:
  Group(const GameObject& object, const UnityObject& component, const RectTransforms& rects)
      : fields(component.fields()), script(script_of(component)), size(rects[object.index]->size) {
    for (const GameObject* child : object.children) {
      const auto is_ignored = [](const UnityObject* each) {
        return (*each)["m_IgnoreLayout"].flag();
      };
      if (child->active && rects[child->index] &&
          std::ranges::none_of(child->components, is_ignored))
        children.push_back(child);
    }
    if (fields["m_ReverseArrangement"].flag()) std::ranges::reverse(children);
    const Field sides = fields["m_Padding"];
    before = {sides["m_Left"].number(), sides["m_Top"].number()};
    padding = before + glm::vec2(sides["m_Right"].number(), sides["m_Bottom"].number());
    alignment = alignment_of_anchor(fields["m_ChildAlignment"]);
  }

  static bool is_one(UiScript script) {
    return script >= UiScript::HorizontalGroup && script <= UiScript::GridGroup;
  }

  bool runs_along(int axis) const { return (script == UiScript::VerticalGroup) == (axis == 1); }
  bool controls(int axis) const {
    return fields[axis == 0 ? "m_ChildControlWidth" : "m_ChildControlHeight"].flag(true);
  }
  bool expands(int axis) const {
    return fields[axis == 0 ? "m_ChildForceExpandWidth" : "m_ChildForceExpandHeight"].flag(true);
  }
  float scale_of(const GameObject& child, int axis) const {
    return fields[axis == 0 ? "m_ChildScaleWidth" : "m_ChildScaleHeight"].flag()
               ? child.local_scale[axis]
               : 1;
  }
  // Where content of that length starts.
  float start(int axis, float length) const {
    return before[axis] + (size[axis] - padding[axis] - length) * alignment[axis];
  }

  // For a grid.
  glm::vec2 cell() const { return fields["m_CellSize"].vec2({100, 100}); }
  glm::vec2 pitch() const { return cell() + fields["m_Spacing"].vec2(); }
  // The axis whose number of cells is fixed; −1 if neither is.
  int fixed_axis() const { return fields["m_Constraint"].integer(0, 0, 2) - 1; }
  float fixed_count() const { return fields["m_ConstraintCount"].number(2, 1, 1e9F); }
  float cells_that_fit(int axis) const {
    const float room = size[axis] - padding[axis] + (pitch() - cell())[axis] + 0.001F;
    return pitch()[axis] > 0 ? std::max(1.0F, std::floor(room / pitch()[axis])) : 1e9F;
  }
  float count() const { return static_cast<float>(children.size()); }

  Field fields;
  UiScript script;
  std::vector<const GameObject*> children;
  glm::vec2 size, before{}, padding{}, alignment{};
};

AutoLayout::Wish AutoLayout::wish_of_graphic(const GameObject& object,
                                             const UnityObject& graphic) const {
  const RootCanvas* root = canvases_.of(object);
  try {
    const std::optional<float> length =
        preferred_length({context_, object, graphic, root != nullptr ? *root : RootCanvas{}}, axis_,
                         rects_[object.index]->size.x);
    return length ? Wish{0, *length} : Wish{};
  } catch (const Error&) {
    return {};  // It is left out, with this cause, when it is drawn.
  }
}

AutoLayout::Wish AutoLayout::wish_of(const GameObject& object) {
  if (const std::optional<Wish>& known = wishes_[object.index]) return *known;
  // For each figure, the component of the highest priority decides. Of equals, the largest wins.
  std::array<std::pair<int, float>, 3> best;
  best.fill({INT_MIN, 0});
  for (const UnityObject* component : object.components) {
    const UiScript script = script_of(*component);
    if (script == UiScript::Unknown || !(*component)["m_Enabled"].flag(true)) continue;
    Wish wish;
    int priority = 0;
    if (script == UiScript::LayoutElement) {
      const auto read = [&](const std::string& key) {
        return (*component)[key + (axis_ == 0 ? "Width" : "Height")].number(-1);
      };
      wish = {read("m_Min"), read("m_Preferred"), read("m_Flexible")};
      priority = (*component)["m_LayoutPriority"].integer(1, INT_MIN, INT_MAX);
    } else if (Group::is_one(script)) {
      const Group group(object, *component, rects_);
      wish = script == UiScript::GridGroup ? wish_of_grid(group) : wish_of_line(group);
    } else if (is_graphic(script)) {
      wish = wish_of_graphic(object, *component);
    }
    for (std::size_t i = 0; const float figure : {wish.least, wish.preferred, wish.flexible}) {
      if (figure >= 0) best.at(i) = std::max(best.at(i), {priority, figure});
      ++i;
    }
  }
  return *(wishes_[object.index] =
               Wish{best[0].second, std::max(best[0].second, best[1].second), best[2].second});
}

AutoLayout::Wish AutoLayout::wish_in_line(const Group& group, const GameObject& child) {
  const float own = rects_[child.index]->size_delta[axis_];
  Wish wish = group.controls(axis_) ? wish_of(child) : Wish{own, own, 0};
  if (group.expands(axis_)) wish.flexible = std::max(wish.flexible, 1.0F);
  return wish;
}

AutoLayout::Wish AutoLayout::wish_of_line(const Group& group) {
  glm::vec3 total(0);
  for (const GameObject* child : group.children) {
    const Wish wish = wish_in_line(group, *child);
    const glm::vec3 own =
        glm::vec3(wish.least, wish.preferred, wish.flexible) * group.scale_of(*child, axis_);
    total = group.runs_along(axis_) ? total + own : glm::max(total, own);
  }
  const float gaps = group.runs_along(axis_) ? std::max(group.count() - 1, 0.0F) : 0;
  const float extra = group.padding[axis_] + gaps * group.fields["m_Spacing"].number();
  return {total.x + extra, std::max(total.x, total.y) + extra, total.z};
}

AutoLayout::Wish AutoLayout::wish_of_grid(const Group& group) const {
  const auto length = [&](float cells) {
    return group.padding[axis_] + group.cell()[axis_] + group.pitch()[axis_] * (cells - 1);
  };
  if (group.fixed_axis() < 0 && axis_ == 0)
    return {length(1), length(std::ceil(std::sqrt(group.count())))};
  const float across = group.fixed_axis() < 0 ? group.cells_that_fit(0) : group.fixed_count();
  const float cells = group.fixed_axis() == axis_ ? across : std::ceil(group.count() / across);
  return {length(cells), length(cells)};
}

void AutoLayout::place(const GameObject& child, int axis, float offset, float length, float scale) {
  RectTransform& rect = *rects_[child.index];
  rect.anchor_min = rect.anchor_max = {0, 1};
  rect.size_delta[axis] = length;
  rect.position[axis] = axis == 0 ? offset + length * rect.pivot.x * scale
                                  : -offset - length * (1 - rect.pivot.y) * scale;
}

void AutoLayout::place_line(const Group& group) {
  const float size = group.size[axis_];
  const Wish total = wish_of_line(group);
  const float spare = std::max(size - total.preferred, 0.0F);
  // With too little room, all shrink alike towards their least sizes.
  const float grown =
      total.preferred > total.least
          ? std::clamp((size - total.least) / (total.preferred - total.least), 0.0F, 1.0F)
          : 0;
  float offset = group.before[axis_] + (total.flexible > 0 ? 0 : spare * group.alignment[axis_]);
  for (const GameObject* child : group.children) {
    const Wish wish = wish_in_line(group, *child);
    const float scale = group.scale_of(*child, axis_);
    float cell = glm::mix(wish.least, wish.preferred, grown);
    if (!group.runs_along(axis_)) {
      const float room = size - group.padding[axis_];
      cell = room < wish.least ? wish.least
                               : std::min(room, wish.flexible > 0 ? size : wish.preferred);
      offset = group.start(axis_, cell * scale);
    } else if (total.flexible > 0) {
      cell += spare * wish.flexible / total.flexible;
    }
    const float length = group.controls(axis_) ? cell : rects_[child->index]->size_delta[axis_];
    place(*child, axis_, offset + (cell - length) * group.alignment[axis_], length, scale);
    offset += cell * scale + group.fields["m_Spacing"].number();
  }
}

void AutoLayout::place_grid(const Group& group) {
  glm::vec2 cells(group.cells_that_fit(0), group.cells_that_fit(1));
  if (const int fixed = group.fixed_axis(); fixed >= 0) {
    cells[fixed] = group.fixed_count();
    cells[1 - fixed] = std::max(std::ceil(group.count() / cells[fixed]), 1.0F);
  }
  const int first = group.fields["m_StartAxis"].integer(0, 0, 1);
  const int corner = group.fields["m_StartCorner"].integer(0, 0, 3);
  glm::vec2 used;
  used[first] = std::min(cells[first], group.count());
  used[1 - first] = std::min(cells[1 - first], std::ceil(group.count() / cells[first]));
  const float start =
      group.start(axis_, group.cell()[axis_] + group.pitch()[axis_] * (used[axis_] - 1));
  for (float i = 0; const GameObject* child : group.children) {
    float at = axis_ == first ? std::fmod(i, cells[first]) : std::floor(i / cells[first]);
    if ((corner >> axis_ & 1) != 0) at = used[axis_] - 1 - at;
    place(*child, axis_, start + at * group.pitch()[axis_], group.cell()[axis_]);
    ++i;
  }
}

void AutoLayout::fit_aspect(const Field& fitter, RectTransform& rect) const {
  enum class Mode : std::uint8_t {
    None,
    WidthControlsHeight,
    HeightControlsWidth,
    FitInParent,
    EnvelopeParent
  };
  const Mode mode = fitter["m_AspectMode"].choice(Mode::None, Mode::EnvelopeParent);
  const glm::vec2 shape(fitter["m_AspectRatio"].number(1, 0.001F, 1000), 1);
  if (mode == Mode::None) return;
  if (mode <= Mode::HeightControlsWidth) {
    const int driven = mode == Mode::WidthControlsHeight ? 1 : 0;
    if (driven == axis_)
      rect.resize(driven, rect.size[1 - driven] / shape[1 - driven] * shape[driven]);
    return;
  }
  rect.anchor_min = rect.position = {0, 0};
  rect.anchor_max = {1, 1};
  const glm::vec2 fits = rect.parent_size / shape;
  rect.resize(axis_, shape[axis_] * (mode == Mode::FitInParent ? std::min(fits.x, fits.y)
                                                               : std::max(fits.x, fits.y)));
}

void AutoLayout::apply(const GameObject& object) {
  RectTransform& rect = *rects_[object.index];
  const RootCanvas* root = canvases_.of(object);
  const bool is_screen = root != nullptr && root->screen && root->object == &object;
  const UnityObject* group = nullptr;
  for (const UnityObject* component : object.components) {
    const UiScript script = script_of(*component);
    if (script == UiScript::Unknown || !(*component)["m_Enabled"].flag(true)) continue;
    if (Group::is_one(script)) group = component;
    if (is_screen) continue;
    if (script == UiScript::AspectRatioFitter) fit_aspect(component->fields(), rect);
    const std::int64_t fit =
        script == UiScript::ContentSizeFitter
            ? (*component)[axis_ == 0 ? "m_HorizontalFit" : "m_VerticalFit"].integer()
            : 0;
    if (fit != 0) rect.resize(axis_, fit == 1 ? wish_of(object).least : wish_of(object).preferred);
  }
  if (group == nullptr) return;
  const Group settings(object, *group, rects_);
  settings.script == UiScript::GridGroup ? place_grid(settings) : place_line(settings);
}

}  // namespace impasto
