// What URP makes of a SubShader and its passes.
#include <fmt/format.h>

#include <algorithm>

#include "light_modes.h"
#include "pipelines.h"
#include "pragmas.h"
#include "text.h"
#include "urp_pipeline.h"

namespace impasto {
namespace {

// The built-in pipeline's LightModes for which URP draws its error material.
constexpr std::array<std::string_view, 6> kMagentaModes = {"always", "forwardbase", "prepassbase",
                                                           "vertex", "vertexlm",    "vertexlmrgbm"};

// For baking, the editor's tools, and paths that are not drawn here.
constexpr std::array<std::string_view, 17> kUnusedModes = {"meta",
                                                           "universalgbuffer",
                                                           "motionvectors",
                                                           "xrmotionvectors",
                                                           "normalsrendering",
                                                           "sceneselectionpass",
                                                           "scenepickingpass",
                                                           "scenepicking",
                                                           "picking",
                                                           "forwardadd",
                                                           "deferred",
                                                           "prepassfinal",
                                                           "shadowcollector",
                                                           "never",
                                                           "universalforward",
                                                           "universalforwardonly",
                                                           "universal2d"};

Mismatch for_other_pipeline(const Tag& name) {
  return {{Severity::Error, name.where,
           fmt::format("this is for the render pipeline '{}', and the scene uses URP", name.value),
           "unsupported"},
          true,
          true};
}

}  // namespace

std::vector<const PassRef*> passes_for(const Technique& technique, const LightModes& modes) {
  std::vector<const PassRef*> found;
  for (const std::string& mode : modes) {
    const auto first = std::ranges::find_if(technique.passes(), [&](const PassRef& pass) {
      return pass.role != PassRole::Magenta && pass.role != PassRole::Foreign &&
             light_mode_of(*pass.pass) == mode;
    });
    if (first != technique.passes().end()) found.push_back(&*first);
  }
  return found;
}

bool UrpPipeline::accepts(const Scene& scene) const {
  return uses_urp(scene) &&
         scene.universal.renderers.at(scene.universal.default_renderer).is_2d == is_2d_;
}

PassRole UrpPipeline::role_of(const Pass& pass, const SubShader& subshader) const {
  if (pass.kind == Pass::Kind::Grab ||
      (pass.pipeline_package && !names_urp(pass.pipeline_package->value)))
    return PassRole::Foreign;
  const std::string mode = light_mode_of(pass);
  if (mode == "shadowcaster") return PassRole::Caster;
  // The engine draws the sky itself, with every pass.
  if (tag_value(subshader.tags, "previewtype") == "skybox") return PassRole::Base;
  const bool is_magenta = find_name(kMagentaModes, mode).has_value();
  // Only the first pass of a LightMode is drawn, and the error material only once.
  for (const Pass& earlier : subshader.passes) {
    if (&earlier == &pass) break;
    if (earlier.kind == Pass::Kind::Grab) continue;
    if (is_magenta && find_name(kMagentaModes, light_mode_of(earlier))) return PassRole::Skipped;
    if (light_mode_of(earlier) == mode) return PassRole::Named;
  }
  if (is_magenta) return PassRole::Magenta;
  if (std::ranges::count(is_2d_ ? k2dModes : kForwardModes, mode) > 0) return PassRole::Base;
  return find_name(kUnusedModes, mode) ? PassRole::Skipped : PassRole::Named;
}

Diagnostic UrpPipeline::why_skipped(const Pass& pass) const {
  if (pass.kind == Pass::Kind::Grab)
    return {Severity::Error, pass.where, "URP has no GrabPass, only _CameraOpaqueTexture",
            "unsupported"};
  if (pass.pipeline_package) return for_other_pipeline(*pass.pipeline_package).cause;
  const Tag& mode = pass.tags.at("lightmode");
  return {
      Severity::Error, mode.where,
      fmt::format("the LightMode '{}' is for the built-in render pipeline, and the scene uses URP",
                  mode.value),
      "unsupported"};
}

std::optional<Mismatch> UrpPipeline::mismatch_of(const SubShader& subshader,
                                                 VariantCache& variants) const {
  const std::string pipeline = tag_value(subshader.tags, "renderpipeline");
  if (!pipeline.empty() && !names_urp(pipeline))
    return for_other_pipeline(subshader.tags.at("renderpipeline"));
  if (subshader.pipeline_package && !names_urp(subshader.pipeline_package->value))
    return for_other_pipeline(*subshader.pipeline_package);
  if (subshader.passes.empty() && !subshader.has_disabled_passes)
    return Mismatch{
        {Severity::Error, subshader.where, "this SubShader has no Pass", "unsupported"}};
  for (const Pass& pass : subshader.passes) {
    if (role_of(pass, subshader) != PassRole::Base) continue;
    // Copies of URP's own shaders leave out OpenGL for the sake of features that are never on here.
    if (auto mismatch = platform_mismatch_of(pass, variants);
        mismatch && excluding_pragma(variants.code_of(pass).pragmas, "d3d11") != nullptr)
      return mismatch;
  }
  return {};
}

std::vector<Keywords> UrpPipeline::keyword_sets(PassRole role) const {
  switch (role) {
    case PassRole::Base:
      return {{},
              {"_MAIN_LIGHT_SHADOWS", "_ADDITIONAL_LIGHTS", "_ADDITIONAL_LIGHT_SHADOWS"},
              {"_MAIN_LIGHT_SHADOWS_CASCADE", "_ADDITIONAL_LIGHTS_VERTEX"}};
    case PassRole::Caster: return {{}, {"_CASTING_PUNCTUAL_LIGHT_SHADOW"}};
    case PassRole::Named: return {Keywords{}};
    default: return {};
  }
}

const RenderPipeline& urp_pipeline() {
  static const UrpPipeline kPipeline(false);
  return kPipeline;
}

const RenderPipeline& urp_2d_pipeline() {
  static const UrpPipeline kPipeline(true);
  return kPipeline;
}

}  // namespace impasto
