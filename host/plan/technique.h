// Which SubShader draws a material, and its passes made ready to draw.
#pragma once

#include "impasto/frame.h"
#include "impasto/scene.h"
#include "render_pipeline.h"

namespace impasto {

struct ReadyPass {
  std::shared_ptr<const Program> program;
  RenderState state;
  std::shared_ptr<const StateSource> source;
  glm::vec4 fixed_color{1};
};

/// A pass of the chosen SubShader, or a shadow caster that a Fallback lends.
struct PassRef {
  const Shader* shader = nullptr;
  const Pass* pass = nullptr;
  int index = 0;
  PassRole role = PassRole::Skipped;
};

class Technique {
 public:
  /// Takes the SubShader that Unity would. If Impasto cannot run that one, the material is
  /// `left_out`. Throws `Error` if no other SubShader or Fallback can be run either.
  Technique(const Material& material, std::optional<std::size_t> material_index, const Scene& scene,
            const RenderPipeline& pipeline, VariantCache& variants, Diagnostics& diagnostics);

  const Material& material() const { return material_; }
  /// In `Scene::materials`; nothing for one of Impasto's own passes.
  std::optional<std::size_t> material_index() const { return material_index_; }
  int queue() const { return queue_; }
  std::string tag(const std::string& name) const { return tag_value(subshader_->tags, name); }
  const std::vector<PassRef>& passes() const { return passes_; }
  const std::optional<PassRef>& caster() const { return caster_; }
  bool has(PassRole role) const;

  /// Why this is not what Unity would draw; empty if it is. An opaque SubShader then has the next
  /// one's passes, so that it still hides what is behind it. Any other has none.
  const std::string& left_out() const { return left_out_; }
  /// Why its counts may differ from Unity's, as far as the passes made ready so far show.
  const std::set<std::string>& approximate() const { return approximate_; }
  /// The name of a Fallback that was not found, and that might have lent it a caster.
  std::optional<std::string> missing_fallback() const;

  /// Whether the pass has a variant for the keyword.
  bool takes(const PassRef& pass, const std::string& keyword) const;
  /// `light` holds the keywords of the light, and of its shadows.
  const ReadyPass& ready(const PassRef& pass, const Keywords& light);

 private:
  /// The first SubShader that was passed over, and the first that Unity would have drawn.
  struct SkippedSubShaders {
    std::optional<Mismatch> first;
    std::optional<Diagnostic> unsupported;
    const SubShader* wanted = nullptr;
  };

  void choose();
  void report_skipped(const SkippedSubShaders& skipped, const Shader& chosen);
  bool is_opaque(const SubShader& subshader) const;
  void adopt(const Shader& shader, const SubShader& subshader);
  void resolve_queue(const SubShader& subshader);
  void find_caster(const Shader& from);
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
  std::set<std::string> approximate_;
  std::map<std::pair<const Pass*, Keywords>, ReadyPass> ready_;
};

}  // namespace impasto
