// The meshes of a Unity scene: primitives, models, meshes saved as text, skins and lines.
#include "geometry.h"
#include "impasto/analysis.h"
#include "model_ids.h"
#include "test_project.h"

namespace impasto::test {
namespace {

class UnityMeshes : public UnityProject {};

template <typename T>
std::string hex_of(const std::vector<T>& values) {
  const std::string bytes = bytes_of(values);
  return fmt::format("{:02x}",
                     fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), ""));
}

// A node "Arm" at x = 100 cm, whose pivot is 50 cm above its mesh's origin, with two triangles. The
// first uses the second material. `more` adds objects, and `links` their connections.
std::string arm_fbx(const std::string& more = "", const std::string& links = "") {
  return R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
GlobalSettings: { Properties70: { P: "UnitScaleFactor", "double", "Number", "",1 } }
Objects: {
Geometry: 1, "Geometry::Shape", "Mesh" {
Vertices: *12 { a: 0,0,0, 100,0,0, 0,100,0, 100,100,0 }
PolygonVertexIndex: *6 { a: 0,1,-3, 1,3,-3 }
LayerElementMaterial: 0 { MappingInformationType: "ByPolygon"
ReferenceInformationType: "IndexToDirect"
Materials: *2 { a: 1,0 } }
Layer: 0 { LayerElement: { Type: "LayerElementMaterial"
TypedIndex: 0 } }
}
Model: 2, "Model::Arm", "Mesh" { Version: 232
Properties70: { P: "Lcl Translation", "Lcl Translation", "", "A",100,0,0
P: "RotationPivot", "Vector3D", "Vector", "",0,50,0 } }
Material: 3, "Material::Skin", "" { ShadingModel: "phong" }
Material: 4, "Material::Cloth", "" { ShadingModel: "phong" }
)" + more +
         R"(
}
Connections: {
C: "OO",2,0
C: "OO",1,2
C: "OO",3,2
C: "OO",4,2
)" + links +
         "\n}\n";
}

TEST_F(UnityMeshes, PrimitivesHaveUnitysTrianglesAndAreClosed) {
  for (const auto& [name, triangles] :
       {std::pair{"sphere", 768U}, {"capsule", 832U}, {"cylinder", 80U}, {"cube", 12U}}) {
    const Mesh& mesh = *unity_primitive_mesh(name);
    EXPECT_EQ(mesh.triangle_count(), triangles) << name;
    glm::vec3 area(0);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto p = [&](std::size_t c) {
        return glm::vec3(mesh[Attribute::Position][mesh.indices[i + c]]);
      };
      const glm::vec3 normal = glm::cross(p(1) - p(0), p(2) - p(0));
      ASSERT_GT(glm::dot(normal, p(0)), 0) << name;
      area += normal;
    }
    EXPECT_TRUE(is_near(area, {0, 0, 0})) << name;
  }
}

TEST_F(UnityMeshes, IdsInsideAModelAreUnitys) {
  ModelIds ids({});
  EXPECT_EQ(ids.of_asset(ClassId::Mesh, "default"), -2432090755550338912);
  EXPECT_EQ(ids.of_asset(ClassId::Material, "Gray4"), 1729255793406377828);
  EXPECT_EQ(ids.of_part(ClassId::GameObject, ""), 919132149155446097);
  EXPECT_EQ(ids.of_part(ClassId::Transform, ""), -8679921383154817045);
  EXPECT_NE(ids.of_asset(ClassId::Mesh, "default"), -2432090755550338912);
}

TEST_F(UnityMeshes, AModelIsAPrefabWithItsPivotScaleAndMaterials) {
  asset("arm.fbx", arm_fbx(),
        "ModelImporter: {meshes: {globalScale: 2, useFileScale: 1, fileIdsGeneration: 2}, "
        "materials: {materialLocation: 1}, "
        "externalObjects: [{first: {type: 'UnityEngine:Material', name: Skin}, second: " +
            kGreen + "}]}");
  const Scene scene = scene_of(
      instance(100, "arm.fbx") +
      instance(200, "arm.fbx", change("arm.fbx", -8679921383154817045, "m_LocalPosition.x", "0")));
  ASSERT_THAT(names_in(scene), ElementsAre("arm", "arm"));
  const Object& arm = scene.objects[0];
  EXPECT_TRUE(is_near(arm.transform[3], {-2, 1, 0}));
  EXPECT_TRUE(is_near(corner(arm, 0), {-2, 0, 0}));
  EXPECT_TRUE(is_near(corner(scene.objects[1], 2), {-2, 0, 0}));
  EXPECT_EQ(scene.materials.at(arm.submeshes.at(0).material).name, "Cloth");
  EXPECT_EQ(scene.materials.at(arm.submeshes.at(1).material).name, "green");
  // The import settings hold when the model is the input too.
  const Scene alone = load(space.path() / "Assets/arm.fbx");
  EXPECT_EQ(alone.materials.at(alone.objects.at(0).submeshes.at(1).material).name, "green");
}

