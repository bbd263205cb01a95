// Times the compute backend beside the native one. docs/performance.md gives the method.
#pragma once

#include "impasto/explain.h"

namespace impasto {

/// One way to draw a frame.
struct Way {
  Backend backend = Backend::Compute;
  MergePath merge = MergePath::Auto;
  bool counted = false;  ///< Also count `rasterized`, `shaded` and `passed` at each pixel.
};

struct TimingOptions {
  int frames = 15;  ///< How many runs each median is taken over.
  Progress progress;
};

struct Timing {
  double frame_ms = 0;                      ///< The median, when warm.
  double first_ms = 0;                      ///< Compiling, uploading and the first frame.
  double read_back_ms = 0;                  ///< The time of `Job::capture`.
  std::map<std::string, double> stages_ms;  ///< As `Job::time_stages`; for compute only.
  std::uint64_t gpu_bytes = 0;              ///< As `Job::working_bytes`.
  bool verified = false;  ///< The picture passes `compare` with the other backend's.
  /// Whether the per-pixel counts equal those of the first way that counts. False if this way does
  /// not count.
  bool same_counts = false;
};

/// Each job's median time. The jobs take turns, so that whatever slows the machine slows them
/// alike.
std::vector<double> median_ms(Renderer& renderer, std::span<const std::unique_ptr<Job>> jobs,
                              const TimingOptions& options = {});

/// One timing for each way. `verified` can be true only if `ways` holds both backends.
std::vector<Timing> time_frame(Renderer& renderer, const Frame& frame, std::span<const Way> ways,
                               const TimingOptions& options = {});

/// The frame's time with one set of work-group shapes.
struct Trial {
  Shapes shapes;
  double frame_ms = 0;
};

/// Times the compute backend with the device's shapes and with others; the fastest is first. Throws
/// `Error` if any shapes change the picture.
std::vector<Trial> try_shapes(Renderer& renderer, const Frame& frame, MergePath merge,
                              const TimingOptions& options = {});

/// What a frame asks of the pipeline, over all its targets.
struct Load {
  std::uint64_t triangles = 0, fragments = 0, lines = 0, points = 0;
};

/// `counted` is the frame's own capture, made with counting on.
Load load_of(const Frame& frame, const Capture& counted);

/// What `impasto bench` finds.
struct Benchmark {
  DeviceInfo device;
  Shapes shapes;
  Load load;
  Timing compute, native, compute_counted, native_counted;
  std::vector<Trial> trials;  ///< Empty unless the caller adds those of `try_shapes`.
  Diagnostics findings;

  bool verified() const {
    return compute.verified && compute_counted.verified && native_counted.verified;
  }
};

/// Times both backends, each with and without counting.
Benchmark benchmark_frame(Renderer& renderer, const Frame& frame, MergePath merge,
                          const TimingOptions& options = {});

}  // namespace impasto
