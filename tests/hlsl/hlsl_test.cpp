// Programs inside the kernels: values worked out by hand, and derivatives against native.
#include <gmock/gmock.h>

#include "workspace.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kQuad = "objects: [{mesh: quad, material: m}]\n";

Frame frame_of(const Workspace& space, const std::string& code, const std::string& state = "") {
  space.write("a.shader",
              image_shader(code, state, "_N (\"\", Float) = 3 _Given (\"\", Float) = 7"));
  return space.plan(kSmallScene + "hdr: true\nmaterials: {m: {shader: a.shader}}\n" + kQuad);
}

struct ValueCase {
  const char* name;
  const char* globals;
  const char* body;
  glm::vec4 expected;
};

void PrintTo(const ValueCase& c, std::ostream* out) { *out << c.name; }
class HlslValue : public testing::TestWithParam<ValueCase> {};

// _N is 3, from a uniform, so that nothing folds at compile time.
TEST_P(HlslValue, OnBothBackends) {
  const Workspace space;
  const ValueCase& c = GetParam();
  const Frame frame = frame_of(space, std::string("float _N;\n") + c.globals +
                                          "\nfloat4 frag(v2f_img i) : SV_Target {" + c.body + "}");
  for (const Backend backend : {Backend::Compute, Backend::Native}) {
    const Capture capture = renderer().render(frame, {.backend = backend});
    for (int channel = 0; channel < 4; ++channel) {
      EXPECT_NEAR(capture.color_at(capture.index(9, 20))[channel], c.expected[channel],
                  0.002 * std::abs(c.expected[channel]));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Hlsl, HlslValue,
    testing::Values(
        ValueCase{"RemainderHasTheDividendsSign",
                  "",
                  "int n = _N; return float4(fmod(-7, _N), 7.5 % -_N, -7 % n, 7 % -n);",
                  {-1, 1.5F, -1, 1}},
        ValueCase{"ConstantRemainderToo",
                  "",
                  "return float4(fmod(-7.0, 3.0), -7.5 % 3.0, -7 % 3, 7 % -3);",
                  {-1, -1.5F, -1, 1}},
        ValueCase{"StarIsComponentWise",
                  "",
                  "float2x2 a = {1, 2, _N, 4}, b = {5, 6, 7, 8}; float2x2 c = a * b; c *= a; "
                  "return float4(c[0], c[1]);",
                  {5, 24, 63, 128}},
        ValueCase{"MulIsTheMatrixProduct",
                  "",
                  "float2x2 a = {1, 2, _N, 4}, b = {5, 6, 7, 8}; float2x2 c = mul(a, b * 1); "
                  "return float4(c[0], c[1]);",
                  {19, 22, 43, 50}},
        ValueCase{"MadTakesIntegers",
                  "",
                  "int n = _N; return float4(mad(n, 2, 1), mad(uint2(n, 4), uint2(5, 6), uint2(1, "
                  "2)), mad(_N, 0.5, 1));",
                  {7, 16, 26, 2.5}},
        ValueCase{"MatrixSwizzles",
                  "",
                  "float2x3 m = {1, 2, _N, 4, 5, 6}; return float4(m._m02_m12, m._11_22);",
                  {3, 6, 1, 5}},
        ValueCase{"InitializersAreKept",
                  "float a = 2; uniform float2 b = float2(4, 5); float _Given = 1;",
                  "return float4(a, b, _Given);",
                  {2, 4, 5, 7}},
        ValueCase{"VectorsTruncateToScalars", "float twice(float x) { return 2 * x; }",
                  "return twice(float3(_N, 9, 9));", glm::vec4(6)},
        ValueCase{"VectorsTruncateBesideABool",
                  "float pick(float x, bool twice) { if (twice) { x *= 2; } return x; }",
                  "return pick(float2(_N, 9), true);", glm::vec4(6)},
        ValueCase{"GlobalsCanBeWritten",
                  "float _Given, unset;",
                  "_Given *= 2; unset++; _N = 5; return float4(_Given, unset, _N, 0);",
                  {14, 1, 5, 0}},
        ValueCase{"WholePowersOfNegatives",
                  "",
                  "return float4(pow(-_N, 2), pow(-_N, 3.0), pow(float2(-_N, -2), 5));",
                  {9, -27, -243, -32}},
        ValueCase{"IntegersUpdateInFloats",
                  "",
                  "int k = 30, j = _N; int2 v = 3; k *= 0.5; j += -1.5; v.y /= 0.5; return "
                  "float4(k, j, v);",
                  {15, 1, 3, 6}},
        ValueCase{
            "Intrinsics",
            "static const float kDot = dot(1, 2);",
            "return float4(lit(0.5, 0.5, _N).z, ldexp(_N, 2), dot(int2(1, 2), int2(3, 4)), kDot);",
            {0.125F, 12, 11, 2}},
        ValueCase{"FunctionsNamedLikeIntrinsics",
                  "struct S { float v; }; float lit(float a) { return a + 1; } float fmod(S a, S "
                  "b) { return a.v + b.v; } float lit(S a, S b, S c) { return 9; } float dot(float "
                  "a) { return 2 * a; }",
                  "S s = {_N}; return float4(lit(_N), fmod(s, s), lit(s, s, s), dot(_N));",
                  {4, 6, 9, 6}},
        ValueCase{"Spellings",
                  "",
                  "unsigned int u = 4; float2x2 m = (float2x2)2; return float4(1.xx, u, m[0][1]);",
                  {1, 1, 4, 2}},
        ValueCase{"PrecisionOverloads",
                  "float f(float x) { return x + 1; } half f(half y) { return y + 1; }",
                  "return f(_N);", glm::vec4(4)},
        ValueCase{"Directives",
                  "#define A 1\n#define A 2\n#if 0\nit's dead\n#pragma geometry g\n#if "
                  "X\n#endif\n#else\n#define B 3\n#endif\n#pragma multi_compile _ SHINY",
                  "if (SHINY) return 0; return float4(A, B, 0, 0);",
                  {2, 3, 0, 0}},
        ValueCase{"StaticsArePerFragment", "static float sum = 1; void add() { sum += _N; }",
                  "add(); add(); return sum;", glm::vec4(7)},
        ValueCase{"LoopsBranchesAndReturns",
                  "float pick(int k) { switch (k) { case 1: return 10; case 2: break; default: "
                  "return 1; } return 100; }",
                  "float s = 0; int k = 0; while (true) { if (k > _N) break; s += pick(k++); if (k "
                  "== 2) continue; s += 1000; } return float4(s - 3000, k, 0, 0);",
                  {112, 4, 0, 0}},
        ValueCase{"LanesLeaveALoopApart",
                  "",
                  "float x = i.pos.x, last = 0; for (int k = 0; k < 40; ++k) { last = k * 2; if (k "
                  "> x) break; } return float4(last, ddx(last), i.pos.xy);",
                  {20, 2, 9.5F, 11.5F}},
        ValueCase{
            "FlowHints", "",
            "float s = 0; [unroll] for (int k = 0; k < _N; ++k) { [branch] if (k > 0) s += k; } "
            "[loop] for (int j = 0; j < _N; ++j) { [flatten] if (j > 1) s *= 2; } return s;",
            glm::vec4(6)},
        ValueCase{"IndicesPastEitherEndTakeTheNearestElement",
                  "",
                  "int n = _N; float a[3] = {1, 2, 4}; float3 v = {5, 6, 7}; a[n + 9] = 8; "
                  "return float4(a[2], a[-n], v[n * 1000], v[-n]);",
                  {8, 1, 7, 5}},
        ValueCase{"IndexedLocalArrays",
                  "",
                  "float a[4] = {1, 2, 3, 4}; a[(int)i.pos.x % 4] += 10; return float4(a[0], a[1], "
                  "a[2], a[(int)_N]);",
                  {1, 12, 3, 4}},
        ValueCase{"Derivatives",
                  "",
                  "float2 p = i.uv * 32; return float4(ddx(p.x * _N), ddy(p.y), fwidth(p.x - 2 * "
                  "p.y), ddx(p.x * p.x));",
                  {3, 1, 3, 18}},
        ValueCase{"ScreenAndCamera",
                  "",
                  "return float4(_ScreenParams.x, _ProjectionParams.yz, _WorldSpaceCameraPos.z);",
                  {32, 1, 11, -5}}),
    [](const auto& c) { return c.param.name; });

TEST(Hlsl, SystemValuesAndEveryKindOfVarying) {
  const Workspace space;
  space.write("a.shader", R"(Shader "T" { SubShader { Pass { Cull Off
    CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    struct V { float2 list[2] : TEXCOORD0; float2x2 m : TEXCOORD2; nointerpolation int id : Id; float3 wide : COLOR1; };
    V vert(float4 p : position, uint id : SV_VertexID, out float4 pos : POSITION) {
      pos = mul(UNITY_MATRIX_MVP, p);
      V o = {{float2(1, 2), float2(3, 4)}, {5, 6, 7, 8}, (int)id - 10, float3(9, 0, 0)};
      return o;
    }
    float4 frag(V i, fixed face : VFACE, UNITY_VPOS_TYPE at : VPOS) : COLOR {
      return float4(i.list[1].y * 100 + i.m[1].x * 10 + i.wide.x, i.id, face, at.y);
    }
    ENDCG } } })");
  for (const int turn : {0, 180}) {
    const Drawn drawn = space.draw(kSmallScene +
                                   "hdr: true\nmaterials: {m: {shader: a.shader}}\nobjects: "
                                   "[{mesh: quad, material: m, rotation: [0, " +
                                   std::to_string(turn) + ", 0]}]");
    EXPECT_EQ(drawn.capture.color_at(drawn.capture.index(16, 0)),
              glm::vec4(479, -7, turn == 0 ? 1 : -1, 31.5F));
    EXPECT_TRUE(passes_compare(drawn.frame));
  }
}

