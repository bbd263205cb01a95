#include "code_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "text.h"

namespace impasto {
namespace {

constexpr std::size_t kNone = std::string::npos;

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

// The word or the single symbol at or after `at`, which moves past it.
std::string_view next_token(const std::string& text, std::size_t& at) {
  while (at < text.size() && is_space(text[at])) ++at;
  const std::size_t start = at;
  while (at < text.size() && is_word(text[at])) ++at;
  if (at == start && at < text.size()) ++at;
  return std::string_view(text).substr(start, at - start);
}

void upgrade_mvp(std::string& text) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (next_token(text, at) != "mul") continue;
    std::size_t end = at;
    if (next_token(text, end) != "(" || next_token(text, end) != "UNITY_MATRIX_MVP" ||
        next_token(text, end) != ",")
      continue;
    result += text.substr(copied, at - 3 - copied) + "UnityObjectToClipPos(";
    result.append(std::ranges::count(std::string_view(text).substr(at, end - at), '\n'), '\n');
    copied = at = end;
  }
  text = result + text.substr(copied);
}

// glslang folds `%` on constant floats to its left operand. A factor of 1 that it cannot see
// through leaves the remainder to run time, except where a constant is needed.
void keep_remainders(std::string& text) {
  std::string result;
  std::size_t copied = 0;
  int brackets = 0;
  bool needs_constant = false;
  std::string_view previous;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view token = next_token(text, at);
    brackets += token == "[" ? 1 : token == "]" ? -1 : 0;
    if (token == ";" || token == "{") needs_constant = false;
    if (token == "case" || (previous == "const" && token.ends_with("int"))) needs_constant = true;
    if (previous == "#" && token != "define") at = text.find('\n', at);
    if (token == "%" && text[at] != '=' && brackets == 0 && !needs_constant) {
      result += text.substr(copied, at - 1 - copied) + "* (0, 1) %";
      copied = at;
    }
    previous = token;
  }
  text = result + text.substr(copied);
}

// glslang takes such a global for a uniform, and drops its initializer.
void keep_initializers(std::string& text, const std::set<std::string>& settable) {
  std::vector<std::string_view> words;  // Of the statement so far, outside any brackets.
  std::vector<std::pair<std::size_t, std::size_t>>
      edits;  // Where "static " goes, and what it replaces.
  int depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view token = next_token(text, at);
    if (token == "#") {
      do at = text.find('\n', at + 1);
      while (at != kNone && text[at - 1] == '\\');
    } else if (token == "{" || token == "(" || token == "[") {
      ++depth;
    } else if (token == "}" || token == ")" || token == "]") {
      if (--depth == 0 && token != "]") words.clear();
    } else if (depth == 0 && token == ";") {
      words.clear();
    } else if (depth == 0 && !token.empty()) {
      const auto is_final = [](std::string_view w) {
        return w == "static" || w == "const" || w == "=" || w.starts_with("sampler");
      };
      if (token == "=" && words.size() >= 2 && is_word(words[0][0]) &&
          std::ranges::none_of(words, is_final) && !settable.contains(std::string(words.back()))) {
        edits.emplace_back(words[0].data() - text.data(),
                           words[0] == "uniform" ? words[0].size() : 0);
      }
      words.push_back(token);
    }
  }
  std::ranges::reverse(edits);
  for (const auto& [place, length] : edits) text.replace(place, length, "static ");
}

}  // namespace

std::string accept_vectors(std::string text, const std::string& function) {
  for (std::size_t at = 0; at < text.size();) {
    if (next_token(text, at) != function || next_token(text, at) != "(") continue;
    for (std::string before = "("; before != ")" && at < text.size();) {
      const std::string token(next_token(text, at));
      std::size_t ahead = at;
      const std::string_view name = next_token(text, ahead);
      const bool is_scalar =
          token == "float" || token == "half" || token == "fixed" || token == "int";
      if (is_scalar && before != "out" && before != "inout" && !name.empty() && is_word(name[0])) {
        text.insert(at++, "1");
      }
      before = token;
    }
  }
  return text;
}

PreparedCode prepare_code(std::string_view code, const SourceLocation& where, bool upgrade,
                          const std::set<std::string>& settable) {
  std::string text = without_comments(code) + '\n';
  PreparedCode prepared;
  bool once = false;
  int line = where.line;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1, ++line) {
    end = text.find('\n', start);
    std::size_t at = text.find_first_not_of(" \t", start);
    if (text[at] != '#' || next_token(text, ++at) != "pragma" || at > end) continue;
    const std::vector<std::string> words = split_words(std::string_view(text).substr(at, end - at));
    if (words.empty() || words[0].starts_with("pack_matrix")) continue;
    once |= words[0] == "once";
    prepared.pragmas.push_back({words, {where.file, line}});
    text.replace(start, end - start, end - start, ' ');
  }
  if (upgrade) upgrade_mvp(text);
  keep_remainders(text);
  keep_initializers(text, settable);

  std::string file = where.file;  // It becomes a string in the source, which has no escapes.
  std::ranges::replace(file, '\\', '/');
  std::ranges::replace_if(
      file, [](char c) { return c == '"' || c == '\n'; }, '\'');
  prepared.text = fmt::format("#line {} \"{}\"\n{}", where.line, file, text);
  if (once) {
    prepared.text = fmt::format("#ifndef ONCE_{0}\n#define ONCE_{0}\n{1}#endif\n",
                                std::hash<std::string>{}(text), prepared.text);
  }
  return prepared;
}

}  // namespace impasto
