// Unity's Universal Render Pipeline, with its forward renderer and its 2D renderer.
#pragma once

#include "render_pipeline.h"

namespace impasto {

/// urp_roles.cpp has the rules for SubShaders and passes, and urp_pipeline.cpp has `plan`.
class UrpPipeline final : public RenderPipeline {
 public:
  /// `is_2d` is the kind of the default renderer, whose passes are compiled first.
  explicit UrpPipeline(bool is_2d) : is_2d_(is_2d) {}

  bool accepts(const Scene& scene) const override;
  PassRole role_of(const Pass& pass, const SubShader& subshader) const override;
  Diagnostic why_skipped(const Pass& pass) const override;
  std::optional<Mismatch> mismatch_of(const SubShader& subshader,
                                      VariantCache& variants) const override;
  std::vector<Keywords> keyword_sets(PassRole role) const override;
  void choose_sorting(const Scene& scene, PlacedCamera& camera) const override;
  void plan(const PlanContext& context) const override;

 private:
  bool is_2d_;
};

const RenderPipeline& urp_pipeline();
const RenderPipeline& urp_2d_pipeline();

}  // namespace impasto