TEST(Hlsl, ACornerMayHoldAnArray) {
  const Workspace space;
  space.write("a.shader", R"(Shader "T" { SubShader { Pass { CGPROGRAM
    #pragma vertex vert #pragma geometry geom #pragma fragment frag
    struct V { float4 pos : SV_POSITION; float2 list[2] : TEXCOORD0; };
    V vert(float4 p : POSITION) { V o = {UnityObjectToClipPos(p), 0, 0, 1, 0.2}; return o; }
    [maxvertexcount(3)] void geom(triangle V c[3], inout TriangleStream<V> s) {
      for (int i = 0; i < 3; ++i) { c[i].list[0] = c[i].list[1].yx; s.Append(c[i]); }
    }
    float4 frag(V i) : SV_Target { return (float4)i.list; }
    ENDCG } } })");
  EXPECT_THAT(space.draw(kSmallScene + "materials: {m: {shader: a.shader}}\n" + kQuad).at(9, 9),
              ElementsAre(51, 255, 255, 51));
}

TEST(Hlsl, ClipAndDepthOutput) {
  const Workspace space;
  const Frame frame = frame_of(space,
                               "float4 frag(v2f_img i, out float depth : SV_Depth) : SV_Target { "
                               "clip(i.uv.x - 0.25); depth = 0.25; return 1; }");
  const Capture capture = renderer().render(frame, {.count = Counting::Basic});
  EXPECT_EQ(capture.draws[0].counts[Counter::Discarded], 8U * 32);
  EXPECT_EQ(capture.depth[capture.index(7, 0)], 0xffffffU);
  EXPECT_EQ(capture.depth[capture.index(8, 0)], 0x400000U);
  EXPECT_TRUE(passes_compare(frame));
}

