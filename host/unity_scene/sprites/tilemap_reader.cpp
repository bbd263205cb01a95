// Reads a tilemap, and the grid that places its cells.
#include <fmt/core.h>

#include <algorithm>

#include "sprite_readers.h"
#include "tilemap.h"

namespace impasto {
namespace {

class Grid {
 public:
  // The nearest Grid at or above the object.
  explicit Grid(const GameObject& owner) {
    const GameObject* holder = &owner;
    while (holder != nullptr && holder->component(ClassId::Grid) == nullptr)
      holder = holder->parent;
    const Field fields = holder != nullptr ? holder->component(ClassId::Grid)->fields() : Field();
    size_ = fields["m_CellSize"].vec3({1, 1, 0});
    gap_ = fields["m_CellGap"].vec3();
    layout_ = fields["m_CellLayout"].choice(Layout::Rectangle, Layout::IsometricZAsY);
    swizzle_ = fields["m_CellSwizzle"].integer(0, 0, 5);
  }

  // The place of a point that is `anchor` cells from a cell's origin.
  glm::vec3 place(const glm::ivec3& cell, const glm::vec3& anchor) const {
    constexpr std::array<glm::ivec3, 6> kSwizzles = {
        {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};
    glm::vec3 at = glm::vec3(cell) + anchor;
    if (layout_ == Layout::Rectangle) {
      at = glm::vec3(cell) * (size_ + gap_) + anchor * size_;
    } else if (layout_ == Layout::Hexagon) {
      at = glm::vec3(at.x + 0.5F * static_cast<float>(cell.y & 1), at.y * 0.75F, at.z) * size_;
    } else {
      const float height = layout_ == Layout::IsometricZAsY ? at.z * size_.z : 0;
      at = glm::vec3((at.x - at.y) / 2, (at.x + at.y + height) / 2, at.z) * (size_ + gap_);
    }
    const glm::ivec3& from = kSwizzles.at(swizzle_);
    return {at[from.x], at[from.y], at[from.z]};
  }

 private:
  enum class Layout : std::uint8_t { Rectangle, Hexagon, Isometric, IsometricZAsY };
  glm::vec3 size_{}, gap_{};
  Layout layout_{};
  int swizzle_ = 0;
};

// An entry that no tile uses any more may hold any bits.
Field data_of(const Field& entry) {
  return entry["m_RefCount"].text() == "0" ? Field() : entry["m_Data"];
}

glm::mat4 read_tile_matrix(const Field& fields) {
  glm::mat4 matrix(1);
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column)
      matrix[column][row] = fields[fmt::format("e{}{}", row, column)].number(matrix[column][row]);
  }
  return matrix;
}

glm::ivec3 read_cell(const Field& cell) {
  constexpr int kFarthest = 1 << 28;
  return {cell["x"].integer(0, -kFarthest, kFarthest), cell["y"].integer(0, -kFarthest, kFarthest),
          cell["z"].integer(0, -kFarthest, kFarthest)};
}

class TilemapReader {
 public:
  TilemapReader(const SceneContext& context, const GameObject& owner, const UnityObject& renderer,
                const Field& fields, Object& object)
      : context_(context), owner_(owner), renderer_(renderer), fields_(fields), object_(object) {}

  Tilemap run() {
    tilemap_.individual = renderer_["m_Mode"].integer() == 1;
    read_matrices_and_colors();
    read_tiles();
    fill_chunks();
    return std::move(tilemap_);
  }

 private:
  using Place = std::array<int, 3>;  // Z, Y and X, each negated if it is drawn from high to low.
  struct PlacedTile {
    Place chunk;
    std::uint32_t batch;  // Unless tiles are sorted one by one, a chunk draws texture by texture.
    Place cell;
    Tile tile;
  };

  // Each list ends in a default, for the tiles whose index is not in it.
  void read_matrices_and_colors() {
    const glm::mat4 orientation = read_tile_matrix(fields_["m_TileOrientationMatrix"]);
    for (const Field& entry : fields_["m_TileMatrixArray"].children())
      tilemap_.matrices.push_back(orientation * read_tile_matrix(data_of(entry)));
    tilemap_.matrices.push_back(orientation);
    std::vector<Field> colors = fields_["m_TileColorArray"].children();
    colors.emplace_back();
    Mesh swatches;
    for (const Field& entry : colors)
      swatches[Attribute::Color].push_back(data_of(entry).color(glm::vec4(1)));
    tint(swatches, fields_["m_Color"].color(glm::vec4(1)));
    finish_flat_mesh(swatches, context_.scene.linear);
    tilemap_.colors = swatches[Attribute::Color];
  }

  // The sprite's place in the tilemap's list; nothing if it is null or cannot be loaded.
  std::optional<std::uint32_t> sprite_index(const Field& reference) {
    const auto [known, is_new] =
        sprite_indices_.try_emplace(reference ? &reference.node() : nullptr);
    if (!is_new) return known->second;
    try {
      const Sprite* sprite = context_.sprites.get(reference);
      if (sprite == nullptr) return {};
      const auto [entry, is_first] = loaded_.try_emplace(sprite, tilemap_.sprites.size());
      if (is_first) add_tile_sprite(*sprite);
      known->second = entry->second;
    } catch (const Error& error) {
      if (object_.left_out.empty())
        object_.left_out = "some of its tiles are not drawn: " +
                           report_left_out(error.diagnostic(), context_.diagnostics());
    }
    return known->second;
  }

