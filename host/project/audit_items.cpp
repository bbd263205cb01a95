// A project has thousands of prefabs, so their text is scanned for Unity's class numbers, and not
// parsed.
#include "audit_items.h"

#include <fmt/core.h>

#include "files.h"
#include "os_paths.h"
#include "serialized_file.h"
#include "text.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

// What a prefab holds. The greater names it, if it holds several.
enum class Holds : std::uint8_t { Nothing, Unknown, Canvas, Particles };

class PrefabScanner {
 public:
  explicit PrefabScanner(AssetIndex& index) : index_(index) {}

  Holds scan(const fs::path& file, int depth = 0) {
    const auto [known, is_new] = known_.try_emplace(file);
    if (!is_new || depth > limits::kMaxNesting) return known->second;
    std::string text;
    try {
      text = read_text(file, {}, limits::kMaxFileBytes);
    } catch (const Error&) {
      text.clear();  // Loading it will say why.
    }
    Holds holds = text.find("--- !u!") == std::string::npos ? Holds::Unknown : Holds::Nothing;
    const auto has = [&](ClassId id) {
      return text.find(fmt::format("--- !u!{} ", static_cast<int>(id))) != std::string::npos;
    };
    if (has(ClassId::Canvas)) holds = Holds::Canvas;
    if (has(ClassId::ParticleSystem)) holds = Holds::Particles;
    for (std::size_t at = 0;
         holds != Holds::Particles && (at = text.find("m_SourcePrefab:", at)) != std::string::npos;
         ++at) {
      const std::string_view reference = std::string_view(text).substr(at, text.find('}', at) - at);
      const std::size_t key = reference.find("guid:");
      if (key == std::string_view::npos) continue;
      const std::string_view rest = reference.substr(key + 5);
      const auto nested = index_.find(lower(trim(rest.substr(0, rest.find(',')))), file);
      if (!nested || extension_of(*nested) != ".prefab") continue;
      if (const Holds inner = scan(*nested, depth + 1); inner != Holds::Unknown)
        holds = std::max(holds, inner);
    }
    return known->second = holds;
  }

 private:
  AssetIndex& index_;
  std::map<fs::path, Holds> known_;
};

}  // namespace

std::vector<AuditItem> find_items(const fs::path& folder, AssetIndex& index,
                                  const Progress& progress) {
  constexpr std::array kKinds = {"", "prefab", "canvas", "effect"};
  const std::vector<fs::path> files = assets_in(folder, {".unity", ".prefab"});
  PrefabScanner scanner(index);
  std::vector<AuditItem> items;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (progress) progress("finding scenes, effects and canvases", i, files.size());
    const std::string kind = extension_of(files[i]) == ".unity"
                                 ? "scene"
                                 : kKinds.at(static_cast<std::size_t>(scanner.scan(files[i])));
    if (!kind.empty()) items.push_back({generic_utf8(files[i].lexically_relative(folder)), kind});
  }
  return items;
}

}  // namespace impasto