// A chequer in perspective shows a wrong mip level, and a wrong interpolation, at once.
class HlslSampling : public testing::TestWithParam<std::pair<const char*, const char*>> {};

TEST_P(HlslSampling, PicksNativesLevel) {
  const Workspace space;
  std::vector<std::array<std::uint8_t, 4>> texels;
  for (int i = 0; i < 64 * 64; ++i) {
    const auto light = static_cast<std::uint8_t>((i / 4 + i / 256) % 2 * 255);
    texels.push_back(
        {light, static_cast<std::uint8_t>(i % 64 * 4), static_cast<std::uint8_t>(i / 64 * 4), 255});
  }
  space.write_image("t.tga", 64, texels);
  space.write("a.shader",
              image_shader(std::string("sampler2D _T; UNITY_DECLARE_TEX2D(_U); float _N;\nfloat4 "
                                       "frag(v2f_img i) : SV_Target { float2 uv = i.uv * 9;") +
                               GetParam().second + "}",
                           "", R"(_T ("", 2D) = "" {} _U ("", 2D) = "" {} _N ("", Float) = 3)"));
  const Frame frame = space.plan(R"(
    size: [160, 120]
    camera: {position: [0, 1, -4], rotation: [20, 10, 5]}
    materials: {m: {shader: a.shader, properties: {_T: {file: t.tga, filter: trilinear}, _U: {file: t.tga, filter: trilinear}}}}
    objects: [{mesh: plane, material: m}])");
  EXPECT_TRUE(passes_compare(frame));
  EXPECT_TRUE(
      same_pixels(renderer().render(frame, {.merge = MergePath::Atomic, .count = Counting::Basic}),
                  renderer().render(frame)));
}

