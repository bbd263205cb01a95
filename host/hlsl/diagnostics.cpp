// Words an error as clang does.
#include <fmt/core.h>

#include <algorithm>

#include "tokens.h"

namespace impasto {

std::string line_directive(const SourceLocation& where) {
  std::string file = where.file;  // It becomes a string in the source, which has no escapes.
  std::ranges::replace_if(
      file, [](char c) { return c == '"' || c == '\n'; }, '\'');
  return fmt::format("#line {} \"{}\"\n", where.line, file);
}

namespace hlsl {
namespace {

// The text of the place's line before it, and from it on.
std::pair<std::string_view, std::string_view> line_around(const Place& place) {
  const std::string_view text = place.file->text;
  const auto offset = static_cast<std::size_t>(place.spot - text.data());
  const std::string_view before = text.substr(0, offset), after = text.substr(offset);
  return {before.substr(before.rfind('\n') + 1), after.substr(0, after.find('\n'))};
}

SourceLocation written_at(const Place& place) {
  return {place.file->name, place.line, static_cast<int>(line_around(place).first.size()) + 1};
}

const Place& outermost(const Place& place) {
  const Place* at = &place;
  while (at->expansion != nullptr) at = &at->expansion->used_at;
  return *at;
}

// Two lines: the code, cut if it is long, and a caret under the place.
std::string excerpt_at(const Place& place) {
  constexpr std::size_t kMostEachWay = 100;
  auto [before, after] = line_around(place);
  before.remove_prefix(before.size() - std::min(before.size(), kMostEachWay));
  std::string code = std::string(before).append(after.substr(0, kMostEachWay)), pointer;
  // Control characters could move a terminal's cursor.
  std::ranges::replace_if(
      code, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 127; }, ' ');
  for (const char c : before) {
    if ((c & 0xC0) != 0x80) pointer += c == '\t' ? '\t' : ' ';  // One for each UTF-8 character.
  }
  return fmt::format("{:>5} | {}\n      | {}^", place.line, code, pointer);
}

}  // namespace

SourceLocation location_of(const Place& place) {
  return place.file != nullptr ? written_at(outermost(place)) : SourceLocation{};
}

bool is_built_in(const Place& place) { return outermost(place).file->name.starts_with(kBuiltIn); }

Diagnostic diagnose(const Place& place, std::string message, std::string rule, std::string hint) {
  constexpr std::size_t kMostNotes = 6;  // Of each kind.
  Diagnostic diagnostic{Severity::Error, location_of(place), std::move(message), std::move(rule),
                        std::move(hint)};
  if (place.file == nullptr) return diagnostic;
  std::string& text = diagnostic.excerpt = excerpt_at(outermost(place));
  const auto note = [&](const Place& at, const std::string& what) {
    const SourceLocation where = written_at(at);
    text += fmt::format("\n{}:{}:{}: note: {}", where.file, where.line, where.column, what);
  };
  std::vector<const Place*> bodies;
  for (const Place* at = &place; at->expansion != nullptr; at = &at->expansion->used_at)
    bodies.push_back(at);
  for (std::size_t i = std::min(bodies.size(), kMostNotes); i-- > 0;) {
    note(*bodies[i], fmt::format("expanded from macro '{}'", bodies[i]->expansion->macro));
    text += '\n' + excerpt_at(*bodies[i]);
  }
  const Place* from = &outermost(place).file->included_at;
  for (std::size_t i = 0; i < kMostNotes && from->file != nullptr;
       ++i, from = &from->file->included_at) {
    if (!is_built_in(*from)) note(*from, "included from here");
  }
  return diagnostic;
}

void refuse(const Place& place, std::string message, std::string hint) {
  throw Error(ErrorKind::BadInput, diagnose(place, std::move(message), "compile", std::move(hint)));
}

void refuse_unsupported(const Place& place, std::string message) {
  throw Error(ErrorKind::Unsupported, diagnose(place, std::move(message), "unsupported"));
}

void refuse_limit(const Place& place, std::string_view what, std::uint64_t limit) {
  throw Error(ErrorKind::BadInput,
              diagnose(place, fmt::format("{} is over the limit of {}", what, limit), "limit"));
}

}  // namespace hlsl
}  // namespace impasto
