// Saves and loads structs ("records") in the disk cache, serialised by cereal.
#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "cache.h"

/// Lets a struct be a record, or part of one. Write it in the struct's namespace, with the names of
/// all its members. They form a structured binding, so forgetting a new member does not compile.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define IMPASTO_RECORD(Type, ...)                  \
  template <typename Archive>                      \
  void serialize(Archive& archive, Type& record) { \
    auto& [__VA_ARGS__] = record;                  \
    archive(__VA_ARGS__);                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace impasto {

/// Returns whether the record was written.
template <typename Record>
bool save_record(std::string_view kind, std::string_view key, const Record& record) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive{bytes}(record);
  return write_cache(kind, key, bytes.view());
}

/// Nothing if no record is cached. The key must change whenever the struct's members do, since the
/// saved bytes do not describe their own layout.
template <typename Record>
std::optional<Record> load_record(std::string_view kind, std::string_view key) {
  std::optional<std::string> saved = read_cache(kind, key);
  if (!saved) return {};
  std::istringstream bytes(std::move(*saved));
  Record record;
  cereal::BinaryInputArchive{bytes}(record);
  return record;
}

}  // namespace impasto
