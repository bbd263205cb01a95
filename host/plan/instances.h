// GPU instancing: an object's own instances, and the objects that Unity would draw in one call.
#pragma once

#include "render_list.h"
#include "view.h"

namespace impasto {

/// Whether Unity would draw the item as an instance, among others of its mesh and material.
bool joins_instances(const RenderItem& item, const Scene& scene);

/// The keywords that instancing adds to the item's passes.
Keywords instancing_keywords(const RenderItem& item);

/// Gives the draw the instances of the item's object. Its bindings must be complete, since an
/// instance that lacks a value takes the draw's. Throws `Error`.
void add_instances(const RenderItem& item, const View& view, bool linear, Draw& draw);

/// One of an instanced draw's instances, as a draw of its own.
Draw instance_of(const Draw& draw, std::uint32_t instance);

/// Numbers the draws that Unity would join as instances, which tells where its draw calls start.
class InstanceCalls {
 public:
  /// Takes each of the frame's draws in turn.
  void number(Draw& draw);

 private:
  /// The program, the material under its light and view, the mesh, and the winding.
  using Key = std::tuple<const Program*, const Bindings*, const Mesh*, Winding>;
  std::map<Key, std::uint32_t> next_;
  Key previous_;
};

}  // namespace impasto
