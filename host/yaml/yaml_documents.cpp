#include "yaml_documents.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "fail.h"
#include "files.h"
#include "text.h"

namespace impasto {
namespace {

SourceLocation place(const std::string& file, const YAML::Mark& mark) {
  return {file, file.empty() ? 0 : mark.line + 1, mark.column + 1};
}

[[noreturn]] void fail_too_deep(const SourceLocation& where) {
  fail(where, fmt::format("this is nested too deeply; the limit is {}", limits::kMaxNesting),
       "limit", "an alias may be inside the value that it names");
}

// Fails if the text has too many values. yaml-cpp takes some 500 bytes for each, so they are
// estimated beforehand by counting the punctuation that introduces one.
void check_values(const std::string& text, const std::string& file) {
  std::uint64_t marks = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool leads = c == ',' || c == ':' || c == '[' || c == '{' ||
                       ((c == '-' || c == '?') && is_space(text[i + 1]));
    if (leads && ++marks > limits::kMaxYamlValues) {
      fail({file, line_at(text, i)},
           fmt::format("this file is over the limit of {} values", limits::kMaxYamlValues), "limit",
           "put many objects in a glTF model");
    }
  }
}

// Converts indenting tabs, which YAML forbids, to spaces. A tab's width does not matter if no line
// is indented with spaces; otherwise the text is returned unchanged. A tab becomes two spaces, or
// one after a dash, so that the keys of a list's item line up.
std::string without_tabs(const std::string& text) {
  std::string spaced;
  for (std::string_view rest = text; !rest.empty(); spaced += '\n') {
    const std::string_view line = take_line(rest);
    const std::string_view content = trim(line);
    if (content.empty() || content.starts_with('#')) continue;
    if (line.starts_with(' ')) return text;
    const std::size_t indent = line.find_first_not_of("\t -");
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (line[i] != '\t' || i > indent) {
        spaced += line[i];
      } else {
        spaced += i > 0 && line[i - 1] == '-' ? " " : "  ";
      }
    }
  }
  return spaced;
}

// Checks the depth and size of documents as if each alias were a copy, before any node is built. A
// small file of nested aliases can otherwise expand exponentially.
class Measure : public YAML::EventHandler {
 public:
  explicit Measure(const std::string& file) : file_(file) {}

  // At a stray comma, yaml-cpp reads one empty document after another, for ever. Two documents that
  // start at the same position reveal this.
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(document_start_, mark.pos) == mark.pos)
      throw YAML::ParserException(mark, "this mark belongs to no list or map");
  }
  void OnDocumentEnd() override { anchored_.clear(); }

  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override {
    add({.anchor = anchor});
  }
  void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    constexpr std::size_t kBytesPerValue = 64;
    add({.anchor = anchor, .values = 1 + text.size() / kBytesPerValue});
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto named = anchored_.find(anchor);
    // An anchor that has not ended yet encloses this alias, which would nest without end.
    if (named == anchored_.end() || open_.size() + named->second.height > limits::kMaxNesting)
      fail_too_deep(place(file_, mark));
    if ((repeated_ += named->second.values) > limits::kMaxAliasedValues) {
      fail(
          place(file_, mark),
          fmt::format("aliases repeat more values than the limit of {}", limits::kMaxAliasedValues),
          "limit");
    }
    add(named->second);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  // The size of a node with its aliases expanded.
  struct Extent {
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::uint64_t values = 1;
    std::size_t height = 0;  // Levels of nesting below the node.
  };

  void open(const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() == limits::kMaxNesting) fail_too_deep(place(file_, mark));
    open_.push_back({.anchor = anchor});
  }

  void close() {
    const Extent whole = open_.back();
    open_.pop_back();
    add(whole);
  }

  void add(const Extent& value) {
    if (value.anchor != YAML::NullAnchor) anchored_.emplace(value.anchor, value);
    if (open_.empty()) return;
    open_.back().values += value.values;
    open_.back().height = std::max(open_.back().height, value.height + 1);
  }

  const std::string& file_;
  int document_start_ = -1;
  // The lists and maps that have started and not ended, outermost first.
  std::vector<Extent> open_;
  std::map<YAML::anchor_t, Extent> anchored_;  // The anchored nodes that have ended.
  std::uint64_t repeated_ = 0;                 // How many values aliases have repeated so far.
};

// Guesses the cause of a syntax error from common accidents of copying and pasting.
std::string hint_for(const YAML::Exception& error, const std::string& text) {
  if (error.msg.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) ||
      error.msg.starts_with(YAML::ErrorMsg::INVALID_HEX))
    return kBackslashHint;
  if (text.find("\n<<<<<<< ") != std::string::npos) return "it holds an unresolved merge conflict";
  if (text.starts_with("```")) return "remove the code fence around it";
  if (text.find("\xC2\xA0") != std::string::npos) return "it holds no-break spaces; use plain ones";
  if (text.find("\n\t") != std::string::npos) return "indent with spaces or with tabs, not both";
  return {};
}

}  // namespace

std::vector<YAML::Node> yaml_documents(const std::string& text, const std::string& file,
                                       const std::string& name) {
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    fail({file, line_at(text, zero)}, fmt::format("{} is not text: it holds a zero byte", name),
         "yaml", "save it as UTF-8");
  }
  check_nesting(text, file);
  check_values(text, file);
  const std::string spaced = text.find('\t') == std::string::npos ? text : without_tabs(text);
  try {
    std::istringstream stream(spaced);
    YAML::Parser parser(stream);
    for (Measure measure(file); parser.HandleNextDocument(measure);) continue;
    return YAML::LoadAll(spaced);
  } catch (const YAML::Exception& error) {
    fail(place(file, error.mark), fmt::format("{} is not valid YAML: {}", name, error.msg), "yaml",
         hint_for(error, text));
  }
}

}  // namespace impasto
