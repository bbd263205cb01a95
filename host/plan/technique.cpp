#include "technique.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "list_values.h"
#include "material_values.h"
#include "pragmas.h"
#include "render_state.h"
#include "surface_program.h"

namespace impasto {
namespace {

// It lasts as long as any cache of variants, which knows its pass by its address.
const Shader& error_shader() {
  static const std::shared_ptr<const Shader> kShader = [] {
    Diagnostics none;
    return load_shader("Hidden/InternalErrorShader", none);
  }();
  return *kShader;
}

}  // namespace

Technique::Technique(const Material& material, std::optional<std::size_t> material_index,
                     const Scene& scene, const RenderPipeline& pipeline, VariantCache& variants,
                     Diagnostics& diagnostics)
    : material_index_(material_index),
      pipeline_(pipeline),
      variants_(variants),
      diagnostics_(diagnostics) {
  if (!material.shader)
    fail({}, fmt::format("the material '{}' has no shader", material.name), "shader");
  material_ = complete_material(material, scene.globals);
  if (!scene.linear) material_.keywords.insert("UNITY_COLORSPACE_GAMMA");
  constexpr std::array kFogKeywords = {"FOG_LINEAR", "FOG_EXP", "FOG_EXP2"};
  if (scene.fog)
    material_.keywords.insert(kFogKeywords.at(static_cast<std::size_t>(scene.fog->mode)));
  try {
    if (material_.problem.empty()) choose(scene.pipeline != Pipeline::Automatic);
  } catch (const Error& error) {
    if (!material_.may_fail) throw;
    material_.problem = report_left_out(error.diagnostic(), diagnostics_);
    passes_.clear();
    caster_.reset();
  }
  if (!material_.problem.empty()) left_out_ = material_.problem;
  approximate_.insert(material_.approximate.begin(), material_.approximate.end());
  approximate_.insert(material_.shader->approximate.begin(), material_.shader->approximate.end());
  chosen_ = true;
}

void Technique::choose(bool pipeline_is_known) {
  const Shader& own = *material_.shader;
  SkippedSubShaders skipped;
  for (const Shader* shader = &own; shader != nullptr; shader = shader->fallback.get()) {
    for (const SubShader& subshader : shader->subshaders) {
      std::optional<Mismatch> mismatch;
      try {
        mismatch = pipeline_.mismatch_of(subshader, variants_);
        if (!mismatch) adopt(*shader, subshader);
      } catch (const Error& error) {
        if (error.kind() != ErrorKind::Unsupported) throw;
        if (!skipped.unsupported) skipped = {skipped.first, error.diagnostic(), &subshader};
        continue;
      }
      if (!mismatch) {
        find_caster(*shader);
        return report_skipped(skipped, *shader, pipeline_is_known);
      }
      if (skipped.first && (skipped.first->foreign || !mismatch->foreign)) continue;
      skipped.first = mismatch;
      if (!skipped.unsupported) skipped.wanted = &subshader;
    }
  }
  if (!skipped.unsupported && skipped.first && skipped.first->magenta && pipeline_is_known) {
    adopt(error_shader(), error_shader().subshaders[0]);
    return report_magenta(skipped.first->cause);
  }
  if (skipped.unsupported || skipped.first)
    throw Error(ErrorKind::Unsupported,
                skipped.unsupported ? *skipped.unsupported : skipped.first->cause);
  fail({own.file, 1}, fmt::format("the shader '{}' has no SubShader", own.name), "syntax");
}

void Technique::report_magenta(const Diagnostic& cause) {
  const std::string message =
      fmt::format("'{}' is magenta, as in Unity's editor: in the shader '{}', {}", material_.name,
                  material_.shader->name, cause.message);
  approximate_.insert(message);
  const bool is_own = !cause.where.file.starts_with(kBuiltIn) || material_.file.empty();
  warn(diagnostics_, is_own ? cause.where : SourceLocation{material_.file, 1}, message,
       "wrong-pipeline", "give the material a shader for the scene's render pipeline");
}

void Technique::report_skipped(const SkippedSubShaders& skipped, const Shader& chosen,
                               bool pipeline_is_known) {
  if (!skipped.unsupported && !skipped.first) return;
  const bool fell_back = &chosen != material_.shader.get();
  const Diagnostic& cause = skipped.unsupported ? *skipped.unsupported : skipped.first->cause;
  const char* rule = fell_back ? "fallback" : "later-subshader";
  const std::string stand_in =
      fmt::format("{} draws in its place",
                  fell_back ? fmt::format("the Fallback '{}'", chosen.name)
                            : fmt::format("the SubShader at line {}", subshader_->where.line));
  // Unless the pipeline is known, a shader for another may come from a project that runs it.
  if (!skipped.unsupported && (pipeline_is_known || !fell_back || !skipped.first->foreign)) {
    const std::string message = fmt::format("{}; {}, as in Unity", cause.message, stand_in);
    if (!fell_back) return note(diagnostics_, cause.where, message, rule);
    approximate_.insert(message);
    return warn(diagnostics_, cause.where, message, rule);
  }
  // One pass of an opaque stand-in shades no more than what it stands for.
  const auto first = std::ranges::find_if(passes_, draws_color, &PassRef::role);
  const bool stands_in =
      first != passes_.end() && is_opaque(*skipped.wanted) && is_opaque(*subshader_);
  left_out_ = fmt::format("{}:{}: {}", cause.where.file, cause.where.line, cause.message);
  warn(diagnostics_, cause.where,
       fmt::format("{}; '{}' is left out{}", cause.message, material_.name,
                   stands_in ? ", and " + stand_in + ", only to hide what is behind it" : ""),
       rule);
  passes_ = stands_in ? std::vector{*first} : std::vector<PassRef>{};
  if (!stands_in) caster_.reset();
}

bool Technique::is_opaque(const SubShader& subshader) const {
  const auto pass = std::ranges::find_if(subshader.passes, [&](const Pass& each) {
    return draws_color(pipeline_.role_of(each, subshader)) ||
           pipeline_.role_of(each, subshader) == PassRole::Foreign;
  });
  if (pass == subshader.passes.end()) return false;
  const auto number = [&](const StateKey& key, float otherwise) {
    const auto given = pass->state.find(key);
    if (given == pass->state.end()) return otherwise;
    const auto value = material_.values.find(given->second.property);
    return value != material_.values.end() ? value->second.x : given->second.number;
  };
  const bool blends = number({"Blend"}, 0) != 0 && (number({"Blend", "SrcColor"}, 1) != 1 ||
                                                    number({"Blend", "DstColor"}, 0) != 0);
  const int queue =
      material_.queue.value_or(parse_queue(tag_value(subshader.tags, "queue")).value_or(0));
  return queue < kAlphaTestQueue && !blends && number({"ZWrite"}, 1) != 0;
}

void Technique::adopt(const Shader& shader, const SubShader& subshader) {
  subshader_ = &subshader;
  const auto queue_tag = subshader.tags.find("queue");
  queue_where_ = material_.queue && !material_.queue_where.file.empty() ? material_.queue_where
                 : queue_tag != subshader.tags.end()                    ? queue_tag->second.where
                                                                        : subshader.where;
  passes_.clear();
  approximate_.clear();
  // Standard with _UNLIT stands in for a model's unlit material, which needs no ForwardAdd pass.
  const bool unlit = is_built_in(shader, "Standard") && material_.keywords.contains("_UNLIT");
  for (int index = 0; const Pass& pass : subshader.passes) {
    const PassRef ref{&shader, &pass, index++, pipeline_.role_of(pass, subshader)};
    if (unlit && ref.role == PassRole::Additive) continue;
    // The Standard particle shaders copy the screen only to distort it.
    if (pass.kind == Pass::Kind::Grab && has_rendering_modes(shader) &&
        !material_.keywords.contains("EFFECT_BUMP"))
      continue;
    if (ref.role == PassRole::Caster && !casts_shadows(material_)) continue;
    if (ref.role == PassRole::Magenta) {
      report_magenta(pipeline_.why_skipped(pass));
      passes_.push_back(
          {&error_shader(), error_shader().subshaders[0].passes.data(), ref.index, ref.role});
      continue;
    }
    passes_.push_back(ref);
    if (draws_color(ref.role)) {
      // A pass that Impasto cannot run must fail now, while another SubShader can still be chosen.
      ready(ref, pipeline_.keyword_sets(ref.role).front());
    } else if (ref.role == PassRole::Foreign) {
      const Diagnostic cause = pipeline_.why_skipped(pass);
      approximate_.insert(cause.message);
      warn(diagnostics_, cause.where, cause.message + ", so this pass is skipped", "unsupported");
    }
  }
  resolve_queue(subshader);
}

void Technique::resolve_queue(const SubShader& subshader) {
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
        if (pipeline_.role_of(subshader.passes[i], subshader) == PassRole::Caster)
          caster_ = {shader, &subshader.passes[i], i, PassRole::Caster};
      }
    }
  }
}

