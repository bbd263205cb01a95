// Each feature of glTF on a file of a few triangles. Expected values are in Unity's axes: X is
// negated, V is flipped, and a triangle's second and third corners change places.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <nlohmann/json.hpp>

#include "loading.h"

namespace impasto::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using Floats = std::vector<float>;
using Bytes = std::vector<std::uint8_t>;

constexpr int kByte = 5120, kUnsignedByte = 5121, kShort = 5122, kUnsignedShort = 5123,
              kUnsignedInt = 5125, kFloat = 5126;
constexpr float kHalfRoot = 0.70710678F;

// Starts as one node with one triangle, (0, 0), (1, 0), (0, 1), that faces +Z.
class Gltf : public testing::Test {
 protected:
  Gltf() { attribute("POSITION", floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3)); }

  // `value` is JSON, and `place` a JSON pointer.
  void set(const std::string& place, const std::string& value) {
    root[json::json_pointer(place)] = json::parse(value);
  }
  void set(const std::string& place, std::size_t value) { set(place, std::to_string(value)); }
  void attribute(const std::string& name, std::size_t index) {
    set(kPrimitive + "/attributes/" + name, index);
  }

  std::size_t view(const std::string& bytes) {
    root["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", bytes.size()}});
    data += bytes + std::string(-bytes.size() % 4, '\0');
    return root["bufferViews"].size() - 1;
  }
  template <typename T>
  std::size_t accessor(const std::vector<T>& values, int width, int type, bool normalized = false) {
    const std::string name = width == 1    ? "SCALAR"
                             : width == 16 ? "MAT4"
                                           : "VEC" + std::to_string(width);
    const std::size_t bytes = view(bytes_of(values));
    root["accessors"].push_back({{"bufferView", bytes},
                                 {"componentType", type},
                                 {"normalized", normalized},
                                 {"count", values.size() / width},
                                 {"type", name}});
    return root["accessors"].size() - 1;
  }
  std::size_t floats(const Floats& values, int width) { return accessor(values, width, kFloat); }

  // Keys at 0 and 2 seconds.
  void animate(const char* path, const char* interpolation, const Floats& keys, int width) {
    set("/animations", R"([{"channels": [{"sampler": 0, "target": {"node": 0}}]}])");
    root["animations"][0]["channels"][0]["target"]["path"] = path;
    set("/animations/0/samplers/0/input", floats({0, 2}, 1));
    set("/animations/0/samplers/0/output", floats(keys, width));
    root["animations"][0]["samplers"][0]["interpolation"] = interpolation;
  }

  // One blue texel, as texture 0.
  void material(const std::string& text) {
    space.write_image("t.tga", 1, {{0, 0, 255, 255}});
    set("/images", R"([{"uri": "t.tga"}])");
    set("/textures", R"([{"source": 0}])");
    set("/materials/0", text);
    set(kPrimitive + "/material", "0");
  }

  std::filesystem::path write() {
    root["buffers"][0]["byteLength"] = data.size();
    space.write("m.bin", data);
    return space.write("m.gltf", root.dump(1));
  }
  std::string glb() {
    root["buffers"][0] = {{"byteLength", data.size()}};
    std::string text = root.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t n) { return bytes_of(std::vector{std::uint32_t(n)}); };
    return "glTF" + word(2) + word(28 + text.size() + data.size()) + word(text.size()) + "JSON" +
           text + word(data.size()) + std::string("BIN\0", 4) + data;
  }
  Object object(float time = 0) { return load(write(), {.time = time}).objects.at(0); }

  const std::string kPrimitive = "/meshes/0/primitives/0";
  Workspace space;
  std::string data;
  json root = json::parse(R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "m.bin"}],
                              "nodes": [{"mesh": 0}]})");
};

