#include "accounting.h"

#include <fmt/format.h>

#include <algorithm>

#include "assembly.h"
#include "draw_rules.h"
#include "fail.h"
#include "renderers.h"

namespace impasto {
namespace {

// Drops NAME_ST, NAME_TexelSize and NAME_HDR where NAME is listed too, so that a texture that is
// not set is reported once.
std::set<std::string> without_companions(const std::set<std::string>& names) {
  std::set<std::string> kept = names;
  for (const std::string& name : names) {
    for (const char* suffix : {"_ST", "_TexelSize", "_HDR"}) kept.erase(name + suffix);
  }
  return kept;
}

// Whether a state command reads the property, as `ZWrite [_ZWrite]` does.
bool sets_state(const Shader& shader, const std::string& property) {
  for (const SubShader& subshader : shader.subshaders) {
    for (const Pass& pass : subshader.passes) {
      for (const auto& [key, value] : pass.state) {
        if (value.property == property) return true;
      }
    }
  }
  return false;
}

// The name of a texture that is bound in another shape than the program samples, if there is one.
std::optional<std::string> misfit_texture(const Draw& draw) {
  for (const TextureSlot& slot : draw.program->textures) {
    const auto& bound = draw.bindings.parent->textures;
    const auto found = bound.find(slot.name);
    if (found != bound.end() &&
        (found->second.texture ? found->second.texture->kind : TextureKind::Flat) != slot.kind)
      return slot.name;
  }
  return {};
}

}  // namespace

void Accountant::add_items(const RenderList& list) {
  for (const auto& [object, cause] : list.failures) objects_[object].left_out.insert(cause);
  for (const RenderItem& item : list.items) {
    if (!item.visible || passed_over_.erase(&item) > 0) continue;
    ObjectStatus& status = objects_[item.instance];
    add(*item.technique, status);
    status.approximate.insert(item.object->approximate.begin(), item.object->approximate.end());
    if (const auto name = item.technique->missing_fallback(); name && needs_casters_)
      status.approximate.insert(
          fmt::format("its Fallback '{}' was not found, so it has no shadow caster", *name));
  }
}

bool Accountant::admit(const Draw& draw, int samples) {
  const DrawLabel& label = draw.label;
  if (!label.material_index) return true;  // One of Impasto's own passes.
  ObjectStatus& status = label.skybox ? skybox_ : objects_[label.instance];
  if (const std::optional<Diagnostic> problem = topology_problem(draw)) {
    warn(diagnostics_, problem->where, "'" + label.object + "' is not drawn: " + problem->message,
         problem->rule, problem->hint);
    status.left_out.insert(problem->message);
    return false;
  }
  if (const std::optional<std::string> name = misfit_texture(draw);
      name && scene_.materials.at(*label.material_index).may_fail) {
    status.left_out.insert(
        fmt::format("'{}' is not the kind of texture that its shader samples", *name));
    return false;
  }
  // URP's own shaders turn AlphaToMask on regardless, and give an alpha of 1 without MSAA.
  if (samples == 1 && (draw.state.alpha_to_coverage || draw.program->writes_coverage) &&
      draw.state.color_mask != 0 &&
      scene_.materials.at(*label.material_index).shader->property("_AlphaToMask") == nullptr)
    status.approximate.insert(
        "without MSAA, AlphaToMask and SV_Coverage do nothing, as on OpenGL; other APIs may cut or "
        "dither");
  if (samples > 1 && draw.program->wants_each_sample)
    status.approximate.insert(
        "its 'sample' input would shade each sample, and is taken as 'centroid'");
  // Draws of one program under one material and light have the same inputs.
  const auto [entry, is_new] = inputs_.try_emplace({draw.program.get(), draw.bindings.parent});
  if (is_new) entry->second = check_inputs(draw);
  status.approximate.insert(entry->second.begin(), entry->second.end());
  return true;
}

Accounting Accountant::finish() {
  note_unread_values();
  Accounting accounting{
      .left_out = scene_.left_out, .time = scene_.time, .time_is_busiest = scene_.time_is_busiest};
  RendererCounts& renderers = accounting.renderers;
  renderers.left_out = static_cast<std::uint32_t>(scene_.left_out.size());
  for (std::size_t i = 0; i < objects_.size(); ++i) {
    const Object& object = scene_.objects[i];
    ObjectStatus& status = objects_[i];
    if (!object.left_out.empty()) status.left_out.insert(object.left_out);
    ++(!status.left_out.empty() ? renderers.left_out
       : status.visible         ? renderers.drawn
                                : renderers.culled);
    list(status, object.name,
         object.component.empty() ? renderer_of(object).component : object.component.c_str(),
         accounting);
  }
  list(skybox_, "skybox", "Skybox", accounting);
  accounting.approximate.insert(accounting.approximate.end(), scene_.approximate.begin(),
                                scene_.approximate.end());
  return accounting;
}

void Accountant::add(const Technique& technique, ObjectStatus& status) {
  status.visible = true;
  if (!technique.left_out().empty()) status.left_out.insert(technique.left_out());
  status.approximate.insert(technique.approximate().begin(), technique.approximate().end());
}

void Accountant::list(const ObjectStatus& status, const std::string& name, const char* component,
                      Accounting& accounting) {
  if (!status.left_out.empty()) {
    accounting.left_out.push_back(
        {name, component, fmt::format("{}", fmt::join(status.left_out, "; "))});
    return;
  }
  for (const std::string& cause : status.approximate)
    accounting.approximate.push_back({name, cause});
}

Accountant::Causes Accountant::check_inputs(const Draw& draw) {
  const Program& program = *draw.program;
  const Material& material = scene_.materials.at(*draw.label.material_index);
  programs_[&material].insert(&program);
  Causes causes;
  for (const auto& [name, map] : material.textures) {
    if (!map.problem.empty() && (program.uses(name) || is_built_in(*material.shader, "Standard")))
      causes.insert(map.problem);
    if (map.render_texture && program.uses(name) && draw.bindings.parent->textures.at(name).texture)
      causes.insert(fmt::format("no earlier camera draws its texture '{}', which reads as black",
                                map.render_texture->name));
  }
  std::set<std::string> unset = without_companions(unset_inputs(program, draw.bindings));
  if (draw.instance_values)
    std::erase_if(unset,
                  [&](const std::string& name) { return draw.instance_values->contains(name); });
  if (unset.empty()) return causes;
  const std::string cause =
      fmt::format("its shader reads {}, which nothing sets", fmt::join(unset, ", "));
  causes.insert(cause);
  warn(diagnostics_, program.where, fmt::format("'{}' is approximate: {}", material.name, cause),
       "unset-global",
       "a number reads as 0, and a texture as grey; give what a script would set under 'globals'");
  return causes;
}

// Notes values that a file sets and no pass reads. Loading accepts any name in the shader's text,
// since only compiling tells which are read.
void Accountant::note_unread_values() {
  for (const Material& material : scene_.materials) {
    const auto drawn = programs_.find(&material);
    if (drawn == programs_.end()) continue;
    for (const auto& entry : material.undeclared) {
      const auto reads = [&](const Program* program) { return program->uses(entry.first); };
      if (std::ranges::none_of(drawn->second, reads) && !sets_state(*material.shader, entry.first))
        note(diagnostics_, entry.second,
             fmt::format("no pass of '{}' in this frame reads '{}'", material.name, entry.first));
    }
  }
}

}  // namespace impasto
