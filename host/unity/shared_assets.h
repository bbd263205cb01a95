// Keeps decoded textures and models from one load for the next, up to a number of bytes.
// One is kept only once a second load wants it, so those of a single scene take no room.
#pragma once

#include <functional>
#include <list>
#include <set>
#include <variant>

#include "impasto/file_log.h"
#include "model.h"

namespace impasto {

class SharedAssets {
 public:
  /// With no room, nothing is kept.
  explicit SharedAssets(std::size_t room = 0) : room_(room) {}

  /// Each calls `load`, unless its result is kept. One that added a diagnostic never is, so every
  /// load gives the warnings that it would give alone.
  MaterialTexture texture(const std::filesystem::path& file, const Diagnostics& diagnostics,
                          const std::function<MaterialTexture()>& load);
  Model model(const ModelRequest& request, Diagnostics& diagnostics);

 private:
  using Asset = std::variant<MaterialTexture, Model>;
  struct Entry {
    std::string key;
    Asset asset;
    FileLog files;  ///< That loading it read.
    std::size_t bytes = 0;
  };

  Asset get(const std::string& key, const Diagnostics& diagnostics,
            const std::function<Asset()>& load);

  std::size_t room_, used_ = 0;
  std::list<Entry> entries_;  ///< The latest to be used comes first.
  std::map<std::string, std::list<Entry>::iterator> by_key_;
  std::set<std::size_t> seen_;  ///< The hashes of all keys so far.
};

}  // namespace impasto
