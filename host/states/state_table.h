// Every render state that ShaderLab can set, described once.
//
// The ShaderLab parser, a scene file's `state`, material overrides, the JSON report and the
// viewer's editor all walk `kStates`. Each of them has one function for each *kind* of value, so a
// new state of a known kind needs only its row here. Comparing states needs nothing at all, since
// `RenderState` has a defaulted `==`.
#pragma once

#include <tuple>

#include "impasto/edit.h"
#include "impasto/frame.h"
#include "state_names.h"
#include "text.h"

namespace impasto {

/// `On` or `Off`.
struct SwitchKind {
  using Value = bool;
};

/// One name of an enum.
template <typename Enum>
struct ChoiceKind {
  using Value = Enum;
  std::string_view what;  ///< What messages call a value.
  Names names;            ///< Indexed by the value's number in Unity's enum.
  /// Unity's number for the first value of `Enum`. If it is 1, then Unity's 0 means that the state
  /// is disabled, and `disabled` is the value of `Enum` with the same effect.
  int first_number = 0;
  Enum disabled{};

  int count() const { return static_cast<int>(names.size()) - first_number; }
  std::string_view name(Enum value) const { return names[static_cast<int>(value) + first_number]; }
};

inline constexpr ChoiceKind<Cull> kCullModes{"cull mode", kCullNames};
inline constexpr ChoiceKind<Compare> kComparisons{"comparison", kCompareNames, 1, Compare::Always};
inline constexpr ChoiceKind<StencilOp> kStencilOps{"stencil operation", kStencilOpNames};
inline constexpr ChoiceKind<BlendFactor> kBlendFactors{"blend factor", kFactorNames};

/// Two numbers with a comma between. `StateEntry::member` takes the first, and `second` the other.
struct PairKind {
  using Value = float;
  float RenderState::*second;
};

/// Any of the letters R, G, B and A.
struct ColorMaskKind {
  using Value = std::uint8_t;
};

/// The factors of `Blend`, with the operations of the separate command `BlendOp`.
struct BlendKind {
  using Value = BlendState;
  static constexpr std::string_view kOpCommand = "BlendOp";
};

/// A block of named settings.
struct StencilKind {
  using Value = StencilState;
};

/// One row of `kStates`: a state's names, its kind of value, and the members that store it.
template <typename Kind>
struct StateEntry {
  using Value = typename Kind::Value;

  std::string_view command;   ///< In ShaderLab, and in a scene file.
  std::string_view json_key;  ///< In a report.
  Kind kind;
  Value RenderState::*member;  ///< Its default is what a pass has without the command.
  /// Where a material's override is kept. If null, neither a scene file nor the viewer can set the
  /// state.
  std::optional<Value> StateOverride::*override_member = nullptr;
  const char* help = "";  ///< The viewer's tooltip.
  /// Where the command's source location is kept; null if no finding in a report points to it.
  SourceLocation StateSource::*source_member = nullptr;
};

/// The states, in the order in which the viewer shows them.
// clang-format off
inline constexpr std::tuple kStates{
    StateEntry<ChoiceKind<Compare>>{
        "ZTest", "ztest", kComparisons, &RenderState::depth_test, &StateOverride::depth_test,
        "Which fragments pass against the stored depth", &StateSource::depth_test},
    StateEntry<SwitchKind>{
        "ZWrite", "zwrite", {}, &RenderState::depth_write, &StateOverride::depth_write,
        "Whether a fragment that passes stores its depth", &StateSource::depth_write},
    StateEntry<SwitchKind>{"ZClip", "zclip", {}, &RenderState::depth_clip},
    StateEntry<PairKind>{
        "Offset", "offset", {&RenderState::offset_units}, &RenderState::offset_factor},
    StateEntry<ChoiceKind<Cull>>{
        "Cull", "cull", kCullModes, &RenderState::cull, &StateOverride::cull,
        "Which faces are not drawn"},
    StateEntry<ColorMaskKind>{
        "ColorMask", "color_mask", {}, &RenderState::color_mask, &StateOverride::color_mask,
        "Which channels are written"},
    StateEntry<BlendKind>{
        "Blend", "blend", {}, &RenderState::blend, &StateOverride::blend,
        "How the shader's colour joins the stored one. Photoshop's modes take it as already "
        "multiplied by its alpha.", &StateSource::blend},
    StateEntry<SwitchKind>{
        "AlphaToMask", "alpha_to_mask", {}, &RenderState::alpha_to_coverage, &StateOverride::alpha_to_coverage,
        "With MSAA: whether alpha decides how many of a pixel's samples a fragment keeps"},
    StateEntry<StencilKind>{
        "Stencil", "stencil", {}, &RenderState::stencil, &StateOverride::stencil,
        "Ref: the value that is tested, and that Replace stores", &StateSource::stencil},
};
// clang-format on

static_assert(std::apply(
                  [](const auto&... entry) {
                    return ((!std::is_same_v<decltype(entry.kind), PairKind> ||
                             entry.override_member == nullptr) &&
                            ...);
                  },
                  kStates),
              "an override holds one value, and so cannot take a pair");

/// Calls `visit` with each entry in turn.
template <typename Visit>
void for_each_state(const Visit& visit) {
  std::apply([&](const auto&... entry) { (visit(entry), ...); }, kStates);
}

/// Like `for_each_state`, but only for the states that a material may override.
template <typename Visit>
void for_each_overridable_state(const Visit& visit) {
  for_each_state([&]<typename Kind>(const StateEntry<Kind>& entry) {
    if constexpr (!std::is_same_v<Kind, PairKind>) {  // An override holds one value.
      if (entry.override_member != nullptr) visit(entry);
    }
  });
}

}  // namespace impasto
