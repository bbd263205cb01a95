// The ids by which a scene refers to the objects inside a model. Unity gives them out at import,
// and either lists them in the .meta file or makes them by hashing a name.
#pragma once

#include <map>

#include "serialized_file.h"

namespace impasto {

class ModelIds {
 public:
  /// `importer` is the .meta file's settings, and may be absent.
  explicit ModelIds(const Field& importer);

  /// The id of the next mesh or material of that name.
  std::int64_t of_asset(ClassId type, const std::string& name);
  /// That of the next GameObject or component of a node. `path` is empty for the root, and has a
  /// slash before each name below it.
  std::int64_t of_part(ClassId type, const std::string& path);

 private:
  std::int64_t next(ClassId type, const std::string& listed_name, const std::string& hashed_name);

  bool second_generation_;
  /// The ids that the .meta file lists and that are not yet given out, by class and name.
  std::multimap<std::pair<ClassId, std::string>, std::int64_t> listed_;
  std::map<std::string, int> repeats_;  ///< How often each text has been hashed.
};

}  // namespace impasto