TEST_F(Gltf, BecomesLeftHandedAndGetsNormalsAndTangents) {
  attribute("TEXCOORD_0", floats({0, 1, 1, 1, 0, 0}, 2));
  set("/nodes", R"([{"translation": [5, 0, 0], "children": [1]},
                    {"name": "窓 ❤", "mesh": 0, "scale": [2, 3, 1]}])");
  const Object o = object();
  EXPECT_EQ(o.name, "窓 ❤");
  EXPECT_EQ(corner(o, 0), glm::vec3(-5, 0, 0));
  EXPECT_EQ(corner(o, 1), glm::vec3(-5, 3, 0));
  EXPECT_EQ(corner(o, 2), glm::vec3(-7, 0, 0));
  EXPECT_EQ(value_at(o, Attribute::Uv0, 1), glm::vec4(0, 1, 0, 1));
  EXPECT_EQ(value_at(o, Attribute::Normal, 0), glm::vec4(0, 0, 1, 1));
  EXPECT_EQ(value_at(o, Attribute::Tangent, 0), glm::vec4(-1, 0, 0, -1));

  attribute("NORMAL", floats({0, 0, 1, 0, 0, 1, 0, 0, 1}, 3));
  attribute("TANGENT", floats({0.6F, 0.8F, 0, -1, 1, 0, 0, 1, 1, 0, 0, 1}, 4));
  EXPECT_EQ(value_at(object(), Attribute::Tangent, 0), glm::vec4(-0.6F, 0.8F, 0, 1));
}

TEST_F(Gltf, TangentsAreSquareWithNormalsWithoutUvs) {
  attribute("POSITION", floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1}, 3));
  const Object o = object();
  for (int i = 0; i < 6; ++i) {
    EXPECT_EQ(value_at(o, Attribute::Normal, i),
              i < 3 ? glm::vec4(0, 0, 1, 1) : glm::vec4(-1, 0, 0, 1));
    EXPECT_EQ(value_at(o, Attribute::Tangent, i),
              i < 3 ? glm::vec4(-1, 0, 0, -1) : glm::vec4(0, 0, -1, -1));
  }
}

TEST_F(Gltf, QuaternionsAndMatricesAgree) {
  for (const char* turn :
       {R"("rotation": [0, 0.70710678, 0, 0.70710678], "translation": [0, 2, 0])",
        R"("matrix": [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 2, 0, 1])"}) {
    set("/nodes/0", std::string(R"({"mesh": 0, )") + turn + "}");
    EXPECT_TRUE(is_near(corner(object(), 2), {0, 2, -1})) << turn;
  }
}

TEST_F(Gltf, OnlyTheDefaultSceneIsDrawn) {
  set("/nodes", R"([{"mesh": 0, "name": "a"}, {"mesh": 0, "name": "b"}])");
  set("/scenes", R"([{"nodes": [0]}, {"nodes": [1]}])");
  set("/scene", "1");
  EXPECT_EQ(load(write()).objects.size(), 1U);
  EXPECT_EQ(object().name, "b");
  EXPECT_THAT(warnings_of(write()), HasSubstr("of its 2 scenes"));
}

TEST_F(Gltf, Cameras) {
  set("/nodes/1",
      R"({"camera": 0, "translation": [3, 1, 0], "rotation": [0, 0.70710678, 0, 0.70710678]})");
  set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}})");
  Camera camera = load(write()).camera;
  EXPECT_FALSE(camera.automatic);
  EXPECT_TRUE(is_near(camera.position, {-3, 1, 0}));
  EXPECT_TRUE(is_near(camera.forward, {1, 0, 0}));
  EXPECT_NEAR(camera.fov, 28.6479, 1e-3);
  EXPECT_EQ(camera.far_plane, 250000);

  set("/cameras/0",
      R"({"type": "orthographic", "orthographic": {"xmag": 3, "ymag": 2, "znear": 0, "zfar": 9}})");
  camera = load(write()).camera;
  EXPECT_EQ(camera.orthographic_size, 2);
  EXPECT_EQ(camera.far_plane, 9);
  root["cameras"].push_back(json(root["cameras"][0]));
  EXPECT_THAT(warnings_of(write()), HasSubstr("of its 2 cameras, only the first"));
  set("/cameras/0/orthographic/znear", "10");
  EXPECT_THAT(refusal_of(write()), HasSubstr("camera has no volume"));
}

