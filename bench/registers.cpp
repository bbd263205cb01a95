// Prints what AMD's compiler makes of the kernels, in the form that a GPU is given.
//
//   (nothing)  those of the demo and of every workload, drawn in every way
//   --demo     those of the demo alone
//   --quick    of the demo's, only those that count everything, which are the largest
//   FILE...    those of these scenes or models
//
// The status is 1 if a kernel of the demo, or of a FILE, is over the limit or spills.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <set>
#include <thread>

#include "amd_compiler.h"
#include "kernel_list.h"
#include "os_paths.h"
#include "workloads.h"

namespace impasto::bench {
namespace {

using pipeline::ListedKernel;

constexpr std::uint64_t kMostRegisters = 168;  // Leaves a SIMD of this card six waves.

std::vector<RenderOptions> every_way(const Frame& frame) {
  std::vector<RenderOptions> ways;
  for (const MergePath merge : {MergePath::Auto, MergePath::Tiled, MergePath::Atomic}) {
    for (const Counting count : {Counting::None, Counting::Basic, Counting::All})
      ways.push_back({.merge = merge, .count = count});
  }
  ways.push_back({.watched_pixel = glm::ivec2(0)});
  RenderOptions& sorted = ways.emplace_back();
  for (const Draw* draw : frame.draws())
    sorted.sort_groups.push_back(draw->state.depth_write ? std::nullopt : std::optional(0U));
  return ways;
}

std::vector<ListedKernel> kernels_of(const Frame& frame, const std::vector<RenderOptions>& ways) {
  std::vector<ListedKernel> kernels;
  std::set<std::string> seen;
  for (const RenderOptions& way : ways) {
    for (ListedKernel& kernel : list_kernels(frame, way, pipeline::gpu_settings())) {
      if (seen.insert(kernel.glsl).second) kernels.push_back(std::move(kernel));
    }
  }
  std::ranges::stable_sort(kernels, {}, &ListedKernel::kernel);
  return kernels;
}

std::vector<KernelStatistics> compile_all(const AmdCompiler& compiler,
                                          const std::vector<ListedKernel>& kernels) {
  std::vector<KernelStatistics> found(kernels.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < kernels.size(); i = next++)
        found[i] = compiler.compile(kernels[i].glsl);
    });
  }
  for (std::future<void>& worker : workers) worker.get();
  return found;
}

const char* purpose_of(const pipeline::Features& features) {
  constexpr std::array kCounts = {"plain", "basic", "all"};
  constexpr std::array kLogs = {"", "sort", "history"};
  return features.log != pipeline::Logging::None
             ? kLogs.at(static_cast<std::size_t>(features.log))
             : kCounts.at(static_cast<std::size_t>(features.count));
}

// Returns how many of them do not fit.
int print_kernels(const AmdCompiler& compiler, const std::string& name,
                  const std::vector<ListedKernel>& kernels) {
  const std::vector<KernelStatistics> found = compile_all(compiler, kernels);
  constexpr std::string_view kRow = "{:<18} {:<8} {:>7} {:>7} {:>6} {:>7} {:>5} {:>7}  {}\n";
  fmt::print("\n{}\n", name);
  fmt::print(kRow, "kernel", "counts", "vector", "scalar", "spills", "scratch", "waves", "code",
             "program");
  int misfits = 0;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    const KernelStatistics& s = found[i];
    const SourceLocation& where = kernels[i].program;
    fmt::print(
        kRow, kernels[i].kernel->name, purpose_of(kernels[i].features), s.vector_registers,
        s.scalar_registers, s.spills, s.scratch_bytes, s.waves, s.code_bytes,
        where.file.empty()
            ? ""
            : fmt::format("{}:{}", utf8(std::filesystem::path(where.file).filename()), where.line));
    if (s.vector_registers > kMostRegisters || s.spills > 0 || s.scratch_bytes > 0) ++misfits;
  }
  fmt::print("{} of {} kernels spill or take over {} vector registers\n", misfits, kernels.size(),
             kMostRegisters);
  return misfits;
}

int print_registers(const std::vector<std::string>& words) {
  const std::filesystem::path data = IMPASTO_DATA;
  const bool quick = words == std::vector<std::string>{"--quick"};
  std::vector<std::string> files = words;
  if (words.empty() || quick || words == std::vector<std::string>{"--demo"})
    files = {demo_in(data)};
  const AmdCompiler compiler;
  fmt::print("Compiler statistics from {}\n", compiler.version());
  int misfits = 0;
  for (const std::string& file : files) {
    const Workload workload = file_workload(file);
    const Frame frame = workload.frame(1, false);
    const std::vector<RenderOptions> ways =
        quick ? std::vector<RenderOptions>{{.count = Counting::All}} : every_way(frame);
    misfits += print_kernels(compiler, workload.name, kernels_of(frame, ways));
  }
  for (const Workload& workload : words.empty() ? workloads(data) : std::vector<Workload>{}) {
    const Frame frame = workload.frame(workload.count, false);
    print_kernels(compiler, workload.name, kernels_of(frame, every_way(frame)));
  }
  return misfits == 0 ? 0 : 1;
}

}  // namespace
}  // namespace impasto::bench

int main(int argc, char** argv) {
  try {
    return impasto::bench::print_registers({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
