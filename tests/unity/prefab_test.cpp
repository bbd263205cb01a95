// Unity's files, its hierarchy and its prefabs.
#include "test_project.h"

namespace impasto::test {
namespace {

class Prefab : public UnityProject {
 protected:
  Prefab() {
    objects("lamp.prefab", game_object(10, "Lamp", shows()) +
                               game_object(20, "Bulb", shows(kCube), under(10) + at(0, 1, 0)));
  }
  static std::string material_of(const Scene& scene, std::size_t object, std::size_t submesh = 0) {
    return scene.materials.at(scene.objects.at(object).submeshes.at(submesh).material).name;
  }
};

TEST_F(Prefab, TransformsComposeAndNamesArePaths) {
  const Scene scene = scene_of(
      game_object(10, "Level", {},
                  at(1, 0, 0) +
                      "m_LocalRotation: {x: 0, y: 0.7071068, z: 0, w: 0.7071068}, m_LocalScale: "
                      "{x: 2, y: 2, z: 2}, m_Children: [{fileID: 31}, {fileID: 21}]") +
      game_object(20, "B", shows(), under(10) + at(0, 0, 1)) +
      game_object(30, "A", shows(), under(10)) + game_object(40, "Off", {}, "", "m_IsActive: 0") +
      game_object(50, "Below", shows(), under(40)) +
      game_object(60, "Disabled", shows(kQuad, kRed, "m_Enabled: 0")));
  EXPECT_THAT(names_in(scene), ElementsAre("Level/A", "Level/B"));
  EXPECT_TRUE(is_near(scene.objects[1].transform[3], {3, 0, 0}));
}

TEST_F(Prefab, ObjectsAreSwitchedByPath) {
  const std::string records = game_object(10, "A", shows(), "", "m_IsActive: 0") +
                              game_object(20, "B", shows(), under(10)) +
                              game_object(30, "C", shows());
  EXPECT_THAT(names_in(scene_of(records, {.activate = {"A"}, .deactivate = {"C"}})),
              ElementsAre("A", "A/B"));
  EXPECT_THAT(to_string(error_from([&] { scene_of(records, {.activate = {"B"}}); })),
              HasSubstr("as in 'A/B'"));
  EXPECT_THAT(names_in(load(space.write(
                  "based.yaml", "{base: Assets/s.unity, activate: [A], deactivate: [A/B]}"))),
              ElementsAre("A", "C"));
}

TEST_F(Prefab, EachInstanceHasItsOwnOverrides) {
  const std::string p = "lamp.prefab";
  const Scene scene = scene_of(
      instance(100, p,
               change(p, 10, "m_Name", "First") + change(p, 11, "m_LocalPosition.x", "5") +
                   change(p, 23, "m_Materials.Array.data[1]", kGreen) +
                   change(p, 23, "m_Materials.Array.size", "2") + change(p, 777, "m_Name", "gone") +
                   change(p, 13, "m_Materials.Array.data[3]", kGreen)) +
      instance(200, p));
  ASSERT_THAT(names_in(scene), ElementsAre("First", "First/Bulb", "Lamp", "Lamp/Bulb"));
  EXPECT_TRUE(is_near(scene.objects[1].transform[3], {5, 1, 0}));
  EXPECT_TRUE(is_near(scene.objects[3].transform[3], {0, 1, 0}));
  EXPECT_EQ(material_of(scene, 1, 0) + material_of(scene, 1, 1), "redgreen");
  EXPECT_EQ(scene.objects[0].submeshes.size() + scene.objects[3].submeshes.size(), 2U);
}

TEST_F(Prefab, PartsAreAddedAndRemoved) {
  const std::string p = "lamp.prefab";
  const auto alias = [&](int type, int id, int source) {
    return record(type, id,
                  fmt::format("m_CorrespondingSourceObject: {}, m_PrefabInstance: {}",
                              ref(source, p), ref(100)),
                  " stripped");
  };
  const Scene scene = scene_of(instance(100, p, "", "m_RemovedComponents: [" + ref(13, p) + "]") +
                               alias(4, 501, 21) + alias(1, 600, 20) +
                               game_object(30, "Moth", shows(), under(500)) +
                               record(108, 40, "m_GameObject: " + ref(600)) +
                               instance(200, p, "", "m_RemovedGameObjects: [" + ref(20, p) + "]"));
  EXPECT_THAT(names_in(scene), ElementsAre("Lamp/Bulb", "Lamp/Bulb/Moth", "Lamp"));
  ASSERT_EQ(scene.lights.size(), 1U);
  EXPECT_TRUE(is_near(scene.lights[0].position, {0, 1, 0}));
}

TEST_F(Prefab, NestedObjectsAndVariantsAreNamedByXor) {
  constexpr std::int64_t kInner = 0x7123456789ABCDEF, kOuter = 0x0FEDCBA987654321;
  objects("street.prefab",
          game_object(10, "Street") + instance(kInner, "lamp.prefab",
                                               change("lamp.prefab", 20, "m_Name", "Inner"),
                                               "m_TransformParent: " + ref(11)));
  objects("variant.prefab",
          instance(kOuter, "street.prefab",
                   change("street.prefab", kInner ^ 23, "m_Materials.Array.data[0]", kGreen)));
  const Scene scene =
      scene_of(game_object(10, "Town", {}, at(0, 0, 7)) +
               instance(100, "variant.prefab",
                        change("variant.prefab", kOuter ^ kInner ^ 21, "m_LocalPosition.y", "4"),
                        "m_TransformParent: " + ref(11)));
  ASSERT_THAT(names_in(scene), ElementsAre("Town/Street/Lamp", "Town/Street/Lamp/Inner"));
  EXPECT_EQ(material_of(scene, 1), "green");
  EXPECT_TRUE(is_near(scene.objects[1].transform[3], {0, 4, 7}));
}

TEST_F(Prefab, TheOldFormIsMadeOnce) {
  objects("old.prefab",
          game_object(10, "Old", shows()) +
              record(1001, 100100000, "m_IsPrefabParent: 1, m_ParentPrefab: {fileID: 0}"));
  const std::string source = "m_ParentPrefab: " + ref(100100000, "old.prefab");
  EXPECT_THAT(names_in(scene_of(record(1001, 100, source) + record(1001, 200, source) +
                                game_object(20, "Saved", shows(),
                                            "m_PrefabParentObject: " + ref(11, "old.prefab") +
                                                ", m_PrefabInternal: " + ref(200)))),
              ElementsAre("Saved", "Old"));
}

TEST_F(Prefab, ASceneFilePlacesOne) {
  const Scene scene = load(space.write(
      "s.yaml", "objects: [{name: Mine, mesh: Assets/lamp.prefab, position: [2, 0, 0]}]"));
  ASSERT_THAT(names_in(scene), ElementsAre("Mine", "Mine/Bulb"));
  EXPECT_TRUE(is_near(scene.objects[1].transform[3], {2, 1, 0}));
}

TEST_F(Prefab, FilesAsPeopleSaveThemAgree) {
  const std::string text =
      "%YAML 1.1\n" + game_object(10, R"("A\uD83D\uDE00")", {}) + instance(100, "lamp.prefab");
  std::string capitals = guid_of("lamp.prefab");
  std::ranges::transform(capitals, capitals.begin(), ::toupper);
  for (const std::string& saved : {text, "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"),
                                   replaced(text, guid_of("lamp.prefab"), capitals)})
    EXPECT_THAT(names_in(load(asset("S.UNITY", saved))), ElementsAre("Lamp", "Lamp/Bulb"));
}

TEST_F(Prefab, ABadSceneIsRefusedWithItsCauseAndItsFix) {
  const std::tuple<std::string, const char*, const char*> cases[] = {
      {std::string("\0\0\5\x9C", 4), "serialized as binary", "Force Text"},
      {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer", "git lfs pull"},
      {"%YAML 1.1\n" + game_object(10, "A") + "<<<<<<< HEAD\n", "s.unity:6: error",
       "merge conflict"},
      {"%YAML 1.1\n--- !u!1 &1\nGameObject:\n  m_Name: {a: 1\n", "s.unity:5: error", "cut short"},
      {"", "holds no Unity objects", "empty"}};
  for (const auto& [text, cause, fix] : cases)
    EXPECT_THAT(refusal_of(asset("s.unity", text)), AllOf(HasSubstr(cause), HasSubstr(fix)));
}

TEST_F(Prefab, OneBadAssetCostsOnlyItsRenderers) {
  objects("self.prefab", game_object(10, "Self", shows()) +
                             instance(100, "self.prefab", "", "m_TransformParent: " + ref(11)));
  asset("lfs.fbx", "version https://git-lfs.github.com/spec/v1\n");
  asset("broken.shader", image_shader("float4 frag(v2f_img i) : SV_Target { return nonsense; }"));
  material("broken.mat", ref(4800000, "broken.shader"));
  const Frame frame =
      frame_of(flat_camera() + instance(100, "self.prefab") +
               instance(200, "absent.prefab", change("absent.prefab", 5, "m_Name", "Gone")) +
               game_object(10, "Model", shows(ref(1, "lfs.fbx"))) +
               game_object(20, "Lost", shows(kQuad, ref(1, "absent.mat"))) +
               game_object(30, "Broken", shows(kQuad, ref(2100000, "broken.mat"))) +
               game_object(40, "NaN", shows(), "m_LocalPosition: {x: NaN}") +
               game_object(50, "Far", shows(kQuad, ref(1, "absent.mat")), at(9, 0, 0)) +
               game_object(60, "Hill", {{218, ""}}));
  EXPECT_EQ(objects_on(frame, "camera"), "Self");
  EXPECT_EQ(frame.accounting.renderers.left_out, 7U);
  EXPECT_EQ(frame.accounting.renderers.culled, 1U);
  for (const char* cause :
       {"holds an instance of itself", "left out Gone PrefabInstance", "git lfs pull",
        "left out Lost MeshRenderer", "no .meta file has the GUID", "broken.shader:7",
        "left out NaN", "left out Hill Terrain"})
    EXPECT_THAT(causes_of(frame), HasSubstr(cause));
}

TEST_F(Prefab, AVariantThatFailsLateCostsOnlyItsMaterial) {
  const std::string program =
      "CGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n#include "
      "\"UnityCG.cginc\"\nfloat4 frag() : SV_Target { return ";
  asset("late.shader",
        R"(Shader "Late" { SubShader { Pass { Tags { "LightMode" = "ForwardBase" } )" + program +
            R"(1; } ENDCG } Pass { Tags { "LightMode" = "ForwardAdd" } )" + program +
            "nonsense; } ENDCG } } }");
  material("late.mat", ref(4800000, "late.shader"));
  const Frame frame =
      frame_of(flat_camera() + game_object(10, "Late", shows(kQuad, ref(2100000, "late.mat"))) +
               game_object(20, "Fine", shows()) + game_object(30, "Lamp", {{108, "m_Type: 2"}}));
  EXPECT_EQ(objects_on(frame, "camera"), "Fine");
  EXPECT_THAT(causes_of(frame), AllOf(HasSubstr("left out Late"), HasSubstr("nonsense")));
}

TEST_F(Prefab, WhatOnlyARunningGameKnowsIsNamed) {
  asset("Spin.cs", "");
  const std::string script = "m_Script: " + ref(11500000, "Spin.cs");
  EXPECT_THAT(causes_of(frame_of(
                  record(157, 1, "m_LightingDataAsset: " + ref(1, "x")) +
                  game_object(10, "A", {{114, script}, {95, "m_Controller: " + ref(1, "x")}}) +
                  game_object(20, "B", {{114, script}, {108, "m_Lightmapping: 2"}, {96, ""}}))),
              AllOf(HasSubstr("A: the script Spin.cs does not run, here and on 1 more"),
                    HasSubstr("A: its animation"), HasSubstr("baked lighting"),
                    HasSubstr("B: its light is only baked"), HasSubstr("B: its trail is empty")));
  EXPECT_EQ(causes_of(frame_of(flat_camera() + game_object(10, "A", shows()))), "");
}

}  // namespace
}  // namespace impasto::test