TEST_F(Gltf, AMirroredNodeStillShowsItsFront) {
  material(R"({"extensions": {"KHR_materials_unlit": {}},
               "pbrMetallicRoughness": {"baseColorFactor": [1, 0.2158605, 0, 1]}})");
  set("/nodes/1", R"({"camera": 0, "translation": [0, 0, 2]})");
  set("/cameras/0",
      R"({"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 1, "zfar": 3}})");
  const auto sides = [&](const char* scale) {
    set("/nodes/0/scale", scale);
    const Drawn drawn = draw_file(write(), {.size = glm::ivec2(16, 16)});
    return std::array{drawn.at(6, 6)[1], drawn.at(9, 6)[1]};
  };
  EXPECT_THAT(sides("[1, 1, 1]"), ElementsAre(0, 128));
  EXPECT_THAT(sides("[-1, 1, 1]"), ElementsAre(128, 0));
  EXPECT_THAT(sides("[-1, 1, -1]"), ElementsAre(0, 0));  // Only turned, so this is its back.
}

TEST_F(Gltf, InterleavedAndSparseAccessors) {
  attribute("POSITION", floats({0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0, 9}, 3));
  set("/bufferViews/1/byteStride", "16");
  set("/accessors/1/count", "3");
  EXPECT_EQ(corner(object(), 1), glm::vec3(0, 1, 0));

  set("/accessors/1/sparse", R"({"count": 1, "indices": {"componentType": 5121}})");
  set("/accessors/1/sparse/indices/bufferView", view("\2"));
  set("/accessors/1/sparse/values/bufferView", view(bytes_of(Floats{0, 7, 0})));
  EXPECT_EQ(corner(object(), 1), glm::vec3(0, 7, 0));
  EXPECT_EQ(corner(object(), 2), glm::vec3(-1, 0, 0));
  root["accessors"][1].erase("bufferView");
  EXPECT_EQ(corner(object(), 1), glm::vec3(0, 7, 0));
  EXPECT_EQ(corner(object(), 2), glm::vec3(0));
}

TEST_F(Gltf, StripsAndFansKeepTheirWinding) {
  attribute("POSITION", floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, 3));
  for (const auto& [mode, order] : {std::pair{"5", Bytes{0, 1, 2, 3}}, {"6", Bytes{0, 1, 3, 2}}}) {
    set(kPrimitive + "/mode", mode);
    set(kPrimitive + "/indices", accessor(order, 1, kUnsignedByte));
    const Object o = object();
    ASSERT_EQ(o.submeshes.at(0).mesh->triangle_count(), 2U);
    glm::vec3 sum(0);
    for (int i = 0; i < 6; ++i) {
      EXPECT_EQ(value_at(o, Attribute::Normal, i), glm::vec4(0, 0, 1, 1)) << mode;
      sum += corner(o, i);
    }
    EXPECT_EQ(sum, glm::vec3(-3, 3, 0)) << mode;
  }
}

TEST_F(Gltf, PointsAndLinesBecomeLists) {
  using Indices = std::vector<std::uint32_t>;
  const std::tuple<const char*, Topology, Indices> cases[] = {
      {"0", Topology::Points, {2, 0, 1, 0}},
      {"1", Topology::Lines, {2, 0, 1, 0}},
      {"2", Topology::Lines, {2, 0, 0, 1, 1, 0, 0, 2}},
      {"3", Topology::Lines, {2, 0, 0, 1, 1, 0}}};
  set(kPrimitive + "/indices", accessor(Bytes{2, 0, 1, 0}, 1, kUnsignedByte));
  for (const auto& [mode, topology, indices] : cases) {
    set(kPrimitive + "/mode", mode);
    const Object o = object();
    EXPECT_EQ(o.submeshes.at(0).mesh->topology, topology) << mode;
    EXPECT_EQ(o.submeshes.at(0).mesh->indices, indices) << mode;
  }
}

