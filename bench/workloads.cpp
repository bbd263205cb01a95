#include "workloads.h"

#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "impasto/plan.h"
#include "os_paths.h"

namespace impasto::bench {
namespace {

constexpr float kWidth = 1280, kHeight = 720;

class Dice {
 public:
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24F;
  }
  glm::vec4 color() { return {between(0.3F, 1), between(0.3F, 1), between(0.3F, 1), 1}; }
  /// Somewhere that keeps a thing of this size on the screen.
  glm::vec3 place(float size, float depth) {
    return {between(size - kWidth, kWidth - size) / 2, between(size - kHeight, kHeight - size) / 2,
            depth};
  }

 private:
  std::mt19937 engine_{1};
};

// Mottled, and fading to nothing at its rim.
MaterialTexture puff(int size, Sampler sampler) {
  Texture texture{.width = size, .height = size};
  for (int i = 0; i < size * size; ++i) {
    const glm::vec2 at =
        (glm::vec2(i % size, i / size) + 0.5F) * 2.0F / static_cast<float>(size) - 1.0F;
    const float mottle = 0.8F + 0.2F * std::sin(at.x * 9) * std::sin(at.y * 7);
    const glm::vec4 texel =
        255.0F * glm::vec4(mottle, mottle * 0.95F, 0.8F,
                           glm::clamp(1.6F * mottle * (1 - glm::length(at)), 0.0F, 1.0F));
    for (int c = 0; c < 4; ++c) texture.bytes.push_back(static_cast<std::uint8_t>(texel[c]));
  }
  return {std::make_shared<Texture>(std::move(texture)), sampler};
}

Material material_of(const std::string& shader, MaterialTexture texture = {}) {
  static std::map<std::string, std::shared_ptr<const Shader>> shaders;
  Diagnostics ignored;
  if (!shaders.contains(shader)) shaders[shader] = load_shader(shader, ignored);
  return {
      .name = shader, .shader = shaders[shader], .textures = {{"_MainTex", std::move(texture)}}};
}

// One world unit to the pixel.
Scene flat_stage() {
  return {.clear_color = {0.1F, 0.1F, 0.15F, 1},
          .camera = {.automatic = false,
                     .position = {0, 0, -100},
                     .orthographic_size = kHeight / 2,
                     .far_plane = 2000}};
}

void add_object(Scene& scene, std::shared_ptr<const Mesh> mesh, std::size_t material,
                glm::vec3 position = {}, glm::vec3 scale = glm::vec3(1)) {
  scene.objects.push_back({.name = "object",
                           .submeshes = {{std::move(mesh), material}},
                           .transform = glm::scale(glm::translate(glm::mat4(1), position), scale)});
}

void add_card(Mesh& mesh, const glm::mat4& transform, const glm::vec4& color) {
  const Mesh& quad = *primitive_mesh("quad");
  for (const std::uint32_t index : quad.indices)
    mesh.indices.push_back(mesh.vertex_count() + index);
  for (std::uint32_t v = 0; v < quad.vertex_count(); ++v) {
    mesh[Attribute::Position].push_back(transform * quad[Attribute::Position][v]);
    mesh[Attribute::Normal].push_back(glm::normalize(transform * glm::vec4(0, 0, -1, 0)));
    mesh[Attribute::Uv0].push_back(quad[Attribute::Uv0][v]);
    mesh[Attribute::Color].push_back(color);
  }
}

// One draw, as a particle system or a batch of foliage is.
Scene cards(int count, float size, Material material, float alpha, bool turned) {
  Dice dice;
  auto mesh = std::make_shared<Mesh>();
  for (int i = 0; i < count; ++i) {
    glm::mat4 transform = glm::translate(glm::mat4(1), dice.place(size, dice.between(0, 1000)));
    if (turned)
      transform = glm::rotate(transform, dice.between(0, 6.28F),
                              glm::normalize(glm::vec3(dice.color()) - 0.65F));
    add_card(*mesh, glm::scale(transform, glm::vec3(size)),
             dice.color() * glm::vec4(1, 1, 1, alpha));
  }
  Scene scene = flat_stage();
  scene.materials = {std::move(material)};
  add_object(scene, mesh, 0);
  return scene;
}

Scene foliage(int count) {
  Material leaves = material_of("Standard", puff(64, {}));
  leaves.values = {{"_Mode", glm::vec4(1)}, {"_Cull", glm::vec4(0)}};
  return cards(count, 40, leaves, 1, true);
}

// Rolling ground that fills the screen, in perspective.
Scene rolling(int triangles, bool mapped) {
  const int rows = std::max(
      static_cast<int>(std::sqrt(static_cast<float>(triangles) / 2 * kHeight / kWidth)), 1);
  const int columns = (triangles / 2 + rows - 1) / rows;
  auto mesh = std::make_shared<Mesh>();
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const glm::vec2 at =
          (glm::vec2(column, row) / glm::vec2(columns, rows) - 0.5F) * glm::vec2(19, 10.6F);
      const glm::vec2 wave = glm::sin(at * 2.0F);
      const glm::vec2 slope = 0.8F * glm::cos(at * 2.0F) * glm::vec2(wave.y, wave.x);
      const std::uint32_t here = mesh->vertex_count();
      (*mesh)[Attribute::Position].emplace_back(at, 0.4F * wave.x * wave.y, 1);
      (*mesh)[Attribute::Normal].emplace_back(glm::normalize(glm::vec3(slope, -1)), 1);
      if (mapped) (*mesh)[Attribute::Uv0].emplace_back(at / 4.0F, 0, 1);
      const std::uint32_t above = here + columns + 1;
      if (row < rows && column < columns)
        mesh->indices.insert(mesh->indices.end(),
                             {here, above, above + 1, here, above + 1, here + 1});
    }
  }
  Scene scene{.camera = {.automatic = false, .position = {0, 0, -10}},
              .materials = {material_of("Specular")}};
  add_object(scene, mesh, 0);
  return scene;
}

