// Formats diagnostics as a compiler does, and implements the helpers of base/fail.h.
#include "impasto/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "fail.h"

namespace impasto {
namespace {

void add_once(Diagnostics& diagnostics, Diagnostic diagnostic) {
  if (std::ranges::find(diagnostics, diagnostic) == diagnostics.end())
    diagnostics.push_back(std::move(diagnostic));
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  constexpr std::array kSeverities = {"note", "warning", "error"};
  const SourceLocation& where = diagnostic.where;
  std::string text = where.file.empty() ? "impasto" : where.file;
  if (where.line > 0) text += fmt::format(":{}", where.line);
  if (where.line > 0 && where.column > 0) text += fmt::format(":{}", where.column);
  text += fmt::format(": {}: {}", kSeverities.at(static_cast<std::size_t>(diagnostic.severity)),
                      diagnostic.message);
  if (!diagnostic.rule.empty()) text += fmt::format(" [{}]", diagnostic.rule);
  if (!diagnostic.excerpt.empty()) text += '\n' + diagnostic.excerpt;
  if (!diagnostic.hint.empty()) text += "\nnote: " + diagnostic.hint;
  return text;
}

Error::Error(ErrorKind kind, Diagnostic diagnostic, Diagnostics further)
    : std::runtime_error(to_string(diagnostic)),
      kind_(kind),
      diagnostic_(std::move(diagnostic)),
      further_(std::move(further)) {}

void fail(const SourceLocation& where, std::string message, std::string rule, std::string hint) {
  throw Error(ErrorKind::BadInput,
              {Severity::Error, where, std::move(message), std::move(rule), std::move(hint)});
}

void fail_unsupported(const SourceLocation& where, std::string message) {
  throw Error(ErrorKind::Unsupported, {Severity::Error, where, std::move(message), "unsupported"});
}

void fail_device(std::string message, std::string hint) {
  throw Error(ErrorKind::NoDevice, {Severity::Error, {}, std::move(message), {}, std::move(hint)});
}

void warn(Diagnostics& diagnostics, const SourceLocation& where, std::string message,
          std::string rule, std::string hint) {
  add_once(diagnostics,
           {Severity::Warning, where, std::move(message), std::move(rule), std::move(hint)});
}

void note(Diagnostics& diagnostics, const SourceLocation& where, std::string message,
          std::string rule) {
  add_once(diagnostics, {Severity::Note, where, std::move(message), std::move(rule)});
}

std::string report_left_out(const Diagnostic& error, Diagnostics& diagnostics) {
  const SourceLocation& where = error.where;
  warn(diagnostics, where, error.message + "; what needs this is left out", kLeftOutRule,
       error.hint);
  return fmt::format("{}{}{}{}{}", where.file, where.line > 0 ? fmt::format(":{}", where.line) : "",
                     where.file.empty() ? "" : ": ", error.message,
                     error.hint.empty() ? "" : " (" + error.hint + ")");
}

}  // namespace impasto