TEST_F(Gltf, QuantizedAttributesAndVertexColours) {
  set("/extensionsRequired", R"(["KHR_mesh_quantization"])");
  attribute("POSITION", accessor<std::int16_t>({-300, 2, 1, 1, 0, 0, 0, 1, 0}, 3, kShort));
  attribute("NORMAL", accessor<std::int8_t>({-128, 0, 0, 0, 0, 127, 0, 0, 127}, 3, kByte, true));
  attribute("TEXCOORD_0",
            accessor<std::uint16_t>({65535, 13107, 0, 0, 0, 0}, 2, kUnsignedShort, true));
  attribute("COLOR_0", accessor(Bytes{255, 51, 0, 0, 0, 0, 0, 0, 0}, 3, kUnsignedByte, true));
  const Object o = object();
  EXPECT_EQ(corner(o, 0), glm::vec3(300, 2, 1));
  EXPECT_TRUE(is_near(value_at(o, Attribute::Normal, 0), {1, 0, 0}));
  EXPECT_TRUE(is_near(value_at(o, Attribute::Uv0, 0), {1, 0.8F}));
  EXPECT_TRUE(is_near(value_at(o, Attribute::Color, 0), {1, 0.2F, 0, 1}));
  EXPECT_EQ(load(write()).materials.at(0).values.at("_VertexColors").x, 1);
}

TEST_F(Gltf, EachTextureGetsItsOwnCoordinates) {
  attribute("TEXCOORD_0", floats({0.25F, 0.125F, 0, 0, 0, 0}, 2));
  attribute("TEXCOORD_1", floats({0.5F, 0.25F, 0, 0, 0, 0}, 2));
  material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}})");
  EXPECT_TRUE(is_near(value_at(object(), Attribute::Uv0, 0), {0.5F, 0.75F}));

  // Scaled to (0.5, 0.5), turned to (0.5, −0.5), and moved to (0.6, −0.3).
  set("/materials/0/emissiveTexture", R"({"index": 0, "extensions": {"KHR_texture_transform":
      {"scale": [2, 4], "rotation": 1.5707963, "offset": [0.1, 0.2]}}})");
  EXPECT_TRUE(is_near(value_at(object(), Attribute::Uv0, 0), {0.5F, 0.75F}));
  EXPECT_TRUE(is_near(value_at(object(), Attribute::Uv6, 0), {0.6F, 1.3F}));
  EXPECT_EQ(load(write()).materials.at(0).values.at("_MapUvs").x, 1);
}

TEST_F(Gltf, Samplers) {
  material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
  set("/textures/0/sampler", "0");
  const std::pair<const char*, Sampler> cases[] = {
      {"{}", {}},
      {R"({"wrapS": 33071, "wrapT": 33648, "minFilter": 9987})",
       {Wrap::Clamp, Wrap::Mirror, Filter::Trilinear}},
      {R"({"magFilter": 9728, "minFilter": 9728})", {.filter = Filter::Point, .mipmaps = false}}};
  for (const auto& [text, sampler] : cases) {
    set("/samplers/0", text);
    EXPECT_TRUE(load(write()).materials.at(0).textures.at("_MainTex").sampler == sampler) << text;
  }
}

TEST_F(Gltf, AnimationIsSampledAtTheTimeAndLoops) {
  animate("translation", "LINEAR", {0, 0, 0, 0, 8, 0}, 3);
  EXPECT_EQ(corner(object(0.5F), 0).y, 2);
  EXPECT_EQ(corner(object(2), 0).y, 8);
  EXPECT_EQ(corner(object(2.5F), 0).y, 2);
  animate("translation", "STEP", {0, 1, 0, 0, 8, 0}, 3);
  EXPECT_EQ(corner(object(1.9F), 0).y, 1);
  // Halfway: the mean of 0 and 8, and an eighth of the 2 seconds times the tangents 4 and −2.
  animate("translation", "CUBICSPLINE", {9, 9, 9, 0, 0, 0, 0, 4, 0, 0, -2, 0, 0, 8, 0, 9, 9, 9}, 3);
  EXPECT_EQ(corner(object(1), 0).y, 5.5F);
  // The second key is written the long way round.
  animate("rotation", "LINEAR", {0, 0, 0, 1, 0, 0, -kHalfRoot, -kHalfRoot}, 4);
  EXPECT_TRUE(is_near(corner(object(2.0F / 3), 2), {-0.86603F, 0.5F, 0}));
}

