// What a project says of MSAA, instancing, texture arrays and volumes.
#include "impasto/analysis.h"
#include "test_project.h"

namespace impasto::test {
namespace {

class UnitySampling : public UnityProject {
 protected:
  // The colour of a quad whose shader has `_Stack` of that type, and reads it at that place.
  std::array<int, 4> read_stack(const std::string& type, const std::string& place,
                                const std::string& texture) const {
    asset("s.shader", image_shader(fmt::format("Texture{} _Stack; float4 frag() : SV_Target {{ "
                                               "return _Stack.Load(int4({}, 0)); }}",
                                               type, place),
                                   "", fmt::format("_Stack (\"\", {}) = \"\" {{}}", type)));
    material("s.mat", ref(4800000, "s.shader"),
             "m_Colors: [], m_TexEnvs: [_Stack: {m_Texture: " + texture + "}]");
    const Frame frame =
        frame_of(flat_camera() + game_object(10, "quad", shows(kQuad, ref(2100000, "s.mat"))));
    EXPECT_EQ(causes_of(frame), "");
    return rgba(renderer().render(frame, {.backend = Backend::Native}), 9, 9);
  }
};

TEST_F(UnitySampling, AFlipbookIsImportedAsLayersFromItsTopLeft) {
  space.write_image("Assets/book.png", 2,
                    {{1, 0, 0, 255}, {2, 0, 0, 255}, {3, 0, 0, 255}, {4, 0, 0, 255}});
  for (const auto& [type, shape] : {std::pair{"2DArray", 4}, {"3D", 8}}) {
    space.write("Assets/book.png.meta", fmt::format("guid: {}\nTextureImporter: {{textureShape: "
                                                    "{}, flipbookColumns: 2, flipbookRows: 2}}\n",
                                                    guid_of("book.png"), shape));
    EXPECT_THAT(read_stack(type, "0, 0, 2", ref(18700000, "book.png")), ElementsAre(3, 0, 0, 255));
  }
}

TEST_F(UnitySampling, SavedStacksAreReadPastTheirMipmaps) {
  objects("array.asset", record(187, 18700000,
                                "m_Format: 5, m_Width: 2, m_Height: 1, m_Depth: 2, m_MipCount: 2, "
                                "_typelessdata: 010203040506"));
  EXPECT_THAT(read_stack("2DArray", "1, 0, 1", ref(18700000, "array.asset")),
              ElementsAre(5, 0, 0, 255));
  objects("volume.asset", record(117, 11700000,
                                 "m_Format: 45, m_Width: 1, m_Height: 1, m_Depth: 2, m_MipCount: "
                                 "2, _typelessdata: 0000003c0038"));
  EXPECT_THAT(read_stack("3D", "0, 0, 1", ref(11700000, "volume.asset")),
              ElementsAre(255, 0, 0, 255));
}

TEST_F(UnitySampling, AMaterialThatEnablesInstancingJoinsItsRenderers) {
  const auto calls = [&](const char* enabled) {
    material("many.mat", built_in_ref(46), "m_Colors: []",
             std::string("m_EnableInstancingVariants: ") + enabled);
    std::string records = flat_camera();
    for (int id = 10; id <= 40; id += 10)
      records += game_object(id, "o", shows(id == 20 ? kCube : kQuad, ref(2100000, "many.mat")));
    return batching_of(frame_of(records)).after.draw_calls;
  };
  EXPECT_EQ(calls("0"), 4U);
  EXPECT_EQ(calls("1"), 2U);
}

}  // namespace
}  // namespace impasto::test
