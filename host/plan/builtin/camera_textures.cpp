#include "camera_textures.h"

#include "lighting/shadow_map.h"

namespace impasto {
namespace {

constexpr const char* kDepthTexture = "_CameraDepthTexture";
constexpr const char* kDepthNormalsTexture = "_CameraDepthNormalsTexture";

void append_depth(const PlanContext& context, const DrawSettings& settings) {
  for (const RenderItem& item : context.list.items) {
    if (item.visible && item.opaque() && item.technique->caster())
      context.builder.append(make_depth_draw(context.builder, item, *item.technique->caster(),
                                             kCasterKeywords, settings));
  }
}

// Unity draws the depth-normals texture with a replacement shader, for the objects whose RenderType
// tag that shader knows.
void append_depth_normals(const PlanContext& context, const DrawSettings& settings) {
  std::map<const Technique*, Technique*> replacements;
  for (RenderItem item : context.list.items) {
    const std::string type = item.technique->tag("rendertype");
    if (!item.visible || !item.opaque() || item.technique->passes().empty() ||
        (type != "opaque" && type != "transparentcutout"))
      continue;
    Technique*& replacement = replacements[item.technique];
    if (replacement == nullptr) {
      Material material = item.technique->material();
      material.queue = item.technique->queue();
      if (type == "transparentcutout") material.keywords.insert("_ALPHATEST_ON");
      replacement = &context.techniques.replacement("Hidden/Internal-DepthNormalsTexture", material,
                                                    item.technique);
    }
    item.technique = replacement;
    context.builder.append(context.builder.make_draw(item, replacement->passes()[0], {}, settings));
  }
}

}  // namespace

void CameraTextureNeeds::add(const Program& program) {
  depth = depth || program.uses(kDepthTexture);
  normals = normals || program.uses(kDepthNormalsTexture);
}

std::shared_ptr<const Bindings> append_camera_textures(
    const PlanContext& context, const CameraTextureNeeds& needs, const View& view,
    const std::shared_ptr<const Bindings>& globals) {
  const glm::ivec2 size = context.camera.size;
  FrameBuilder& builder = context.builder;
  Bindings textures{.parent = globals};
  if (needs.depth) {
    const std::uint32_t target = builder.add_target({"depth_texture", size.x, size.y});
    append_depth(context, settings_for(target, context.list.camera, view, globals));
    builder.copy_to_texture(target, Aspect::Depth, kDepthTexture, textures);
  }
  if (needs.normals) {
    // A normal facing the camera, and the far plane, encoded.
    const glm::vec4 kFarAndFacing{0.5F, 0.5F, 1, 1};
    const std::uint32_t target =
        builder.add_target({"depth_normals", size.x, size.y}, kFarAndFacing);
    append_depth_normals(context, settings_for(target, context.list.camera, view, globals));
    builder.copy_to_texture(target, Aspect::Color, kDepthNormalsTexture, textures);
  }
  return std::make_shared<Bindings>(std::move(textures));
}

}  // namespace impasto
