// Tells Impasto's own results from the user's files, in a folder that may hold both. It goes by the
// record: a hidden file there that lists what Impasto wrote.
#pragma once

#include "impasto/report.h"

namespace impasto {

/// Whether some command writes a file of this name.
bool is_result_name(std::string_view name);

/// The record for these results, with their checksums. It also lists the files that they are to
/// replace, in case the run is killed halfway through.
OutputFile record_of(const std::filesystem::path& folder, std::span<const OutputFile> files);

/// Throws `Error` if one of the files would replace an input, or a file that is not Impasto's.
void check_replaceable(const std::filesystem::path& folder, std::span<const OutputFile> files,
                       const FileLog& inputs);

/// Removes the files in the folder's record that are still as they were written, but for inputs
/// and those that `files` are about to replace.
void remove_earlier_results(const std::filesystem::path& folder, std::span<const OutputFile> files,
                            const FileLog& inputs);

/// Removes those files and the record, and then the folder if it is empty.
void remove_results_folder(const std::filesystem::path& folder);

}  // namespace impasto
