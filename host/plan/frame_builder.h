// Appends a scene's draws, clears and copies to a frame. It knows nothing of their order.
#pragma once

#include <deque>

#include "stage.h"
#include "view.h"

namespace impasto {

/// What lasts from one frame to the next.
struct Compiled {
  VariantCache variants;
  std::set<std::shared_ptr<const Shader>> shaders;  ///< The variants are known by their addresses.
  std::map<std::string, std::shared_ptr<const Shader>> built_ins;
};

/// Where draws go, and the variables that they share.
struct Scope {
  std::uint32_t target = 0;
  View view;
  std::shared_ptr<const Bindings> bindings;
  Keywords keywords;
  std::optional<Rect> viewport;
};

/// A scope whose variables are the view's, over those of `parent`.
Scope scope_of(std::uint32_t target, const View& view, std::shared_ptr<const Bindings> parent,
               Keywords keywords = {});

class FrameBuilder {
 public:
  /// Starts with the camera's target, and no step. Throws `Error` for a size past the limit.
  FrameBuilder(const Scene& scene, Compiled& compiled, Diagnostics& diagnostics);

  Frame& frame() { return frame_; }
  /// Draws' distances are measured along its view.
  void set_camera(const Camera& camera) { camera_ = camera; }

  Technique& technique_of(std::size_t material);
  /// Draws `material` with one of Impasto's own shaders. `original` is the technique that it stands
  /// in for, if any.
  Technique& replacement(const std::string& shader, Material material,
                         const Technique* original = nullptr);

  /// The references last until the next step is added.
  Draw& draw(const Item& item, const PassRef& pass, const Scope& scope);
  /// With the item's ShadowCaster pass, which it must have, into a target that has depth alone.
  Draw& draw_caster(const Item& item, const Scope& scope);

  /// Clears it too.
  std::uint32_t add_target(Target target, const glm::vec4& clear_color = {});
  /// Copies the target, and sets the copy as a texture of that name.
  void publish(std::uint32_t target, Aspect aspect, const std::string& name, Bindings& bindings);
  /// Copies the camera's colour for later draws: once a frame if it has a name, else each time.
  void grab(const std::string& name);

 private:
  Technique& add_technique(const Material& material);
  std::shared_ptr<const Bindings> bindings_of(const Technique& technique, const PassRef& pass,
                                              const Scope& scope);

  const Scene& scene_;
  Compiled& compiled_;
  Diagnostics& diagnostics_;
  Frame frame_;
  Camera camera_;
  std::deque<Technique> techniques_;
  std::map<std::size_t, Technique*> by_material_;
  std::map<const Technique*, std::optional<std::size_t>> material_indices_;
  std::map<std::tuple<const Technique*, const Shader*, std::shared_ptr<const Bindings>>,
           std::shared_ptr<Bindings>>
      material_bindings_;
  std::map<std::string, std::uint32_t> grabs_;
  std::uint32_t snapshots_ = 0;
};

}  // namespace impasto
