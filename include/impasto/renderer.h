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
#include "impasto/progress.h"

namespace impasto {

/// `Compute` is Impasto's pipeline of compute shaders; `Native` is the driver's own draw calls.
enum class Backend : std::uint8_t { Compute, Native };
/// How the compute backend keeps fragments in order: by walking each tile's triangles, or with
/// atomics on the pixels. Both give the same bits. docs/pipeline.md says how `Auto` chooses.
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
  TwoSteps,  ///< Two steps of 24-bit depth for each unit, as in Mesa 22.
  OneStep,   ///< One step for each unit, plus half a step overall, as in Mesa 26.
};

/// Choices that OpenGL leaves to the driver, and that drivers are known to make differently. The
/// compute backend can imitate each.
struct Arithmetic {
  BlendRounding rounding = BlendRounding::Shifted;
  OffsetUnit offset = OffsetUnit::TwoSteps;
  /// By their number, where a pixel's samples are: in sixteenths, from its bottom left corner. A
  /// number that is absent has the standard positions.
  std::map<int, std::vector<glm::ivec2>> sample_positions;
  bool truncates_halves = false;  ///< A fragment is stored to RGBA16F rounded towards zero.

  std::vector<glm::ivec2> positions_of(int samples) const;
};

/// Sizes of the compute backend's working buffers; 0 derives the size from `memory_bytes`. A small
/// value costs more dispatches and never changes a pixel or a count. docs/pipeline.md defines
/// batches and bands.
struct Capacities {
  std::uint64_t memory_bytes = 512ULL << 20;  ///< Not counting targets, counter images or assets.
  std::uint32_t triangles = 0;                ///< In one batch.
  std::uint32_t vertex_vectors = 0;           ///< Shaded positions and varyings in one batch.
  std::uint32_t clip_pieces = 0;              ///< Extra triangles that clipping makes in one batch.
  std::uint32_t binned_triangles = 0;         ///< Bits in one tile's mask.
  std::uint32_t spans = 0;                    ///< Parts of large triangles on the atomic path.
  std::uint32_t fragments = 0;                ///< Nodes of the per-pixel lists.
  std::uint32_t band_pixels = 0;              ///< Pixels merged at a time; at least a row of tiles.
  /// About how many operations, summed over vertices or pixels, one dispatch may take. The system
  /// resets a GPU whose dispatch lasts too long, so there 0 means 2³². On a software driver 0 means
  /// no bound.
  std::uint64_t dispatch_steps = 0;
};

/// The compute backend's work-group shapes: how pixels are shared out between invocations. One
/// invocation owns a block of pixels, and blocks make up a tile. Shapes change only the speed.
struct Shapes {
  std::uint32_t block_height = 2;            ///< In pixels: 2 or 4.
  std::uint32_t blocks_x = 4, blocks_y = 8;  ///< Blocks in a tile; powers of two.
  std::uint32_t quads_x = 8, quads_y = 4;    ///< 2×2 quads shaded together; they divide a tile.
  std::uint32_t block_width = 4;             ///< In pixels: 4, or 2 if the height is 2.
  bool operator==(const Shapes&) const = default;
};

struct RenderOptions {
  Backend backend = Backend::Compute;
  MergePath merge = MergePath::Auto;
  Counting count = Counting::None;
  Arithmetic arithmetic;
  Capacities capacities;
  std::optional<Shapes> shapes;  ///< The device's own when absent.

  /// By draw: whether it adds to the per-pixel counts, which heatmaps show. Empty means that all
  /// do; anything else needs `Counting::All`.
  std::vector<bool> mapped_draws;
  /// Records this pixel's fragments in `Capture::history`, on the tiled path. It cannot be combined
  /// with counting or with sort groups.
  std::optional<glm::ivec2> watched_pixel;
  /// By draw; for finding sort errors. Neighbouring draws to the output that have a group get their
  /// colours merged far to near at each pixel. Each is tested against the depth of the draws with
  /// no group, plus that of its own group's colourless draws. Depth and stencil end up as drawn. It
  /// needs an output of one sample. Counting passes over the draws with a group, and finds no
  /// `Hidden`.
  std::vector<std::optional<std::uint32_t>> sort_groups;
  /// Makes the native backend count `Rasterized`, `Shaded` and `Passed` at each pixel, with one
  /// image atomic for each. A shader cannot see a test that follows it, so a pass that writes its
  /// own depth, or discards and writes depth or stencil, counts as if every test passed.
  bool native_pixel_counts = false;
  /// If not 0, the draws to the output draw nothing, and fill `Capture::coverage` instead. This is
  /// the most entries that it may take. The output must have one sample.
  std::uint32_t coverage_blocks = 0;
  /// With `Counting::All`: use kernels that take any cull, depth, stencil and basic blend state.
  /// They are slower, and an edit of that state then compiles nothing.
  bool any_state = false;
};

