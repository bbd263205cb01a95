// The graphics of a canvas that fills a screen, which stands wherever its camera looks.
#include <glm/gtc/matrix_transform.hpp>

#include "draw_item.h"

namespace impasto {
namespace {

void add_graphic(const Object& object, const Scene& /*scene*/, const Viewpoint& viewpoint,
                 std::vector<DrawItem>& items) {
  const ScreenCanvas& canvas = *object.canvas;
  const Camera& camera = viewpoint.camera;
  const glm::vec3 centre = camera.position + camera.forward * canvas.distance;
  const glm::vec2 scale =
      viewpoint.height_at(canvas.distance) * glm::vec2(viewpoint.aspect, 1) / canvas.size;
  const glm::mat4 transform =
      glm::scale(basis_of(centre, camera.forward, camera.up), {scale, scale.y});
  for (const Submesh& submesh : object.submeshes)
    items.push_back({submesh.mesh, submesh.material, transform, &submesh, submesh.batch, centre});
}

}  // namespace

extern const RendererKind kCanvasRenderer{
    "CanvasRenderer", [](const Object& object) { return object.canvas != nullptr; }, add_graphic};

}  // namespace impasto
