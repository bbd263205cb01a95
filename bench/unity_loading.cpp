#include "unity_loading.h"

#include <fmt/core.h>

#include <fstream>

#include "fresh_process.h"
#include "impasto/plan.h"
#include "impasto/renderer.h"
#include "serialized_file.h"

namespace impasto::bench {
namespace {

using Path = std::filesystem::path;

constexpr const char* kOpening = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
// The fields that Unity saves with every object.
constexpr const char* kCommon =
    "  m_ObjectHideFlags: 0\n  m_CorrespondingSourceObject: {fileID: 0}\n  m_PrefabInstance: "
    "{fileID: 0}\n  m_PrefabAsset: {fileID: 0}\n";

// Even assets are materials, and each odd one is a prefab that uses the material before it.
std::string guid(int asset) { return fmt::format("a{:031x}", asset); }
Path file_of(const Path& project, int asset) {
  return project / "Assets" /
         fmt::format("Folder {}/{}.{}", asset / 100, asset, asset % 2 == 0 ? "mat" : "prefab");
}

std::string material_text(int asset) {
  std::string text = fmt::format(
      "--- !u!21 &2100000\nMaterial:\n{}  m_Name: {}\n  m_Shader: {{fileID: 46, guid: "
      "0000000000000000f000000000000000, type: 0}}\n"
      "  m_SavedProperties:\n    m_TexEnvs:\n",
      kCommon, asset);
  for (const char* map : {"_BumpMap", "_DetailAlbedoMap", "_DetailMask", "_DetailNormalMap",
                          "_EmissionMap", "_MainTex", "_MetallicGlossMap", "_OcclusionMap"})
    text += fmt::format(
        "    - {}:\n        m_Texture: {{fileID: 0}}\n        m_Scale: {{x: 1, y: 1}}\n        "
        "m_Offset: {{x: 0, y: 0}}\n",
        map);
  return text + fmt::format(
                    "    m_Floats:\n    - _Glossiness: 0.5\n    m_Colors:\n    - _Color: {{r: {}, "
                    "g: 0.5, b: 0.5, a: 1}}\n",
                    asset % 100 / 100.0);
}

// A cube, whose ids start at `id`.
std::string cube_text(int id, int material, glm::ivec2 place) {
  return fmt::format(R"(--- !u!1 &{1}
GameObject:
{0}  serializedVersion: 6
  m_Component:
  - component: {{fileID: {2}}}
  - component: {{fileID: {3}}}
  - component: {{fileID: {4}}}
  m_Layer: 0
  m_Name: Cube {1}
  m_TagString: Untagged
  m_StaticEditorFlags: 0
  m_IsActive: 1
--- !u!4 &{2}
Transform:
{0}  m_GameObject: {{fileID: {1}}}
  m_LocalRotation: {{x: 0, y: 0, z: 0, w: 1}}
  m_LocalPosition: {{x: {6}, y: 0, z: {7}}}
  m_LocalScale: {{x: 0.5, y: 0.5, z: 0.5}}
  m_Children: []
  m_Father: {{fileID: 0}}
  m_LocalEulerAnglesHint: {{x: 0, y: 0, z: 0}}
--- !u!33 &{3}
MeshFilter:
{0}  m_GameObject: {{fileID: {1}}}
  m_Mesh: {{fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}}
--- !u!23 &{4}
MeshRenderer:
{0}  m_GameObject: {{fileID: {1}}}
  m_Enabled: 1
  m_CastShadows: 1
  m_ReceiveShadows: 1
  m_LightProbeUsage: 1
  m_ReflectionProbeUsage: 1
  m_Materials:
  - {{fileID: 2100000, guid: {5}, type: 2}}
  m_StaticBatchInfo:
    firstSubMesh: 0
    subMeshCount: 0
  m_StaticBatchRoot: {{fileID: 0}}
  m_ProbeAnchor: {{fileID: 0}}
  m_ScaleInLightmap: 1
  m_LightmapParameters: {{fileID: 0}}
  m_SortingLayerID: 0
  m_SortingOrder: 0
)",
                     kCommon, id, id + 1, id + 2, id + 3, guid(material), place.x, place.y);
}

// An instance with the modifications that Unity saves for every one.
std::string instance_text(int id, int prefab, glm::ivec2 place) {
  std::string text = fmt::format(
      "--- !u!1001 &{}\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {{fileID: 0}}\n "
      "   m_Modifications:\n",
      id);
  for (const auto& [path, value] : {std::pair{"m_LocalPosition.x", place.x},
                                    {"m_LocalPosition.y", 0},
                                    {"m_LocalPosition.z", place.y},
                                    {"m_LocalRotation.x", 0},
                                    {"m_LocalRotation.y", 0},
                                    {"m_LocalRotation.z", 0},
                                    {"m_LocalRotation.w", 1},
                                    {"m_LocalEulerAnglesHint.x", 0},
                                    {"m_LocalEulerAnglesHint.y", 0},
                                    {"m_LocalEulerAnglesHint.z", 0},
                                    {"m_Name", id}}) {
    text += fmt::format(
        "    - target: {{fileID: {}, guid: {}, type: 3}}\n      propertyPath: {}\n      value: "
        "{}\n      objectReference: {{fileID: 0}}\n",
        path == std::string_view("m_Name") ? 1 : 2, guid(prefab), path, value);
  }
  return text + fmt::format(
                    "    m_RemovedComponents: []\n  m_SourcePrefab: {{fileID: 100100000, guid: {}, "
                    "type: 3}}\n",
                    guid(prefab));
}

void write_assets(const Path& project, int assets) {
  for (int asset = 0; asset < assets; ++asset) {
    Path file = file_of(project, asset);
    create_directories(file.parent_path());
    std::ofstream(file) << kOpening
                        << (asset % 2 == 0 ? material_text(asset) : cube_text(1, asset - 1, {}));
    std::ofstream(file += ".meta") << "fileFormatVersion: 2\nguid: " << guid(asset)
                                   << "\nNativeFormatImporter:\n  externalObjects: {}\n";
  }
}

// Half of the objects are instances. The scene uses every `stride`th pair of assets, and has no
// camera, so all of it is drawn.
void write_scene(const Path& file, int objects, int assets, int stride) {
  std::ofstream scene(file);
  scene << kOpening;
  for (int i = 0; i < objects; ++i) {
    const int material = i / 2 * stride * 2 % assets;
    const glm::ivec2 place(i % 100, i / 100);
    scene << (i % 2 == 0 ? cube_text(10 * (i + 1), material, place)
                         : instance_text(10 * (i + 1), material + 1, place));
  }
}

}  // namespace

