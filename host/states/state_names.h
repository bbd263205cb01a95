// How ShaderLab spells the values of render states. In each list, a name's place is the number that
// Unity's enum gives it, which is what a material's property holds.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace impasto {

inline constexpr std::array<std::string_view, 3> kCullNames = {"Off", "Front", "Back"};
inline constexpr std::array<std::string_view, 2> kSwitchNames = {"Off", "On"};
inline constexpr std::array<std::string_view, 9> kCompareNames = {
    "Disabled", "Never", "Less", "Equal", "LEqual", "Greater", "NotEqual", "GEqual", "Always"};
inline constexpr std::array<std::string_view, 8> kStencilOpNames = {
    "Keep", "Zero", "Replace", "IncrSat", "DecrSat", "Invert", "IncrWrap", "DecrWrap"};
inline constexpr std::array<std::string_view, 11> kFactorNames = {"Zero",
                                                                  "One",
                                                                  "DstColor",
                                                                  "SrcColor",
                                                                  "OneMinusDstColor",
                                                                  "SrcAlpha",
                                                                  "OneMinusSrcColor",
                                                                  "DstAlpha",
                                                                  "OneMinusDstAlpha",
                                                                  "SrcAlphaSaturate",
                                                                  "OneMinusSrcAlpha"};

/// Unity numbers sixteen logical operations between the basic ones and the advanced ones.
inline constexpr int kFirstLogicalOp = 5, kLogicalOps = 16;
inline constexpr std::array<std::string_view, 36> kBlendOpNames = {"Add",
                                                                   "Sub",
                                                                   "RevSub",
                                                                   "Min",
                                                                   "Max",
                                                                   "LogicalClear",
                                                                   "LogicalSet",
                                                                   "LogicalCopy",
                                                                   "LogicalCopyInverted",
                                                                   "LogicalNoop",
                                                                   "LogicalInvert",
                                                                   "LogicalAnd",
                                                                   "LogicalNand",
                                                                   "LogicalOr",
                                                                   "LogicalNor",
                                                                   "LogicalXor",
                                                                   "LogicalEquiv",
                                                                   "LogicalAndReverse",
                                                                   "LogicalAndInverted",
                                                                   "LogicalOrReverse",
                                                                   "LogicalOrInverted",
                                                                   "Multiply",
                                                                   "Screen",
                                                                   "Overlay",
                                                                   "Darken",
                                                                   "Lighten",
                                                                   "ColorDodge",
                                                                   "ColorBurn",
                                                                   "HardLight",
                                                                   "SoftLight",
                                                                   "Difference",
                                                                   "Exclusion",
                                                                   "HSLHue",
                                                                   "HSLSaturation",
                                                                   "HSLColor",
                                                                   "HSLLuminosity"};

/// Spells a colour mask as `ColorMask` takes it, such as `RGB`, or `0` for no channel.
std::string mask_letters(std::uint8_t mask);

}  // namespace impasto
