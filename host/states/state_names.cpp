#include "state_names.h"

#include "state_table.h"

namespace impasto {

std::string_view name_of(Compare value) { return kComparisons.name(value); }
std::string_view name_of(StencilOp value) { return kStencilOps.name(value); }
std::string_view name_of(BlendFactor value) { return kBlendFactors.name(value); }
std::string_view name_of(Cull value) { return kCullModes.name(value); }
std::string_view name_of(BlendOp value) {
  // `BlendOp` lacks the logical operations, so the advanced ones must skip over those names.
  return kBlendOpNames.at(static_cast<std::size_t>(value) + (is_advanced(value) ? kLogicalOps : 0));
}

std::string mask_letters(std::uint8_t mask) {
  std::string letters;
  for (int c = 0; c < 4; ++c) letters.append(mask >> c & 1, "RGBA"[c]);
  return letters.empty() ? "0" : letters;
}

}  // namespace impasto
