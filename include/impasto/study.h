// From a file to its report, as `impasto analyze` goes: the moment to draw, the analysis, the
// measured trim and the budgets.
#pragma once

#include "impasto/plan.h"
#include "impasto/report.h"

namespace impasto {

/// The totals of `named_totals`, and then the figures of cost, draw calls and findings.
std::vector<std::string_view> budget_names();

/// `NAME=MAX`, or `OBJECT:NAME=MAX`. Throws `Error`.
Limit parse_budget(const std::string& text);

/// A project's budgets are in a file of this name, in an input's folder or the nearest above.
inline constexpr const char* kBudgetFile = "impasto-budgets.yaml";

/// The error for a budget that is not met.
Diagnostic budget_failure(const Limit& budget, const std::string& input);

/// The Assets folder of the Unity project that holds the file or folder; nothing outside one.
std::optional<std::filesystem::path> project_assets(const std::filesystem::path& path);

/// The times to draw, of which the worst is then studied. With none, the input's own is.
struct FrameTimes {
  std::vector<float> seconds;
  bool whole_effect = false;  ///< Times over the life of the input's particles, if it has any.
};

struct StudyOptions {
  LoadOptions load;
  FrameTimes frames;
  AnalysisOptions analysis;
  ReportOptions report;
  std::optional<std::string> object;  ///< The only one that the heatmap files show.
  std::vector<Limit> budgets;         ///< Each replaces a file's on the same figure and object.
  std::optional<std::filesystem::path> budget_file;  ///< In place of the nearest `kBudgetFile`.
  bool allow_incomplete = false;  ///< A budget may pass although something was left out.
};

/// Called only once the input has loaded, so that bad input is reported on a machine with no
/// device.
using RendererSource = std::function<Renderer&()>;

/// An input at the moment to study.
struct StagedInput {
  Scene scene;
  std::unique_ptr<FramePlanner> planner;
  Frame frame;
  Diagnostics findings;         ///< From loading and planning.
  std::vector<Moment> moments;  ///< With `StudyOptions::frames`.
  std::vector<Limit> budgets;   ///< With their highest values over those moments.
  FileLog files;                ///< All that was read.
};

/// Loads and plans the input; with `frames`, at the worst of them. Throws `Error`.
StagedInput stage(const std::filesystem::path& input, const StudyOptions& options,
                  const RendererSource& renderer);

struct Study {
  Frame frame;
  Analysis analysis;  ///< Its findings open with the `input_findings` of loading and planning.
  std::size_t input_findings = 0;
  std::vector<OutputFile> files;  ///< As from `report_files`.
  FileLog inputs;
  bool linear = false;  ///< As `Scene::linear`.
};

/// Throws `Error`.
Study study(const std::filesystem::path& input, const StudyOptions& options,
            const RendererSource& renderer);

}  // namespace impasto