  void add_tile_sprite(const Sprite& sprite) {
    const Submesh submesh = sprite_submesh(context_, renderer_, sprite);
    if (object_.submeshes.empty()) object_.submeshes = {submesh};
    Mesh& mesh = tilemap_.sprites
                     .emplace_back(TileSprite{{}, submesh.material, submesh.batch, sprite.rect()})
                     .mesh;
    add_sprite(mesh, sprite, sprite.area());
    finish_flat_mesh(mesh, false);
    sprite_bounds_.push_back(bounds_of(mesh));
    if (sprite.is_traced && object_.approximate.empty())
      object_.approximate.emplace_back(kTracedSprite);
  }

  // The sprite that each animated tile shows at the scene's start.
  std::map<Place, Field> first_frames() const {
    std::map<Place, Field> frames;
    for (const Field& entry : fields_["m_AnimatedTiles"].children()) {
      const glm::ivec3 cell = read_cell(entry["first"]);
      const std::vector<Field> sprites = entry["second"]["m_AnimatedSprites"].children();
      if (!sprites.empty()) frames[{cell.x, cell.y, cell.z}] = sprites[0];
    }
    if (!frames.empty())
      context_.approximate(owner_.path, "its animated tiles show their first frames");
    return frames;
  }

  void read_tiles() {
    const Grid grid(owner_);
    const glm::vec3 anchor = fields_["m_TileAnchor"].vec3({0.5F, 0.5F, 0});
    const glm::vec3 chunk_size =
        glm::clamp(renderer_["m_ChunkSize"].vec3(glm::vec3(32)), 1.0F, 1e6F);
    // The order starts at the bottom left, bottom right, top left or top right.
    const int order = renderer_["m_SortOrder"].integer(0, 0, 3);
    const auto place_of = [&](const glm::ivec3& at) {
      return Place{at.z, (order & 2) != 0 ? -at.y : at.y, (order & 1) != 0 ? -at.x : at.x};
    };
    std::vector<Field> sprites = fields_["m_TileSpriteArray"].children();
    sprites.emplace_back();
    const std::map<Place, Field> frames = first_frames();
    tiles_.reserve(fields_["m_Tiles"].size());
    for (const Field& entry : fields_["m_Tiles"].children()) {
      const Field tile = entry["second"];
      const auto index = [&](const char* key, std::size_t count) {
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(tile[key].integer(), count - 1));
      };
      const glm::ivec3 cell = read_cell(entry["first"]);
      const auto frame = frames.find({cell.x, cell.y, cell.z});
      const std::optional<std::uint32_t> sprite = sprite_index(
          frame != frames.end() ? frame->second
                                : sprites[index("m_TileSpriteIndex", sprites.size())]["m_Data"]);
      if (!sprite) continue;
      tiles_.push_back(
          {place_of(glm::floor(glm::vec3(cell) / chunk_size)),
           tilemap_.individual ? 0 : tilemap_.sprites[*sprite].batch,
           place_of(cell),
           {grid.place(cell, anchor), *sprite, index("m_TileMatrixIndex", tilemap_.matrices.size()),
            index("m_TileColorIndex", tilemap_.colors.size())}});
    }
  }

  void fill_chunks() {
    std::ranges::sort(tiles_, {}, [](const PlacedTile& each) {
      return std::tie(each.chunk, each.batch, each.cell);
    });
    for (const PlacedTile* last = nullptr; const PlacedTile& placed : tiles_) {
      if (last == nullptr || last->chunk != placed.chunk) tilemap_.chunks.emplace_back();
      last = &placed;
      const Tile& tile = tilemap_.chunks.back().tiles.emplace_back(placed.tile);
      glm::mat4 transform = tilemap_.matrices[tile.matrix];
      transform[3] += glm::vec4(tile.position, 0);
      tilemap_.chunks.back().bounds.add(sprite_bounds_[tile.sprite], transform);
    }
    for (const TileChunk& chunk : tilemap_.chunks) tilemap_.bounds.add(chunk.bounds);
  }

  const SceneContext& context_;
  const GameObject& owner_;
  const UnityObject& renderer_;
  const Field fields_;
  Object& object_;
  Tilemap tilemap_;
  std::vector<PlacedTile> tiles_;
  std::vector<Bounds> sprite_bounds_;                                   // As in `tilemap_.sprites`.
  std::map<const Node*, std::optional<std::uint32_t>> sprite_indices_;  // By reference.
  std::map<const Sprite*, std::uint32_t> loaded_;
};

}  // namespace

void read_tilemap_renderer(const SceneContext& context, const GameObject& owner,
                           const UnityObject& renderer, Object& object) {
  const UnityObject* tilemap = owner.component(ClassId::Tilemap);
  if (tilemap == nullptr) return;
  object.tilemap = std::make_shared<Tilemap>(
      TilemapReader(context, owner, renderer, tilemap->fields(), object).run());
  object.content = Content::Tiles;
}

}  // namespace impasto
