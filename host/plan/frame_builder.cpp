#include "frame_builder.h"

#include "draw_rules.h"
#include "material_values.h"
#include "overrides.h"

namespace impasto {

Scope scope_of(std::uint32_t target, const View& view, std::shared_ptr<const Bindings> parent,
               Keywords keywords) {
  return {target, view, std::make_shared<Bindings>(view_bindings(view, std::move(parent))),
          std::move(keywords)};
}

FrameBuilder::FrameBuilder(const Scene& scene, Compiled& compiled, Diagnostics& diagnostics)
    : scene_(scene), compiled_(compiled), diagnostics_(diagnostics) {
  frame_.targets[0] = {"camera", scene.width, scene.height,
                       scene.hdr      ? ColorFormat::Rgba16F
                       : scene.linear ? ColorFormat::Srgb8
                                      : ColorFormat::Rgba8};
  validate(frame_);
}

Technique& FrameBuilder::add_technique(const Material& material) {
  compiled_.shaders.insert(material.shader);
  return techniques_.emplace_back(material, scene_, compiled_.variants, diagnostics_);
}

Technique& FrameBuilder::technique_of(std::size_t material) {
  Technique*& known = by_material_[material];
  if (known != nullptr) return *known;
  known = &add_technique(scene_.materials.at(material));
  material_indices_[known] = material;
  check_overrides(*known, diagnostics_);
  return *known;
}

Technique& FrameBuilder::replacement(const std::string& shader, Material material,
                                     const Technique* original) {
  std::shared_ptr<const Shader>& loaded = compiled_.built_ins[shader];
  if (!loaded) loaded = load_shader(shader, diagnostics_);
  material.shader = loaded;
  Technique& technique = add_technique(material);
  material_indices_[&technique] = material_indices_[original];
  return technique;
}

std::shared_ptr<const Bindings> FrameBuilder::bindings_of(const Technique& technique,
                                                          const PassRef& pass, const Scope& scope) {
  std::shared_ptr<Bindings>& known = material_bindings_[{&technique, pass.shader, scope.bindings}];
  if (known) return known;
  Material material = technique.material();
  add_defaults(*pass.shader, material);  // A Fallback has properties of its own.
  known = std::make_shared<Bindings>(material_bindings(material, scene_.linear));
  known->parent = scope.bindings;
  return known;
}

Draw& FrameBuilder::draw(const Item& item, const PassRef& pass, const Scope& scope) {
  Technique& technique = *item.technique;
  const ReadyPass& ready = technique.ready(pass, scope.keywords);
  Draw made{scope.target,
            item.mesh,
            ready.program,
            object_bindings(item.transform, scope.view, *ready.program),
            ready.state,
            {item.object->name, technique.material().name, pass.shader->name, pass.index,
             technique.queue(), item.instance,
             glm::dot(item.bounds.centre() - camera_.position, camera_.forward), false,
             ready.source, item.object->where}};
  made.bindings.parent = bindings_of(technique, pass, scope);
  made.label.material_index = material_indices_.at(&technique);
  made.state.viewport = scope.viewport;
  if (scope.target == 0) apply_overrides(technique.material().states, pass, made);
  if (!pass.pass->program)
    made.bindings.set("impasto_FixedColor", in_color_space(ready.fixed_color, scene_.linear));
  if (glm::determinant(item.transform) < 0) made.state.front_face = Winding::CounterClockwise;
  for (const auto& [name, snapshot] : grabs_) {
    if (scope.target != 0 || !ready.program->uses(name)) continue;
    bind_texture(made.bindings, name, {nullptr, {Wrap::Clamp, Wrap::Clamp}, false, snapshot},
                 scene_.width, scene_.height);
  }
  return std::get<Draw>(frame_.steps.emplace_back(std::move(made)));
}

Draw& FrameBuilder::draw_caster(const Item& item, const Scope& scope) {
  Draw& made = draw(item, item.technique->caster().value(), scope);
  made.state.color_mask = 0;
  return made;
}

std::uint32_t FrameBuilder::add_target(Target target, const glm::vec4& clear_color) {
  frame_.targets.push_back(std::move(target));
  const auto index = static_cast<std::uint32_t>(frame_.targets.size() - 1);
  frame_.steps.emplace_back(Clear{index, clear_color});
  return index;
}

void FrameBuilder::publish(std::uint32_t target, Aspect aspect, const std::string& name,
                           Bindings& bindings) {
  constexpr Sampler kPointClamp{Wrap::Clamp, Wrap::Clamp, Filter::Point, false};
  frame_.steps.emplace_back(Copy{target, aspect, snapshots_});
  bind_texture(bindings, name, {nullptr, kPointClamp, false, snapshots_++},
               frame_.targets[target].width, frame_.targets[target].height);
}

void FrameBuilder::grab(const std::string& name) {
  const auto [entry, is_new] = grabs_.try_emplace(name.empty() ? "_GrabTexture" : name, snapshots_);
  if (is_new) ++snapshots_;
  if (is_new || name.empty()) frame_.steps.emplace_back(Copy{0, Aspect::Color, entry->second});
}

}  // namespace impasto
