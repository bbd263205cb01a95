// Says what became of each object of a planned frame, and where the frame may not be Unity's.
#pragma once

#include "render_list.h"

namespace impasto {

class Accountant {
 public:
  Accountant(const Scene& scene, Diagnostics& diagnostics)
      : scene_(scene), diagnostics_(diagnostics), objects_(scene.objects.size()) {}

  /// Notes what the draw reads and is not given. Returns whether it can be drawn at all: one mesh
  /// of the wrong kind should not cost the whole picture.
  bool admit(const Draw& draw);
  /// Says that the frame has use for ShadowCaster passes, so that a missing one matters.
  void require_casters() { needs_casters_ = true; }

  /// These two come after the draws, since a technique learns more of itself with each pass.
  void add_items(const RenderList& list);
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
  Causes check_inputs(const Draw& draw);
  void note_unread_values();

  const Scene& scene_;
  Diagnostics& diagnostics_;
  bool needs_casters_ = false;
  std::vector<ObjectStatus> objects_;  ///< As in the scene.
  ObjectStatus skybox_;
  std::map<std::pair<const Program*, std::shared_ptr<const Bindings>>, Causes> inputs_;
  std::map<const Material*, std::set<const Program*>> programs_;
};

}  // namespace impasto