Scene dense(int triangles) { return rolling(triangles, false); }

// Each triangle of that ground grows 24 blades of 5 triangles.
Scene grass(int triangles, const std::filesystem::path& shader) {
  Scene scene = dense(triangles);
  scene.materials = {material_of(shader)};
  scene.materials[0].values = {{"_Height", glm::vec4(0.5F)}, {"_Width", glm::vec4(0.025F)}};
  return scene;
}

// Each patch becomes 121 triangles.
Scene displaced(int patches, const std::filesystem::path& shader) {
  Scene scene = rolling(patches, true);
  scene.materials = {material_of(shader)};
  scene.materials[0].textures["_Heights"] = puff(256, {});
  scene.materials[0].values = {{"_Factor", glm::vec4(8.5F)}};
  return scene;
}

auto layers(const char* shader, bool far_first = true) {
  return [=](int count) {
    Scene scene = flat_stage();
    scene.camera.opaque_sort = far_first ? OpaqueSort::None : OpaqueSort::FrontToBack;
    scene.materials = {material_of(shader, puff(256, {}))};
    for (int i = count; i > 0; --i)
      add_object(scene, primitive_mesh("quad"), 0, {0, 0, i}, {kWidth, kHeight, 1});
    return scene;
  };
}

void prime_depth(Frame& frame) {
  std::vector<Step> primers;
  for (const Draw* draw : frame.draws())
    std::get<Draw>(primers.emplace_back(*draw)).state.color_mask = 0;
  frame.steps.insert(frame.steps.end() - std::ssize(primers), primers.begin(), primers.end());
}

void make_additive(Frame& frame) {
  for (Step& step : frame.steps) {
    if (auto* draw = std::get_if<Draw>(&step))
      draw->state.blend.color = draw->state.blend.alpha = {BlendFactor::SrcAlpha, BlendFactor::One};
  }
}