/// One OpenGL device, with the features and limits that matter to Impasto.
struct DeviceInfo {
  int index = 0;
  std::string renderer, vendor, version;
  bool software = false;           ///< A CPU driver, such as llvmpipe.
  bool advanced_blending = false;  ///< Whether the native backend can draw the advanced modes.
  int subpixel_bits = 0;
  int max_texture_size = 0;
  int max_texel_buffer_size = 0;
  std::int64_t max_storage_block_bytes = 0;
  bool robust_access = false, reset_notification = false;  ///< Whether the context has them.
  /// Those of 1, 2, 4 and 8 that the native backend can draw with. The compute backend has them
  /// all.
  std::vector<int> sample_counts{1};
};

/// The frame with each target's samples changed, if need be, to the nearest number above 1 that the
/// native backend has on the device; or to 1, if it has none.
Frame with_native_samples(Frame frame, const DeviceInfo& device);

/// The devices that offer OpenGL 4.5, GPUs first. Throws `Error` when there is none.
std::vector<DeviceInfo> list_devices();

/// Throws `Error` unless the compute kernels that wrap the program are valid GLSL. Needs no device.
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
  /// Runs it again, and gives the milliseconds that each draw took. The compute backend merges many
  /// draws in one dispatch, and throws `Error`.
  virtual std::vector<double> time_draws() = 0;
  /// Reads back the frame's output as the last `run` left it.
  virtual Capture capture() = 0;
  /// Device memory in use, apart from targets, counter images and assets.
  virtual std::uint64_t working_bytes() const = 0;
};

/// One subject of the self-test, on one merge path.
struct DeviceCheck {
  std::string name;  ///< Such as `clipping/tiled`.
  bool ok = false;
  std::string difference;  ///< The first difference from the CPU reference; empty if ok.
};

/// The result of comparing a device with the CPU reference. See docs/devices.md.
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
  /// If set, the renderer uses the caller's context, and ignores `device` and `debug`. The context
  /// must be current whenever the renderer or one of its jobs is used or destroyed. Each call
  /// leaves the context's state as it was.
  GlLoader gl_loader = nullptr;
  /// Use the compute backend only in ways that passed the self-test. The first job runs its short
  /// form, unless the disk cache has a verdict for this device and driver.
  bool self_test = true;
  Progress progress;  ///< Of either form of the self-test.
  /// How many threads compile kernels on a software driver; 0 takes one for each core, up to 8.
  int compile_threads = 0;
};

/// Draws frames, and owns a cache of compiled kernels. Use it from the thread that made it. If it
/// has a context of its own, each call makes that context current. Destroying it frees all that it
/// created on the device.
class Renderer {
 public:
  explicit Renderer(const RendererOptions& options = {});
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  const DeviceInfo& device() const;
  /// Compares the device with the CPU reference on seeded scenes. The verdict replaces any earlier
  /// one, for later renderers too.
  SelfTest self_test();
  /// Validates the frame, compiles what it needs and uploads it. Throws `Error` if the device has
  /// failed its self-test in every way that the options leave.
  std::unique_ptr<Job> load(const Frame& frame, const RenderOptions& options = {});
  /// Loads, runs and captures.
  Capture render(const Frame& frame, const RenderOptions& options = {});
  /// The arithmetic nearest to this driver's own, found with one small native draw.
  Arithmetic native_arithmetic();
  /// Runs the job and gives its milliseconds, by timer queries on a GPU and by the clock on a
  /// software driver.
  double time_ms(Job& job);
  /// The shapes in use: those last saved for this device, or else the default for its kind. If the
  /// self-test had to fall back on other shapes, it gives those.
  Shapes shapes() const;
  /// Saves the device's shapes in the disk cache, for later renderers too. Throws `Error` if it
  /// cannot.
  void save_shapes(const Shapes& shapes);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace impasto
