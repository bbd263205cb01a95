// The work of `impasto check`: loads a file, compiles all its passes and lints it, with no device.
#include <atomic>
#include <future>
#include <thread>

#include "fail.h"
#include "files.h"
#include "impasto/analysis.h"
#include "impasto/plan.h"
#include "impasto/renderer.h"
#include "load.h"
#include "os_paths.h"
#include "shader_library.h"

namespace impasto {
namespace {

FileCheck check_with(const std::filesystem::path& file, const LoadOptions& options,
                     AssetIndex& index) {
  FileCheck check{utf8(file)};
  Diagnostics found;
  try {
    const Scene scene = load_scene(file, options, found, index);
    for (const auto& program : compile_all_passes(scene, found)) validate_kernels(*program);
    // A shader or material is previewed alone, with no other object to write the stencil it tests.
    const bool alone = is_shader_file(file) || extension_of(file) == ".mat";
    for (Diagnostic& finding : lint(plan_frame(scene, found))) {
      if (!alone || finding.rule != "stencil-never-written") found.push_back(std::move(finding));
    }
  } catch (const Error& error) {
    const Diagnostic& cause = error.diagnostic();
    std::error_code ignored;
    check.is_readable = is_input(file) && is_regular_file(file, ignored);
    found.push_back(cause);
    found.insert(found.end(), error.further().begin(), error.further().end());
  }
  // A model that loads in part passes, with a warning. A scene with an asset that fails does not.
  const bool is_unitys = extension_of(file) == ".unity" || extension_of(file) == ".prefab";
  for (Diagnostic& diagnostic : found) {
    if (diagnostic.rule == "fallback" || (diagnostic.rule == kLeftOutRule && is_unitys))
      diagnostic.severity = Severity::Error;
    (diagnostic.severity == Severity::Error ? check.errors : check.findings)
        .push_back(std::move(diagnostic));
  }
  return check;
}

}  // namespace

FileCheck check_file(const std::filesystem::path& file, const LoadOptions& options) {
  AssetIndex index(options.progress);
  FileCheck check = check_with(file, options, index);
  if (!check.is_readable) throw Error(ErrorKind::BadInput, check.errors.at(0));
  return check;
}

std::vector<FileCheck> check_files(std::span<const std::filesystem::path> files_or_folders,
                                   const LoadOptions& options,
                                   const std::function<void(const FileCheck&)>& on_checked) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& given : files_or_folders) {
    std::error_code ignored;
    const std::vector found = is_directory(given, ignored)
                                  ? assets_in(given, {".shader", ".shadergraph", ".mat"})
                                  : std::vector{given};
    if (found.empty()) fail({utf8(given)}, "this folder holds no shader and no material", "file");
    files.insert(files.end(), found.begin(), found.end());
  }
  LoadOptions quiet = options;
  quiet.progress = {};
  std::vector<std::promise<FileCheck>> results(files.size());
  std::vector<std::future<FileCheck>> awaited;
  awaited.reserve(results.size());
  for (std::promise<FileCheck>& result : results) awaited.push_back(result.get_future());
  std::atomic<std::size_t> next = 0;
  const auto work = [&](const std::stop_token& stop) {
    AssetIndex index({});
    for (std::size_t i = 0; !stop.stop_requested() && (i = next++) < files.size();) {
      try {
        results[i].set_value(check_with(files[i], quiet, index));
      } catch (...) {
        results[i].set_exception(std::current_exception());
      }
    }
  };
  std::vector<std::jthread> workers(
      std::min<std::size_t>(std::max(std::thread::hardware_concurrency(), 1U), files.size()));
  for (std::jthread& worker : workers) worker = std::jthread(work);
  std::vector<FileCheck> checks;
  for (std::future<FileCheck>& result : awaited) {
    checks.push_back(result.get());
    if (on_checked) on_checked(checks.back());
  }
  return checks;
}

}  // namespace impasto
