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
  turn_inside_out(mesh);  // As the whole cube's are.
  return std::make_shared<Mesh>(std::move(mesh));
}

}  // namespace

void plan_skybox(FrameBuilder& builder, const Scene& scene, const Camera& camera,
                 const Scope& lit) {
  View view{lit.view.world_to_view,
            glm::perspective(glm::radians(camera.fov), aspect_of(scene), 1.0F, 2.0F)};
  view.projection[2].z = 1.01F * view.projection[2].w;
  view.projection[3].z = 0;
  const Scope scope = scope_of(0, view, lit.bindings);
  const Object object{"skybox"};
  const float size = std::max(1.0F, glm::length(camera.position));  // Keeps its corners precise.
  Item item{&object, &builder.technique_of(scene.skybox.value()), primitive_mesh("cube"),
            glm::scale(glm::translate(glm::mat4(1), camera.position), glm::vec3(size * 100))};
  const std::vector<PassRef>& passes = item.technique->passes();
  for (const PassRef& pass : passes) {
    if (!draws_color(pass.role)) continue;
    // Unity takes a shader of six passes to have one for each side.
    if (passes.size() == kSides) item.mesh = side_mesh(&pass - passes.data());
    Draw& sky = builder.draw(item, pass, scope);
    sky.state.depth_clip = false;
    sky.state.cull = Cull::Front;
    sky.label.skybox = true;
    sky.label.distance = camera.far_plane;
  }
}

}  // namespace impasto
