#include <algorithm>

#include "impasto/plan.h"
#include "technique.h"

namespace impasto {

std::vector<std::shared_ptr<const Program>> compile_all_passes(const Scene& scene,
                                                               Diagnostics& diagnostics) {
  const std::map<PassRole, std::vector<Keywords>> lightings = {
      {PassRole::Unlit, {{}}},
      {PassRole::Base,
       {{"DIRECTIONAL", "LIGHTPROBE_SH", kFlatAmbient},
        {"DIRECTIONAL", "LIGHTPROBE_SH", "SHADOWS_SCREEN", "VERTEXLIGHT_ON"}}},
      {PassRole::Vertex, {{}, {"POINT"}, {"SPOT"}}},
      {PassRole::Additive,
       {{"DIRECTIONAL", "SHADOWS_SCREEN"},
        {"POINT"},
        {"POINT", "SHADOWS_CUBE"},
        {"SPOT", "SHADOWS_DEPTH"}}},
      {PassRole::Caster, {{"SHADOWS_DEPTH"}}},
      {PassRole::Grab, {}},
      {PassRole::Skipped, {}},
      {PassRole::Foreign, {}}};
  VariantCache variants;
  std::vector<std::shared_ptr<const Program>> programs;
  for (const Material& material : scene.materials) {
    Technique technique(material, scene, variants, diagnostics);
    for (const PassRef& pass : technique.passes()) {
      for (const Keywords& light : lightings.at(pass.role)) {
        const auto& program = technique.ready(pass, light).program;
        if (std::ranges::find(programs, program) == programs.end()) programs.push_back(program);
      }
    }
  }
  return programs;
}

}  // namespace impasto