void run_unity_loading(const Path& folder, bool tiny) {
  constexpr int kTimes = 3, kStride = 20;
  const int assets = tiny ? 200 : 20'000, fewest = tiny ? 100 : 10'000;
  const Path scene = folder / "Assets" / "Level.unity";
  in_new_process([&] { return write_assets(folder, assets), true; });
  fmt::print(
      "\nA Unity project of {} assets, of which the scene uses "
      "{}\n{:>10}{:>18}{:>12}{:>7}{:>7}{:>8}\n",
      assets, assets / kStride, "objects", "to first draw ms", "parsing ms", "ratio", "MiB",
      "growth");
  double first_ms = 0;
  for (const int objects : {fewest, 10 * fewest}) {
    in_new_process([&] { return write_scene(scene, objects, assets, kStride), true; });
    const auto reach_first_draw = [&] {
      Diagnostics diagnostics;
      const Frame frame = plan_frame(load_scene(scene, {}, diagnostics), diagnostics);
      Renderer renderer;
      const std::unique_ptr<Job> job = renderer.load(frame, {});
      _exit(frame.draws().size() == static_cast<std::size_t>(objects)
                ? 0
                : 1);  // Freeing comes after drawing.
      return false;
    };
    const auto parse = [&] {
      std::vector<std::unique_ptr<SerializedFile>> files;
      files.push_back(SerializedFile::read(scene, {}));
      for (int asset = 0; asset < assets; asset += 2 * kStride) {
        for (const int each : {asset, asset + 1})
          files.push_back(SerializedFile::read(file_of(folder, each), {}));
      }
      _exit(0);
      return false;
    };
    in_new_process(reach_first_draw);  // Warms the kernels.
    std::vector<Cost> ours, parsing;
    for (int i = 0; i < (tiny ? 1 : kTimes); ++i) {
      ours.push_back(in_new_process(reach_first_draw));
      parsing.push_back(in_new_process(parse));
    }
    const Cost whole = median(ours);
    const double ratio = whole.ms / median(parsing).ms;
    if (objects == fewest) first_ms = whole.ms;
    const bool meets =
        objects == fewest ? ratio <= 3 && whole.mib <= 1024 : whole.ms <= 12 * first_ms;
    fmt::print("{:>10}{:>18.0f}{:>12.0f}{:>7.2f}{:>7.0f}{:>8.1f}  {}\n", objects, whole.ms,
               median(parsing).ms, ratio, whole.mib, whole.ms / first_ms,
               tiny ? ""
                    : fmt::format("{} target {}", meets ? "meets" : "MISSES",
                                  objects == fewest ? "3, in 1 GiB" : "12"));
  }
}

}  // namespace impasto::bench