INSTANTIATE_TEST_SUITE_P(
    Hlsl, HlslSampling,
    testing::Values(
        std::pair{"Plain", "return tex2D(_T, uv);"},
        std::pair{"SeparateSampler", "return UNITY_SAMPLE_TEX2D(_U, uv);"},
        std::pair{"Biased", "return tex2Dbias(_T, float4(uv, 0, 1));"},
        std::pair{"Projective", "return tex2Dproj(_T, float4(uv, 0, 1 + i.uv.x));"},
        std::pair{"Dependent", "return tex2D(_T, uv + tex2D(_T, i.uv / 8 + 0.3).gb);"},
        std::pair{
            "InALoop",
            "float4 c = 0; for (int k = 1; k <= _N; ++k) c += tex2D(_T, uv * k) / _N; return c;"},
        std::pair{"InABranch", "if (frac(i.pos.x / 3) < 0.4) return tex2D(_T, uv); return 0.5;"}),
    [](const auto& c) { return c.param.first; });

TEST(Hlsl, LargeUniformArrays) {
  const Workspace space;
  Frame frame = frame_of(
      space,
      R"(float _N; float2 _Points[1000]; int _Counts[900]; float2x3 _Turns[100]; float _Few[2];
    float sum(float few[2]) { return few[0] + few[1]; }
    float4 frag(v2f_img i) : SV_Target {
      int k = _N;
      return float4(_Points[k * 333].y + _Points[k][k - 3], _Counts[k] / 2, mul(_Turns[k], float3(0, 0, 1)).y + _Turns[k][0].y, sum(_Few));
    })");
  auto& values = std::get<Draw>(frame.steps.back()).bindings.values;
  for (int i = 0; i < 1000; ++i) values["_Points"].emplace_back(i, -i, 0, 0);
  values["_Counts"] = values["_Turns"] = values["_Points"];
  values["_Few"] = {glm::vec4(2), glm::vec4(5)};
  for (const Backend backend : {Backend::Compute, Backend::Native}) {
    EXPECT_EQ(renderer().render(frame, {.backend = backend}).color_at(0),
              glm::vec4(-996, 1, -14 + 13, 7));
  }
}

