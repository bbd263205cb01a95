// Unity's built-in render pipeline, on its forward path.
#pragma once

#include "render_pipeline.h"

namespace impasto {

/// pass_roles.cpp has the rules for SubShaders and passes, and builtin_pipeline.cpp has `plan`.
class BuiltinPipeline final : public RenderPipeline {
 public:
  bool accepts(const Scene& /*scene*/) const override { return true; }
  PassRole role_of(const Pass& pass, const SubShader& subshader) const override;
  Diagnostic why_skipped(const Pass& pass) const override;
  std::optional<Mismatch> mismatch_of(const SubShader& subshader,
                                      VariantCache& variants) const override;
  std::vector<Keywords> keyword_sets(PassRole role) const override;
  void plan(const PlanContext& context) const override;
};

const RenderPipeline& builtin_pipeline();

}  // namespace impasto
