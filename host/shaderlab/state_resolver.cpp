// Turns a pass's state commands into a RenderState, once its material's properties are known.
#include <fmt/core.h>

#include "fail.h"
#include "render_state.h"

namespace impasto {
namespace {

class Resolver {
 public:
  Resolver(const StateBlock& block, const PropertyLookup& look_up, Diagnostics& diagnostics)
      : block_(block), look_up_(look_up), diagnostics_(diagnostics) {}

  RenderState run() const {
    RenderState state;
    for_each_state([&](const auto& entry) { resolve(entry, state); });
    if (const auto other = block_.find(kOtherTarget); other != block_.end()) {
      warn(diagnostics_, other->second.where,
           fmt::format("this Blend, BlendOp or ColorMask is for render target {}, and the camera "
                       "has only target 0, so it has no effect, in Unity either",
                       other->second.number),
           "other-render-target", "remove the number, unless a script sets several targets");
    }
    if (number(kConservative, 0) != 0) {
      fail_unsupported(block_.at(kConservative).where,
                       "conservative rasterization is not supported");
    }
    return state;
  }

 private:
  float number(const StateKey& key, float otherwise) const {
    const auto found = block_.find(key);
    if (found == block_.end()) return otherwise;
    return found->second.property.empty() ? found->second.number : look_up_(found->second);
  }

  // The value as an integer in [0, count); fails if it is out of range. `what` is for the message.
  int whole(const StateKey& key, int otherwise, std::size_t count, std::string_view what) const {
    const float value = number(key, static_cast<float>(otherwise));
    if (value >= 0 && value < static_cast<float>(count)) return static_cast<int>(value);
    const StateValue& given = block_.at(key);
    fail(given.where,
         fmt::format("{}{} is no {}; those run from 0 to {}",
                     given.property.empty() ? "" : given.property + " = ", value, what, count - 1),
         "state-value");
  }

  template <typename Enum>
  Enum choice(const StateKey& key, const ChoiceKind<Enum>& kind, Enum otherwise) const {
    const int value =
        whole(key, static_cast<int>(otherwise) + kind.first_number, kind.names.size(), kind.what);
    return value < kind.first_number ? kind.disabled : static_cast<Enum>(value - kind.first_number);
  }

  // Each `resolve` leaves the member at its default if the command was not given.

  void resolve(const StateEntry<SwitchKind>& entry, RenderState& state) const {
    state.*entry.member = number({entry.command}, state.*entry.member ? 1 : 0) != 0;
  }

  template <typename Enum>
  void resolve(const StateEntry<ChoiceKind<Enum>>& entry, RenderState& state) const {
    state.*entry.member = choice({entry.command}, entry.kind, state.*entry.member);
  }

  void resolve(const StateEntry<PairKind>& entry, RenderState& state) const {
    state.*entry.member = number({entry.command}, state.*entry.member);
    state.*entry.kind.second = number({entry.command, "Second"}, state.*entry.kind.second);
  }

  // Unity's mask has alpha in bit 0 and red in bit 3; `RenderState` has the reverse order.
  void resolve(const StateEntry<ColorMaskKind>& entry, RenderState& state) const {
    const int mask = whole({entry.command}, kMaskRgba, kMaskRgba + 1, "colour mask");
    state.*entry.member = (mask & 8) >> 3 | (mask & 4) >> 1 | (mask & 2) << 1 | (mask & 1) << 3;
  }

  void resolve(const StateEntry<BlendKind>& entry, RenderState& state) const {
    state.*entry.member = blend(entry.command);
  }

  void resolve(const StateEntry<StencilKind>& entry, RenderState& state) const {
    const auto byte = [&](std::string_view setting, int otherwise) -> std::uint8_t {
      return whole({entry.command, setting}, otherwise, 256, "stencil value");
    };
    state.*entry.member = {byte("Ref", 0), byte("ReadMask", 255), byte("WriteMask", 255),
                           face(entry.command, "Front"), face(entry.command, "Back")};
  }

  StencilFace face(std::string_view command, const std::string& side) const {
    // `Comp` sets both faces, and wins over `CompFront` and `CompBack`. Likewise for the others.
    const auto setting = [&](const std::string& name, const auto& kind, auto otherwise) {
      const std::string given = block_.contains({command, name}) ? name : name + side;
      return choice({command, given}, kind, otherwise);
    };
    return {setting("Comp", kComparisons, Compare::Always),
            setting("Fail", kStencilOps, StencilOp::Keep),
            setting("ZFail", kStencilOps, StencilOp::Keep),
            setting("Pass", kStencilOps, StencilOp::Keep)};
  }

  BlendOp operation(const StateKey& key) const {
    const int value = whole(key, 0, kBlendOpNames.size(), "blend operation");
    if (value < kFirstLogicalOp) return static_cast<BlendOp>(value);
    if (value < kFirstLogicalOp + kLogicalOps) {
      fail_unsupported(
          block_.at(key).where,
          fmt::format("BlendOp {} is not supported; Unity has it on Direct3D 11.1 only",
                      kBlendOpNames.at(value)));
    }
    return static_cast<BlendOp>(value - kLogicalOps);
  }

  BlendState blend(std::string_view command) const {
    constexpr StateKey kColorOp{BlendKind::kOpCommand}, kAlphaOp{BlendKind::kOpCommand, "Alpha"};
    const BlendOp color_op = operation(kColorOp);
    if (is_advanced(color_op))
      return {{.op = color_op}, {.op = color_op}};  // Advanced operations need no `Blend` factors.
    if (number({command}, 0) == 0) {
      if (color_op != BlendOp::Add) {
        warn(diagnostics_, block_.at(kColorOp).where, "BlendOp has no effect without Blend",
             "blend-op-without-blend", "add a command such as Blend One One");
      }
      return {};
    }
    const auto factor = [&](std::string_view argument) {
      return choice({command, argument}, kBlendFactors, BlendFactor::Zero);
    };
    const BlendOp alpha_op = operation(kAlphaOp);
    if (is_advanced(alpha_op)) {
      fail(block_.at(kAlphaOp).where, "an advanced blend operation cannot apply to alpha alone",
           "blend-operation");
    }
    return {{factor("SrcColor"), factor("DstColor"), color_op},
            {factor("SrcAlpha"), factor("DstAlpha"), alpha_op}};
  }

  const StateBlock& block_;
  const PropertyLookup& look_up_;
  Diagnostics& diagnostics_;
};

}  // namespace

RenderState resolve_state(const StateBlock& state, const PropertyLookup& look_up,
                          Diagnostics& diagnostics) {
  return Resolver(state, look_up, diagnostics).run();
}

}  // namespace impasto