TEST(Hlsl, ALoopThatCannotEndIsNamed) {
  const Workspace space;
  const Frame frame =
      frame_of(space,
               "float _N;\nfloat4 frag(v2f_img i) : SV_Target { float s = 0;\nfor (int k = 0; k < "
               "_N; ++k) s++;\nwhile (_N > 0) s += i.uv.x;\nreturn s; }");
  for (const RenderOptions& options : {RenderOptions{},
                                       {.merge = MergePath::Atomic, .count = Counting::Basic},
                                       {.backend = Backend::Native}}) {
    const Diagnostic error = error_from([&] { renderer().render(frame, options); });
    EXPECT_EQ(error.rule, "runaway-loop");
    EXPECT_EQ(error.where.line, 10);
  }
}

// Under llvmpipe's budget of loop passes, these only finish if the work is split and run again.
TEST(Hlsl, LongLoopsUnderManyLayersAreExact) {
  const Workspace space;
  space.write("a.shader",
              image_shader("float _N; float4 frag(v2f_img i) : SV_Target { float s = 0; for (int k "
                           "= 0; k < _N; ++k) s += 1; return s / _N / 255; }",
                           "Blend One One ZWrite Off", "_N (\"\", Float) = 4000"));
  std::string objects = "objects:\n";
  for (int i = 0; i < 20; ++i) objects += "  - {mesh: quad, material: m}\n";
  const Frame frame = space.plan(kSmallScene + "materials: {m: {shader: a.shader}}\n" + objects);
  for (const MergePath path : {MergePath::Tiled, MergePath::Atomic}) {
    const Capture capture = renderer().render(frame, {.merge = path});
    for (int i = 0; i < 32 * 32; ++i)
      ASSERT_THAT(rgba(capture, i % 32, i / 32), ElementsAre(20, 20, 20, 255));
  }
}

TEST(Hlsl, ErrorsPointIntoTheUsersFiles) {
  struct Case {
    const char* code;
    const char* file;
    int line;
    const char* message;
  };
  const Case cases[] = {
      {"/* a\n b */ float4 frag() : SV_Target {\n return missing; }", "a.shader", 9,
       "undeclared identifier 'missing'"},
      {"#include \"Sub\\INNER.cginc\"", "inner.cginc", 2, "undeclared identifier 'nothing'"},
      {"\n#include \"Absent.cginc\"", "a.shader", 8, "cannot find the include 'Absent.cginc'"},
      {"#include \"loop.cginc\"", "loop.cginc", 1, "included without end"},
      {"float4 other() { return 0; }", "a.shader", 3, "'frag' is not defined"},
      {"#include \"Packages/com.example.water/Waves.hlsl\"", "a.shader", 7,
       "in a package that the project does not hold"},
      {"RWStructuredBuffer<float4> b; float4 frag() : SV_Target { return b[0]; }", "a.shader", 7,
       "buffers"},
      {"void frag(out float4 a : SV_Target0, out float4 b : SV_Target1) { a = b = 0; }", "a.shader",
       3, "multiple render targets"},
      {"#ifdef NO\n#define A\n#define B\n#endif\n#define C\nfloat4 frag() : SV_Target { return D; "
       "}",
       "a.shader", 12, "undeclared identifier 'D'"},
      {"struct S { float4 c : SV_Target; }; float4 _A, _B\nS frag() { S o; return o; }", "a.shader",
       7, "syntax error"},
      {"struct S { float4 c : SV_Target; }; sampler2D _T\nS frag() { S o; return o; }", "a.shader",
       7, "syntax error"},
      {"#pragma geometry", "a.shader", 7, "names no function"},
  };
  const Workspace space;
  space.write("sub/inner.cginc", "// \xD6\xD0\x5C\nfloat f() { return nothing; }");
  space.write("loop.cginc", "#include \"loop.cginc\"");
  for (const Case& c : cases) {
    const Diagnostic error = error_from([&] { frame_of(space, c.code); });
    EXPECT_THAT(error.message, HasSubstr(c.message));
    EXPECT_THAT(error.where.file, testing::EndsWith(c.file)) << c.message;
    EXPECT_EQ(error.where.line, c.line) << c.message;
  }
}

}  // namespace
}  // namespace impasto::test
