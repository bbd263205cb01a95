// Planning a frame: collect the draw items, cull them, sort them, and have the scene's render
// pipeline append their draws.
#include "impasto/plan.h"

#include "cameras.h"
#include "plan_context.h"

namespace impasto {
namespace {

Target camera_target(const Scene& scene) {
  const ColorFormat format = scene.hdr      ? ColorFormat::Rgba16F
                             : scene.linear ? ColorFormat::Srgb8
                                            : ColorFormat::Rgba8;
  return {"camera", scene.width, scene.height, format};
}

}  // namespace

// The colour space is compiled into every variant, so each colour space has a cache of its own.
struct FramePlanner::Impl {
  ShaderCache gamma, linear;
};

FramePlanner::FramePlanner() : impl_(std::make_unique<Impl>()) {}
FramePlanner::~FramePlanner() = default;

Frame FramePlanner::plan(const Scene& scene, Diagnostics& diagnostics) {
  const RenderPipeline& pipeline = render_pipeline_of(scene);
  Techniques techniques(scene, pipeline, scene.linear ? impl_->linear : impl_->gamma, diagnostics);
  Accountant accountant(scene, diagnostics);
  FrameBuilder builder(camera_target(scene), scene.linear, accountant);

  RenderList list = collect(scene, place_camera(scene), techniques);
  cull(list, aspect_of(scene));
  if (scene.dynamic_batching) batch_dynamically(list);
  sort(list);
  pipeline.plan({scene, list, builder.output(), techniques, builder, accountant, diagnostics});

  accountant.add_items(list);
  return std::move(builder).finish();
}

Frame plan_frame(const Scene& scene, Diagnostics& diagnostics) {
  return FramePlanner().plan(scene, diagnostics);
}

}  // namespace impasto
