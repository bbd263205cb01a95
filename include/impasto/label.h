// Labels tie each draw back to the object, material and source lines that it came from. They are
// for reports and messages, and never change what a backend draws.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "impasto/error.h"
#include "impasto/mesh.h"

namespace impasto {

/// Unity's render queues, by number. Lower queues are drawn first.
inline constexpr int kAlphaTestQueue = 2450;
/// The last queue that is sorted as opaque, and drawn before the skybox.
inline constexpr int kLastOpaqueQueue = 2500;
inline constexpr int kOverlayQueue = 4000;

/// The part of the frame that a draw's queue puts it in, whatever its render state is.
enum class Phase : std::uint8_t { Opaque, Cutout, Transparent, Overlay };

/// Which other draws of its material Unity would join a draw to, in one draw call.
enum class BatchMode : std::uint8_t {
  Any,  ///< Not known, so it is taken to join any.
  None,
  Static,
  Dynamic,
  Canvas,    ///< Those of its `batch`, wherever they are.
  Instanced  ///< Those of its mesh, by GPU instancing.
};

/// The most instances in one of Unity's draw calls, when each has matrices of its own.
inline constexpr std::uint32_t kInstancesInCall = 511;

/// What kind of thing a draw shows. All but a mesh are flat, and are ordered by hand.
enum class Content : std::uint8_t { Mesh, Sprite, Tiles, Graphic };

/// What findings need to know of a graphic of a canvas.
struct GraphicLabel {
  /// A Mask's graphic writes the stencil before its children, and restores it after them.
  enum class Masking : std::uint8_t { None, Writes, Restores };
  Masking masking = Masking::None;
  bool is_upright = false;      ///< It is a rectangle with the canvas's axes.
  bool catches_clicks = false;  ///< It is an Image or a RawImage, and a Raycast Target.
  /// For a sliced Image with Fill Center: its mesh, in two parts.
  std::shared_ptr<const Mesh> frame, centre;
};

/// Where each part of a draw's state was written, so that lint can point at it. A part that was
/// left at its default has the location of the pass.
struct StateSource {
  SourceLocation pass, queue, blend, depth_write, depth_test, stencil;
  bool decal = false;  ///< The pass is declared to lie on another object's surface.
};

/// Whether the path is that of `object`, or of something below it.
inline bool is_within(std::string_view path, std::string_view object) {
  return path.starts_with(object) && (path.size() == object.size() || path[object.size()] == '/');
}

/// Where a draw came from. Reports repeat it; backends only quote it in messages.
struct DrawLabel {
  std::string object, material, shader;
  int pass = 0;  ///< The pass's index in its SubShader.
  int queue = 2000;
  std::uint32_t instance = 0;  ///< In `Scene::objects`; objects may share a name.
  float distance = 0;          ///< Of the object's centre, along the camera's view.
  bool skybox = false;
  std::shared_ptr<const StateSource> source;  ///< May be null.
  SourceLocation object_where;                ///< Where a scene file declares the object.
  std::optional<std::size_t> light;  ///< For a ForwardAdd pass: its index in `Scene::lights`.
  std::optional<std::size_t> material_index;  ///< In the scene; materials may share a name.
  std::string camera = "camera";              ///< Its camera's name; empty for an overlay canvas.
  std::uint32_t camera_number = 0;  ///< In the order of drawing; cameras may share a name.
  BatchMode batch_mode = BatchMode::Any;
  /// Draws with the same number, if it is not 0, have one material and one atlas in Unity.
  std::uint32_t batch = 0;
  Content content = Content::Mesh;
  /// Draws with different numbers were put in order by sorting layers, orders, groups or an axis.
  std::uint32_t sorting_rank = 0;
  std::shared_ptr<const GraphicLabel> graphic;  ///< May be null.
  /// For `BatchMode::Instanced`: its place in its draw call, where 0 starts a new one.
  std::uint32_t place_in_call = 0;

  /// The queue as a phase. Analyses decide by the phase, and use the number only to report it.
  Phase phase() const {
    return queue < kAlphaTestQueue     ? Phase::Opaque
           : queue <= kLastOpaqueQueue ? Phase::Cutout
           : queue < kOverlayQueue     ? Phase::Transparent
                                       : Phase::Overlay;
  }
};

}  // namespace impasto
