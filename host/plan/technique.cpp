#include "technique.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "material_values.h"
#include "pragmas.h"
#include "render_state.h"
#include "surface_program.h"

namespace impasto {
namespace {

PassRole role_of(const Pass& pass, const SubShader& subshader) {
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
  return mode == "vertex" && std::ranges::none_of(subshader.passes, is_base) ? PassRole::Base
                                                                             : PassRole::Skipped;
}

}  // namespace

Technique::Technique(const Material& material, bool linear, VariantCache& variants,
                     Diagnostics& diagnostics)
    : variants_(variants), diagnostics_(diagnostics) {
  if (!material.shader)
    fail({}, fmt::format("the material '{}' has no shader", material.name), "shader");
  material_ = complete_material(material);
  if (!linear) material_.keywords.insert("UNITY_COLORSPACE_GAMMA");
  choose();
}

void Technique::choose() {
  const Shader& own = *material_.shader;
  std::optional<Error> obstacle;
  for (const Shader* shader = &own; shader != nullptr; shader = shader->fallback.get()) {
    for (const SubShader& subshader : shader->subshaders) {
      try {
        adopt(*shader, subshader);
      } catch (const Error& error) {
        if (error.kind() != ErrorKind::Unsupported) throw;
        if (!obstacle) obstacle = error;
        continue;
      }
      if (obstacle) {
        const std::string stand_in =
            shader == &own ? fmt::format("the SubShader at line {}", subshader.where.line)
                           : fmt::format("the Fallback '{}'", shader->name);
        warn(diagnostics_, obstacle->diagnostic().where,
             fmt::format("{}; {} draws in its place", obstacle->diagnostic().message, stand_in),
             shader == &own ? "later-subshader" : "fallback");
      }
      return find_caster(*shader);
    }
  }
  if (obstacle) throw Error(*obstacle);
  fail({own.file, 1}, fmt::format("the shader '{}' has no SubShader", own.name), "syntax");
}

void Technique::adopt(const Shader& shader, const SubShader& subshader) {
  if (!tag_value(subshader.tags, "renderpipeline").empty()) {
    const Tag& pipeline = subshader.tags.at("renderpipeline");
    fail_unsupported(pipeline.where,
                     fmt::format("the render pipeline '{}' is not supported, only the built-in one",
                                 pipeline.value));
  }
  subshader_ = &subshader;
  const auto queue_tag = subshader.tags.find("queue");
  queue_where_ = material_.queue && !material_.queue_where.file.empty() ? material_.queue_where
                 : queue_tag != subshader.tags.end()                    ? queue_tag->second.where
                                                                        : subshader.where;
  passes_.clear();
  bool draws = false;
  const Pass* skipped = nullptr;
  for (const Pass& pass : subshader.passes) {
    const PassRef& ref = passes_.emplace_back(
        PassRef{&shader, &pass, static_cast<int>(passes_.size()), role_of(pass, subshader)});
    if (ref.role == PassRole::Skipped && skipped == nullptr) skipped = &pass;
    if (ref.role != PassRole::Unlit && ref.role != PassRole::Base) continue;
    ready(ref, ref.role == PassRole::Base ? Keywords{"DIRECTIONAL", "LIGHTPROBE_SH"} : Keywords{});
    draws = true;
  }
  if (!draws && skipped != nullptr) {
    const Tag& mode = skipped->tags.at("lightmode");
    fail_unsupported(mode.where, fmt::format("the forward renderer draws no pass of LightMode '{}'",
                                             mode.value));
  }
  if (passes_.empty()) fail_unsupported(subshader.where, "this SubShader has no Pass");
  settle_queue(subshader);
}

void Technique::settle_queue(const SubShader& subshader) {
  constexpr int kLastQueue = 5000;
  queue_ = 2000;
  if (const auto tag = subshader.tags.find("queue"); tag != subshader.tags.end()) {
    const auto& [text, where] = tag->second;
    const std::optional<int> parsed = parse_queue(text);
    if (!parsed) fail_queue(where, text);
    queue_ = *parsed;
    if (std::ranges::any_of(trim(text), is_space)) {
      warn(diagnostics_, where,
           fmt::format("the queue '{}' counts as {} here, but Unity may refuse its spaces and draw "
                       "it in Geometry",
                       text, queue_),
           "queue-with-spaces", "write it without spaces");
    }
  }
  if (material_.queue) queue_ = *material_.queue;
  if (queue_ < 0 || queue_ > kLastQueue) {
    warn(diagnostics_, queue_where_,
         fmt::format(
             "queue {} is outside Unity's range of 0 to {}, so Unity may draw it in another order",
             queue_, kLastQueue),
         "queue-out-of-range",
         "start from a later or earlier name: Background is 1000, Transparent 3000 and Overlay "
         "4000");
  }
  for (const Pass& pass : subshader.passes) {
    if (const auto tag = pass.tags.find("queue"); tag != pass.tags.end()) {
      warn(diagnostics_, tag->second.where,
           fmt::format("a Queue tag does nothing in a Pass, so this is drawn in queue {}", queue_),
           "queue-tag-in-pass", "move it to the SubShader's Tags");
    }
  }
}

void Technique::find_caster(const Shader& from) {
  const auto own = std::ranges::find(passes_, PassRole::Caster, &PassRef::role);
  if (own != passes_.end()) caster_ = *own;
  for (const Shader* shader = from.fallback.get(); shader != nullptr && !caster_;
       shader = shader->fallback.get()) {
    for (const SubShader& subshader : shader->subshaders) {
      for (int i = 0; i < static_cast<int>(subshader.passes.size()) && !caster_; ++i) {
        if (role_of(subshader.passes[i], subshader) == PassRole::Caster)
          caster_ = {shader, &subshader.passes[i], i, PassRole::Caster};
      }
    }
  }
}

glm::vec4 Technique::look_up(const StateValue& value) const {
  if (const auto found = material_.values.find(value.property); found != material_.values.end())
    return found->second;
  if (value.property == "unity_GUIZTestMode")
    return glm::vec4(4);  // LEqual, as for a canvas in the world.
  warn(diagnostics_, value.where,
       fmt::format("there is no property '{}', so it counts as 0", value.property),
       "unknown-property", suggest_key(value.property, material_.values));
  return glm::vec4(0);
}

const ReadyPass& Technique::ready(const PassRef& pass, const Keywords& light) {
  if (const auto known = ready_.find({pass.pass, light}); known != ready_.end())
    return known->second;
  Keywords enabled = material_.keywords;
  enabled.insert(light.begin(), light.end());
  check_pragmas(*pass.pass, variants_.code_of(*pass.pass).pragmas, diagnostics_);
  ReadyPass made{variants_.program(*pass.shader, *pass.pass, enabled),
                 resolve_state(
                     pass.pass->state, [&](const StateValue& value) { return look_up(value).x; },
                     diagnostics_)};
  const auto place_of = [&](StateKey key) {
    const auto found = pass.pass->state.find(key);
    return found != pass.pass->state.end() ? found->second.where : pass.pass->where;
  };
  const bool compares = pass.pass->state.contains(StateKey::Comp);
  made.source = std::make_shared<StateSource>(StateSource{
      pass.pass->where, queue_where_, place_of(StateKey::Blend), place_of(StateKey::ZWrite),
      place_of(StateKey::ZTest), place_of(compares ? StateKey::Comp : StateKey::Ref),
      pass.pass->surface && pass.pass->surface->is_decal()});
  for (int c = 0; c < 4 && !pass.pass->program; ++c) {
    const StateValue& channel = pass.pass->fixed_color.at(c);
    made.fixed_color[c] = channel.property.empty() ? channel.number : look_up(channel)[c];
  }
  if (pass.role == PassRole::Unlit &&
      (made.program->uses("_LightColor0") || made.program->uses("_WorldSpaceLightPos0"))) {
    warn(diagnostics_, pass.pass->where,
         "this pass reads the light, but gets none without a LightMode", "light-without-light-mode",
         R"(add Tags { "LightMode" = "ForwardBase" })");
  }
  return ready_[{pass.pass, light}] = std::move(made);
}

}  // namespace impasto