// Groups of five, as a user interface nests them: a mask, a mask within it, and panels in both.
Scene masks(int count) {
  struct Role {
    float size, reference, comparison, operation;
  };
  constexpr std::array<Role, 5> kRoles = {
      {{200, 1, 8, 2}, {220, 1, 3, 0}, {140, 1, 3, 3}, {160, 2, 3, 0}, {200, 0, 8, 2}}};
  Scene scene = flat_stage();
  const MaterialTexture texture = puff(128, {.mipmaps = false});
  for (const Role& role : kRoles) {
    scene.materials.push_back(material_of("UI/Default", texture));
    scene.materials.back().values = {{"_Stencil", glm::vec4(role.reference)},
                                     {"_StencilComp", glm::vec4(role.comparison)},
                                     {"_StencilOp", glm::vec4(role.operation)},
                                     {"_Color", {1, role.size / 220, 0.6F, 0.4F}}};
  }
  Dice dice;
  glm::vec3 centre(0);
  for (int i = 0; i < count; ++i) {
    const std::size_t role = i % kRoles.size();
    if (role == 0) centre = dice.place(220, 0);
    add_object(scene, primitive_mesh("quad"), role, centre, glm::vec3(kRoles.at(role).size));
    scene.objects.back().sorting_order = i;
  }
  return scene;
}

// Twenty materials, each with a texture of its own; two of them are transparent.
Scene draws(int count) {
  constexpr int kMaterials = 20;
  Scene scene = flat_stage();
  Dice dice;
  for (int i = 0; i < kMaterials; ++i) {
    scene.materials.push_back(material_of(i < 2        ? "Transparent/Diffuse"
                                          : i % 2 == 0 ? "Diffuse"
                                                       : "Specular",
                                          puff(32, {})));
    scene.materials.back().values["_Color"] = dice.color();
  }
  for (int i = 0; i < count; ++i) {
    add_object(scene, primitive_mesh("cube"), i % kMaterials, dice.place(40, dice.between(0, 1000)),
               glm::vec3(20));
    glm::mat4& transform = scene.objects.back().transform;
    transform =
        glm::rotate(transform, dice.between(0, 6.28F), glm::normalize(glm::vec3(dice.color())));
  }
  return scene;
}

// One draw of small tumbling cubes, each with its own matrix.
Scene instanced(int count) {
  Scene scene = flat_stage();
  scene.materials = {material_of("Diffuse")};
  add_object(scene, primitive_mesh("cube"), 0, {}, glm::vec3(4));
  Dice dice;
  Instances instances;
  for (int i = 0; i < count; ++i) {
    const glm::mat4 placed = glm::translate(glm::mat4(1), dice.place(8, dice.between(0, 1000)));
    const float angle = dice.between(0, 6.28F);
    instances.list.push_back({glm::rotate(placed, angle, glm::normalize(glm::vec3(dice.color())))});
  }
  scene.objects[0].instances = std::make_shared<Instances>(std::move(instances));
  return scene;
}

// The edges along the rows and columns of that ground.
Scene wireframe(int lines) {
  Scene scene = dense(lines);
  std::shared_ptr<const Mesh>& ground = scene.objects[0].submeshes[0].mesh;
  Mesh mesh{.streams = ground->streams, .topology = Topology::Lines};
  for (std::size_t i = 0; i < ground->indices.size(); i += 6) {
    const std::uint32_t* cell = &ground->indices[i];
    mesh.indices.insert(mesh.indices.end(), {cell[0], cell[1], cell[0], cell[5]});
  }
  ground = std::make_shared<Mesh>(std::move(mesh));
  return scene;
}

// Blended sprites, each with another texture than the one before.
Scene cycling(int count) {
  constexpr int kTextures = 50;
  Scene scene = flat_stage();
  for (int i = 0; i < kTextures; ++i)
    scene.materials.push_back(material_of("Sprites/Default", puff(64, {.mipmaps = false})));
  Dice dice;
  for (int i = 0; i < count; ++i) {
    add_object(scene, primitive_mesh("quad"), i % kTextures, dice.place(64, 0), glm::vec3(64));
    scene.objects.back().sorting_order = i;
  }
  return scene;
}

