// Connect: join the points of each patch into triangles.
//
// Reads     granules, slices, patches
// Writes    primitives. A culled patch has room for one, which is marked kDead.
// Order     A triangle follows from its number alone, in Direct3D 11's order.
#include "shared/common.glsl"
#include "geometry/slices.glsl"
#include "geometry/tessellator.glsl"
#include "geometry/patches.glsl"

layout(std430, binding = BUFFER_VERTICES) restrict writeonly buffer Vertices { StoredRow vertices[]; };

void connect(uint number) {
  if (!take_item(number)) return;
  bool made = load_patch();
  uvec3 rows = first_point + uvec3(points_of_triangle(pattern, int(item))) * inputs.z;
  vertices[first_triangle + item] = stored_row(made ? uvec4(CLOCKWISE != 0 ? rows : rows.xzy, inputs.w + part) : uvec4(kDead));
}

void main() {
  load_arguments();
  EACH_ITEM(connect);
}
