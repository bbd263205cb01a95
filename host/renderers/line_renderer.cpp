// The LineRenderer: a strip through an object's points, which faces the camera.
#include "draw_item.h"
#include "strips.h"

namespace impasto {
namespace {

void add_line(const Object& object, const Scene& /*scene*/, const Viewpoint& viewpoint,
              std::vector<DrawItem>& items) {
  const Line& line = *object.line;
  const std::vector<float> shares = shares_along(line.positions);
  std::vector<StripPoint> points;
  for (std::size_t i = 0; i < shares.size(); ++i)
    points.push_back(
        {line.positions[i], line.width * line.width_curve.at(shares[i]), line.color.at(shares[i])});
  const auto mesh = std::make_shared<Mesh>();
  add_strip(*mesh, points, line.style, viewpoint.eye());
  for (const Submesh& submesh : object.submeshes) items.push_back({mesh, submesh.material});
}

}  // namespace

extern const RendererKind kLineRenderer{
    "LineRenderer", [](const Object& object) { return object.line != nullptr; }, add_line};

}  // namespace impasto