TEST_F(UnityMeshes, AnOldImportListsItsIdsAndFindsMaterialsByName) {
  asset(
      "hut.obj",
      "v 0 0 0\nv 1 0 0\nv 0 1 0\no A\nusemtl green\nf 1 2 3\no B\nf 3 2 1\ng the roof\nf 1 2 3\n",
      "ModelImporter: {fileIDToRecycleName: {4300002: default, 100004: the_roof}, materials: "
      "{materialName: 1}}");
  const Scene scene =
      scene_of(game_object(10, "Part", shows(ref(4300002, "hut.obj"))) +
               instance(100, "hut.obj", change("hut.obj", 100004, "m_Name", "Roof")));
  ASSERT_THAT(names_in(scene), ElementsAre("Part", "hut/default", "hut/Roof"));
  EXPECT_EQ(scene.objects[0].submeshes.at(0).mesh->triangle_count(), 2U);
  EXPECT_EQ(scene.materials.at(scene.objects[2].submeshes.at(0).material).name, "green");
}

TEST_F(UnityMeshes, AModelsSkinFollowsItsBoneAndItsBlendShape) {
  asset("arm.fbx",
        arm_fbx(R"(Model: 5, "Model::Bone", "LimbNode" { Version: 232
Properties70: { P: "Lcl Translation", "Lcl Translation", "", "A",0,0,300 } }
Deformer: 6, "Deformer::", "Skin" { Version: 101 }
Deformer: 7, "SubDeformer::", "Cluster" { Indexes: *4 { a: 0,1,2,3 }
Weights: *4 { a: 1,1,1,1 }
Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,100,0,-300,1 }
TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,300,1 } }
Deformer: 8, "Deformer::", "BlendShape" { Version: 100 }
Deformer: 9, "SubDeformer::Up", "BlendShapeChannel" { DeformPercent: 0 }
Geometry: 10, "Geometry::Up", "Shape" { Indexes: *1 { a: 0 }
Vertices: *3 { a: 0,-400,0 }
Normals: *3 { a: 0,0,0 } })",
                "C: \"OO\",5,0\nC: \"OO\",6,1\nC: \"OO\",7,6\nC: \"OO\",5,7\nC: \"OO\",8,1\nC: "
                "\"OO\",9,8\nC: \"OO\",10,9"),
        "ModelImporter: {fileIDToRecycleName: {400000: Bone, 13700000: Arm}}");
  EXPECT_TRUE(is_near(corner(scene_of(instance(100, "arm.fbx")).objects.at(0), 0), {-1, 0, 0}));
  const Scene posed = scene_of(
      instance(100, "arm.fbx",
               change("arm.fbx", 400000, "m_LocalPosition.z", "5") +
                   change("arm.fbx", 13700000, "m_BlendShapeWeights.Array.data[0]", "25")));
  EXPECT_EQ(posed.objects.at(0).component, "SkinnedMeshRenderer");
  EXPECT_TRUE(is_near(corner(posed.objects.at(0), 0), {-1, -1, 2}));
}

