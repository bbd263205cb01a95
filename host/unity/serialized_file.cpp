// The documents are parsed with libyaml, whose events are over ten times as quick as yaml-cpp's
// nodes. That matters here: a single particle system is 100 KB of text.
#include "serialized_file.h"

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "fail.h"
#include "files.h"
#include "os_paths.h"
#include "text.h"

namespace impasto {
namespace {

constexpr std::string_view kHeader = "--- !u!";

void refuse_what_is_not_text(std::string_view text, const std::string& file) {
  if (text.find('\0') != std::string_view::npos) {
    fail({file}, "this asset is serialized as binary, and only text is read", "binary-asset",
         "in Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text, and "
         "save the project");
  }
  const std::size_t mark = text.starts_with("<<<<<<< ") ? 0 : text.find("\n<<<<<<< ");
  if (mark != std::string_view::npos) {
    fail({file, line_at(text, mark + 1)}, "this file has the marks of an unresolved merge conflict",
         "merge-conflict", "resolve it, with Unity's UnityYAMLMerge or by hand");
  }
}

// Unity escapes an emoji as two halves of UTF-16, which YAML forbids. Each half becomes U+FFFD.
void replace_surrogates(std::string& text) {
  for (std::size_t at = 0; (at = text.find("\\uD", at)) != std::string::npos; ++at) {
    if (at + 6 <= text.size() && text[at + 3] >= '8') text.replace(at + 2, 4, "FFFD");
  }
}

// Unity writes a map's empty key as nothing at all, which YAML forbids. It sorts first.
void quote_empty_keys(std::string& text) {
  std::string mended;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = text.find(":\n", at)) != std::string::npos; ++at) {
    const std::size_t key = text.find_first_not_of(' ', at + 2);
    if (key == std::string::npos || text.compare(key, 2, ": ") != 0) continue;
    mended.append(text, copied, key - copied).append("''");
    copied = key;
  }
  if (copied > 0) text = mended.append(text, copied);
}

// Builds the nodes of one document at a time from libyaml's events.
class DocumentParser {
 public:
  DocumentParser(NodeArena& arena, const std::string& file) : arena_(arena), file_(file) {}

  // `first_line` is that of `text` in its file.
  Node parse(std::string_view text, int first_line) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> owner(&parser,
                                                                         yaml_parser_delete);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()),
                                 text.size());
    nodes_.clear();
    for (bool ended = false; !ended;) {
      yaml_event_t event;
      if (yaml_parser_parse(&parser, &event) == 0) {
        const int line = parser.error == YAML_READER_ERROR
                             ? line_at(text, parser.problem_offset) - 1
                             : static_cast<int>(parser.problem_mark.line);
        fail({file_, first_line + line}, fmt::format("this is not valid YAML: {}", parser.problem),
             "yaml", "the file may be damaged, or cut short");
      }
      const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> its_owner(&event,
                                                                             yaml_event_delete);
      take(event, first_line + event.start_mark.line);
      ended = event.type == YAML_STREAM_END_EVENT;
    }
    return nodes_.empty() ? Node{} : nodes_[0];
  }

 private:
  void take(const yaml_event_t& event, std::uint32_t line) {
    switch (event.type) {
      case YAML_SCALAR_EVENT: {
        const std::string_view text = arena_.keep(
            {reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length});
        if (!open_.empty() && nodes_[open_.back()].kind == Node::Kind::Map && !awaits_value_) {
          nodes_.push_back(Node{.key = text, .line = line});
          awaits_value_ = true;
        } else {
          next_value(line).text = text;
        }
        break;
      }
      case YAML_SEQUENCE_START_EVENT: return open(Node::Kind::List, line);
      case YAML_MAPPING_START_EVENT: return open(Node::Kind::Map, line);
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT: return close();
      case YAML_ALIAS_EVENT:
        fail({file_, static_cast<int>(line)}, "Unity's files have no aliases", "yaml");
      default: break;
    }
  }

  // The node whose key has just been read, or else a new one.
  Node& next_value(std::uint32_t line) {
    if (!std::exchange(awaits_value_, false)) nodes_.push_back(Node{.line = line});
    return nodes_.back();
  }

  void open(Node::Kind kind, std::uint32_t line) {
    if (open_.size() == limits::kMaxNesting) {
      fail({file_, static_cast<int>(line)},
           fmt::format("this is nested too deeply; the limit is {}", limits::kMaxNesting), "limit");
    }
    next_value(line).kind = kind;
    open_.push_back(nodes_.size() - 1);
  }

  void close() {
    const std::size_t parent = open_.back();
    nodes_[parent].children = arena_.keep(std::span(nodes_).subspan(parent + 1));
    nodes_.resize(parent + 1);
    open_.pop_back();
    awaits_value_ = false;
  }

  NodeArena& arena_;
  const std::string& file_;
  std::vector<Node> nodes_;        // Each open list or map, followed by its children so far.
  std::vector<std::size_t> open_;  // Their places in `nodes_`.
  bool awaits_value_ = false;
};

