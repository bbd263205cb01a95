#include "accounting.h"

#include <fmt/format.h>

#include <algorithm>

#include "assembly.h"
#include "draw_rules.h"
#include "fail.h"

namespace impasto {
namespace {

using Causes = std::set<std::string>;

struct Fate {
  bool visible = false;
  Causes left_out, approximate;
};

// A texture that is not set has no _ST either, and one name is enough.
std::set<std::string> without_companions(const std::set<std::string>& names) {
  std::set<std::string> kept = names;
  for (const std::string& name : names) {
    for (const char* suffix : {"_ST", "_TexelSize", "_HDR"}) kept.erase(name + suffix);
  }
  return kept;
}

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

class Accountant {
 public:
  Accountant(const Scene& scene, Diagnostics& diagnostics)
      : scene_(scene), diagnostics_(diagnostics), fates_(scene.objects.size()) {}

  void add(const Item& item, bool needs_casters) {
    if (!item.visible) return;
    Fate& fate = fates_[item.instance];
    add(*item.technique, fate);
    fate.approximate.insert(item.object->approximate.begin(), item.object->approximate.end());
    if (const auto name = item.technique->missing_fallback(); name && needs_casters)
      fate.approximate.insert(
          fmt::format("its Fallback '{}' was not found, so it has no shadow caster", *name));
  }

  void add_sky(const Technique& technique) { add(technique, sky_); }

  // Returns whether it can be drawn: one mesh of the wrong kind should not cost the whole picture.
  bool add(const Draw& draw) {
    const DrawLabel& label = draw.label;
    if (!label.material_index) return true;  // One of Impasto's own passes.
    Fate& fate = label.skybox ? sky_ : fates_[label.instance];
    if (const std::optional<Diagnostic> problem = topology_problem(draw)) {
      warn(diagnostics_, problem->where, "'" + label.object + "' is not drawn: " + problem->message,
           problem->rule, problem->hint);
      fate.left_out.insert(problem->message);
      return false;
    }
    // Draws of one program under one material and light have the same inputs.
    const auto [entry, is_new] = inputs_.try_emplace({draw.program.get(), draw.bindings.parent});
    if (is_new) entry->second = check_inputs(draw);
    fate.approximate.insert(entry->second.begin(), entry->second.end());
    return true;
  }

  Accounting finish() {
    note_unread_values();
    Accounting accounting{.left_out = scene_.left_out};
    RendererCounts& renderers = accounting.renderers;
    renderers.left_out = static_cast<std::uint32_t>(scene_.left_out.size());
    for (std::size_t i = 0; i < fates_.size(); ++i) {
      const Object& object = scene_.objects[i];
      const Fate& fate = fates_[i];
      ++(!fate.left_out.empty() ? renderers.left_out
         : fate.visible         ? renderers.drawn
                                : renderers.culled);
      list(fate, object.name, object.particles ? "ParticleSystemRenderer" : "MeshRenderer",
           accounting);
    }
    list(sky_, "skybox", "Skybox", accounting);
    return accounting;
  }

 private:
  static void add(const Technique& technique, Fate& fate) {
    fate.visible = true;
    if (!technique.left_out().empty()) fate.left_out.insert(technique.left_out());
    fate.approximate.insert(technique.approximate().begin(), technique.approximate().end());
  }

  static void list(const Fate& fate, const std::string& name, const char* component,
                   Accounting& accounting) {
    if (!fate.left_out.empty()) {
      accounting.left_out.push_back(
          {name, component, fmt::format("{}", fmt::join(fate.left_out, "; "))});
      return;
    }
    for (const std::string& cause : fate.approximate)
      accounting.approximate.push_back({name, cause});
  }

  Causes check_inputs(const Draw& draw) {
    const Program& program = *draw.program;
    const Material& material = scene_.materials.at(*draw.label.material_index);
    programs_[&material].insert(&program);
    Causes causes;
    for (const auto& [name, map] : material.textures) {
      if (!map.problem.empty() && (program.uses(name) || is_built_in(*material.shader, "Standard")))
        causes.insert(map.problem);
    }
    const std::set<std::string> unset = without_companions(unset_inputs(program, draw.bindings));
    if (unset.empty()) return causes;
    const std::string cause =
        fmt::format("its shader reads {}, which nothing sets", fmt::join(unset, ", "));
    causes.insert(cause);
    warn(
        diagnostics_, program.where, fmt::format("'{}' is approximate: {}", material.name, cause),
        "unset-global",
        "a number reads as 0, and a texture as grey; give what a script would set under 'globals'");
    return causes;
  }

  // A file may set any name that the shader's text holds, and only compiling tells which are read.
  void note_unread_values() {
    for (const Material& material : scene_.materials) {
      const auto drawn = programs_.find(&material);
      if (drawn == programs_.end()) continue;
      for (const auto& entry : material.undeclared) {
        const auto reads = [&](const Program* program) { return program->uses(entry.first); };
        if (std::ranges::none_of(drawn->second, reads) &&
            !sets_state(*material.shader, entry.first))
          note(diagnostics_, entry.second,
               fmt::format("no pass of '{}' in this frame reads '{}'", material.name, entry.first));
      }
    }
  }

  const Scene& scene_;
  Diagnostics& diagnostics_;
  std::vector<Fate> fates_;  // As the scene's objects.
  Fate sky_;
  std::map<std::pair<const Program*, std::shared_ptr<const Bindings>>, Causes> inputs_;
  std::map<const Material*, std::set<const Program*>> programs_;
};

}  // namespace

void account_for(const Scene& scene, const std::vector<Item>& items, const Technique* sky,
                 Frame& frame, Diagnostics& diagnostics) {
  Accountant accountant(scene, diagnostics);
  const bool needs_casters =
      frame.targets.size() > 1 || std::ranges::any_of(scene.lights, &Light::shadows);
  for (const Item& item : items) accountant.add(item, needs_casters);
  if (sky != nullptr) accountant.add_sky(*sky);
  std::erase_if(frame.steps, [&](const Step& step) {
    const auto* draw = std::get_if<Draw>(&step);
    return draw != nullptr && !accountant.add(*draw);
  });
  frame.accounting = accountant.finish();
}

}  // namespace impasto