TEST_F(Gltf, MorphWeightsComeFromTheMeshTheNodeOrTheAnimation) {
  set(kPrimitive + "/targets/0/POSITION", floats({0, 4, 0, 0, 0, 0, 0, 0, 0}, 3));
  set(kPrimitive + "/targets/1/POSITION", floats({0, 0, 8, 0, 0, 0, 0, 0, 0}, 3));
  set("/meshes/0/weights", "[0.5, 0.25]");
  EXPECT_EQ(corner(object(), 0), glm::vec3(0, 2, 2));
  set("/nodes/0/weights", "[1, 0]");
  EXPECT_EQ(corner(object(), 0), glm::vec3(0, 4, 0));
  animate("weights", "LINEAR", {0, 0, 0.5F, 1}, 1);
  EXPECT_EQ(corner(object(1), 0), glm::vec3(0, 1, 4));
}

TEST_F(Gltf, JointsPlaceASkinAndItsNodeDoesNot) {
  attribute("JOINTS_0", accessor(Bytes{0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}, 4, kUnsignedByte));
  attribute("WEIGHTS_0", floats({0.75F, 0.25F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4));
  set("/nodes", R"([{"translation": [0, 4, 0], "children": [1]}, {"translation": [0, 0, 9]},
                    {"mesh": 0, "skin": 0, "translation": [99, 0, 0]}])");
  set("/skins/0/joints", "[0, 1]");
  set("/skins/0/inverseBindMatrices", floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,  1,
                                              1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1},
                                             16));
  EXPECT_EQ(corner(object(), 0), glm::vec3(0, 4, 2));
  EXPECT_EQ(corner(object(), 2), glm::vec3(-1, 4, 8));
  animate("translation", "LINEAR", {0, 0, 0, 0, 2, 0}, 3);
  EXPECT_EQ(corner(object(1), 2), glm::vec3(-1, 1, 8));
  set("/skins/0/joints", "[0]");
  EXPECT_THAT(refusal_of(write()), HasSubstr("a joint that its skin lacks"));
}

TEST_F(Gltf, InstancesShareOneMesh) {
  const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/";
  set("/nodes/0/scale", "[1, 10, 1]");
  set(attributes + "TRANSLATION", floats({0, 0, 0, 0, 3, 0}, 3));
  set(attributes + "ROTATION", floats({0, 0, 0, 1, 0, 0, kHalfRoot, kHalfRoot}, 4));
  set(attributes + "SCALE", floats({1, 1, 1, 2, 2, 2}, 3));
  const Scene scene = load(write());
  ASSERT_EQ(scene.objects.size(), 2U);
  EXPECT_EQ(scene.objects[0].submeshes.at(0).mesh, scene.objects[1].submeshes.at(0).mesh);
  EXPECT_TRUE(is_near(corner(scene.objects[1], 2), {0, 50, 0}));
}

TEST_F(Gltf, Meshopt) {
  const auto compress = [&](int index, const Bytes& packed, const char* mode, int stride) {
    json source = root["bufferViews"][view(bytes_of(packed))];
    source.update({{"mode", mode}, {"count", 3}, {"byteStride", stride}});
    root["bufferViews"][index] = {{"buffer", 1},
                                  {"byteLength", 3 * stride},
                                  {"extensions", {{"EXT_meshopt_compression", source}}}};
  };
  set("/extensionsRequired", R"(["EXT_meshopt_compression"])");
  set("/buffers/1", R"({"byteLength": 64})");
  set(kPrimitive + "/indices", accessor<std::uint32_t>({0, 0, 0}, 1, kUnsignedInt));
  const Floats positions = {0, 0, 0, 3, 0, 0, 0, 5, 0};
  const unsigned indices[] = {0, 1, 2};
  std::array<std::uint32_t, 9> filtered{};
  meshopt_encodeFilterExp(filtered.data(), 3, 12, 15, positions.data());
  Bytes packed(512);
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 3, 12));
  compress(0, packed, "ATTRIBUTES", 12);
  set("/bufferViews/0/extensions/EXT_meshopt_compression/filter", R"("EXPONENTIAL")");
  packed.resize(512);
  packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices, 3));
  compress(1, packed, "TRIANGLES", 4);
  EXPECT_EQ(corner(object(), 1), glm::vec3(0, 5, 0));
  EXPECT_EQ(corner(object(), 2), glm::vec3(-3, 0, 0));
  set("/bufferViews/0/extensions/EXT_meshopt_compression/byteLength", "20");
  EXPECT_THAT(refusal_of(write()), HasSubstr("meshopt data of buffer view 0 is damaged"));
}

