// The MeshRenderer, and all else whose meshes are made at load: one draw item for each of an
// object's submeshes.
#include "draw_item.h"

namespace impasto {
namespace {

void add_submeshes(const Object& object, const Scene& /*scene*/, const Viewpoint& /*viewpoint*/,
                   std::vector<DrawItem>& items) {
  for (const Submesh& submesh : object.submeshes)
    items.push_back({submesh.mesh, submesh.material, object.transform, &submesh, submesh.batch});
}

}  // namespace

extern const RendererKind kMeshRenderer{
    "MeshRenderer", [](const Object& /*object*/) { return true; }, add_submeshes};

}  // namespace impasto
