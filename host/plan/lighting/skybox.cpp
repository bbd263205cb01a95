// The sky is a cube around the camera, whose depth is pushed past the far plane and clamped to it.
#include "skybox.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace impasto {
namespace {

constexpr std::size_t kSides = 6;

// One side of the cube, with its picture upright from inside: +Z, −Z, +X, −X, +Y or −Y.
std::shared_ptr<const Mesh> side_mesh(std::size_t side) {
  constexpr std::array<glm::vec3, kSides> kTurns = {
      {{0, 0, 0}, {0, 180, 0}, {0, 90, 0}, {0, -90, 0}, {-90, 0, 0}, {90, 0, 0}}};
  glm::mat4 turn = euler_rotation(kTurns.at(side));
  for (int axis = 0; axis < 3; ++axis) turn[axis] = glm::round(turn[axis]);  // Sides meet exactly.
  Mesh mesh = *primitive_mesh("quad");
  transform_vertices(mesh, glm::translate(turn, {0, 0, 0.5F}));
  turn_inside_out(mesh);  // Face outwards, as the whole cube's sides do.
  return std::make_shared<Mesh>(std::move(mesh));
}

}  // namespace

void append_skybox(const PlanContext& context, Technique& sky, const DrawSettings& lit) {
  const Camera& camera = context.list.camera;
  View view{lit.view.world_to_view,
            glm::perspective(glm::radians(camera.fov), context.list.aspect, 1.0F, 2.0F)};
  // Makes z / w = 1.01 everywhere: just past the far plane.
  view.projection[2].z = 1.01F * view.projection[2].w;
  view.projection[3].z = 0;
  DrawSettings settings = settings_for(lit.target, camera, view, lit.bindings);
  settings.camera_color = true;
  settings.viewport = lit.viewport;
  const Object object{"skybox"};
  const float size = std::max(1.0F, glm::length(camera.position));  // Keeps its corners precise.
  RenderItem item{{.mesh = primitive_mesh("cube"),
                   .transform = glm::scale(glm::translate(glm::mat4(1), camera.position),
                                           glm::vec3(size * 100)),
                   .object = &object},
                  &sky};
  const std::vector<PassRef>& passes = sky.passes();
  for (const PassRef& pass : passes) {
    if (!draws_color(pass.role) && pass.role != PassRole::Magenta) continue;
    // Unity takes a shader of six passes to have one for each side.
    if (passes.size() == kSides) item.mesh = side_mesh(&pass - passes.data());
    Draw draw = context.builder.make_draw(item, pass, {}, settings);
    draw.state.depth_clip = false;
    draw.state.cull = Cull::Front;
    draw.label.skybox = true;
    draw.label.distance = camera.far_plane;
    context.builder.append(std::move(draw));
  }
  context.accountant.add_skybox(sky);
}

}  // namespace impasto
