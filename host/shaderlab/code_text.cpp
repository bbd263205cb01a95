#include "code_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <sstream>

#include "hash.h"
#include "text.h"

namespace impasto {
namespace {

constexpr std::size_t kNone = std::string::npos;

// Removes comments but keeps their newlines, so that line numbers hold. Strings are left alone.
std::string without_comments(std::string_view code) {
  std::string text;
  while (!code.empty()) {
    std::size_t length = 1;
    if (code.starts_with("//")) {
      length = code.find('\n');
    } else if (code.starts_with("/*")) {
      length = std::min(code.find("*/", 2), code.size() - 2) + 2;
      text += ' ' + std::string(std::ranges::count(code.substr(0, length), '\n'), '\n');
    } else if (code.starts_with("\xC2\xA0")) {  // A no-break space, as pasted from a web page.
      length = 2;
      text += ' ';
    } else {
      if (code[0] == '"') length = code.find_first_of("\"\n", 1);
      if (length != kNone && length > 1 && code[length] == '"') ++length;
      text += code.substr(0, length);
    }
    code.remove_prefix(std::min(length, code.size()));
  }
  return text;
}

// The words of a directive, such as {"define", "X", "1"}; none for a line of code.
std::vector<std::string> directive_of(std::string_view line) {
  line = trim(line);
  return line.starts_with('#') ? split_words(line.substr(1)) : std::vector<std::string>{};
}

}  // namespace

bool Pragma::names_entry_point() const {
  constexpr std::array<std::string_view, 6> kStages = {"surface",  "vertex", "fragment",
                                                       "geometry", "hull",   "domain"};
  return std::ranges::find(kStages, words[0]) != kStages.end();
}

std::string line_directive(const SourceLocation& where) {
  std::string file = where.file;  // It becomes a string in the source, which has no escapes.
  std::ranges::replace(file, '\\', '/');
  std::ranges::replace_if(
      file, [](char c) { return c == '"' || c == '\n'; }, '\'');
  return fmt::format("#line {} \"{}\"\n", where.line, file);
}

PreparedCode prepare_code(std::string_view code, const SourceLocation& where) {
  const auto at_line = [&](int number) { return line_directive({where.file, number}); };
  PreparedCode prepared{at_line(where.line)};
  std::istringstream lines(without_comments(code));
  bool once = false;
  int dead = 0;   // How many conditionals deep inside an `#if 0`.
  int depth = 0;  // How many conditionals deep in all.
  int number = where.line;
  // Inside a conditional, defines a marker macro at this line and returns its name; see
  // `Pragma::guard`.
  const auto guard_line = [&] {
    if (depth == 0) return std::string();
    std::string macro = fmt::format("IMPASTO_REACHED_{}_{}", hash_bytes(where.file), number);
    prepared.text += fmt::format("#define {}\n{}", macro, at_line(number));
    return macro;
  };
  for (std::string line; std::getline(lines, line); ++number) {
    std::vector<std::string> words = directive_of(line);
    const std::string kind = words.empty() ? "" : words[0];
    const bool closes = kind == "endif" || kind == "else" || kind.starts_with("elif");
    depth += kind.starts_with("if") ? 1 : kind == "endif" ? -1 : 0;
    if (dead == 1 && closes) {
      dead = 0;
    } else if (dead > 0) {
      dead += kind.starts_with("if") ? 1 : kind == "endif" ? -1 : 0;
      line.clear();
    } else if (kind == "if" && words.size() == 2 && words[1] == "0") {
      dead = 1;
      // The compiler needs pack_matrix.
    } else if (kind == "pragma" && words.size() > 1 && !words[1].starts_with("pack_matrix")) {
      once |= words[1] == "once";
      const int first = number;
      const std::string guard = guard_line();
      for (std::string more; trim(line).ends_with('\\') && std::getline(lines, more); ++number)
        line.replace(line.rfind('\\'), kNone, ' ' + more);
      words = directive_of(line);
      if (words.size() > 1)
        prepared.pragmas.push_back({{words.begin() + 1, words.end()}, {where.file, first}, guard});
      line.assign(number - first, '\n');  // Blank the pragma, and keep its number of lines.
    } else if (kind.starts_with("include") && line.find_first_of("\"<") != kNone) {
      const std::size_t open = line.find_first_of("\"<");
      const bool with_pragmas = kind.starts_with("include_with_pragmas");
      prepared.includes.push_back(
          {line.substr(open + 1, line.find_first_of("\">", open + 1) - open - 1), with_pragmas,
           with_pragmas ? guard_line() : ""});
      line.replace(0, open, "#include ");
    } else if (kind == "define" && words.size() > 1) {
      // Unity lets a macro be redefined, so each definition is preceded by an #undef.
      const std::string name(words[1].begin(), std::ranges::find_if_not(words[1], is_word));
      prepared.text += fmt::format("#undef {}\n{}", name, at_line(number));
    }
    prepared.text += line + '\n';
    // A #line added inside a skipped branch has no effect, so restore the numbering after it.
    if (closes) prepared.text += at_line(number + 1);
  }
  if (once) {  // Emulate `#pragma once` with an include guard.
    prepared.text = fmt::format("#ifndef ONCE_{0}\n#define ONCE_{0}\n{1}#endif\n", hash_bytes(code),
                                prepared.text);
  }
  return prepared;
}

}  // namespace impasto
