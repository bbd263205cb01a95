// Planning a frame. For each camera: collect the draw items, cull them, sort them, and have the
// scene's render pipeline append their draws.
#include "impasto/plan.h"

#include <algorithm>

#include "plan_context.h"

namespace impasto {
namespace {

ColorFormat format_of(bool hdr, bool linear) {
  return hdr ? ColorFormat::Rgba16F : linear ? ColorFormat::Srgb8 : ColorFormat::Rgba8;
}

Frame plan_cameras(const Scene& scene, ShaderCache& shaders, const MaterialFailures& failures,
                   Diagnostics& diagnostics) {
  const RenderPipeline& pipeline = render_pipeline_of(scene);
  Techniques techniques(scene, pipeline, shaders, failures, diagnostics);
  Accountant accountant(scene, diagnostics);
  const glm::ivec2 size = frame_size_of(scene);
  FrameBuilder builder(
      {"camera", size.x, size.y, format_of(scene.hdr, scene.linear), scene.samples}, scene.linear,
      accountant);
  std::map<const RenderTexture*, std::uint32_t> targets{{nullptr, builder.output()}};

  std::vector<PlacedCamera> cameras = place_cameras(scene);
  for (PlacedCamera& camera : cameras) pipeline.choose_sorting(scene, camera);
  // The screen starts black and far, for a first camera that does not clear all of it.
  const auto first =
      std::ranges::find_if(cameras, [](const PlacedCamera& camera) { return !camera.texture; });
  if (first == cameras.end() || first->viewport || first->clear >= ClearFlags::Depth)
    builder.append(Clear{builder.output()});
  for (const PlacedCamera& camera : cameras) {
    const RenderTexture* texture = camera.texture.get();
    if (!targets.contains(texture)) {
      targets[texture] =
          builder.add_target({"render_texture " + texture->name, texture->width, texture->height,
                              format_of(texture->hdr, scene.linear), texture->samples});
    }
    RenderList list = collect(scene, camera.viewpoint, techniques);
    cull(list);
    batch(list, scene);
    sort(list, camera.sorting);
    builder.begin_camera(camera.name, !camera.viewpoint.index);
    // An overlay's masks need a clear stencil. The cameras' depth is kept whenever it can be.
    if (!camera.viewpoint.index && builder.has_written_stencil())
      builder.append(Clear{.target = builder.output(), .keeps_color = true});
    pipeline.plan(
        {scene, camera, list, targets[texture], techniques, builder, accountant, diagnostics});
    if (texture != nullptr) builder.finish_render_texture(*texture, targets[texture]);
    accountant.add_items(list);
  }
  return std::move(builder).finish();
}

}  // namespace

// The colour space is compiled into every variant, so each colour space has a cache of its own.
struct FramePlanner::Impl {
  ShaderCache gamma, linear;
};

FramePlanner::FramePlanner() : impl_(std::make_unique<Impl>()) {}
FramePlanner::~FramePlanner() = default;

Frame FramePlanner::plan(const Scene& scene, Diagnostics& diagnostics) {
  // A variant may fail after the material's other passes have been appended. Planning then starts
  // again without that material, which is quick, since all that was compiled is kept.
  for (MaterialFailures failures;;) {
    try {
      return plan_cameras(scene, scene.linear ? impl_->linear : impl_->gamma, failures,
                          diagnostics);
    } catch (const MaterialFailure& failure) {
      failures.emplace(failure.material, failure.cause);
    }
  }
}

std::optional<ReplannedFrame> plan_other_priming(Scene scene, FramePlanner& planner) {
  UniversalSettings& settings = scene.universal;
  const UniversalRenderer& usual = settings.renderers.at(settings.default_renderer);
  if (!uses_urp(scene) || usual.is_2d || usual.is_deferred || scene.samples > 1) return {};
  const bool primes = !usual.depth_priming;
  for (UniversalRenderer& renderer : settings.renderers) renderer.depth_priming = primes;
  Diagnostics ignored;  // They would be about a frame that the user does not have.
  for (Material& material : scene.materials) material.may_fail = true;
  return ReplannedFrame{primes ? Change::DepthPrimingOn : Change::DepthPrimingOff,
                        planner.plan(scene, ignored)};
}

Frame plan_frame(const Scene& scene, Diagnostics& diagnostics) {
  return FramePlanner().plan(scene, diagnostics);
}

}  // namespace impasto