TEST_F(UnityMeshes, AMeshSavedAsText) {
  // Positions are in the first stream, which ends unaligned. Half-float UVs and bone indices are in
  // the second.
  std::string channels =
      "{stream: 0, offset: 0, format: 0, dimension: 3}, " + repeated("{dimension: 0}, ", 3) +
      "{stream: 1, offset: 0, format: 1, dimension: 2}, " + repeated("{dimension: 0}, ", 8) +
      "{stream: 1, offset: 4, format: 10, dimension: 1}";
  const std::string data = hex_of<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0}) +
                           hex_of<std::uint16_t>({0, 0, 0, 0, 0x3800, 0x3C00, 0, 0, 0, 0, 0, 0});
  const std::string fields = fmt::format(
      "serializedVersion: 10, m_IndexBuffer: {}, m_SubMeshes: [{{firstByte: 2, indexCount: 3}}], "
      "m_VertexData: {{m_VertexCount: 3, m_Channels: [{}], _typelessdata: {}}}, "
      "m_BindPose: [{{e00: 1, e11: 1, e22: 1, e33: 1, e03: -1}}]",
      hex_of<std::uint16_t>({9, 1, 2, 0}), channels, data);
  objects("mesh.asset", record(43, 4300000, fields));
  const std::string skinned = fmt::format("m_Mesh: {}, m_Materials: [{}], m_Bones: [{}]",
                                          ref(4300000, "mesh.asset"), kRed, ref(31));
  const Scene scene = scene_of(record(43, 5, fields) + game_object(10, "Own", shows(ref(5))) +
                               game_object(20, "Skinned", {{137, skinned}}) +
                               game_object(30, "Bone", {}, at(0, 0, 4)));
  EXPECT_TRUE(is_near(corner(scene.objects.at(0), 0), {1, 0, 0}));
  EXPECT_TRUE(is_near(value_at(scene.objects.at(0), Attribute::Uv0, 0), {0.5F, 1}));
  EXPECT_TRUE(is_near(corner(scene.objects.at(1), 1), {-1, 1, 4}));
  EXPECT_THAT(causes_of(frame_of(record(43, 5, replaced(fields, "firstByte: 2", "firstByte: 0")) +
                                 game_object(10, "Bad", shows(ref(5))))),
              HasSubstr("the index 9 is past the last of 3"));
}

TEST_F(UnityMeshes, ALodGroupDrawsOneLevel) {
  const auto drawn = [&](float half_height) {
    return objects_on(
        frame_of(
            flat_camera(9000, "Camera", "", half_height) +
            game_object(10, "G",
                        {{205,
                          "m_Size: 1, m_LODs: [{screenRelativeHeight: 0.4, renderers: [renderer: "
                          "{fileID: 23}]}, "
                          "{screenRelativeHeight: 0.1, renderers: [renderer: {fileID: 33}]}]"}}) +
            game_object(20, "Fine", shows()) + game_object(30, "Coarse", shows())),
        "camera");
  };
  EXPECT_EQ(drawn(1) + "," + drawn(2) + "," + drawn(6), "Fine,Coarse,");
  setting("QualitySettings",
          "m_CurrentQuality: 1, m_QualitySettings: [{lodBias: 1}, {lodBias: 2}]");
  EXPECT_EQ(drawn(2) + "," + drawn(6), "Fine,Coarse");
}

TEST_F(UnityMeshes, DrawCallsFollowTheProjectsBatching) {
  const auto calls = [&](const std::string& flags, const std::string& mesh) {
    std::string records = flat_camera();
    for (int i = 1; i <= 4; ++i)
      records += game_object(10 * i, "A", shows(mesh, i % 2 == 0 ? kRed : kGreen),
                             at(0, 0, static_cast<float>(i)), flags);
    return batching_of(frame_of(records)).after.draw_calls;
  };
  EXPECT_EQ(calls("", kQuad), 4U);
  EXPECT_EQ(calls("m_StaticEditorFlags: 4294967295", kQuad), 2U);
  setting("ProjectSettings",
          "m_BuildTargetBatching: [{m_BuildTarget: Standalone, m_StaticBatching: 0, "
          "m_DynamicBatching: 1}]");
  EXPECT_EQ(calls("", kQuad), 2U);
  EXPECT_EQ(calls("m_StaticEditorFlags: 4", built_in_ref(10207)),
            4U);  // A sphere has too many vertices.
}

TEST_F(UnityMeshes, ALineFacesTheCameraAtItsWidth) {
  const auto passed = [&](const std::string& style) {
    const Drawn drawn = picture_of(
        flat_camera() +
        game_object(10, "Line",
                    {{120, fmt::format("m_Materials: [{}], m_Positions: [{{x: -0.25}}, {{x: 0}}, "
                                       "{{x: 0.25}}], m_Parameters: {{widthMultiplier: 0.25, {}}}",
                                       kRed, style)}}));
    return drawn.capture.draws.at(0).counts[Counter::Passed];
  };
  EXPECT_EQ(passed(""), 16U * 8);
  EXPECT_NEAR(passed("numCapVertices: 20"), 16 * 8 + 3.14 * 4 * 4, 3);
}

}  // namespace
}  // namespace impasto::test
