#include <fmt/core.h>

#include "fail.h"
#include "render_state.h"
#include "state_names.h"

namespace impasto {
namespace {

class Resolver {
 public:
  Resolver(const StateBlock& block, const PropertyLookup& look_up, Diagnostics& diagnostics)
      : block_(block), look_up_(look_up), diagnostics_(diagnostics) {}

  RenderState run() const {
    RenderState state;
    state.cull = static_cast<Cull>(whole(StateKey::Cull, 2, kCullNames.size(), "cull mode"));
    state.depth_test = compare(StateKey::ZTest, Compare::LEqual);
    state.depth_write = number(StateKey::ZWrite, 1) != 0;
    state.depth_clip = number(StateKey::ZClip, 1) != 0;
    state.offset_factor = number(StateKey::OffsetFactor, 0);
    state.offset_units = number(StateKey::OffsetUnits, 0);
    const int mask =
        whole(StateKey::ColorMask, 15, 16, "colour mask");  // Unity's runs from alpha to red.
    state.color_mask = (mask & 8) >> 3 | (mask & 4) >> 1 | (mask & 2) << 1 | (mask & 1) << 3;
    state.stencil = {byte(StateKey::Ref, 0), byte(StateKey::ReadMask, 255),
                     byte(StateKey::WriteMask, 255), face(StateKey::CompFront),
                     face(StateKey::CompBack)};
    state.blend = blend();
    if (number(StateKey::AlphaToMask, 0) != 0) {
      warn(diagnostics_, block_.at(StateKey::AlphaToMask).where,
           "AlphaToMask is ignored, since targets have one sample a pixel", "unsupported");
    }
    if (const auto other = block_.find(StateKey::OtherTarget); other != block_.end()) {
      warn(diagnostics_, other->second.where,
           fmt::format("this Blend, BlendOp or ColorMask is for render target {}, and the camera "
                       "has only target 0, so it has no effect, in Unity either",
                       other->second.number),
           "other-render-target", "remove the number, unless a script sets several targets");
    }
    if (number(StateKey::Conservative, 0) != 0) {
      fail_unsupported(block_.at(StateKey::Conservative).where,
                       "conservative rasterization is not supported");
    }
    return state;
  }

 private:
  float number(StateKey key, float otherwise) const {
    const auto found = block_.find(key);
    if (found == block_.end()) return otherwise;
    return found->second.property.empty() ? found->second.number : look_up_(found->second);
  }

  int whole(StateKey key, int otherwise, std::size_t count, std::string_view what) const {
    const float value = number(key, static_cast<float>(otherwise));
    if (value >= 0 && value < static_cast<float>(count)) return static_cast<int>(value);
    const StateValue& given = block_.at(key);
    fail(given.where,
         fmt::format("{}{} is no {}; those run from 0 to {}",
                     given.property.empty() ? "" : given.property + " = ", value, what, count - 1),
         "state-value");
  }

  std::uint8_t byte(StateKey key, int otherwise) const {
    return whole(key, otherwise, 256, "stencil value");
  }

  Compare compare(StateKey key, Compare otherwise) const {
    const int value =
        whole(key, static_cast<int>(otherwise) + 1, kCompareNames.size(), "comparison");
    return value == 0 ? Compare::Always : static_cast<Compare>(value - 1);
  }

  StencilFace face(StateKey first) const {
    const auto key = [&](int place) {  // The form for both faces wins.
      const auto both = static_cast<StateKey>(static_cast<int>(StateKey::Comp) + place);
      return block_.contains(both) ? both : static_cast<StateKey>(static_cast<int>(first) + place);
    };
    const auto op = [&](int place) {
      return static_cast<StencilOp>(
          whole(key(place), 0, kStencilOpNames.size(), "stencil operation"));
    };
    return {compare(key(0), Compare::Always), op(1), op(2), op(3)};
  }

  BlendOp operation(StateKey key) const {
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

  BlendState blend() const {
    const BlendOp color_op = operation(StateKey::ColorOp);
    if (is_advanced(color_op))
      return {{.op = color_op}, {.op = color_op}};  // It has no factors to wait for.
    if (number(StateKey::Blend, 0) == 0) {
      if (color_op != BlendOp::Add) {
        warn(diagnostics_, block_.at(StateKey::ColorOp).where,
             "BlendOp has no effect without Blend", "blend-op-without-blend",
             "add a command such as Blend One One");
      }
      return {};
    }
    const auto factor = [&](StateKey key) {
      return static_cast<BlendFactor>(whole(key, 0, kFactorNames.size(), "blend factor"));
    };
    const BlendOp alpha_op = operation(StateKey::AlphaOp);
    if (is_advanced(alpha_op)) {
      fail(block_.at(StateKey::AlphaOp).where,
           "an advanced blend operation cannot apply to alpha alone", "blend-operation");
    }
    return {{factor(StateKey::SrcColor), factor(StateKey::DstColor), color_op},
            {factor(StateKey::SrcAlpha), factor(StateKey::DstAlpha), alpha_op}};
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

std::string_view name_of(Compare value) {
  return kCompareNames.at(static_cast<std::size_t>(value) + 1);
}
std::string_view name_of(StencilOp value) {
  return kStencilOpNames.at(static_cast<std::size_t>(value));
}
std::string_view name_of(BlendFactor value) {
  return kFactorNames.at(static_cast<std::size_t>(value));
}
std::string_view name_of(Cull value) { return kCullNames.at(static_cast<std::size_t>(value)); }
std::string_view name_of(BlendOp value) {
  return kBlendOpNames.at(static_cast<std::size_t>(value) + (is_advanced(value) ? kLogicalOps : 0));
}

}  // namespace impasto
