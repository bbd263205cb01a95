// Runs frames on an OpenGL 4.5 device.
#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "impasto/capture.h"
#include "impasto/frame.h"

namespace impasto {

enum class Backend : std::uint8_t { Compute, Native };
enum class MergePath : std::uint8_t { Auto, Tiled, Atomic };

/// `Basic` is the counters up to `Shaded`, which cost little. `All` draws part of the frame twice.
enum class Counting : std::uint8_t { None, Basic, All };

/// How 8-bit blending rounds `t = a × b`. OpenGL leaves it open, and drivers differ by one step.
enum class BlendRounding : std::uint8_t {
  Shifted,  ///< `(t + (t >> 8) + 128) >> 8`, as in Mesa 22.
  Nearest,  ///< `(t + 127) / 255`, as in Mesa 26.
};

/// How far `RenderState::offset_units` moves depth.
enum class OffsetUnit : std::uint8_t {
  TwoSteps,  ///< As in Mesa 22.
  OneStep,   ///< And half a step more in all, as in Mesa 26.
};

/// What OpenGL leaves to the driver, and drivers are known to differ in.
struct Arithmetic {
  BlendRounding rounding = BlendRounding::Shifted;
  OffsetUnit offset = OffsetUnit::TwoSteps;
};

/// Sizes of the compute backend's working buffers; 0 derives one from `memory_bytes`.
/// A small value costs more dispatches and never changes a pixel or a count.
struct Capacities {
  std::uint64_t memory_bytes = 512ULL << 20;  ///< Targets, counter images and assets are apart.
  std::uint32_t triangles = 0;                ///< In one batch.
  std::uint32_t vertex_vectors = 0;           ///< Shaded positions and varyings in one batch.
  std::uint32_t clip_pieces = 0;              ///< Extra triangles that clipping makes in one batch.
  std::uint32_t binned_triangles = 0;         ///< Bits in one tile's mask.
  std::uint32_t spans = 0;                    ///< Parts of large triangles on the atomic path.
  std::uint32_t fragments = 0;                ///< Nodes of the per-pixel lists.
  std::uint32_t band_pixels = 0;              ///< Pixels merged at a time; at least a row of tiles.
  /// About how many operations, summed over vertices or pixels, one dispatch may take. 0 is 2³² on
  /// a GPU, which the system resets if a dispatch lasts too long, and no bound on a software
  /// driver.
  std::uint64_t dispatch_steps = 0;
};

/// How pixels are shared out between invocations. Shapes change speed, and never a bit.
struct Shapes {
  std::uint32_t block_height = 2;            ///< Of the pixels that an invocation owns: 2 or 4.
  std::uint32_t blocks_x = 4, blocks_y = 8;  ///< Blocks in a tile; powers of two, at least 2.
  std::uint32_t quads_x = 8, quads_y = 4;    ///< 2×2 quads shaded together; they divide a tile.
  std::uint32_t block_width = 4;             ///< Or 2, if the height is 2.
  bool operator==(const Shapes&) const = default;
};

struct RenderOptions {
  Backend backend = Backend::Compute;
  MergePath merge = MergePath::Auto;
  Counting count = Counting::None;
  Arithmetic arithmetic;
  Capacities capacities;
  std::optional<Shapes> shapes;  ///< The device's own when absent.

