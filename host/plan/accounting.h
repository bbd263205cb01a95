// Builds a frame's `Accounting` during planning: whether each object was drawn, culled or left out,
// and why its counts may differ from Unity's.
#pragma once

#include "render_list.h"

namespace impasto {

class Accountant {
 public:
  Accountant(const Scene& scene, Diagnostics& diagnostics)
      : scene_(scene), diagnostics_(diagnostics), objects_(scene.objects.size()) {}

  /// Notes any input that the draw's program reads and nothing sets. Returns false, with a warning,
  /// if the mesh cannot feed the program: one such mesh should not cost the whole picture.
  bool admit(const Draw& draw, int samples);
  /// Says that the frame has use for ShadowCaster passes, so that a missing one matters.
  void require_casters() { needs_casters_ = true; }

  void add_approximation(const DrawItem& item, std::string cause) {
    objects_[item.instance].approximate.insert(std::move(cause));
  }

  /// Says that the camera draws nothing for an item that is in view, so that it counts as culled.
  void pass_over(const RenderItem& item) { passed_over_.insert(&item); }

  /// Call these after the draws are made, since a technique finds more causes with each pass
  /// that it makes ready.
  void add_items(const RenderList& list);
  void add_override(const DrawItem& item, const Technique& technique) {
    add(technique, objects_[item.instance]);
  }
  void add_skybox(const Technique& technique) { add(technique, skybox_); }

  Accounting finish();

 private:
  using Causes = std::set<std::string>;
  struct ObjectStatus {
    bool visible = false;
    Causes left_out, approximate;
  };

  static void add(const Technique& technique, ObjectStatus& status);
  static void list(const ObjectStatus& status, const std::string& name, const char* component,
                   Accounting& accounting);
  /// Why the draw is approximate: textures that could not be read, and inputs that nothing sets.
  Causes check_inputs(const Draw& draw);
  void note_unread_values();

  const Scene& scene_;
  Diagnostics& diagnostics_;
  bool needs_casters_ = false;
  std::vector<ObjectStatus> objects_;  ///< As in the scene.
  ObjectStatus skybox_;
  std::set<const RenderItem*> passed_over_;  ///< Of the current camera.
  /// The results of `check_inputs`, by program and material bindings.
  std::map<std::pair<const Program*, std::shared_ptr<const Bindings>>, Causes> inputs_;
  /// The programs that each material was drawn with.
  std::map<const Material*, std::set<const Program*>> programs_;
};

}  // namespace impasto
