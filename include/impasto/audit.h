// Ranks the scenes, effects and canvases of a whole project. docs/audit.md has the rules.
#pragma once

#include "impasto/study.h"

namespace impasto {

struct AuditItem {
  std::string file;       ///< Relative to the audited folder, with forward slashes.
  std::string kind;       ///< `scene`, `effect` or `canvas`; `prefab` if it cannot be read.
  std::string report;     ///< Its folder, relative to the output folder; empty after an error.
  std::string error;      ///< Why it could not be analysed; else empty.
  bool complete = false;  ///< As `Accounting::complete`.
  std::vector<std::pair<std::string, double>> totals;  ///< As from `named_totals`.
  std::string next;                                    ///< The first line of its advice.
  std::vector<std::string> failures;  ///< Budgets that are not met, and growth past the tolerance.
  std::optional<double> baseline;     ///< Its `shaded` in the baseline, if it is there.
  std::vector<std::string> budgeted;  ///< The objects that it has, and that have a budget.
  bool resumed = false;               ///< An earlier run's result still held.

  bool ok() const { return error.empty() && failures.empty(); }
  /// 0 if there is no such total.
  double total(std::string_view name) const;
};

struct Audit {
  glm::ivec2 size{0};
  std::vector<AuditItem> items;       ///< The worst `overdraw` first, and those with errors last.
  std::string frames;                 ///< `StudyOptions::frames`, as it is typed; empty without.
  std::vector<std::string> failures;  ///< Budgets that hold for no item, and so could never fail.

  bool ok() const;
};

struct AuditOptions {
  StudyOptions study;
  RendererOptions renderer;
  std::optional<std::filesystem::path> baseline;  ///< An earlier `audit.json`.
  double tolerance = 5;  ///< The percentage by which an item's `shaded` may grow from that.
  bool resumes =
      true;  ///< Use an item's earlier result, if its files and the options are the same.
  std::string resume_as;  ///< Names the build of the program, which must be the same too.
  /// Called after each item, with how many are done and how many there are.
  std::function<void(const AuditItem&, std::size_t, std::size_t)> on_item;
};

/// Writes each item's report below `output` as it goes, and then `audit.html`, `audit.json` and
/// `audit.xml`. A broken item is listed with its error. Throws `Error` for anything else.
Audit audit(const std::filesystem::path& folder, const std::filesystem::path& output,
            const AuditOptions& options = {});

std::string audit_json(const Audit& audit);
std::string audit_junit(const Audit& audit);
std::string audit_html(const Audit& audit);
std::string audit_summary(const Audit& audit);
/// A line for a log, from the arguments of `AuditOptions::on_item`.
std::string audit_progress(const AuditItem& item, std::size_t done, std::size_t all);

}  // namespace impasto
