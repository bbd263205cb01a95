#include "blend_presets.h"

#include <array>

namespace impasto::viewer {
namespace {

constexpr const char* kCommon = "Common";
constexpr const char* kByFactors = "Photoshop, on any GPU";
constexpr const char* kAdvanced = "Photoshop, by advanced BlendOp";

constexpr BlendState both(BlendFactor src, BlendFactor dst, BlendOp op = BlendOp::Add) {
  return {{src, dst, op}, {src, dst, op}};
}
constexpr BlendState advanced(BlendOp op) { return {{.op = op}, {.op = op}}; }

using enum BlendFactor;
constexpr auto kPresets = std::to_array<BlendPreset>({
    {kCommon, "Off", {}},
    {kCommon, "Normal (alpha)", both(SrcAlpha, OneMinusSrcAlpha)},
    {kCommon, "Premultiplied", both(One, OneMinusSrcAlpha)},
    {kCommon, "Additive by alpha", both(SrcAlpha, One)},
    {kCommon, "Soft additive", both(OneMinusDstColor, One)},
    {kCommon, "2x multiply", both(DstColor, SrcColor)},
    {kByFactors, "Darken", both(One, One, BlendOp::Min)},
    {kByFactors, "Multiply", both(DstColor, Zero)},
    {kByFactors, "Lighten", both(One, One, BlendOp::Max)},
    {kByFactors, "Screen", both(One, OneMinusSrcColor)},
    {kByFactors, "Linear Dodge (Add)", both(One, One)},
    {kByFactors, "Exclusion", both(OneMinusDstColor, OneMinusSrcColor)},
    {kByFactors, "Subtract", both(One, One, BlendOp::RevSub)},
    {kAdvanced, "Color Burn", advanced(BlendOp::ColorBurn)},
    {kAdvanced, "Color Dodge", advanced(BlendOp::ColorDodge)},
    {kAdvanced, "Overlay", advanced(BlendOp::Overlay)},
    {kAdvanced, "Soft Light", advanced(BlendOp::SoftLight)},
    {kAdvanced, "Hard Light", advanced(BlendOp::HardLight)},
    {kAdvanced, "Difference", advanced(BlendOp::Difference)},
    {kAdvanced, "Hue", advanced(BlendOp::HslHue)},
    {kAdvanced, "Saturation", advanced(BlendOp::HslSaturation)},
    {kAdvanced, "Color", advanced(BlendOp::HslColor)},
    {kAdvanced, "Luminosity", advanced(BlendOp::HslLuminosity)},
});

}  // namespace

std::span<const BlendPreset> blend_presets() { return kPresets; }

const BlendPreset* preset_of(const BlendState& blend) {
  for (const BlendPreset& preset : kPresets) {
    if (preset.blend == blend) return &preset;
  }
  return nullptr;
}

}  // namespace impasto::viewer
