// Instances, and the arrays, matrices and buffers that scene files give to shaders.
#include <gmock/gmock.h>

#include "impasto/explain.h"
#include "workspace.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Instancing : public testing::Test {
 protected:
  // Each instance is red by its id, and green by its property.
  void write_shader(const std::string& more = "") const {
    space.write("a.shader",
                R"(Shader "I" { Properties { _Green ("", Float) = 0.2 } SubShader { Pass { CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile_instancing
      #include "UnityCG.cginc"
      UNITY_INSTANCING_BUFFER_START(Props) UNITY_DEFINE_INSTANCED_PROP(float, _Green) UNITY_INSTANCING_BUFFER_END(Props)
      struct v2f { float4 pos : SV_POSITION; UNITY_VERTEX_INPUT_INSTANCE_ID };
      v2f vert(appdata_base v) {
        v2f o;
        UNITY_SETUP_INSTANCE_ID(v);
        UNITY_TRANSFER_INSTANCE_ID(v, o);
        o.pos = UnityObjectToClipPos(v.vertex);
        return o;
      }
      float4 frag(v2f i) : SV_Target {
        UNITY_SETUP_INSTANCE_ID(i);
        return float4(unity_InstanceID * 10 / 255.0, UNITY_ACCESS_INSTANCED_PROP(Props, _Green), 0, 1);
      }
      )" + more + "\nENDCG } } }");
  }
  static std::string with_objects(const std::string& objects, const std::string& material = "") {
    return kSmallScene + "materials: {a: {shader: a.shader, " + material + "}}\nobjects:\n" +
           objects;
  }
  const std::string two = with_objects(
      "- {mesh: quad, material: a, scale: 0.5, instances: [{position: [-0.5, 0, 0]}, "
      "{position: [0.5, 0, 0], scale: 0.5, properties: {_Green: 1}}]}");

  Workspace space;
};

TEST_F(Instancing, EachHasItsPlaceIdAndProperties) {
  write_shader();
  const Drawn drawn = space.draw(two);
  ASSERT_EQ(drawn.frame.draws().size(), 1U);
  EXPECT_THAT(drawn.at(8, 16), ElementsAre(0, 51, 0, 255));
  EXPECT_THAT(drawn.at(24, 16), ElementsAre(10, 255, 0, 255));
  EXPECT_EQ(drawn.capture.draws[0].counts[Counter::Passed], 16U * 16 + 8 * 8);
  EXPECT_EQ(renderer().render(drawn.frame, {.count = Counting::All}).draws[0].primitives.input, 4U);
  for (const MergePath path : {MergePath::Tiled, MergePath::Atomic}) {
    EXPECT_TRUE(passes_compare(drawn.frame, path));
    // A batch may end within an instance.
    for (const std::uint32_t triangles : {1, 3})
      EXPECT_TRUE(same_pixels(
          renderer().render(drawn.frame, {.merge = path, .capacities = {.triangles = triangles}}),
          drawn.capture));
  }
  EXPECT_EQ(trace_pixel(renderer(), drawn.frame, {24, 14}).history.at(0).instance, 1U);
}

TEST_F(Instancing, AGeometryShaderGetsThemToo) {
  write_shader(R"(
    #pragma geometry copy
    [maxvertexcount(3)] void copy(triangle v2f p[3], inout TriangleStream<v2f> s) { for (int i = 0; i < 3; ++i) s.Append(p[i]); })");
  const Drawn drawn = space.draw(two);
  EXPECT_THAT(drawn.at(24, 16), ElementsAre(10, 255, 0, 255));
  EXPECT_EQ(batching_of(drawn.frame).after.draw_calls, 1U);
}

