#include "amd_compiler.h"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <array>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <vector>

namespace impasto::bench {
namespace {

// OpenGL numbers each kind of resource from 0, and Vulkan numbers them all together.
struct BindingRange {
  glslang::TResourceType resource;
  VkDescriptorType descriptor;
  std::uint32_t first, count;
};

constexpr std::array<BindingRange, 4> kBindingRanges = {
    {{glslang::EResUbo, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 0, 1},
     {glslang::EResSsbo, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 8, 8},
     {glslang::EResImage, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, 16, 8},
     {glslang::EResTexture, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 32, 32}}};

void require(VkResult result, const char* what) {
  if (result != VK_SUCCESS)
    throw std::runtime_error(fmt::format("{} (Vulkan error {})", what, static_cast<int>(result)));
}

std::vector<std::uint32_t> vulkan_spirv(const std::string& glsl) {
  glslang::TShader shader(EShLangCompute);
  const char* text = glsl.c_str();
  shader.setStrings(&text, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  for (const BindingRange& range : kBindingRanges)
    shader.setShiftBinding(range.resource, range.first);
  const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
  if (!shader.parse(GetDefaultResources(), 450, false, rules))
    throw std::runtime_error(shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(rules) || !program.mapIO()) throw std::runtime_error(program.getInfoLog());
  std::vector<std::uint32_t> words;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), words);
  return words;
}

}  // namespace

AmdCompiler::AmdCompiler() {
  glslang::InitializeProcess();
  setenv("RADV_FORCE_FAMILY", "navi21", 1);
  setenv("VK_LOADER_DRIVERS_SELECT", "radeon*", 1);
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_2};
  const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                      .pApplicationInfo = &application};
  constexpr const char* kMissing = "AMD's compiler is missing; it is in mesa-vulkan-drivers";
  require(vkCreateInstance(&instance, nullptr, &instance_), kMissing);
  std::uint32_t count = 1;
  VkPhysicalDevice card = VK_NULL_HANDLE;
  require(vkEnumeratePhysicalDevices(instance_, &count, &card), kMissing);
  if (count == 0) throw std::runtime_error(kMissing);

  VkPhysicalDeviceDriverProperties driver{.sType =
                                              VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
  VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                         .pNext = &driver};
  vkGetPhysicalDeviceProperties2(card, &properties);
  const std::uint32_t mesa = properties.properties.driverVersion;
  version_ =
      fmt::format("{}, Mesa {}.{}.{}", properties.properties.deviceName, VK_API_VERSION_MAJOR(mesa),
                  VK_API_VERSION_MINOR(mesa), VK_API_VERSION_PATCH(mesa));

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
      .pipelineExecutableInfo = VK_TRUE};
  const VkPhysicalDeviceFeatures features{.robustBufferAccess = VK_TRUE, .shaderFloat64 = VK_TRUE};
  const char* extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
  const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &statistics,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = 1,
                                  .ppEnabledExtensionNames = &extension,
                                  .pEnabledFeatures = &features};
  require(vkCreateDevice(card, &device, nullptr, &device_), "cannot open the device");
  make_layout();
}

AmdCompiler::~AmdCompiler() {
  vkDestroyPipelineLayout(device_, layout_, nullptr);
  vkDestroyDescriptorSetLayout(device_, set_layout_, nullptr);
  vkDestroyDevice(device_, nullptr);
  vkDestroyInstance(instance_, nullptr);
  glslang::FinalizeProcess();
}

void AmdCompiler::make_layout() {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (const BindingRange& range : kBindingRanges) {
    for (std::uint32_t i = 0; i < range.count; ++i)
      bindings.push_back({range.first + i, range.descriptor, 1, VK_SHADER_STAGE_COMPUTE_BIT});
  }
  const VkDescriptorSetLayoutCreateInfo set{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = static_cast<std::uint32_t>(bindings.size()),
      .pBindings = bindings.data()};
  require(vkCreateDescriptorSetLayout(device_, &set, nullptr, &set_layout_),
          "cannot lay out bindings");
  const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = 1,
                                          .pSetLayouts = &set_layout_};
  require(vkCreatePipelineLayout(device_, &layout, nullptr, &layout_), "cannot lay out a pipeline");
}

KernelStatistics AmdCompiler::compile(const std::string& glsl) const {
  const std::vector<std::uint32_t> words = vulkan_spirv(glsl);
  const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = words.size() * sizeof words[0],
                                      .pCode = words.data()};
  VkComputePipelineCreateInfo recipe{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .pName = "main"},
      .layout = layout_};
  require(vkCreateShaderModule(device_, &code, nullptr, &recipe.stage.module),
          "cannot load a kernel");
  VkPipelineExecutableInfoKHR executable{.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR};
  require(
      vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &recipe, nullptr, &executable.pipeline),
      "cannot compile a kernel");

  const auto read = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
      vkGetDeviceProcAddr(device_, "vkGetPipelineExecutableStatisticsKHR"));
  std::uint32_t count = 0;
  require(read(device_, &executable, &count, nullptr), "cannot count statistics");
  std::vector<VkPipelineExecutableStatisticKHR> listed(
      count, {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
  require(read(device_, &executable, &count, listed.data()), "cannot read statistics");
  vkDestroyPipeline(device_, executable.pipeline, nullptr);
  vkDestroyShaderModule(device_, recipe.stage.module, nullptr);

  std::map<std::string, std::uint64_t> found;
  for (const VkPipelineExecutableStatisticKHR& each : listed) found[each.name] = each.value.u64;
  return {found.at("VGPRs"),
          found.at("SGPRs"),
          found.at("Spilled VGPRs"),
          found.at("Scratch size"),
          found.at("Subgroups per SIMD"),
          found.at("Code size")};
}

}  // namespace impasto::bench
