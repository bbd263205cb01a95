// Compiles kernels, and dispatches launches of them.
#pragma once

#include <map>

#include "gl_context.h"
#include "kernel_resources.h"
#include "launch.h"

namespace impasto::pipeline {

/// Holds the parameters of some launches on the device, so that running them uploads nothing.
class ParameterBuffer {
 public:
  ParameterBuffer() = default;
  explicit ParameterBuffer(std::span<const Parameters> all);

  void bind(std::size_t index) const;
  std::uint64_t bytes() const { return bytes_; }

 private:
  std::size_t stride_ = 0, bytes_ = 0;
  gl::Buffer buffer_;
};

class Dispatcher {
 public:
  /// Runs a small kernel, to learn how the device rounds.
  Dispatcher(gl::Context& context, const RenderOptions& options, const Tuning& tuning);

  const KernelSettings& settings() const { return settings_; }
  /// The variant's GLSL.
  const std::string& source(const KernelKey& key);
  /// Compiles the variant the first time. Throws `std::runtime_error` with the driver's log.
  GLuint program(const KernelKey& key);
  /// The caller must have bound the launch's parameters and textures and, for an indirect launch,
  /// the status buffer as GL_DISPATCH_INDIRECT_BUFFER.
  void dispatch(const Launch& launch, KernelResources& resources);

 private:
  bool has_fused_fma();

  gl::Context& context_;
  KernelSettings settings_;
  std::map<KernelKey, std::string> sources_;
  std::map<KernelKey, GLuint> programs_;  ///< The context owns them.
};

}  // namespace impasto::pipeline