TEST_F(Instancing, ACountLeavesThePlacesToAProceduralFunction) {
  write_shader(R"(
    #pragma instancing_options procedural:place
    StructuredBuffer<float2> _Places;
    void place() { unity_ObjectToWorld._14_24 = _Places[unity_InstanceID]; })");
  const Drawn drawn =
      space.draw(with_objects("- {mesh: quad, material: a, scale: 0.25, instances: 3}",
                              "properties: {_Places: [-0.25, 0, 0, 0.25, 0.25, 0]}"));
  EXPECT_THAT((std::array{drawn.at(8, 16)[1], drawn.at(16, 8)[0], drawn.at(24, 16)[0]}),
              ElementsAre(51, 10, 20));
  EXPECT_TRUE(passes_compare(drawn.frame));
}

TEST_F(Instancing, UnityJoinsRenderersOfOneMeshAndMaterial) {
  write_shader();
  std::string objects = "- {mesh: cube, material: a, position: [0, 0, 2]}\n";
  for (int i = 0; i < 600; ++i) objects += "- {mesh: quad, material: a}\n";
  const Frame frame = space.plan(with_objects(objects, "instancing: true"));
  EXPECT_EQ(batching_of(frame).after.draw_calls, 3U);  // 511 quads, 89 quads, and the cube.
  const Drawn three =
      space.draw(with_objects("- &q {mesh: quad, material: a}\n- *q\n- *q", "instancing: true"));
  EXPECT_EQ(three.at(9, 9)[0], 20);
}

TEST_F(Instancing, BadInstancesAreRefusedWithTheirLine) {
  write_shader();
  for (const auto& [instances, message] :
       {std::pair{"-1", "from 0 to"},
        {"5000000", "from 0 to"},
        {"[{properties: {_Gren: 1}}]", "no material of this object"},
        {"[{place: 1}]", "place"}}) {
    const Diagnostic error = error_from([&] {
      space.plan(
          with_objects(std::string("- {mesh: quad, material: a, instances: ") + instances + "}"));
    });
    EXPECT_THAT(error.message, HasSubstr(message));
    EXPECT_EQ(error.where.line, 5);
  }
}

class ListValues : public testing::Test {
 protected:
  std::string scene(const std::string& declaration, const std::string& value,
                    const std::string& given) const {
    space.write("a.shader", image_shader(declaration + " float4 frag() : SV_Target { return (" +
                                         value + ") / 255.0; }"));
    return kSmallScene + "globals: {_V: " + given +
           "}\nmaterials: {a: {shader: a.shader}}\nobjects: [{mesh: quad, material: a}]";
  }
  void write_npy(const std::string& header, const std::vector<float>& numbers) const {
    space.write("v.npy",
                std::string("\x93NUMPY\x01\x00\x76\x00", 10) + fmt::format("{:<117}\n", header) +
                    std::string(reinterpret_cast<const char*>(numbers.data()), 4 * numbers.size()));
  }

  Workspace space;
};