TEST_F(Gltf, Draco) {
  const float positions[3][3] = {{0, 0, 0}, {3, 0, 0}, {0, 5, 0}};
  const std::uint8_t color[4] = {255, 51, 0, 255};
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  builder.AddAttribute(draco::GeometryAttribute::COLOR, 4, draco::DT_UINT8);
  builder.SetAttributeValuesForFace(0, draco::FaceIndex(0), positions[0], positions[1],
                                    positions[2]);
  builder.SetAttributeValuesForFace(1, draco::FaceIndex(0), color, color, color);
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

  const std::string extension = kPrimitive + "/extensions/KHR_draco_mesh_compression";
  set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
  attribute("COLOR_0", accessor(Bytes(12), 4, kUnsignedByte, true));
  for (json& empty : root["accessors"]) empty.erase("bufferView");
  set(extension + "/attributes", R"({"POSITION": 0, "COLOR_0": 1})");
  set(extension + "/bufferView", view({packed.data(), packed.size()}));
  const Object o = object();
  EXPECT_EQ(corner(o, 0) + corner(o, 1) + corner(o, 2), glm::vec3(-3, 5, 0));
  EXPECT_EQ(value_at(o, Attribute::Normal, 0), glm::vec4(0, 0, 1, 1));
  EXPECT_TRUE(is_near(value_at(o, Attribute::Color, 0), {1, 0.2F, 0, 1}));
  set("/bufferViews/2/byteLength", "20");
  EXPECT_THAT(refusal_of(write()), HasSubstr("Draco data of buffer view 2 is damaged"));
}

TEST_F(Gltf, BuffersAreFoundHoweverTheyAreNamed) {
  space.write("Déjà vu/窓 100%.bin", data);
  for (const char* uri :
       {"D%C3%A9j%C3%A0%20vu/%E7%AA%93%20100%25.bin", "Déjà vu/窓 100%.bin", "DÉJÀ VU\\窓 100%.BIN",
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}) {
    root["buffers"][0]["uri"] = uri;
    EXPECT_EQ(corner(object(), 2), glm::vec3(-1, 0, 0)) << uri;
  }
  for (const char* name : {"m.GLB", "misnamed.gltf"})
    EXPECT_EQ(corner(load(space.write(name, glb())).objects.at(0), 2), glm::vec3(-1, 0, 0));
}

TEST_F(Gltf, MaterialsBecomeStateAndQueues) {
  struct Case {
    const char* material;
    int queue;
    Cull cull;
    bool blends;
  };
  const Case cases[] = {{"{}", 2000, Cull::Back, false},
                        {R"({"alphaMode": "MASK", "doubleSided": true})", 2450, Cull::Off, false},
                        {R"({"alphaMode": "BLEND"})", 3000, Cull::Back, true}};
  for (const Case& c : cases) {
    material(c.material);
    Diagnostics diagnostics;
    const Frame frame = plan_file(write(), {}, diagnostics);
    const Draw& draw = *frame.draws().at(0);
    EXPECT_EQ(draw.label.queue, c.queue);
    EXPECT_EQ(draw.state.cull, c.cull);
    EXPECT_EQ(draw.state.blend.enabled(), c.blends);
    EXPECT_EQ(draw.state.depth_write, !c.blends);
  }
}

TEST_F(Gltf, AChosenShaderGetsTheColourAndTheTexture) {
  material(R"({"pbrMetallicRoughness": {"baseColorFactor": [0.2158605, 0, 0, 1],
                                        "baseColorTexture": {"index": 0}}})");
  const auto shader =
      space.write("a.shader", image_shader("sampler2D _Map; float4 _Color; float4 frag(v2f_img i) "
                                           ": SV_Target { return _Color + tex2D(_Map, i.uv); }",
                                           "Cull Off", R"(_Map ("", 2D) = "black" {})"));
  EXPECT_THAT(
      draw_file(write(), {.size = glm::ivec2(32, 32), .shader = shader.string()}).at(18, 19),
      ElementsAre(128, 0, 255, 255));
}

struct Edit {
  std::string place, value, message;
};

