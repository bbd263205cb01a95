#include "techniques.h"

#include "fail.h"
#include "overrides.h"

namespace impasto {

Technique& Techniques::add(const Material& material, std::optional<std::size_t> index) {
  cache_.shaders.insert(material.shader);
  return techniques_.emplace_back(material, index, scene_, pipeline_, cache_.variants,
                                  diagnostics_);
}

Technique& Techniques::of_material(std::size_t index) {
  Technique*& known = by_material_[index];
  if (known != nullptr) return *known;
  Material material = scene_.materials.at(index);
  if (const auto failure = failures_.find(index); failure != failures_.end())
    material.problem = report_left_out(failure->second, diagnostics_);
  known = &add(material, index);
  check_overrides(*known, diagnostics_);
  return *known;
}

Technique& Techniques::replacement(const std::string& shader, Material material,
                                   const Technique* original) {
  std::shared_ptr<const Shader>& loaded = cache_.built_ins[shader];
  if (!loaded) loaded = load_shader(shader, diagnostics_);
  material.shader = loaded;
  return add(material, original != nullptr ? original->material_index() : std::nullopt);
}

Technique& Techniques::with_shader(const Technique& original,
                                   const std::shared_ptr<const Shader>& shader) {
  Technique*& known = reshaded_[{&original, shader.get()}];
  if (known != nullptr) return *known;
  Material material = original.material();
  material.shader = shader;
  material.queue = original.queue();
  return *(known = &add(material, original.material_index()));
}

}  // namespace impasto
