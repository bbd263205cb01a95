// Reads Unity's text files: scenes, prefabs, materials, settings and .meta files. Each is a list of
// objects, and each object a YAML document under a header of Unity's own.
#pragma once

#include <memory>
#include <memory_resource>

#include "field.h"
#include "impasto/progress.h"

namespace impasto {

/// Unity's numbers for its classes. A file's number counts, and not the name beside it.
enum class ClassId : std::int64_t {
  GameObject = 1,
  Transform = 4,
  Camera = 20,
  Material = 21,
  MeshRenderer = 23,
  LegacyParticleRenderer = 26,
  Texture2D = 28,
  MeshFilter = 33,
  Mesh = 43,
  Skybox = 45,
  MeshCollider = 64,
  BoxCollider = 65,
  RenderTexture = 84,
  Animator = 95,
  TrailRenderer = 96,
  TextMesh = 102,
  RenderSettings = 104,
  Light = 108,
  Animation = 111,
  MonoBehaviour = 114,
  Texture3D = 117,
  Texture2DArray = 187,
  Projector = 119,
  LineRenderer = 120,
  Halo = 122,
  LensFlare = 123,
  GuiTexture = 131,
  GuiText = 132,
  SphereCollider = 135,
  CapsuleCollider = 136,
  SkinnedMeshRenderer = 137,
  LightmapSettings = 157,
  Cloth = 183,
  ParticleSystem = 198,
  ParticleSystemRenderer = 199,
  LodGroup = 205,
  SortingGroup = 210,
  SpriteRenderer = 212,
  ReflectionProbe = 215,
  Terrain = 218,
  CanvasRenderer = 222,
  Canvas = 223,
  RectTransform = 224,
  CanvasGroup = 225,
  BillboardRenderer = 227,
  PlayableDirector = 320,
  SpriteMask = 331,
  PrefabInstance = 1001,
  VfxRenderer = 73398921,
  Grid = 156049354,
  TilemapRenderer = 483693784,
  SceneRoots = 1660057539,
  Tilemap = 1839735485,
  SpriteShapeRenderer = 1971053207,
  /// Not Unity's: the component of an object that stands for what could not be loaded.
  Missing = -1,
};

/// Holds nodes and their text until it is destroyed.
class NodeArena {
 public:
  std::string_view keep(std::string_view text);
  std::span<Node> keep(std::span<const Node> nodes);

 private:
  std::pmr::monotonic_buffer_resource memory_;
};

/// One object of a file.
struct Record {
  ClassId type{};
  std::int64_t id = 0;
  bool stripped = false;  ///< It only stands for an object of a prefab instance.
  Node fields;            ///< Its key is the name of the class.
};

class SerializedFile {
 public:
  /// A file with no objects yet.
  explicit SerializedFile(std::filesystem::path path) : path_(std::move(path)) {}
  SerializedFile(const SerializedFile&) = delete;
  SerializedFile& operator=(const SerializedFile&) = delete;

  /// Throws `Error`. A file with no header, such as a .meta file, has one record of all its keys.
  static std::unique_ptr<SerializedFile> read(const std::filesystem::path& path,
                                              const SourceLocation& named_at,
                                              const Progress& progress = {});

  const std::filesystem::path& path() const { return path_; }
  const std::vector<Record>& records() const { return records_; }
  Field fields_of(const Record& record) const { return {record.fields, origin_}; }
  /// Each is absent if the file has no such object.
  Field first(ClassId type) const;
  Field find(ClassId type, std::int64_t id) const;
  /// The first object of any class.
  Field root() const { return records_.empty() ? Field() : fields_of(records_[0]); }

  NodeArena& arena() { return arena_; }
  void add(const Record& record) { records_.push_back(record); }

 private:
  std::filesystem::path path_;
  Origin origin_{&path_};
  NodeArena arena_;
  std::vector<Record> records_;
};

}  // namespace impasto
