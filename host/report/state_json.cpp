#include "state_json.h"

#include "state_table.h"

namespace impasto {
namespace {

// There is one overload for each kind of entry in state_table.h.
Json value_json(const StateEntry<SwitchKind>& entry, const RenderState& state) {
  return state.*entry.member;
}

template <typename Enum>
Json value_json(const StateEntry<ChoiceKind<Enum>>& entry, const RenderState& state) {
  return entry.kind.name(state.*entry.member);
}

Json value_json(const StateEntry<PairKind>& entry, const RenderState& state) {
  return {state.*entry.member, state.*entry.kind.second};
}

Json value_json(const StateEntry<ColorMaskKind>& entry, const RenderState& state) {
  return mask_letters(state.*entry.member);
}

Json value_json(const StateEntry<BlendKind>& entry, const RenderState& state) {
  const auto equation = [](const BlendEquation& e) {
    return Json{{"src", name_of(e.src)}, {"dst", name_of(e.dst)}, {"op", name_of(e.op)}};
  };
  const BlendState& blend = state.*entry.member;
  if (!blend.enabled()) return nullptr;
  return {{"color", equation(blend.color)}, {"alpha", equation(blend.alpha)}};
}

Json value_json(const StateEntry<StencilKind>& entry, const RenderState& state) {
  const auto face = [](const StencilFace& f) {
    return Json{{"comp", name_of(f.compare)},
                {"fail", name_of(f.fail)},
                {"zfail", name_of(f.depth_fail)},
                {"pass", name_of(f.pass)}};
  };
  const StencilState& stencil = state.*entry.member;
  if (!stencil.tests() && !stencil.writes()) return nullptr;
  return {{"ref", stencil.ref},
          {"read_mask", stencil.read_mask},
          {"write_mask", stencil.write_mask},
          {"front", face(stencil.front)},
          {"back", face(stencil.back)}};
}

}  // namespace

Json state_json(const RenderState& state) {
  Json json;
  for_each_state(
      [&](const auto& entry) { json[std::string(entry.json_key)] = value_json(entry, state); });
  // No command sets this. It comes from a transform with a negative scale.
  json["mirrored"] = state.front_face != Winding::Clockwise;
  return json;
}

}  // namespace impasto
