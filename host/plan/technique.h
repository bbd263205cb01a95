// A technique is how one material is drawn: the SubShader chosen for it, its queue, and that
// SubShader's passes, compiled on demand.
#pragma once

#include "impasto/frame.h"
#include "impasto/scene.h"
#include "render_pipeline.h"

namespace impasto {

/// A pass compiled for one set of keywords, with its state resolved from the material's properties.
struct ReadyPass {
  std::shared_ptr<const Program> program;
  RenderState state;
  std::shared_ptr<const StateSource> source;
  Bindings lists;  ///< The material's arrays, matrices and buffers, as this program takes them.
};

/// A pass of the chosen SubShader, or a shadow caster that a Fallback lends.
struct PassRef {
  const Shader* shader = nullptr;
  const Pass* pass = nullptr;
  int index = 0;  ///< In its SubShader.
  PassRole role = PassRole::Skipped;
};

/// Thrown when a variant fails to compile for a material that `may_fail`.
struct MaterialFailure {
  std::size_t material;  ///< In `Scene::materials`.
  Diagnostic cause;
};

class Technique {
 public:
  /// Takes the SubShader that Unity would. If Impasto cannot run that one, the material is
  /// `left_out`. Throws `Error` if no other SubShader or Fallback can be run either, unless the
  /// material `may_fail`.
  Technique(const Material& material, std::optional<std::size_t> material_index, const Scene& scene,
            const RenderPipeline& pipeline, VariantCache& variants, Diagnostics& diagnostics);

  const Material& material() const { return material_; }
  /// In `Scene::materials`; nothing for one of Impasto's own passes.
  std::optional<std::size_t> material_index() const { return material_index_; }
  int queue() const { return queue_; }
  /// The value of one of the SubShader's tags, in lower case as `name` must be; empty if absent.
  std::string tag(const std::string& name) const {
    return subshader_ != nullptr ? tag_value(subshader_->tags, name) : "";
  }
  const std::vector<PassRef>& passes() const { return passes_; }
  /// The ShadowCaster pass: the SubShader's own, or else a Fallback's.
  const std::optional<PassRef>& caster() const { return caster_; }
  bool has(PassRole role) const;

  /// Why Impasto cannot draw what Unity would; empty if it can. A left-out opaque material keeps
  /// one pass of an opaque stand-in, so that it still hides what is behind it. Any other has no
  /// passes.
  const std::string& left_out() const { return left_out_; }
  /// Why its counts may differ from Unity's, as far as the passes made ready so far show.
  const std::set<std::string>& approximate() const { return approximate_; }
  /// The name of a Fallback that was not found, and that might have lent it a caster.
  std::optional<std::string> missing_fallback() const;

  /// Whether the pass has a variant with all of the keywords.
  bool takes(const PassRef& pass, const Keywords& keywords) const;
  /// Compiles the pass and resolves its state, once for each `light`: the keywords of the light and
  /// of its shadows. Throws `Error`, or `MaterialFailure`.
  const ReadyPass& ready(const PassRef& pass, const Keywords& light);

 private:
  /// What `choose` passed over before it found a SubShader to use.
  struct SkippedSubShaders {
    /// Why Unity would skip the first of them. One for another pipeline takes precedence.
    std::optional<Mismatch> first;
    std::optional<Diagnostic> unsupported;  ///< Of the first that needs what Impasto lacks.
    const SubShader* wanted = nullptr;      ///< The SubShader of `unsupported`, or else of `first`.
  };

  ReadyPass make_ready(const PassRef& pass, const Keywords& light);
  /// Adopts the first SubShader that can be drawn, in the shader and then in its Fallbacks.
  void choose(bool pipeline_is_known);
  /// Says why Unity's error material is drawn.
  void report_magenta(const Diagnostic& cause);
  /// Says why an earlier SubShader is not used, and leaves the material out if Unity would use it.
  void report_skipped(const SkippedSubShaders& skipped, const Shader& chosen,
                      bool pipeline_is_known);
  /// Judges from the queue and the first pass's state alone, since the SubShader may not compile.
  bool is_opaque(const SubShader& subshader) const;
  void adopt(const Shader& shader, const SubShader& subshader);
  void resolve_queue(const SubShader& subshader);
  void find_caster(const Shader& from);
  /// The value of a `[_Property]` in a state command. One that does not exist is 0, with a warning.
  glm::vec4 look_up(const StateValue& value, const Shader& shader);

  Material material_;
  std::optional<std::size_t> material_index_;
  const RenderPipeline& pipeline_;
  VariantCache& variants_;
  Diagnostics& diagnostics_;
  const SubShader* subshader_ = nullptr;
  int queue_ = 2000;
  SourceLocation queue_where_;
  std::vector<PassRef> passes_;
  std::optional<PassRef> caster_;
  std::string left_out_;
  bool chosen_ = false;  ///< The constructor has ended.
  std::set<std::string> approximate_;
  std::map<std::pair<const Pass*, Keywords>, ReadyPass> ready_;
};

}  // namespace impasto
