#include "causes.h"

#include <fmt/core.h>

#include <algorithm>

#include "impasto/report.h"
#include "words.h"

namespace impasto {
namespace {

// Messages have one cause if they differ only in what they quote, and in their numbers and GUIDs.
std::string pattern_of(const Diagnostic& error) {
  std::string pattern = error.rule;
  bool is_quoted = false;
  std::istringstream words(error.message);
  for (std::string word; words >> word;) {
    is_quoted |= word.starts_with('\'');
    if (!is_quoted && word.find_first_of("0123456789") == std::string::npos) pattern += ' ' + word;
    if (word.find('\'', 1) != std::string::npos) is_quoted = false;
  }
  return pattern;
}

}  // namespace

std::vector<Cause> causes_of(std::span<const FileCheck> checks) {
  std::vector<Cause> causes;
  std::map<std::string, std::size_t> by_pattern;
  for (const FileCheck& check : checks) {
    if (check.ok()) continue;
    const auto [entry, is_new] = by_pattern.try_emplace(pattern_of(check.errors[0]), causes.size());
    if (is_new) causes.push_back({check.errors.data()});
    ++causes[entry->second].files;
  }
  std::ranges::stable_sort(causes, std::greater{}, &Cause::files);
  return causes;
}

std::string check_summary(std::span<const FileCheck> checks) {
  constexpr std::size_t kMessageBytes = 140;
  const auto passed = static_cast<std::size_t>(std::ranges::count_if(checks, &FileCheck::ok));
  std::string text =
      fmt::format("{} of {} pass.{}\n", grouped(passed), grouped(checks.size()),
                  passed < checks.size() ? " The rest, by cause, with the first of each:" : "");
  for (const auto& [first, files] : causes_of(checks)) {
    text += fmt::format("{:>6}  {}\n        {}:{}\n", grouped(files),
                        printable(first->message, kMessageBytes),
                        short_name(first->where.file, kMessageBytes), first->where.line);
  }
  return text;
}

}  // namespace impasto
