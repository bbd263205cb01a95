// What one camera has to draw. It is made in three steps: collect, cull, sort.
#pragma once

#include "culling.h"
#include "renderers.h"
#include "sort_key.h"
#include "techniques.h"

namespace impasto {

/// A draw item, with what planning has learned of it.
struct RenderItem : DrawItem {
  Technique* technique = nullptr;         ///< Of its material.
  bool visible = true;                    ///< Its bounds are in the camera's view.
  BatchMode batch_mode = BatchMode::Any;  ///< `batch` sets it.
  std::uint32_t sorting_rank = 0;         ///< As in `DrawLabel`; `sort` sets it.

  bool opaque() const { return !is_transparent(*this, technique->queue()); }
};

struct RenderList {
  Camera camera;
  float aspect = 1;
  Volume in_view;  ///< The camera's frustum; `cull` sets it.
  std::vector<RenderItem> items;
  ObjectFailures failures;
};

/// Asks every renderer for its items, and finds each one's technique. Throws `Error`.
RenderList collect(const Scene& scene, const Viewpoint& viewpoint, Techniques& techniques);

/// Marks the items that are out of view. They stay in the list, since their shadows may be in view.
void cull(RenderList& list);

/// Decides which items Unity would batch. To join meshes it moves their vertices to world space.
/// Shaders can tell, so this moves them too.
void batch(RenderList& list, const Scene& scene);

/// Puts the items in drawing order, by `SortKey`.
void sort(RenderList& list, const SortRule& rule);

}  // namespace impasto