// Rods that cross one another, as a machine's parts do. Each has 1,000 triangles as long as itself.
Scene machine(int parts) {
  constexpr std::uint32_t kSides = 500;
  auto rod = std::make_shared<Mesh>();
  for (std::uint32_t side = 0; side < kSides; ++side) {
    const float angle = 6.2831853F * static_cast<float>(side) / kSides;
    for (const float end : {-0.5F, 0.5F}) {
      (*rod)[Attribute::Position].emplace_back(std::cos(angle) / 2, end, std::sin(angle) / 2, 1);
      (*rod)[Attribute::Normal].emplace_back(std::cos(angle), 0, std::sin(angle), 1);
    }
    const std::uint32_t here = 2 * side, next = 2 * ((side + 1) % kSides);
    rod->indices.insert(rod->indices.end(), {here, here + 1, next + 1, here, next + 1, next});
  }
  Scene scene = flat_stage();
  scene.materials = {material_of("Specular")};
  Dice dice;
  for (int i = 0; i < parts; ++i) {
    add_object(scene, rod, 0, dice.place(400, dice.between(400, 1000)));
    glm::mat4& transform = scene.objects.back().transform;
    transform = glm::rotate(transform, dice.between(0, 6.28F),
                            glm::normalize(glm::vec3(dice.color()) - 0.65F));
    transform = glm::scale(transform, {90, 500, 90});
  }
  return scene;
}

void take_four_samples(Frame& frame) { frame.targets[frame.output].samples = 4; }

auto sprites(const char* shader, float size, int texels, Sampler sampler) {
  return [=](int count) {
    return cards(count, size, material_of(shader, puff(texels, sampler)), 0.2F, false);
  };
}

}  // namespace

std::filesystem::path demo_in(const std::filesystem::path& data) {
  return data / "demo/courtyard.yaml";
}

std::vector<Workload> workloads(const std::filesystem::path& data) {
  const auto with_shader = [&](auto make, const char* name) {
    return
        [make, shader = data / "gallery/shaders" / name](int count) { return make(count, shader); };
  };
  const auto smoke = sprites("Particles/Alpha Blended", 128, 128, {.mipmaps = false});
  return {
      {"smoke", 1.1, 2000, smoke, {}, true},
      {"smoke_mips",
       1.1,
       2000,
       sprites("Particles/Alpha Blended", 128, 384, {.filter = Filter::Trilinear}),
       {},
       true},
      {"sparks", 1.5, 30'000, sprites("Particles/Additive", 24, 32, {.mipmaps = false}), {}, true},
      {"dense_200k", 0.7, 200'000, dense, {}, true},
      {"dense_1m", 0.7, 1'000'000, dense, {}, true},
      {"layers", 0.23, 16, layers("Specular")},
      {"foliage", 1.3, 20'000, foliage},
      {"masks", 1.2, 500, masks},
      {"draws", 1.4, 5000, draws},
      {"grass", 1.2, 2000, with_shader(grass, "Grass.shader")},
      {"tessellation", 1.2, 2000, with_shader(displaced, "Displaced.shader")},
      {"one_layer", 1.5, 1, layers("Specular")},
      {"front_to_back", 1.2, 8, layers("Specular", false)},
      {"lines", 1.5, 100'000, wireframe},
      {"textures", 1.3, 2000, cycling, {}, true},
      {"cad", 1.2, 100, machine},
      {"smoke_4x", 1.2, 2000, smoke, take_four_samples, true, true},
      {"foliage_4x", 1.2, 20'000, foliage, take_four_samples, false, true},
      {"instances", 1.2, 100'000, instanced, {}, false, true},
  };
}

std::vector<Workload> layer_kinds() {
  return {{"front_to_back", 0, 1, layers("Diffuse", false)},
          {"back_to_front", 0, 1, layers("Diffuse")},
          {"depth_primed", 0, 1, layers("Diffuse"), prime_depth},
          {"cut_out", 0, 1, layers("Transparent/Cutout/Diffuse")},
          {"blended", 0, 1, layers("Transparent/Diffuse")},
          {"additive", 0, 1, layers("Transparent/Diffuse"), make_additive}};
}

Workload ground() { return {"triangles", 0, 1, dense}; }

Workload file_workload(const std::filesystem::path& file) {
  return {utf8(file.stem()), file.extension() == ".unity" ? 1.2 : 1.0, 1, [file](int /*count*/) {
            Diagnostics ignored;
            return load_scene(file, {}, ignored);
          }};
}

Frame Workload::frame(int items, bool tiny) const {
  Scene scene = make(items);
  if (tiny) {
    scene.width /= 4;
    scene.height /= 4;
  }
  Diagnostics ignored;
  Frame planned = plan_frame(scene, ignored);
  if (edit) edit(planned);
  return planned;
}

}  // namespace impasto::bench
