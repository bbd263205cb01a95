// The work of `impasto check`: loads a file, compiles all its passes and lints it, with no device.
#include "fail.h"
#include "files.h"
#include "impasto/analysis.h"
#include "impasto/plan.h"
#include "impasto/renderer.h"
#include "os_paths.h"

namespace impasto {

FileCheck check_file(const std::filesystem::path& file, const LoadOptions& options) {
  FileCheck check{utf8(file)};
  Diagnostics found;
  try {
    const Scene scene = load_scene(file, options, found);
    for (const auto& program : compile_all_passes(scene, found)) validate_kernels(*program);
    // A shader or material is previewed alone, with no other object to write the stencil it tests.
    const bool alone = extension_of(file) == ".shader" || extension_of(file) == ".mat";
    for (Diagnostic& finding : lint(plan_frame(scene, found))) {
      if (!alone || finding.rule != "stencil-never-written") found.push_back(std::move(finding));
    }
  } catch (const Error& error) {
    const Diagnostic& cause = error.diagnostic();
    // Only a file that is not there is the caller's error; any other error is the check's result.
    if (std::error_code ignored;
        cause.rule == "file" && cause.where.line == 0 && !is_regular_file(file, ignored))
      throw;
    found.push_back(cause);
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

}  // namespace impasto