TEST_F(Gltf, WhatIsNotDrawnIsNamed) {
  attribute("TEXCOORD_0", floats(Floats(6), 2));
  material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
  EXPECT_EQ(warnings_of(write()), "");
  const Edit cases[] = {
      {"/materials/0/extensions/KHR_materials_transmission", "{}", "without the transparency"},
      {"/nodes/0/extensions/KHR_node_visibility", "{}", "KHR_node_visibility is ignored"},
      {"/images/0/uri", R"("gone.png")", "'gone.png' is missing"},
      {"/textures/0", "{}", "texture 0 has no image"},
      {"/materials/0/normalTexture", R"({"index": 0, "texCoord": 1})", "needs TEXCOORD_1"}};
  const json clean = root;
  for (const Edit& c : cases) {
    root = clean;
    set(c.place, c.value);
    EXPECT_THAT(warnings_of(write()), HasSubstr(c.message));
  }
}

TEST_F(Gltf, BrokenFilesAreNamed) {
  const std::string bad_indices = std::to_string(accessor(Bytes{0, 1, 7}, 1, kUnsignedByte));
  const std::string not_finite = std::to_string(floats({0, 0, 0, NAN, 0, 0, 0, 1, 0}, 3));
  const Edit cases[] = {
      {kPrimitive + "/indices", bad_indices, "index 7 is past"},
      {kPrimitive + "/indices", "0", "wrong type for indices"},
      {kPrimitive + "/material", "4", "material 4, which does not exist"},
      {kPrimitive + "/mode", "1", "a list of lines has 3 corners"},
      {kPrimitive + "/attributes/POSITION", not_finite, "positions that are not finite"},
      {"/accessors/0/count", "99", "past the end of buffer view 0"},
      {"/accessors/0/count", "2", "a list of triangles has 2 corners"},
      {"/accessors/0/count", "1500000000", "over the limit of 50000000 triangles"},
      {"/bufferViews/0/byteOffset", "999", "past the end of buffer 0"},
      {"/buffers/0/uri", R"("gone.bin")", "gone.bin"},
      {"/buffers/0/uri", R"("data:;base64,AAAA")", "buffer 0 is cut short"},
      {"/nodes", R"([{"children": [1]}, {"children": [0]}])", "cycle"},
      {"/nodes/0/children", "[5]", "node 5, which does not exist"},
      {"/nodes/0/mesh", R"("0")", "nodes[0].mesh must be a whole number"},
      {"/nodes/0/translation", "[1, 2]", "nodes[0].translation must be a list of 3"},
      {"/nodes/0/scale", "[1, null, 1]", "nodes[0].scale[1] must be a finite number"},
      {"/materials/0/alphaMode", R"("BLENT")", "did you mean 'BLEND'"},
      {"/extensionsRequired", R"(["EXT_unheard_of"])", "requires the extension EXT_unheard_of"},
      {"/asset/version", R"("1.0")", "export it again as glTF 2.0"}};
  const json clean = root;
  for (const Edit& c : cases) {
    root = clean;
    set(c.place, c.value);
    EXPECT_THAT(refusal_of(write()),
                testing::AllOf(HasSubstr("m.gltf: error"), HasSubstr(c.message)));
  }
  EXPECT_THAT(refusal_of(space.write("m.gltf", "{\n\"asset\": oops}")),
              HasSubstr("m.gltf:2: error"));
  EXPECT_THAT(refusal_of(space.write("m.glb", "v 0 0 0")), HasSubstr("another format"));
}

TEST_F(Gltf, EveryTruncationOfAGlbIsRefused) {
  const std::string whole = glb();
  for (std::size_t size = 4; size < whole.size(); size += 7)
    EXPECT_THAT(refusal_of(space.write("m.glb", whole.substr(0, size))), HasSubstr("cut short"));
}

TEST_F(Gltf, InstancesCountAgainstTheLimitsBeforeTheyAreRead) {
  set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", floats(Floats(3), 3));
  set("/accessors/1/count", "2000000");
  EXPECT_THAT(refusal_of(write()), HasSubstr("limit of 1048576 draws"));
  set("/accessors/1/count", "1000");
  set("/accessors/0/count", "3000000");
  EXPECT_THAT(refusal_of(write()), HasSubstr("limit of 500000000 triangles in a scene"));
}

}  // namespace
}  // namespace impasto::test
