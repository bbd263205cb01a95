// AMD's shader compiler, as Mesa's Vulkan driver has it. It needs no card, and nothing executes.
#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <string>

namespace impasto::bench {

struct KernelStatistics {
  std::uint64_t vector_registers = 0, scalar_registers = 0;
  std::uint64_t spills = 0;         ///< Vector registers that did not fit.
  std::uint64_t scratch_bytes = 0;  ///< Memory that stands in for registers, in one wave.
  std::uint64_t waves = 0;          ///< That one SIMD can hold at a time.
  std::uint64_t code_bytes = 0;
};

/// Compiles for a Radeon RX 6800. Any thread may call `compile`.
class AmdCompiler {
 public:
  /// Throws if the driver is not installed.
  AmdCompiler();
  ~AmdCompiler();
  AmdCompiler(const AmdCompiler&) = delete;
  AmdCompiler& operator=(const AmdCompiler&) = delete;

  const std::string& version() const { return version_; }
  KernelStatistics compile(const std::string& glsl) const;

 private:
  void make_layout();

  std::string version_;
  VkInstance instance_ = VK_NULL_HANDLE;
  VkDevice device_ = VK_NULL_HANDLE;
  VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
};

}  // namespace impasto::bench
