#include "yaml_documents.h"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>

#include <algorithm>
#include <unordered_map>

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

// yaml-cpp takes some 500 bytes for a value, so values are counted before it sees them.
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

// YAML forbids tabs, since their width is unknown. Where every indent starts with one, it does not
// matter: two spaces for each also line up the keys of a list's item.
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

// Measures documents as if each alias were a copy, and visits each value once to do so.
class Measure {
 public:
  explicit Measure(const std::string& file) : file_(file) {}

  struct Extent {
    std::uint64_t values = 0;
    int height = 0;
  };

  Extent of(const YAML::Node& node, const YAML::Node& parent, int depth) {
    constexpr std::size_t kBytesPerValue = 64;
    Extent extent{1 + node.Scalar().size() / kBytesPerValue};
    if (!node.IsMap() && !node.IsSequence() && extent.values == 1) return extent;
    const std::int64_t key = std::int64_t{node.Mark().pos} * 8 + node.Type();
    if (const auto known = known_.find(key); known != known_.end()) {
      extent = known->second;
      repeated_ += extent.values;
    } else if (depth <= limits::kMaxNesting) {
      const auto add = [&](const YAML::Node& child) {
        const Extent inner = of(child, node, depth + 1);
        extent = {extent.values + inner.values, std::max(extent.height, inner.height + 1)};
      };
      for (const auto& child : node) {
        if (node.IsMap()) add(child.first);
        add(node.IsMap() ? child.second : static_cast<const YAML::Node&>(child));
      }
      known_[key] = extent;
    }
    if (depth + extent.height > limits::kMaxNesting) fail_too_deep(place(file_, parent.Mark()));
    if (repeated_ > limits::kMaxAliasedValues) {
      fail(
          place(file_, parent.Mark()),
          fmt::format("aliases repeat more values than the limit of {}", limits::kMaxAliasedValues),
          "limit");
    }
    return extent;
  }

 private:
  const std::string& file_;
  std::unordered_map<std::int64_t, Extent> known_;  // By place in the text, and type.
  std::uint64_t repeated_ = 0;
};

std::string hint_for(const YAML::Exception& error, const std::string& text) {
  if (error.msg.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) ||
      error.msg.starts_with(YAML::ErrorMsg::INVALID_HEX))
    return kBackslashHint;
  if (text.find("\n<<<<<<< ") != std::string::npos) return "it holds an unresolved merge conflict";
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
  std::vector<YAML::Node> documents;
  try {
    documents = YAML::LoadAll(text.find('\t') == std::string::npos ? text : without_tabs(text));
  } catch (const YAML::DeepRecursion& error) {
    fail_too_deep(place(file, error.mark));
  } catch (const YAML::Exception& error) {
    fail(place(file, error.mark), fmt::format("{} is not valid YAML: {}", name, error.msg), "yaml",
         hint_for(error, text));
  }
  Measure measure(file);
  for (const YAML::Node& document : documents) measure.of(document, document, 0);
  return documents;
}

}  // namespace impasto
