// The interface to what differs between Unity's render pipelines. Each pipeline has a folder here,
// and a line in the table in render_pipelines.cpp.
#pragma once

#include "impasto/scene.h"
#include "variants.h"

namespace impasto {

/// What a pipeline does with a pass.
enum class PassRole {
  Unlit,     ///< Drawn once, with no light.
  Base,      ///< Drawn once, with the main light.
  Vertex,    ///< Drawn once, with its lights given at the vertices.
  Additive,  ///< Drawn again for each further light.
  Caster,    ///< Drawn into shadow maps and the depth texture.
  Grab,      ///< Copies the screen, and draws nothing.
  Named,     ///< Drawn only by a step that asks for its LightMode, such as a depth prepass.
  Magenta,   ///< For another pipeline; Unity draws its error material for it.
  Skipped,   ///< For another rendering path of this pipeline.
  Foreign,   ///< For another pipeline.
};

/// Whether such a pass draws the object to the camera once, whatever lights it has.
constexpr bool draws_color(PassRole role) {
  return role == PassRole::Unlit || role == PassRole::Base || role == PassRole::Vertex;
}

/// Why Unity itself would go on to the next SubShader.
struct Mismatch {
  Diagnostic cause;
  bool foreign = false;  ///< The SubShader is for another pipeline, which would draw it.
  bool magenta = false;  ///< With no other SubShader, Unity would draw its error material.
};

struct PlacedCamera;
struct PlanContext;

class RenderPipeline {
 public:
  virtual ~RenderPipeline() = default;

  /// Whether this pipeline should draw the scene.
  virtual bool accepts(const Scene& scene) const = 0;

  virtual PassRole role_of(const Pass& pass, const SubShader& subshader) const = 0;
  /// Why a pass with the role `Magenta`, `Skipped` or `Foreign` is not drawn.
  virtual Diagnostic why_skipped(const Pass& pass) const = 0;
  /// Why Unity would pass over the SubShader on OpenGL; nothing if it would draw with it. Throws
  /// `Error`.
  virtual std::optional<Mismatch> mismatch_of(const SubShader& subshader,
                                              VariantCache& variants) const = 0;
  /// The keywords that lights and shadows may give such a pass, the most usual first. `check`
  /// compiles them all.
  virtual std::vector<Keywords> keyword_sets(PassRole role) const = 0;

  /// Gives the camera this pipeline's way of sorting.
  virtual void choose_sorting(const Scene& /*scene*/, PlacedCamera& /*camera*/) const {}
  /// Appends one camera's steps, in the order in which they run. Throws `Error`.
  virtual void plan(const PlanContext& context) const = 0;
};

/// A mismatch if a pragma of the pass leaves out OpenGL. Throws `Error`.
std::optional<Mismatch> platform_mismatch_of(const Pass& pass, VariantCache& variants);

const RenderPipeline& render_pipeline_of(const Scene& scene);

}  // namespace impasto
