// Budgets: which ones hold for an input, and their values in a frame.
#pragma once

#include "impasto/audit.h"

namespace impasto {

/// Those of the file of budgets that name `input`, and then the options' own. Throws `Error`.
std::vector<Limit> budgets_for(const std::filesystem::path& input, const StudyOptions& options);

/// A sentence for each budget that holds for none of an audit's items. A file's are judged only if
/// all that it covers was audited. Throws `Error`.
std::vector<std::string> idle_budgets(const std::filesystem::path& folder,
                                      std::span<const AuditItem> items,
                                      const StudyOptions& options);

/// Throws `Error` for a budget on an object that the scene lacks, unless it is optional. Those are
/// dropped.
void check_objects(std::vector<Limit>& budgets, const Scene& scene);

/// The cheapest counting that gives every figure that has a budget.
Counting counting_for(const std::vector<Limit>& budgets);

/// Raises each budget's value to the frame's, but for `findings`. It may draw the frame again.
void raise_to(Renderer& renderer, const Frame& frame, const Capture& capture,
              std::vector<Limit>& budgets);

}  // namespace impasto
