// One dispatch of one kernel, as data.
#pragma once

#include <cstring>
#include <optional>

#include "arguments.h"
#include "kernel_source.h"

namespace impasto::pipeline {

/// The uniform block of compute/shared/common.glsl.
struct Parameters {
  layout::Work work{};
  std::array<std::byte, 112> arguments{};  ///< One of the structs in compute/arguments.h.
};

/// How many work groups a launch has.
struct LaunchSize {
  std::uint64_t invocations = 0;  ///< They are rounded up to whole groups.
  /// The status word of a queue, whose groups an earlier kernel has counted. If given, the dispatch
  /// is indirect.
  std::optional<std::uint32_t> queue;
  std::uint32_t items = 1;  ///< For each invocation.
};

/// For a kernel that takes its items from `item_at`. Starting an invocation is dear on a software
/// driver.
inline LaunchSize over_items(std::uint64_t items, const Tuning& tuning) {
  constexpr std::uint64_t kFewestInvocations = 1024, kMostItems = 16;
  const std::uint64_t each =
      tuning.software ? std::clamp<std::uint64_t>(items / kFewestInvocations, 1, kMostItems) : 1;
  const std::uint64_t step = each * layout::kGranule;
  return {(items + step - 1) / step * layout::kGranule, {}, static_cast<std::uint32_t>(each)};
}

inline LaunchSize from_queue(std::uint32_t status_word) { return {0, status_word}; }

struct Launch {
  KernelKey key;
  Parameters parameters;
  LaunchSize size;
  std::optional<std::uint32_t> material;  ///< Whose textures to bind.
  std::uint32_t target = 0, band = 0;     ///< Whose colour, depth and counts to bind.
  /// Whether this launch is also run ahead of the frame, to learn how much room patches need.
  bool measures_patches = false;
};

/// The name of a kernel that takes `Arguments`. The name is looked up at compile time, so one that
/// is not in the table, or whose kernel takes another struct, is a compile error.
template <typename Arguments>
struct KernelTaking {
  consteval KernelTaking(const char* name) : kernel(&kernel_named(name)) {
    if (kernel->arguments != name_in_glsl(static_cast<const Arguments*>(nullptr)))
      throw std::logic_error("this kernel takes other arguments");
  }
  const Kernel* kernel;
};

/// A launch with no program and no features.
template <typename Arguments>
Launch make_launch(KernelTaking<std::type_identity_t<Arguments>> kernel, const Arguments& arguments,
                   const LaunchSize& size, layout::Work work = {}) {
  static_assert(sizeof arguments <= sizeof Parameters::arguments);
  work.two = 2;
  work.items = size.items;
  Launch launch{.key = {kernel.kernel}, .parameters = {work}, .size = size};
  std::memcpy(launch.parameters.arguments.data(), &arguments, sizeof arguments);
  return launch;
}

}  // namespace impasto::pipeline
