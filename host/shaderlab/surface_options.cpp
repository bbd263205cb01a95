#include "surface_options.h"

#include "text.h"

namespace impasto {
namespace {

bool applies_alpha_itself(const SurfaceOptions& options) {
  return options.transparent && options.preserves_specular &&
         (options.blend == BlendingMode::Alpha || options.blend == BlendingMode::Additive);
}

}  // namespace

bool is_surface_option(std::string_view property) {
  constexpr std::array<std::string_view, 6> kOptions = {
      "_Surface",     "_Blend",        "_AlphaClip", "_BlendModePreserveSpecular",
      "_QueueOffset", "_ZWriteControl"};
  return find_name(kOptions, property).has_value();
}

std::map<std::string, float> state_values_of(const SurfaceOptions& options) {
  using enum BlendFactor;
  using Factors = std::array<BlendFactor, 4>;  // Source and destination, for colour and for alpha.
  constexpr std::array<Factors, 4> kByBlend = {{{SrcAlpha, OneMinusSrcAlpha, One, OneMinusSrcAlpha},
                                                {One, OneMinusSrcAlpha, One, OneMinusSrcAlpha},
                                                {SrcAlpha, One, One, One},
                                                {DstColor, Zero, Zero, One}}};
  Factors factors = options.transparent ? kByBlend.at(static_cast<std::size_t>(options.blend))
                                        : Factors{One, Zero, One, Zero};
  if (applies_alpha_itself(options)) factors[0] = One;
  return {{"_SrcBlend", static_cast<float>(factors[0])},
          {"_DstBlend", static_cast<float>(factors[1])},
          {"_SrcBlendAlpha", static_cast<float>(factors[2])},
          {"_DstBlendAlpha", static_cast<float>(factors[3])},
          {"_ZWrite", options.transparent ? 0 : 1}};
}

std::set<std::string> keywords_of(const SurfaceOptions& options) {
  const std::array<bool, kSurfaceKeywords.size()> are_on = {
      options.transparent, options.alpha_clip, applies_alpha_itself(options),
      options.transparent && options.blend == BlendingMode::Multiply};
  std::set<std::string> keywords;
  for (std::size_t i = 0; i < are_on.size(); ++i) {
    if (are_on.at(i)) keywords.insert(kSurfaceKeywords.at(i));
  }
  return keywords;
}

int queue_of(const SurfaceOptions& options) {
  return options.transparent ? 3000 : options.alpha_clip ? 2450 : 2000;
}

}  // namespace impasto
