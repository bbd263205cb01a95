// Turns render items into draws, and appends steps to a frame. A step that is appended is never
// changed, moved or taken out again, so a pipeline decides what it needs before it starts.
#pragma once

#include "accounting.h"
#include "instances.h"
#include "view.h"

namespace impasto {

/// Where the draws of one render pass go, and the variables that they share.
struct DrawSettings {
  std::uint32_t target = 0;
  View view;
  std::shared_ptr<const Bindings> bindings;
  const Camera* camera = nullptr;  ///< `DrawLabel::distance` is measured from this.
  /// Whether this is the camera's own picture, and not a shadow map or a depth texture. Only there
  /// do materials override state, and shaders see what a GrabPass copied.
  bool camera_color = false;
  std::optional<Rect> viewport;
};

/// Settings whose variables are the view's, over those of `parent`.
DrawSettings settings_for(std::uint32_t target, const Camera& camera, const View& view,
                          std::shared_ptr<const Bindings> parent);

class FrameBuilder {
 public:
  /// Starts with the output target, and no step. Throws `Error` for a size past the limit.
  FrameBuilder(Target output, bool linear, Accountant& accountant);

  std::uint32_t output() const { return frame_.output; }
  const Target& target(std::uint32_t index) const { return frame_.targets.at(index); }
  /// Textures that one camera leaves for the shaders of those after it.
  Bindings& lasting_textures() { return lasting_textures_; }
  /// Whether any draw to the output so far may have changed its stencil.
  bool has_written_stencil() const;

  /// The draws that follow are labelled with this name, and see no earlier camera's grabs. Those
  /// of overlay canvases go `after_resolve`.
  void begin_camera(std::string name, bool after_resolve);
  /// Copies the target, for the materials of later cameras that name the texture.
  void finish_render_texture(const RenderTexture& texture, std::uint32_t target);

  /// A draw of one pass, which the caller may adjust and then `append`. `keywords` are those of the
  /// light and its shadows; the material adds its own.
  Draw make_draw(const RenderItem& item, const PassRef& pass, const Keywords& keywords,
                 const DrawSettings& settings);

  /// Leaves out a draw whose mesh cannot feed its program; the accountant then names it.
  void append(Draw draw);
  void append(const Clear& clear) { frame_.steps.emplace_back(clear); }

  /// Adds a target and a step that clears it. Returns the target's index.
  std::uint32_t add_target(Target target, const glm::vec4& clear_color = {});
  /// Copies the target, and sets the copy in `bindings` as a texture of that name.
  void copy_to_texture(std::uint32_t target, Aspect aspect, const std::string& name,
                       Bindings& bindings);
  /// A GrabPass: copies the target's colour for later draws. A named grab copies only the first
  /// time for a camera; one with no name copies every time, to `_GrabTexture`.
  void grab(std::uint32_t target, const std::string& name);

  Frame finish() &&;

 private:
  std::shared_ptr<Bindings> bindings_of(const Technique& technique, const PassRef& pass,
                                        const std::shared_ptr<const Bindings>& parent);

  const bool linear_;
  Accountant& accountant_;
  Frame frame_;
  /// Draws of one material under one light share a `Bindings`, and `batching_of` compares those
  /// pointers.
  std::map<std::tuple<const Technique*, const Shader*, std::shared_ptr<const Bindings>>,
           std::shared_ptr<Bindings>>
      material_bindings_;
  std::set<std::pair<const Bindings*, const ReadyPass*>>
      with_lists_;  ///< `add_lists` has been done.
  Bindings lasting_textures_;
  std::string camera_;
  std::uint32_t camera_number_ = 0;
  bool after_resolve_ = false;
  InstanceCalls instance_calls_;
  std::map<const RenderTexture*, std::uint32_t> render_textures_;  ///< The snapshot that each has.
  std::map<std::string, std::uint32_t> grabs_;  ///< The snapshot that each texture name has.
  std::uint32_t snapshots_ = 0;                 ///< The next free number for a `Copy`.
};

}  // namespace impasto
