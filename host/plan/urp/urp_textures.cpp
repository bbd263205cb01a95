#include "urp_textures.h"

#include <fmt/core.h>

#include "fail.h"
#include "lighting/shadow_map.h"
#include "material_values.h"

namespace impasto {
namespace {

// What a texture reads as until it is made: the far plane, no normal, and grey.
void bind_absent_textures(Bindings& bindings) {
  const auto texel = [](std::uint8_t value) {
    return TextureBinding{std::make_shared<Texture>(Texture{.bytes = {value, value, value, 255}})};
  };
  static const std::map<const char*, TextureBinding> kAbsent = {{kUrpDepthTexture, texel(255)},
                                                                {kUrpNormalsTexture, texel(0)},
                                                                {kUrpOpaqueTexture, texel(128)}};
  for (const auto& [name, texture] : kAbsent) bind_texture(bindings, name, texture, 1, 1);
}

}  // namespace

bool primes_depth(const PlacedCamera& camera, const UniversalRenderer& renderer) {
  return renderer.depth_priming && !renderer.is_deferred && camera.samples == 1 &&
         !renderer.is_2d && camera.clear != ClearFlags::Nothing;
}

UrpTextures::UrpTextures(const PlanContext& context, const UniversalRenderer& renderer,
                         const std::function<bool(const char* name)>& reads)
    : context_(context), renderer_(renderer), textures_(context.builder.lasting_textures()) {
  const UniversalCamera& camera = context.camera.universal;
  const bool inherits = camera.is_overlay || !context.camera.viewpoint.index;
  if (!inherits || textures_.textures.empty()) bind_absent_textures(textures_);
  if (inherits || renderer.is_2d) return;
  const UniversalSettings& settings = context.scene.universal;
  const auto is_made = [&](std::optional<bool> own, std::optional<bool> usual, const char* name) {
    return own ? *own : usual ? *usual : reads(name);
  };
  normals_ = renderer.needs_normals || (!settings.depth_texture && reads(kUrpNormalsTexture));
  depth_ = normals_ || renderer.needs_depth ||
           is_made(camera.depth_texture, settings.depth_texture, kUrpDepthTexture);
  opaque_ = is_made(camera.opaque_texture, settings.opaque_texture, kUrpOpaqueTexture);
}

void UrpTextures::copy(std::uint32_t target, Aspect aspect, const char* name) {
  context_.builder.copy_to_texture(target, aspect, name, textures_);
  has_depth_ |= aspect == Aspect::Depth;
}

void UrpTextures::append_depth(const ListedPasses& passes, const DrawSettings& settings) {
  for (const ListedPass& listed : passes) {
    Draw draw = make_depth_draw(context_.builder, *listed.item, *listed.pass, {}, settings);
    draw.state.scissor = settings.viewport;
    context_.builder.append(std::move(draw));
  }
}

void UrpTextures::append_prepass(const DrawSettings& settings) {
  const bool primes = primes_depth(context_.camera, renderer_);
  const bool draws_depth =
      depth_ && !primes && renderer_.depth_texture_mode == DepthTextureMode::Prepass;
  if (!primes && !draws_depth && !normals_) return;
  const ListedPasses passes =
      list_prepass(context_, renderer_, normals_ ? kNormalsModes : kDepthModes);
  DrawSettings own = settings;
  own.camera_color = false;
  if (primes) {
    append_depth(passes, own);
    if (!normals_ && depth_) copy(context_.target, Aspect::Depth, kUrpDepthTexture);
    if (!normals_) return;
  }
  const glm::ivec2 size = context_.camera.size;
  own.viewport.reset();
  own.target = context_.builder.add_target(
      normals_ ? Target{"depth_normals", size.x, size.y, ColorFormat::Rgba16F}
               : Target{"depth_texture", size.x, size.y});
  if (normals_) {
    for (const ListedPass& listed : passes)
      context_.builder.append(context_.builder.make_draw(*listed.item, *listed.pass, {}, own));
    copy(own.target, Aspect::Color, kUrpNormalsTexture);
  } else {
    append_depth(passes, own);
  }
  copy(own.target, Aspect::Depth, kUrpDepthTexture);
}

void UrpTextures::append_after_skybox(DrawSettings settings) {
  if (!opaque_) return;
  FrameBuilder& builder = context_.builder;
  const auto copy_smoothly = [&](std::uint32_t target) {
    copy(target, Aspect::Color, kUrpOpaqueTexture);
    textures_.textures.at(kUrpOpaqueTexture).sampler.filter = Filter::Bilinear;
  };
  copy_smoothly(context_.target);
  const int divisor = context_.scene.universal.opaque_downsampling;
  if (divisor <= 1) return;
  Technique& technique = context_.techniques.replacement(
      "Hidden/Universal Render Pipeline/Sampling", {"opaque texture"});
  const Object object{"opaque texture"};
  const RenderItem item{{.mesh = primitive_mesh("quad"),
                         .object = &object,
                         .instance = static_cast<std::uint32_t>(context_.scene.objects.size())},
                        &technique};
  const Target whole = builder.target(context_.target);
  auto bindings = std::make_shared<Bindings>(textures_);
  bindings->parent = settings.bindings;
  bindings->set("_SampleOffset", divisor > 2 ? 1.0F : 0.0F);
  settings = {builder.add_target({"opaque_texture", std::max(whole.width / divisor, 1),
                                  std::max(whole.height / divisor, 1), whole.format}),
              settings.view, std::move(bindings), settings.camera};
  builder.append(builder.make_draw(item, technique.passes()[0], {}, settings));
  copy_smoothly(settings.target);
}

void UrpTextures::append_after_opaques() {
  if (depth_ && !has_depth_ && renderer_.depth_texture_mode == DepthTextureMode::AfterOpaques)
    copy(context_.target, Aspect::Depth, kUrpDepthTexture);
}

void UrpTextures::append_after_transparents() {
  if (depth_ && !has_depth_) copy(context_.target, Aspect::Depth, kUrpDepthTexture);
}

void UrpTextures::check_reads(const RenderItem& item, const Draw& draw) const {
  struct Source {
    const char* name;
    bool is_made;
    const char* if_never;  // The fixes.
    const char* if_later;
  };
  for (const Source& source :
       {Source{kUrpDepthTexture, depth_, "turn on Depth Texture in the URP asset or the camera",
               item.opaque() ? "set the renderer's Depth Texture Mode to Force Prepass, or make "
                               "the material transparent"
                             : "set the renderer's Depth Texture Mode to After Opaques"},
        {kUrpNormalsTexture, normals_, "add a renderer feature that asks for normals", ""},
        {kUrpOpaqueTexture, opaque_, "turn on Opaque Texture in the URP asset or the camera",
         "put the material in a transparent queue"}}) {
    if (!draw.program->uses(source.name)) continue;
    std::string cause;
    if (textures_.textures.at(source.name).texture) {
      cause = fmt::format("its shader reads {}, which the camera {}", source.name,
                          source.is_made ? "makes only later" : "does not make");
      warn(context_.diagnostics, draw.program->where,
           fmt::format("'{}' is approximate: {}", draw.label.material, cause),
           "absent-camera-texture", source.is_made ? source.if_later : source.if_never);
    } else if (context_.camera.viewport) {
      cause =
          fmt::format("{} holds the whole target, and not only the camera's viewport", source.name);
    }
    if (!cause.empty()) context_.accountant.add_approximation(item, cause);
  }
}

}  // namespace impasto
