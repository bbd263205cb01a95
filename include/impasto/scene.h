// A scene in Unity's conventions: left-handed, Y up, degrees, clockwise front faces.
#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "impasto/accounting.h"
#include "impasto/error.h"
#include "impasto/label.h"
#include "impasto/mesh.h"
#include "impasto/progress.h"
#include "impasto/state.h"
#include "impasto/texture.h"
#include "impasto/universal.h"

namespace impasto {

/// A parsed ShaderLab file, with its Fallback and UsePass references found.
struct Shader;

/// The particle systems of one Unity scene or prefab, which may emit from each other.
struct ParticleEffect;
/// The points, widths and colours of a LineRenderer.
struct Line;
/// The tiles of a TilemapRenderer.
struct Tilemap;

/// A texture that a camera draws into.
struct RenderTexture {
  std::string name;
  int width = 256, height = 256;
  bool hdr = false;
  int samples = 1;
};

/// A texture as a material uses it.
struct MaterialTexture {
  std::shared_ptr<const Texture> texture;  ///< Null for the shader's default.
  Sampler sampler;
  glm::vec2 tiling{1}, offset{0};
  bool srgb = true;  ///< Holds colour, which a linear scene decodes.
  /// Why this is not the texture that Unity would have, such as a missing file; else empty.
  std::string problem;
  /// Takes the place of `texture` once a camera of the scene has drawn into it.
  std::shared_ptr<const RenderTexture> render_texture;
  glm::ivec2 source_size{0};  ///< Of the image file, before import resized it; 0 if not known.
  std::string file;           ///< Its image's path, or the name of one of Unity's own; else empty.
};

/// A sprite's place in its texture.
struct SpriteRect {
  std::string name;           ///< In a sheet of several; else empty.
  glm::vec2 low{0}, high{1};  ///< Texture coordinates.
};

/// Numbers for an array, a matrix or a buffer. Planning holds them to the shader's declaration.
struct NumberList {
  std::vector<double> numbers;  ///< A matrix's are row by row, but in a buffer column by column.
  std::size_t row_size = 0;     ///< Of the innermost lists, if they were written as lists of lists.
  SourceLocation where;
};
using NumberLists = std::map<std::string, std::shared_ptr<const NumberList>>;

/// Render state that replaces a pass's own. What is absent stays as the shader has it.
struct StateOverride {
  std::optional<Cull> cull;
  std::optional<Compare> depth_test;
  std::optional<bool> depth_write;
  std::optional<BlendState> blend;
  std::optional<StencilState> stencil;
  std::optional<std::uint8_t> color_mask;
  SourceLocation where;  ///< In a scene file.
  std::optional<bool> alpha_to_coverage;
  bool operator==(const StateOverride&) const = default;
};

/// Overrides by the pass's index in its SubShader. The entry with no index applies to every pass,
/// under the pass's own entry. A ForwardAdd pass ignores that entry's blend and depth write, so
/// that further lights still add. Only draws to the camera are overridden, never a shadow caster.
using StateOverrides = std::map<std::optional<int>, StateOverride>;

/// A property that is absent here has the shader's default. Colours are sRGB, as in Unity's editor.
struct Material {
  std::string name;
  std::shared_ptr<const Shader> shader;
  std::optional<int> queue;  ///< Replaces the shader's Queue tag.
  std::set<std::string> keywords;
  /// Whether drawers such as `[Toggle]` turn keywords on too, as they do in the editor.
  bool drawers_set_keywords = true;
  std::map<std::string, glm::vec4> values;  ///< A number is in x.
  std::map<std::string, MaterialTexture> textures;
  SourceLocation queue_where;  ///< Where `queue` was written, for messages.
  StateOverrides states;
  /// Values that are linear already, and that no colour space converts.
  std::set<std::string> linear_values;
  /// Names that a file set and the shader's `Properties` lack, with where each was set, for
  /// messages.
  std::map<std::string, SourceLocation> undeclared;
  /// Whether a shader that fails only leaves this material's objects out, and does not throw.
  bool may_fail = false;
  std::string file;  ///< The .mat file that it came from, if any.
  /// Why the material could not be loaded; else empty. Its objects are then left out.
  std::string problem;
  std::vector<std::string> approximate;  ///< Why its counts may differ from Unity's.
  /// No file chose its shader, which is Standard. `load_scene` makes it Lit in a scene for URP.
  bool follows_pipeline = false;
  NumberLists lists;        ///< For uniforms that `Properties` cannot declare.
  bool instancing = false;  ///< Unity's Enable GPU Instancing.
};

enum class EmitterShape : std::uint8_t { Point, Sphere, Cone, Box };
/// The order of an emitter's quads. `Distance` is from the camera and `Depth` is along its view;
/// both draw the farthest first, unless reversed.
enum class ParticleSort : std::uint8_t {
  None,
  Distance,
  OldestInFront,
  YoungestInFront,
  Depth,
  DistanceReverse,
  DepthReverse
};

/// A particle system of quads that face the camera. It keeps no state: the quads depend only on the
/// time, and `count` of them are always alive.
struct Emitter {
  std::uint32_t count = 100;
  std::uint32_t seed = 1;
  EmitterShape shape = EmitterShape::Cone;  ///< A cone or a box emits along the object's +Y.
  float radius = 0.1F;                      ///< Of the sphere, or of the cone's base.
  float angle = 25;                         ///< From the cone's axis to its side.
  glm::vec3 box{1};
  float speed = 1;                             ///< Units a second, in the object's space.
  float lifetime = 2;                          ///< Seconds.
  glm::vec3 acceleration{0};                   ///< In world space.
  bool spin = false;                           ///< Gives each quad a random angle.
  std::vector<float> size{0.5F};               ///< A quad's side, at even steps over its life.
  std::vector<glm::vec4> color{{1, 1, 1, 1}};  ///< Likewise, its vertex colour.
  ParticleSort sort = ParticleSort::None;
};

/// A place in the order of 2D drawing. Lower draws first, and the layer outranks the order.
struct SortingOrder {
  int layer = 0, order = 0;
  auto operator<=>(const SortingOrder&) const = default;
};

struct Submesh {
  std::shared_ptr<const Mesh> mesh;  ///< Null if the object is an emitter.
  std::size_t material = 0;          ///< In `Scene::materials`.
  /// Draws it after all else that has this order, and not at its object's. A SpriteMask begins and
  /// ends so.
  std::optional<SortingOrder> after;
  std::uint32_t rank = 0;                       ///< Its place within its object's `SortingGroup`.
  std::uint32_t batch = 0;                      ///< As `DrawLabel::batch`.
  std::shared_ptr<const GraphicLabel> graphic;  ///< For a graphic of a canvas.
  std::shared_ptr<const SpriteRect> sprite;  ///< Set if the mesh shows one whole sprite, unsliced.
};

/// Objects that are sorted among the others as one: a sorting group, or a canvas.
struct SortingGroup {
  std::uint32_t id = 1;  ///< From 1. It orders groups that tie.
  SortingOrder order;
  glm::vec3 position{0};
};

/// A canvas that fills a screen. Its graphics' meshes are in its own units, about its centre.
struct ScreenCanvas {
  /// In `Scene::cameras`: the only camera that draws it. If absent, it is drawn after them all.
  std::optional<std::size_t> camera;
  float distance = 100;  ///< From the camera.
  glm::vec2 size{1};     ///< It was laid out for this shape, and is stretched to any other.
};

/// A box in world space, aligned with the axes.
struct BoundingBox {
  glm::vec3 center{0}, size{0};
};

/// Unity's modes, in its order.
enum class ShadowCasting : std::uint8_t { Off, On, TwoSided, ShadowsOnly };

/// A renderer's place in a LOD group. It is drawn while the group's share of the screen's height is
/// at least `least`, and under `most`.
struct LevelOfDetail {
  glm::vec3 center{0};  ///< Of the group, in the world.
  float size = 1;       ///< Of the group, in the world, times the quality level's LOD bias.
  float least = 0, most = 0;
};

/// One copy of an object.
struct Instance {
  glm::mat4 transform{1};                   ///< To the world. It applies after `Object::transform`.
  std::map<std::string, glm::vec4> values;  ///< In place of its material's.
  NumberLists lists;                        ///< Likewise.
};

/// The copies of an object that one draw makes. They are culled, sorted and lit as one.
struct Instances {
  std::vector<Instance> list;
  std::uint32_t count =
      0;  ///< Without a list: this many at the object's place, for its shader to move.

