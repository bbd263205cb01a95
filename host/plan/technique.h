// Which SubShader draws a material, and its passes made ready to draw.
#pragma once

#include "impasto/frame.h"
#include "impasto/scene.h"
#include "variants.h"

namespace impasto {

enum class PassRole { Unlit, Base, Additive, Caster, Grab, Skipped };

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
  /// Takes the first SubShader, through the Fallbacks, that uses nothing unsupported.
  /// `linear` is the colour space. Throws `Error`.
  Technique(const Material& material, bool linear, VariantCache& variants,
            Diagnostics& diagnostics);

  const Material& material() const { return material_; }
  int queue() const { return queue_; }
  std::string tag(const std::string& name) const { return tag_value(subshader_->tags, name); }
  const std::vector<PassRef>& passes() const { return passes_; }
  const std::optional<PassRef>& caster() const { return caster_; }

  /// `light` holds the keywords of the light, and of its shadows.
  const ReadyPass& ready(const PassRef& pass, const Keywords& light);

 private:
  void choose();
  void adopt(const Shader& shader, const SubShader& subshader);
  void settle_queue(const SubShader& subshader);
  void find_caster(const Shader& from);
  glm::vec4 look_up(const StateValue& value) const;

  Material material_;
  VariantCache& variants_;
  Diagnostics& diagnostics_;
  const SubShader* subshader_ = nullptr;
  int queue_ = 2000;
  SourceLocation queue_where_;
  std::vector<PassRef> passes_;
  std::optional<PassRef> caster_;
  std::map<std::pair<const Pass*, Keywords>, ReadyPass> ready_;
};

}  // namespace impasto