bool Technique::has(PassRole role) const {
  return std::ranges::find(passes_, role, &PassRef::role) != passes_.end();
}

std::optional<std::string> Technique::missing_fallback() const {
  const Shader* last = material_.shader.get();
  while (last->fallback) last = last->fallback.get();
  if (caster_ || !last->fallback_name) return {};
  return last->fallback_name->value;
}

bool Technique::takes(const PassRef& pass, const Keywords& keywords) const {
  return std::ranges::includes(select_keywords(variants_.code_of(*pass.pass).pragmas, keywords),
                               keywords);
}

glm::vec4 Technique::look_up(const StateValue& value, const Shader& shader) {
  if (const auto found = material_.values.find(value.property); found != material_.values.end())
    return found->second;
  if (const Property* property = shader.property(value.property)) return property->value;
  if (value.property == "unity_GUIZTestMode")
    return glm::vec4(4);  // LEqual, as for a canvas in the world.
  const std::string message =
      fmt::format("there is no property '{}', so it counts as 0", value.property);
  approximate_.insert(message);
  warn(diagnostics_, value.where, message, "unknown-property",
       suggest_key(value.property, material_.values));
  return glm::vec4(0);
}

const ReadyPass& Technique::ready(const PassRef& pass, const Keywords& light) {
  if (const auto known = ready_.find({pass.pass, light}); known != ready_.end())
    return known->second;
  try {
    return ready_[{pass.pass, light}] = make_ready(pass, light);
  } catch (const Error& error) {
    if (!chosen_ || !material_.may_fail || !material_index_) throw;
    throw MaterialFailure{*material_index_, error.diagnostic()};
  }
}

ReadyPass Technique::make_ready(const PassRef& pass, const Keywords& light) {
  Keywords enabled = material_.keywords;
  enabled.insert(light.begin(), light.end());
  check_pragmas(*pass.pass, variants_.code_of(*pass.pass), diagnostics_);
  ReadyPass made{
      variants_.program(*pass.shader, *pass.pass, enabled),
      resolve_state(
          pass.pass->state, [&](const StateValue& value) { return look_up(value, *pass.shader).x; },
          diagnostics_)};
  made.lists = list_bindings(material_.lists, *made.program);
  StateSource source = source_of_state(pass.pass->state, pass.pass->where);
  source.queue = queue_where_;
  source.decal = pass.pass->surface && pass.pass->surface->is_decal();
  made.source = std::make_shared<StateSource>(std::move(source));
  if (pass.role == PassRole::Unlit &&
      (made.program->uses("_LightColor0") || made.program->uses("_WorldSpaceLightPos0"))) {
    warn(diagnostics_, pass.pass->where,
         "this pass reads the light, but gets none without a LightMode", "light-without-light-mode",
         R"(add Tags { "LightMode" = "ForwardBase" })");
  }
  return made;
}

}  // namespace impasto
