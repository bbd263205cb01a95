// Times the compute backend beside the native one. docs/performance.md gives the method.
#pragma once

#include "impasto/explain.h"

namespace impasto {

/// One way to draw a frame.
struct Way {
  Backend backend = Backend::Compute;
  MergePath merge = MergePath::Auto;
  bool counted = false;  ///< With `rasterized`, `shaded` and `passed` at each pixel.
};

struct TimingOptions {
  int frames = 15;
  Progress progress;
};

struct Timing {
  double frame_ms = 0;  ///< The median, when warm.
  double first_ms = 0;  ///< Compiling, uploading and the first frame.
  double read_back_ms = 0;
  std::map<std::string, double> stages_ms;  ///< As `Job::time_stages`; for compute only.
  std::uint64_t gpu_bytes = 0;              ///< As `Job::working_bytes`.
  bool verified = false;  ///< The picture passes `compare` with the other backend's.
  /// The counts at each pixel are those of the first counted way. False if it does not count.
  bool same_counts = false;
};

/// Each job's median time. The jobs take turns, so that whatever slows the machine slows them
/// alike.
std::vector<double> median_ms(Renderer& renderer, std::span<const std::unique_ptr<Job>> jobs,
                              const TimingOptions& options = {});

/// One timing for each way. Those of either backend are unverified unless the other is there too.
std::vector<Timing> time_frame(Renderer& renderer, const Frame& frame, std::span<const Way> ways,
                               const TimingOptions& options = {});

struct Trial {
  Shapes shapes;
  double frame_ms = 0;
};

/// Times the compute backend with the device's shapes and with others; the fastest is first.
/// Throws `Error` if one changes the picture.
std::vector<Trial> try_shapes(Renderer& renderer, const Frame& frame, MergePath merge,
                              const TimingOptions& options = {});

/// What a frame asks of the pipeline, over all its targets.
struct Load {
  std::uint64_t triangles = 0, fragments = 0;
};

/// `counted` is the frame's own capture.
Load load_of(const Frame& frame, const Capture& counted);

/// What `impasto bench` finds.
struct Benchmark {
  DeviceInfo device;
  Shapes shapes;
  Load load;
  Timing compute, native, compute_counted, native_counted;
  std::vector<Trial> trials;
  Diagnostics findings;

  bool verified() const {
    return compute.verified && compute_counted.verified && native_counted.verified;
  }
};

Benchmark benchmark_frame(Renderer& renderer, const Frame& frame, MergePath merge,
                          const TimingOptions& options = {});

}  // namespace impasto
