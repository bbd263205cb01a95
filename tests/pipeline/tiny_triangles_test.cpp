#include <set>

#include "workspace.h"

namespace impasto::test {
namespace {

// Many triangles on few pixels get kernels of their own: one draw's values loaded once, and shading
// by pixel if no derivative matters. All the counters rule out both.
TEST(TinyTriangles, AreShadedToTheSameBits) {
  const Workspace space;
  space.write(
      "slope.shader",
      image_shader("float4 frag(v2f_img i) : SV_Target { return 9 * fwidth(i.uv * i.uv).xyxy; }"));
  const std::string bricks = (kSource / "data/textures/bricks.png").string();
  for (const std::string& material :
       {"Specular, properties: {_MainTex: {mipmaps: false, file: '" + bricks + "'}}",
        "Unlit/Texture, properties: {_MainTex: '" + bricks + "'}", std::string("slope.shader"),
        std::string("Particles/Alpha Blended")}) {
    const Frame frame = space.plan("size: [64, 48]\nmaterials: {m: {shader: " + material +
                                   "}}\nobjects: [{material: m, "
                                   "particles: {count: 1000, shape: sphere, radius: 1, size: 1, "
                                   "spin: true, color: [[1, 0, 0, 1], [0, 1, 1, 0.5]]}}]");
    const Capture expected =
        renderer().render(frame, {.merge = MergePath::Tiled, .count = Counting::All});
    EXPECT_GT(std::set(expected.color.begin(), expected.color.end()).size(), 3U) << material;
    for (const MergePath merge : {MergePath::Tiled, MergePath::Atomic})
      EXPECT_TRUE(same_pixels(renderer().render(frame, {.merge = merge}), expected)) << material;
  }
}

}  // namespace
}  // namespace impasto::test