  /// With `Counting::All`, by draw: whether it adds to the counts of pixels. Empty means all do.
  std::vector<bool> mapped_draws;
  /// Records this pixel's history. Not with counts or sort groups; it takes the tiled path.
  std::optional<glm::ivec2> watched_pixel;
  /// By draw. Neighbouring draws to the camera that have a group get their colours merged far to
  /// near at each pixel. Each is tested against the depth of the draws with no group, plus that of
  /// its own group's colourless draws. Depth and stencil end up as drawn. Not with counts.
  std::vector<std::optional<std::uint32_t>> sort_groups;
  /// The native backend counts `Rasterized`, `Shaded` and `Passed` at each pixel, with one image
  /// atomic for each. A shader cannot see a test that follows it, so a pass that writes its own
  /// depth, or discards and writes depth or stencil, counts as if every test passed.
  bool native_pixel_counts = false;
};

struct DeviceInfo {
  int index = 0;
  std::string renderer, vendor, version;
  bool software = false;
  bool advanced_blending = false;  ///< Whether the native backend can draw the advanced modes.
  int subpixel_bits = 0;
  int max_texture_size = 0;
  int max_texel_buffer_size = 0;
  std::int64_t max_storage_block_bytes = 0;
  bool robust_access = false, reset_notification = false;  ///< Whether the context has them.
};

/// The devices that offer OpenGL 4.5, GPUs first. Throws `Error` when there is none.
std::vector<DeviceInfo> list_devices();

/// Throws `Error` unless the program is valid GLSL inside its kernels. Needs no device.
void validate_kernels(const Program& program);

/// A frame whose programs and data are resident on the device. It must not outlive its renderer.
class Job {
 public:
  virtual ~Job() = default;
  /// Draws the frame and waits for it. Throws `Error` if a shader's loop passes its bound, or the
  /// device is reset. After a reset, make a new renderer.
  virtual void run() = 0;
  /// Runs it again, waiting after every step, and gives the milliseconds that each stage took.
  /// The waits make their sum longer than a plain run. The native backend has one stage.
  virtual std::map<std::string, double> time_stages() = 0;
  /// Runs it again, and gives the milliseconds that each draw took. The native backend only.
  virtual std::vector<double> time_draws() = 0;
  /// Reads back the frame's output as the last `run` left it.
  virtual Capture capture() = 0;
  /// Device memory in use, apart from targets, counter images and assets.
  virtual std::uint64_t working_bytes() const = 0;
};

/// Told what is under way, and how many of how many steps are done.
using Progress = std::function<void(std::string_view what, std::size_t done, std::size_t steps)>;

/// One subject of the self-test, on one merge path.
struct DeviceCheck {
  std::string name;  ///< As `clipping/tiled`.
  bool ok = false;
  std::string difference;  ///< The first, unless it is ok.
};

struct SelfTest {
  DeviceInfo device;
  std::vector<DeviceCheck> checks;
  /// If a check failed: what differed, and how the device is used from now on, if at all.
  std::string consequence;

  bool ok() const { return consequence.empty(); }
};

/// Finds OpenGL's functions by name, as `glfwGetProcAddress` and `eglGetProcAddress` do.
using GlLoader = void (*(*)(const char* name))();

struct RendererOptions {
  int device = 0;      ///< An index from `list_devices`.
  bool debug = false;  ///< Turn OpenGL's debug errors into exceptions.
  /// Use the caller's context, and ignore the two above. It must be current whenever the renderer
  /// or one of its jobs is used or destroyed. Each call leaves its state as it was.
  GlLoader gl_loader = nullptr;
  /// Use the compute backend only in ways that passed the self-test. The first job runs its short
  /// form, unless the disk cache has a verdict for this device and driver.
  bool self_test = true;
  Progress progress;  ///< Of either form of the self-test.
};

/// Has a context and a cache of kernels. Use it from the thread that made it. A context of its own
/// becomes the thread's current one in each call. Whatever it creates goes when it does.
class Renderer {
 public:
  explicit Renderer(const RendererOptions& options = {});
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  const DeviceInfo& device() const;
  /// Holds the device to the CPU reference on seeded scenes. The verdict replaces any earlier one,
  /// for later renderers too.
  SelfTest self_test();
  /// Validates the frame, compiles what it needs and uploads it. Throws `Error` if the device has
  /// failed its self-test in every way that the options leave.
  std::unique_ptr<Job> load(const Frame& frame, const RenderOptions& options = {});
  /// Loads, runs and captures.
  Capture render(const Frame& frame, const RenderOptions& options = {});
  /// The arithmetic nearest to this driver's own, found with one small native draw.
  Arithmetic native_arithmetic();
  /// Runs the job, timed by timer queries on a GPU and by the clock on a software driver.
  double time_ms(Job& job);
  /// The device's own: those last saved for it, or else the default for its kind. Or those
  /// that the self-test fell back on.
  Shapes shapes() const;
  /// Keeps them in the disk cache, for later renderers too. Throws `Error` if it cannot.
  void save_shapes(const Shapes& shapes);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace impasto
