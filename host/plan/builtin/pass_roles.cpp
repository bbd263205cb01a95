// What the built-in forward renderer makes of a SubShader and its passes.
#include <fmt/format.h>

#include <algorithm>

#include "builtin_pipeline.h"
#include "pipelines.h"
#include "text.h"

namespace impasto {
namespace {

// LightModes of the built-in pipeline that its forward path does not draw. A mode that is not known
// at all is taken to be another pipeline's.
constexpr std::array<std::string_view, 12> kOtherModes = {
    "deferred",           "prepassbase", "prepassfinal",  "vertex",          "vertexlm",
    "vertexlmrgbm",       "meta",        "motionvectors", "shadowcollector", "scenepicking",
    "sceneselectionpass", "never"};

Diagnostic unsupported(const SourceLocation& where, std::string message) {
  return {Severity::Error, where, std::move(message), "unsupported"};
}

Diagnostic other_pipeline(const Tag& name) {
  return unsupported(
      name.where,
      names_urp(name.value)
          ? "this is for URP, and the scene uses the built-in render pipeline"
          : fmt::format("the render pipeline '{}' is not supported, only the built-in one and URP",
                        name.value));
}

}  // namespace

PassRole BuiltinPipeline::role_of(const Pass& pass, const SubShader& subshader) const {
  if (pass.pipeline_package) return PassRole::Foreign;
  if (pass.kind == Pass::Kind::Grab) return PassRole::Grab;
  const std::string mode = tag_value(pass.tags, "lightmode");
  if (mode.empty() || mode == "always" || mode == "srpdefaultunlit") return PassRole::Unlit;
  if (mode == "forwardbase") return PassRole::Base;
  if (mode == "forwardadd") return PassRole::Additive;
  if (mode == "shadowcaster") return PassRole::Caster;
  // The forward renderer turns to a vertex-lit pass when it has no pass of its own.
  const auto is_base = [](const Pass& other) {
    return tag_value(other.tags, "lightmode") == "forwardbase";
  };
  if (mode == "vertex" && std::ranges::none_of(subshader.passes, is_base)) return PassRole::Vertex;
  return find_name(kOtherModes, mode) || mode == "picking" ? PassRole::Skipped : PassRole::Foreign;
}

Diagnostic BuiltinPipeline::why_skipped(const Pass& pass) const {
  if (pass.pipeline_package) return other_pipeline(*pass.pipeline_package);
  const Tag& mode = pass.tags.at("lightmode");
  return unsupported(
      mode.where, fmt::format("the forward renderer draws no pass of LightMode '{}'", mode.value));
}

std::optional<Mismatch> BuiltinPipeline::mismatch_of(const SubShader& subshader,
                                                     VariantCache& variants) const {
  if (const std::optional<Tag> sign = sign_of_urp(subshader))
    return Mismatch{other_pipeline({std::string(kUrpPackage), sign->where}), true, true};
  if (!tag_value(subshader.tags, "renderpipeline").empty())
    return Mismatch{other_pipeline(subshader.tags.at("renderpipeline")), true, true};
  if (subshader.pipeline_package)
    return Mismatch{other_pipeline(*subshader.pipeline_package), true, true};
  std::optional<Mismatch> skipped;
  bool draws = subshader.has_disabled_passes;  // Turning a pass off brings in no other SubShader.
  for (const Pass& pass : subshader.passes) {
    const PassRole role = role_of(pass, subshader);
    draws |= draws_color(role);
    if (role == PassRole::Skipped || role == PassRole::Foreign) {
      if (!skipped || (role == PassRole::Foreign && !skipped->foreign))
        skipped = {why_skipped(pass), role == PassRole::Foreign};
    } else if (auto mismatch = platform_mismatch_of(pass, variants)) {
      return mismatch;
    }
  }
  if (draws) return {};
  if (subshader.passes.empty())
    return Mismatch{unsupported(subshader.where, "this SubShader has no Pass")};
  return skipped;
}

std::vector<Keywords> BuiltinPipeline::keyword_sets(PassRole role) const {
  switch (role) {
    case PassRole::Unlit: return {Keywords{}};
    case PassRole::Base:
      return {{"DIRECTIONAL", "LIGHTPROBE_SH", kFlatAmbient},
              {"DIRECTIONAL", "LIGHTPROBE_SH", "SHADOWS_SCREEN", "VERTEXLIGHT_ON"}};
    case PassRole::Vertex: return {{}, {"POINT"}, {"SPOT"}};
    case PassRole::Additive:
      return {{"DIRECTIONAL", "SHADOWS_SCREEN"},
              {"POINT"},
              {"POINT", "SHADOWS_CUBE"},
              {"SPOT", "SHADOWS_DEPTH"}};
    case PassRole::Caster: return {Keywords{"SHADOWS_DEPTH"}};
    default: return {};
  }
}

}  // namespace impasto
