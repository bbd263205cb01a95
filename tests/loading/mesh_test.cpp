// The vertices and normals of imported meshes, and the side that a model is seen from.
#include <fmt/core.h>

#include "impasto/plan.h"
#include "loading.h"
#include "normals.h"
#include "welding.h"

namespace impasto::test {
namespace {

TEST(Welding, JoinsOnlyVerticesThatAreEqualInEveryAttribute) {
  for (std::size_t differing = 0; differing <= kAttributeCount; ++differing) {
    Mesh mesh{.indices = {0, 1, 2}};
    for (std::size_t i = 0; i < kAttributeCount; ++i)
      mesh.streams.at(i) = {glm::vec4(0), glm::vec4(-0.0F), {0, 0, 0, i == differing ? 1e-6F : 0}};
    weld_vertices(mesh);
    EXPECT_THAT(mesh.indices, testing::ElementsAre(0, 0, differing < kAttributeCount ? 1 : 0))
        << differing;
  }
}

TEST(Welding, AnObjKeepsTheSeamBetweenTwoColours) {
  const Workspace space;
  const auto object = [&](const char* second) {
    return load(space.write("m.obj",
                            fmt::format("v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 1 1 0 1 0 0\nv 0 0 0 "
                                        "{0}\nv 1 1 0 {0}\nv 0 1 0 {0}\nf 1 2 3\nf 4 5 6\n",
                                        second)))
        .objects.at(0);
  };
  EXPECT_EQ(object("1 0 0").submeshes[0].mesh->vertex_count(), 4U);
  const Object two = object("0 0 1");
  for (int i = 0; i < 6; ++i)
    EXPECT_EQ(value_at(two, Attribute::Color, i),
              i < 3 ? glm::vec4(1, 0, 0, 1) : glm::vec4(0, 0, 1, 1))
        << i;
}

TEST(Welding, AnFbxKeepsTheSeamOfItsSecondUvSet) {
  const auto layer = [](int set, const char* uvs) {
    return fmt::format(
        "LayerElementUV: {} {{\nName: \"s{}\"\nMappingInformationType: "
        "\"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"\nUV: *12 {{\na: {}\n}}\n}}\n"
        "Layer: {} {{\nLayerElement: {{\nType: \"LayerElementUV\"\nTypedIndex: {}\n}}\n}}\n",
        set, set, uvs, set, set);
  };
  const Workspace space;
  const Scene scene = load(
      space.write("m.fbx",
                  "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\nGeometry: 7, "
                  "\"Geometry::g\", \"Mesh\" {\n"
                  "Vertices: *12 {\na: 0,0,0,2,0,0,2,2,0,0,2,0\n}\nPolygonVertexIndex: *6 {\na: "
                  "1,2,-1,3,0,-3\n}\n" +
                      layer(0, "0,0,0,0,0,0,0,0,0,0,0,0") + layer(1, "3,0,3,0,3,0,5,0,5,0,5,0") +
                      "}\nModel: 8, \"Model::n\", \"Mesh\" {\nVersion: 232\n}\n}\nConnections: "
                      "{\nC: \"OO\",8,0\nC: \"OO\",7,8\n}\n"));
  for (int i = 0; i < 6; ++i)
    EXPECT_EQ(value_at(scene.objects.at(0), Attribute::Uv1, i).x, i < 3 ? 3 : 5) << i;
}

// A fan of faces round the tip of a cone whose height is `rise` and whose radius is 1.
Mesh cone_of(std::uint32_t faces, float rise) {
  Mesh mesh;
  mesh[Attribute::Position].emplace_back(0, rise, 0, 1);
  for (std::uint32_t i = 0; i < faces; ++i) {
    const double angle = glm::radians(360.0) * i / faces;
    mesh[Attribute::Position].emplace_back(std::sin(angle), 0, std::cos(angle), 1);
    mesh.indices.insert(mesh.indices.end(), {0, 1 + i, 1 + (i + 1) % faces});
  }
  add_smooth_normals(mesh);
  return mesh;
}

TEST(Normals, AreSmoothUpToSixtyDegrees) {
  const Mesh flat = cone_of(4, 0.2F), steep = cone_of(4, 9);
  EXPECT_TRUE(is_near(flat[Attribute::Normal][0], {0, 1, 0}));
  EXPECT_TRUE(is_near(flat[Attribute::Normal][1], {0, 0.98058F, 0.19612F}));
  for (int corner = 0; corner < 3; ++corner)
    EXPECT_TRUE(is_near(steep[Attribute::Normal][corner], {0.70493F, 0.07833F, 0.70493F}));
}