  std::size_t size() const { return list.empty() ? count : list.size(); }
};

struct Object {
  std::string name;
  std::vector<Submesh> submeshes;
  std::optional<Emitter> particles;
  glm::mat4 transform{1};  ///< From the object's space to the world.
  int sorting_order = 0;  ///< Lower draws first. It outranks the queue, on each side of the skybox.
  SourceLocation where;   ///< In a scene file.
  /// The box that the object is culled and sorted by, in place of its mesh's bounds: Unity's
  /// `Renderer.bounds`.
  std::optional<BoundingBox> bounds;
  std::vector<std::string> approximate;  ///< Why its counts may differ from Unity's.
  int layer = 0;                         ///< From 0 to 31, for culling masks.
  int sorting_layer = 0;                 ///< Lower draws first. It outranks `sorting_order`.
  float sorting_fudge = 0;               ///< Added to its distance, when it is transparent.
  ShadowCasting cast_shadows = ShadowCasting::On;
  bool receive_shadows = true;
  BatchMode batch_mode = BatchMode::Any;
  std::optional<LevelOfDetail> lod;
  /// Unity's name for its renderer, for reports. If empty, it follows from what the object holds.
  std::string component;
  /// Makes it a line renderer, with the materials of `submeshes`.
  std::shared_ptr<const Line> line;
  /// Makes it the renderer of one of the effect's systems, which were placed when they were loaded.
  /// The first of `submeshes` has the particles' material, and the second their trails'.
  std::shared_ptr<const ParticleEffect> effect;
  std::size_t system = 0;  ///< In `effect`.
  Content content = Content::Mesh;
  /// Takes the place of `sorting_layer`, `sorting_order` and its distance, in sorting.
  std::shared_ptr<const SortingGroup> group;
  std::optional<glm::vec3> sort_point;     ///< In the world; the centre of its bounds by default.
  std::shared_ptr<const Tilemap> tilemap;  ///< Makes it a tilemap renderer.
  std::shared_ptr<const ScreenCanvas> canvas;  ///< Takes the place of `transform`.
  std::string left_out;  ///< Why a part of it is missing; else empty. The rest is drawn.
  std::shared_ptr<const Instances> instances;  ///< May be null.
  /// For particles: triangles in place of each quad. Only their first UVs count.
  std::shared_ptr<const Mesh> outline;
};

enum class LightType : std::uint8_t { Directional, Point, Spot };

/// An important light is always a pixel light, and one that is not important never is.
enum class LightRenderMode : std::uint8_t { Auto, Important, NotImportant };

struct Light {
  LightType type = LightType::Directional;
  glm::vec3 position{0};
  glm::vec3 direction{-0.32139F, -0.76604F,
                      0.55667F};  ///< The way it shines; rotation (50, −30, 0).
  glm::vec3 color{1};
  float intensity = 1;
  float range = 10;
  float spot_angle = 30;  ///< The whole width of the cone.
  bool shadows = false;
  /// Texels across. A spot gets half, and a point light's side a quarter.
  int shadow_map_size = 2048;
  LightRenderMode render_mode = LightRenderMode::Auto;
  std::uint32_t culling_mask = ~0U;  ///< It shines on the layers whose bits are set.
  float shadow_strength = 1;         ///< The share of its light that a shadow takes away.
  /// URP's spot is at full strength within this angle. It is 0.7 of `spot_angle` by default.
  std::optional<float> inner_spot_angle;
};

enum class OpaqueSort : std::uint8_t { FrontToBack, None };
/// `Perspective` sorts by distance from the camera, and `Orthographic` by depth along its view.
/// `Default` follows the camera's projection.
enum class TransparentSort : std::uint8_t { Default, Perspective, Orthographic };

struct Camera {
  /// Ignore the position, directions, orthographic size and planes below, and place the camera to
  /// show the scene's bounds.
  bool automatic = true;
  glm::vec3 position{0, 1, -5};
  glm::vec3 forward{0, 0, 1}, up{0, 1, 0};
  float fov = 60;                          ///< Vertical.
  std::optional<float> orthographic_size;  ///< Half the height.
  float near_plane = 0.3F, far_plane = 1000;
  OpaqueSort opaque_sort = OpaqueSort::FrontToBack;
  TransparentSort transparent_sort = TransparentSort::Default;
  bool operator==(const Camera&) const = default;
};

/// What a camera clears before it draws, in Unity's order. `Skybox` clears as `Color` does.
enum class ClearFlags : std::uint8_t { Skybox, Color, Depth, Nothing };

/// One of the cameras of a scene that has several, or that has Unity's settings for them.
struct SceneCamera {
  std::string name = "camera";
  /// Absent for the main camera, which is `Scene::camera` and clears to `Scene::clear_color`.
  std::optional<Camera> view;
  glm::vec4 background{0, 0, 0, 1};  ///< Used only with `view`.
  ClearFlags clear = ClearFlags::Skybox;
  std::uint32_t culling_mask = ~0U;  ///< It draws the layers whose bits are set.
  /// X, Y, width and height, as shares of its target, from the bottom left.
  glm::vec4 viewport{0, 0, 1, 1};
  std::shared_ptr<const RenderTexture> target;  ///< Null for the screen.
  std::optional<std::size_t> skybox;            ///< In place of `Scene::skybox`.
  UniversalCamera universal;
};

enum class FogMode : std::uint8_t { Linear, Exponential, ExponentialSquared };

struct Fog {
  FogMode mode = FogMode::ExponentialSquared;
  glm::vec4 color{0.5F, 0.5F, 0.5F, 1};
  float density = 0.01F;       ///< For the exponential modes.
  float start = 0, end = 300;  ///< For the linear mode.
};

/// Ambient light from the sides and from below. `Scene::ambient` is then the light from above.
struct AmbientGradient {
  glm::vec3 equator{0}, ground{0};
};

/// What a script would set for every shader. A material's own property takes precedence.
struct Globals {
  std::map<std::string, glm::vec4> values;
  std::map<std::string, MaterialTexture> textures;
  NumberLists lists;
};

/// Unity's render pipelines. `Automatic` is `Universal` if a material's shader is for that alone,
/// and else `Builtin`. Once one is chosen, a material for another is magenta, as in Unity.
enum class Pipeline : std::uint8_t { Automatic, Builtin, Universal };

struct Scene {
  int width = 1280, height = 720;
  bool linear = false;  ///< Unity's linear colour space: an sRGB target.
  bool hdr = false;     ///< An RGBA16F target.
  float time = 0;       ///< Seconds.
  glm::vec4 clear_color{0, 0, 0, 1};
  float clear_depth = 1;
  std::uint8_t clear_stencil = 0;
  std::optional<std::size_t> skybox;  ///< In `materials`.
  glm::vec3 ambient{0.2F};
  bool dynamic_batching = false;
  std::vector<Light> lights{Light{}};
  Camera camera;
  std::vector<Material> materials;
  std::vector<Object> objects;
  /// Whether a model is animated. If so, `objects` are right only for the time at which the scene
  /// was loaded; load it again for another.
  bool posed = false;
  int pixel_lights = 4;         ///< Unity's `pixelLightCount`.
  float shadow_distance = 150;  ///< From the camera; it may be infinite.
  int shadow_cascades = 4;      ///< 1, 2 or 4.
  Globals globals;
  /// Whether an automatic camera stands on the +Z side, which is a model's front, rather than on
  /// the −Z side.
  bool seen_from_plus_z = false;
  std::vector<LeftOut> left_out;  ///< What its files hold that could not be read.
  /// In drawing order. If there is none, `camera` draws to the whole screen.
  std::vector<SceneCamera> cameras;
  std::optional<Fog> fog;
  std::optional<AmbientGradient> ambient_gradient;
  /// What may differ from Unity, and belongs to no renderer: scripts, animation, baked light.
  std::vector<Approximation> approximate;
  bool time_is_busiest = false;  ///< `time` was chosen as that at which most particles are alive.
  /// If set, transparent objects are drawn from high to low along it, whatever the camera's sort.
  std::optional<glm::vec3> sort_axis;
  Pipeline pipeline = Pipeline::Automatic;
  UniversalSettings universal;
  /// Where each cascade but the last ends, as shares of the shadowed depths. If there are any, they
  /// take the place of `shadow_cascades`.
  std::vector<float> cascade_splits;
  int samples = 1;  ///< Of each pixel of the screen: 1, or 2, 4 or 8 for MSAA.
  /// With `time_is_busiest`: how long its effects take to play once, and die out.
  float effect_seconds = 0;
  std::filesystem::path origin;  ///< The input that it was loaded from, or that input's last base.
};

/// Whether the scene is drawn by URP's rules.
bool uses_urp(const Scene& scene);

/// Settings that replace the input's own, as the command line's options do.
struct LoadOptions {
  std::optional<glm::ivec2> size;  ///< Width and height, in pixels.
  std::optional<float> time;
  std::optional<std::string> shader;  ///< A file or a built-in's name, to use for every material.
  std::vector<std::string> settings;  ///< `NAME=VALUE`, with VALUE as in a scene file.
  /// For a Unity scene or prefab: the only camera to draw, and the paths of objects to switch on
  /// and off.
  std::optional<std::string> camera;
  std::vector<std::string> activate, deactivate;
  Progress progress;
  std::optional<int> samples;
};

/// Reads a scene file, a Unity scene or prefab, or a model; or previews a shader, a Shader Graph or
/// a Unity material. Throws `Error`.
Scene load_scene(const std::filesystem::path& input, const LoadOptions& options,
                 Diagnostics& diagnostics);

/// Whether the name is that of a kind of file that `load_scene` reads.
bool is_input(const std::filesystem::path& file);

/// Reads a ShaderLab file or a Shader Graph, or finds a built-in shader by its name. Throws
/// `Error`.
std::shared_ptr<const Shader> load_shader(const std::string& file_or_name,
                                          Diagnostics& diagnostics);

/// `quad`, `cube`, `sphere`, `plane`, `cylinder` or `capsule`, in Unity's sizes; else null.
std::shared_ptr<const Mesh> primitive_mesh(std::string_view name);

}  // namespace impasto
