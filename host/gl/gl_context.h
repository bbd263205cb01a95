// The OpenGL context that both backends draw in: either Impasto's own, or one that the caller
// lends.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>

#include "gl_borrowed_state.h"
#include "gl_objects.h"
#include "gl_platform.h"
#include "impasto/renderer.h"

namespace impasto::gl {

/// By a kernel's text: a function that binds what it will read.
using KernelUses = std::map<std::string, std::function<void()>>;

/// A context on one device, and the programs linked in it.
class Context {
 public:
  explicit Context(const RendererOptions& options);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  const DeviceInfo& device() const { return device_; }
  /// Makes the context current and no more, which is enough for deleting objects. For anything
  /// else, use `enter`.
  void make_current() { platform_->make_current(); }
  /// Makes the context ready for Impasto's commands while the result lives. Throws `Error`.
  [[nodiscard]] std::shared_ptr<BorrowedState> enter();
  /// Returns the program of these stages, which is linked the first time and owned by the context.
  GLuint program(std::span<const StageSource> stages);
  /// Whether `compile_together` has threads to work with.
  bool compiles_in_parallel() const { return compile_threads_ > 1; }
  /// Compiles on several threads those kernels that `program` does not have yet. It changes
  /// bindings. A kernel that fails is left for `program` to report.
  void compile_together(const KernelUses& kernels);
  /// How long the device takes over the commands that `work` issues: by timer queries on a GPU,
  /// and by the clock on a software driver, whose queries mean nothing. It waits before and after.
  double time_ms(const std::function<void()>& work) const;
  /// Throws if the device was reset, or if debug output has reported an error since the last call.
  /// Nothing that was read back can be trusted until this has passed.
  void check_errors();

 private:
  std::unique_ptr<PlatformContext> platform_;
  bool borrowed_;
  std::weak_ptr<BorrowedState> callers_state_;  ///< Alive during the outermost `enter`.
  DeviceInfo device_;
  int compile_threads_ = 1;
  std::unordered_map<std::string, Program> programs_;
  std::string debug_error_;
};

}  // namespace impasto::gl