// With every pair of faces compared, this would take 10¹⁰ steps.
TEST(Normals, ManyFacesMayMeetAtOnePosition) {
  const Mesh mesh = cone_of(100'000, 1);
  // Faces within 90° round the cone are within 60°, and their mean leans 2/π as far out.
  for (const std::size_t face : {0, 12'345, 77'777}) {
    const glm::vec3 outwards(mesh[Attribute::Position][3 * face + 1]);
    const glm::vec3 expected = glm::normalize(outwards * 0.6366F + glm::vec3(0, 1, 0));
    EXPECT_GT(glm::dot(glm::vec3(mesh[Attribute::Normal][3 * face]), expected), 0.998F) << face;
  }
}

// Triangles of (0,0), (1,0) and (0,1): anticlockwise from +Z, or with indices that turn it round.
std::string gltf_triangle(const std::string& primitives, const std::string& material = "{}") {
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [)" +
         primitives + R"(]}], "materials": [)" + material + R"(],
    "buffers": [{"uri": "t.bin", "byteLength": 48}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": 12}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5125, "count": 3, "type": "SCALAR"}]})";
}

class Triangle : public testing::Test {
 protected:
  Triangle() {
    space.write("t.bin",
                bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) + bytes_of<std::uint32_t>({0, 2, 1}));
  }
  static constexpr const char *kFront = R"({"attributes": {"POSITION": 0}, "material": 0})",
                              *kBack = R"({"attributes": {"POSITION": 0}, "indices": 1})";
  Workspace space;
};

TEST_F(Triangle, TheAutomaticCameraSeesAModelsFront) {
  const auto looks_along_z = [&](const std::string& name, const std::string& text) {
    const Scene scene = load(space.write(name, text));
    const float z = overview_of(scene).camera.forward.z;
    EXPECT_GT(scene.lights.at(0).direction.z * z, 0) << "the light is on the camera's side";
    return z > 0;
  };
  EXPECT_FALSE(looks_along_z("front.gltf", gltf_triangle(kFront)));
  EXPECT_TRUE(looks_along_z("back.gltf", gltf_triangle(kBack))) << "its front has nothing to see";
  EXPECT_FALSE(looks_along_z("both.gltf", gltf_triangle(std::string(kBack) + "," + kFront)));
  EXPECT_FALSE(looks_along_z("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 3 2\n"));
  EXPECT_FALSE(looks_along_z("s.yaml", "objects: [{mesh: plane}, {mesh: both.gltf}]"));
  EXPECT_TRUE(looks_along_z("s.yaml", "objects: [{mesh: both.gltf, rotation: [0, 180, 0]}]"));
  EXPECT_TRUE(looks_along_z("s.yaml", "objects: [{mesh: quad}, {mesh: both.gltf}]"));
  EXPECT_TRUE(looks_along_z("s.yaml", "objects: [{mesh: cube}]"));
}

TEST_F(Triangle, APrimitiveWithoutPositionsIsSkipped) {
  const auto file = space.write(
      "m.gltf",
      gltf_triangle(std::string(R"({"attributes": {"NORMAL": 0}}, {"attributes": {}}, )") +
                    kFront));
  EXPECT_EQ(load(file).objects.at(0).submeshes.size(), 1U);
  EXPECT_THAT(warnings_of(file), testing::HasSubstr("a primitive of mesh 0 has no positions"));
}

TEST_F(Triangle, FactorsReachTheShaderAsTheFileHasThem) {
  space.write(
      "m.gltf",
      gltf_triangle(
          kFront,
          R"({"pbrMetallicRoughness": {"metallicFactor": 0.5}, "emissiveFactor": [1, 0.125, 0],
      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})"));
  const auto value = [&](const char* color_space, const char* name) {
    const Frame frame =
        space.plan(fmt::format("color_space: {}\nobjects: [{{mesh: m.gltf}}]", color_space));
    return frame.draws().at(0)->bindings.parent->values.at(name).at(0);
  };
  EXPECT_EQ(value("linear", "_Metallic").x, 0.5F);
  EXPECT_EQ(value("gamma", "_Metallic").x, 0.5F);
  EXPECT_TRUE(is_near(value("linear", "_EmissionColor"), {4, 0.5, 0}));
}

}  // namespace
}  // namespace impasto::test