// Reads `--- !u!CLASS &ID`, which may end in `stripped`.
Record read_header(std::string_view line, const SourceLocation& where) {
  const char* end = line.data() + line.size();
  std::int64_t type = 0;
  Record record{.stripped = trim(line).ends_with("stripped")};
  const std::size_t anchor = line.find('&');
  if (std::from_chars(line.data() + kHeader.size(), end, type).ec != std::errc() ||
      anchor == std::string_view::npos ||
      std::from_chars(line.data() + anchor + 1, end, record.id).ec != std::errc())
    fail(where, "this object's header has no class or no id", "unity-asset");
  record.type = static_cast<ClassId>(type);
  return record;
}

}  // namespace

std::string_view NodeArena::keep(std::string_view text) {
  if (text.empty()) return "";
  auto* copy = static_cast<char*>(memory_.allocate(text.size(), 1));
  return {copy, text.copy(copy, text.size())};
}

std::span<Node> NodeArena::keep(std::span<const Node> nodes) {
  if (nodes.empty()) return {};
  auto* copy = static_cast<Node*>(memory_.allocate(nodes.size_bytes(), alignof(Node)));
  return {copy, std::uninitialized_copy(nodes.begin(), nodes.end(), copy)};
}

std::unique_ptr<SerializedFile> SerializedFile::read(const std::filesystem::path& path,
                                                     const SourceLocation& named_at,
                                                     const Progress& progress) {
  SourceLocation where{utf8(path), 1};
  std::string text = read_text(path, named_at, limits::kMaxUnityFileBytes);
  refuse_what_is_not_text(text, where.file);
  replace_surrogates(text);
  quote_empty_keys(text);
  auto file = std::make_unique<SerializedFile>(path);
  DocumentParser parser(file->arena_, where.file);
  const std::string next_header = fmt::format("\n{}", kHeader);
  // The length of the text before the next header.
  const auto until_header = [&](std::string_view rest) {
    return rest.starts_with(kHeader) ? 0 : std::min(rest.find(next_header), rest.size() - 1) + 1;
  };
  std::string_view rest = text;
  const auto skip = [&](std::size_t bytes) {
    where.line += static_cast<int>(std::ranges::count(rest.substr(0, bytes), '\n'));
    rest.remove_prefix(bytes);
  };
  if (until_header(rest) == rest.size() && !rest.starts_with('%'))
    file->add({.fields = parser.parse(rest, 1)});
  skip(until_header(rest));
  constexpr int kMegabyte = 20;  // As a shift.
  for (std::size_t shown = 0; !rest.empty();) {
    Record record = read_header(take_line(rest), where);
    ++where.line;
    const std::size_t length = until_header(rest);
    const Node document = parser.parse(rest.substr(0, length), where.line);
    if (document.kind != Node::Kind::Map || document.children.empty())
      fail(where, "this object has no fields", "unity-asset", "the file may have been cut short");
    record.fields = document.children[0];
    file->add(record);
    skip(length);
    if (const std::size_t done = (text.size() - rest.size()) >> kMegabyte; progress && done > shown)
      progress("reading the scene", shown = done, (text.size() >> kMegabyte) + 1);
  }
  return file;
}

Field SerializedFile::first(ClassId type) const {
  const auto found = std::ranges::find(records_, type, &Record::type);
  return found == records_.end() ? Field() : fields_of(*found);
}

Field SerializedFile::find(ClassId type, std::int64_t id) const {
  const auto found = std::ranges::find(records_, id, &Record::id);
  return found == records_.end() || found->type != type ? Field() : fields_of(*found);
}

}  // namespace impasto