TEST_F(ListValues, ReachTheShaderInOrder) {
  struct Case {
    const char *declaration, *value, *given;
    std::array<int, 4> expected;
  };
  write_npy("{'descr': '<f4', 'fortran_order': True, 'shape': (2, 3), }", {1, 4, 2, 5, 3, 6});
  const char* matrix = "[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]";
  const Case cases[] = {
      {"float _V[3];", "float4(_V[0], _V[1], _V[2], 0)", "[7, 8, 9]", {7, 8, 9, 0}},
      {"float2 _V[2];", "float4(_V[0], _V[1])", "[[1, 2], [3, 4]]", {1, 2, 3, 4}},
      {"float2 _V[2];", "float4(_V[0], _V[1])", "[[1, 2, 0, 0], [3, 4, 0, 0]]", {1, 2, 3, 4}},
      {"uint _V[2];", "float4(_V[1] - _V[0], 0, 0, 0)", "[4000000001, 4000000004]", {3, 0, 0, 0}},
      {"float4x4 _V;", "mul(_V, float4(0, 0, 0, 1))", matrix, {4, 8, 12, 16}},
      {"float3x3 _V;", "float4(_V[1], 0)", matrix, {5, 6, 7, 0}},
      {"float2x2 _V[2];", "(float4)_V[1]", "[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]", {5, 6, 7, 8}},
      {"struct S { float2 a; int b; }; StructuredBuffer<S> _V;",
       "float4(_V[1].a * 2, -_V[1].b, _V[2].b + _V[-1].b)",
       "[1, 2, 3, 4.5, 5, -6]",
       {9, 10, 6, 0}},
      {"StructuredBuffer<float2x2> _V;", "(float4)_V.Load(0)", "[1, 2, 3, 4]", {1, 3, 2, 4}},
      {"Buffer<float3> _V; float4 f() { uint n, s; _V.GetDimensions(n, s); return float4(_V[1].xy, "
       "n, s); }",
       "f()",
       "{file: v.npy}",
       {4, 5, 2, 12}},
      {"ByteAddressBuffer _V;",
       "float4(_V.Load(0), _V.Load2(8), 0)",
       "[1, 2, 3, 4]",
       {1, 3, 4, 0}}};
  for (const Case& c : cases) {
    const Frame frame = space.plan(scene(c.declaration, c.value, c.given));
    EXPECT_EQ(rgba(renderer().render(frame, {.backend = Backend::Native}), 9, 9), c.expected)
        << c.declaration;
    EXPECT_THAT(frame.accounting.approximate, testing::IsEmpty());
  }
}

TEST_F(ListValues, ABufferMaySpanSeveralRowsOfItsTexture) {
  std::vector<float> numbers(10'000);
  numbers[4095] = 1, numbers[4096] = 2, numbers[9999] = 3;
  write_npy("{'descr': '<f4', 'fortran_order': False, 'shape': (10000,), }", numbers);
  EXPECT_THAT(space
                  .draw(scene("StructuredBuffer<float> _V;",
                              "float4(_V[4095], _V[4096], _V[9999], _V[10000])", "v.npy"))
                  .at(9, 9),
              ElementsAre(1, 2, 3, 0));
}

TEST_F(ListValues, TheWrongLengthIsRefusedWithTheRightOne) {
  for (const auto& [declaration, given, message] : std::vector<std::array<const char*, 3>>{
           {"float4 _V[3];", "[1, 2, 3, 4]",
            "has 4 numbers, and the shader wants 12 for its float4[3]"},
           {"float4 _V[3];", "2", "has 1 number, and the shader wants 12"},
           {"float4x4 _V;", "[[1, 2, 3, 4], [1, 2, 3, 4]]",
            "2 rows of 4 numbers, and the shader wants 16 for its float4x4"},
           {"float4 _V;", "[1, 2, 3, 4, 5]", "wants 4 for its float4"},
           {"StructuredBuffer<float4> _V;", "[1, 2, 3, 4, 5]", "wants 4 for each element"},
           {"StructuredBuffer<int4> _V;", "[1, 2, 3.5, 4]", "number 3 of '_V' is 3.5"}}) {
    const Diagnostic error = error_from([&, declaration = declaration, given = given] {
      space.plan(scene(declaration, "(float4)_V[0]", given));
    });
    EXPECT_THAT(error.message, HasSubstr(message));
    EXPECT_EQ(error.where.line, 3);
  }
}

TEST_F(ListValues, ABadNpyFileIsRefused) {
  for (const auto& [header, message] :
       {std::pair{"{'descr': '<f4', 'fortran_order': False, 'shape': (5,), }", "cut short"},
        {"{'descr': '<f4', 'fortran_order': False, 'shape': (99999, 99999), }", "over the limit"},
        {"{'descr': '|u1', 'fortran_order': False, 'shape': (4,), }", "32 or 64 bits"},
        {"nonsense", "NumPy's format"}}) {
    write_npy(header, {1, 2, 3, 4});
    EXPECT_THAT(error_from([&] {
                  space.plan(scene("StructuredBuffer<float4> _V;", "_V[0]", "v.npy"));
                }).message,
                HasSubstr(message));
  }
}

}  // namespace
}  // namespace impasto::test
