#include "flat_loading.h"

#include <fmt/core.h>

#include <fstream>

#include "fresh_process.h"
#include "impasto/plan.h"

namespace impasto::bench {
namespace {

constexpr const char* kPanelSprite =
    "{fileID: 10905, guid: 0000000000000000f000000000000000, type: 0}";

// An object with the id, its transform with the next, and the header of a component after that.
std::string flat_object(int id, int transform_class, const std::string& transform,
                        int component_class) {
  return fmt::format(
      "--- !u!1 &{0}\nGameObject:\n  m_Name: Object {0}\n"
      "--- !u!{1} &{2}\nTransform:\n  m_GameObject: {{fileID: {0}}}\n{3}"
      "--- !u!{4} &{5}\nComponent:\n  m_GameObject: {{fileID: {0}}}\n",
      id, transform_class, id + 1, transform, component_class, id + 2);
}

// A square of tiles, each in as many words as Unity saves it. The camera sees about 36 by 20.
void write_tiles(std::ostream& scene, int tiles) {
  const auto side = static_cast<int>(std::sqrt(tiles));
  scene << flat_object(10, 4, "  m_LocalPosition: {x: 0, y: 0, z: -10}\n", 20)
        << "  orthographic: 1\n  orthographic size: 10\n"
        << flat_object(20, 4, "", 483693784)
        << "--- !u!1839735485 &23\nTilemap:\n  m_GameObject: {fileID: 20}\n  m_Tiles:\n";
  for (int i = 0; i < tiles; ++i) {
    scene << fmt::format("  - first: {{x: {}, y: {}, z: 0}}\n", i % side - side / 2,
                         i / side - side / 2)
          << "    second:\n      serializedVersion: 2\n      m_TileIndex: 0\n      "
             "m_TileSpriteIndex: 0\n"
             "      m_TileMatrixIndex: 0\n      m_TileColorIndex: 0\n"
             "      m_TileObjectToInstantiateIndex: 65535\n      dummyAlignment: 0\n      "
             "m_AllTileFlags: 1\n";
  }
  scene << "  m_TileSpriteArray:\n  - m_RefCount: 1\n    m_Data: " << kPanelSprite << "\n";
}

// A grid layout of sliced panels, each with a label that fits itself.
void write_graphics(std::ostream& scene, int graphics) {
  const auto script = [](const char* guid) {
    return fmt::format("  m_Script: {{fileID: 11500000, guid: {}}}\n", guid);
  };
  const auto under = [](int id) {
    return fmt::format(
        "  m_Father: {{fileID: {}}}\n  m_AnchorMin: {{x: 0, y: 0}}\n  m_AnchorMax: {{x: 1, y: "
        "1}}\n  m_SizeDelta: {{x: 0, y: 0}}\n",
        id + 1);
  };
  scene << flat_object(10, 224, "", 223) << flat_object(20, 224, under(10), 114)
        << script("8a8695521f0d02e499659fee002a26c2") << "  m_CellSize: {x: 48, y: 20}\n";
  for (int id = 100; id < 100 + 10 * graphics; id += 20) {
    scene << flat_object(id, 224, under(20), 114) << script("fe87c0e1cc204ed48ad3b37840f39efc")
          << "  m_Type: 1\n  m_Sprite: " << kPanelSprite << "\n"
          << flat_object(id + 10, 224, under(id), 114) << script("5f7201a12d95ffc409449d95f23cf332")
          << "  m_Text: Item " << id << "\n  m_FontData: {m_BestFit: 1, m_MinSize: 4}\n";
  }
}

}  // namespace

void run_flat_loading(const std::filesystem::path& folder, bool tiny) {
  const std::filesystem::path file = folder / "Assets" / "Flat.unity";
  create_directories(file.parent_path());
  fmt::print("\n{:<10}{:>10}{:>9}{:>7}{:>13}{:>12}\n", "2D", "count", "ms", "MiB", "time growth",
             "MiB growth");
  struct Workload {
    const char* name;
    void (*write)(std::ostream&, int);
    int fewest;
  };
  for (const Workload& workload :
       {Workload{"tiles", write_tiles, 100'000}, {"graphics", write_graphics, 5'000}}) {
    const int fewest = workload.fewest / (tiny ? 100 : 1);
    Cost first{};
    for (const int count : {fewest, 10 * fewest}) {
      in_new_process([&] {
        std::ofstream scene(file);
        workload.write(scene << "%YAML 1.1\n", count);
        return true;
      });
      std::vector<Cost> costs(tiny ? 1 : 3);
      for (Cost& cost : costs) {
        cost = in_new_process([&] {
          Diagnostics diagnostics;
          const Frame frame = plan_frame(load_scene(file, {}, diagnostics), diagnostics);
          return frame.accounting.complete() && frame.accounting.renderers.culled == 0 &&
                 !frame.draws().empty();
        });
      }
      const Cost cost = median(costs);
      if (count == fewest) first = cost;
      fmt::print("{:<10}{:>10}{:>9.0f}{:>7.0f}{:>13.1f}{:>12.1f}\n", workload.name, count, cost.ms,
                 cost.mib, cost.ms / first.ms, cost.mib / first.mib);
    }
  }
  fmt::print("Each second row has ten times as many, so a growth of 10 is linear.\n");
}

}  // namespace impasto::bench
