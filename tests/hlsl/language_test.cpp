// The rules that translators get wrong, each with values worked out by hand. `N` is 3.
#include "interpreter.h"
#include "programs.h"

namespace impasto::test {
namespace {

struct LanguageRule {
  const char* name;
  const char* globals;
  const char* body;  // Of a function that returns a float4.
  std::vector<double> expected;
};

// clang-format off
const LanguageRule kLanguageRules[] = {
    {"BracesMeanNothing", "struct S { float2 a; int b[2]; };",
     "S s = {{1}, float2(2, N), {{4.9}}}; return float4(s.a, s.b[0], s.b[1]);", {1, 2, 3, 4}},
    {"AnUnsizedArrayCountsScalars", "static float2 a[] = {1, 2, 3, 4};", "return float4(a[1], a.Length, a[N - 3].y);", {3, 4, 2, 2}},
    {"AScalarSpreads", "struct S { float a; int2 b; float2x2 m; };", "S s = (S)(N + 0.5); return float4(s.a, s.b, s.m._22);", {3.5, 3, 3, 3.5}},
    {"AggregatesCast", "struct A { float x[3]; int y; float z; }; struct B { int2 p; float q; };",
     "A a = {1.5, 2, N, 4, 5}; B b = (B)a; return float4(b.p, b.q, ((float4)a).w);", {1, 2, 3, 4}},
    {"ACastIsAnOutArgument", "void f(out float2 v) { v = float2(7.5, 8); }",
     "float4 a = N; int2 b; f((float2)a); f(b); return float4(a.xz, b);", {7.5, 3, 7, 8}},
    {"ThinShapes", "", "float1 a = N; float1x1 b = 2; float3x1 c = {1, 2, N}; float1x3 d = transpose(c);"
     "return float4(a.x * b._11, c[2][0], d[0].y, mul(d, c));", {6, 3, 2, 14}},
    {"UnlikeShapesAreCut", "float2 f(float4 v) { return v; }",
     "float4 v = {1, 2, N, 4}; return float4(v + float2(10, 20), max(v.wzy, f(v) * 2));", {11, 22, 4, 4}},
    {"MatricesAreCutByRows", "", "float3x3 m = {1, 2, N, 4, 5, 6, 7, 8, 9}; return (float4)(float2x2)m;", {1, 2, 4, 5}},
    {"StarOnConstantMatrices", "static const float2x2 a = {1, 2, 3, 4}, b = {5, 6, 7, 8};", "return (float4)(a * b);", {5, 12, 21, 32}},
    {"BothSidesAreEvaluated", "", "int a = 0, b = 0; N > 0 || a++; N < 0 && a++; N > 0 ? b++ : b++;"
     "return float4(a, b, bool2(true, false) ? N : 9);", {2, 2, 3, 9}},
    {"ABoolIsANumber", "", "bool b = N; return float4(b + b, -b, b * 2.5, !N);", {2, -1, 2.5, 0}},
    {"MulWithScalarsAndVectors", "", "float2 v = {1, N}; return float4(mul(2, N), mul(v, 2).y, mul(2, v).y, mul(v, float3(2, 4, 9)));", {6, 6, 6, 14}},
    {"MulWithMatrices", "", "float2x3 m = {1, 2, N, 4, 5, 6};"
     "return float4(mul(float2(1, 10), m).z, mul(m, float2(1, 10)).y, mul(m, 2)._23 + mul(2, m)._11, mul(m, (float2x2)m)._21);", {63, 54, 14, 24}},
    {"IntrinsicsTakeAnyShape", "", "int2x2 m = {-1, 2, -N, 4}; return (float4)(abs(m) + saturate(m) + sign(m));", {0, 4, 2, 6}},
    {"AFunctionMayTakeAnIntrinsicsName", "float step(float a, float b) { return a + b; }",
     "return float4(step(N, 1), step(float2(N, 0), 1), 0);", {4, 0, 1, 0}},
    {"PrecisionsAreOverloads", "int f(float x) { return 1; } int f(half x) { return 2; } int f(fixed x) { return 3; } int f(min16float x) { return 4; }",
     "half h = N; fixed x = N; min16float m = N; return float4(f(N), f(h * 2), f(x), f(m));", {1, 2, 3, 4}},
    {"TheCheapestConversionWins", "int f(float2 x) { return 1; } int f(int2 x) { return 2; } int f(float3 x) { return 3; }",
     "return float4(f(N.xx), f((uint2)N), f(N.xxxx), f((int3)N));", {1, 2, 3, 3}},
    {"IndicesMayBeFloats", "", "float a[3] = {5, 6, 7}; float2x2 m = 0; m._m01_m10 = float2(1, 2); m._22 = 9;"
     "return float4(a[N - 1.1], m[N - 3].y, m[1]);", {6, 1, 2, 9}},
    {"AnIndexOutOfRangeTakesTheNearest", "", "float a[3] = {5, 6, 7}; float3 v = {1, 2, 3}; int i = -N; uint u = i;"
     "return float4(a[i], a[u], v[i], v[u]);", {5, 7, 1, 3}},
    {"ALoopsVariableLivesOn", "", "for (int i = 0; i < N; ++i) {} float a = i; for (int i = 0; i < 5; ++i) {} return float4(a, i, 0, 0);", {3, 5, 0, 0}},
    {"AStaticLocalKeepsItsValue", "float next() { static float n = N; return n++; }", "return float4(next(), next(), next(), N = 8);", {3, 4, 5, 8}},
    {"OperandsGoFromLeftToRight", "", "int i = N; float a[3] = {0, 0, 0}; int k = 0; a[k++] += 7; return float4(i + i++ * i--, i, a[0], k);", {15, 3, 7, 1}},
    {"OutArgumentsAreCopiedBack", "static float g = 1; float f(inout float x) { x = 5; return g; } void h(inout int i, inout float e) { i = 1; e += 10; }",
     "int i = N - 3; float2 v = {1, 2}; h(i, v[i]); return float4(f(g), g, v);", {1, 5, 11, 2}},
    {"UnrollStopsALoop", "", "float a = 0, b = 0; [unroll(2)] for (int i = 0; i < N; ++i) a++; [unroll(9)] while (b < N) b++; return float4(a, b, 0, 0);", {2, 3, 0, 0}},
    {"UintsClampAndRoundingIsToEven", "", "return float4((uint)-N, (uint)-2.5, round(N - 0.5), round(N + 0.5));", {0, 0, 2, 4}},
    {"NansArePassedOver", "", "float nan = sqrt(-N); return float4(saturate(nan), min(nan, 2), max(1, nan), smoothstep(N + 1, 0, 1));", {0, 2, 1, 0.84375}},
    {"DefaultArgumentsAndMethods", "struct S { float v; float add(float x = 2) { return v += x; } static float one() { return 1; } };"
     "inline float f(uniform float a, float b = 4) { return a * b; } namespace n { static const int k = 6; }",
     "S s = {N}; s.add(); return float4(s.add(10), S::one(), f(N), n::k);", {15, 1, 12, 6}},
    {"SplittingNumbers", "", "float whole, s, c; float part = modf(-N - 0.25, whole); sincos(0, s, c); return float4(part, whole, s, c);", {-0.25, -3, 0, 1}},
    {"StructsInherit", "struct A { float x; float bump() { return ++x; } static float bump(float a, float b) { return a * b; } };"
     "struct B : A { float y; float both() { return bump() + y; } }; float of(A a) { return a.x; }",
     "B b = {N, 10}; return float4(b.bump(), b.both(), of(b), b.bump(2, 4));", {4, 15, 5, 8}},
    {"ALocalStructHasMethods", "float other() { struct F { float f() { return 1; } }; F o; return o.f(); } float g() { return 5; } namespace n { float g() { return ::g() + 1; } }",
     "float N = 9; struct F { float f() { return N; } }; F o; return float4(o.f(), other(), n::g(), N);", {3, 1, 6, 9}},
    {"TheNearerOfAFunctionAndAnIntrinsicWins", "float noise(float2 x) { return 7; } int max(int a, int b) { return 9; } float2 fmod(float2 a, float2 b) { return 8; }",
     "return float4(noise(N.xxx), max(0.25, N / 4), max(1, 2), fmod(N.xx, 2).x);", {7, 0.75, 9, 8}},
    {"LargeLiteralsTakeASign", "", "int n = N; return float4(n > -2147483648, -3000000000 < 0, -1u > 0, 0xffffffff > 0);", {1, 1, 1, 1}},
    {"ZeroDividesAndRaises", "", "float zero = 0; return float4(smoothstep(0.5, 0.5, N), saturate(N.xx / float2(zero, 4)), pow(N - 3, 0));", {1, 1, 0.75, 1}},
    {"Macros", "#define JOIN(a, b) a##b\n#define TWICE(x) ((x) * 2)\n#define SELF SELF\n#define SUM(...) dot(float3(__VA_ARGS__), 1)\n"
     "#if defined TWICE && TWICE(2) == 4 && !UNKNOWN\n#define ON 1\n#endif\n",
     "float ab = 5, SELF = 7; return float4(JOIN(a, b) + SELF, TWICE(TWICE(N)), SUM(1, 2, N), ON);", {12, 12, 6, 1}}};
// clang-format on

TEST(HlslLanguage, EachRuleHoldsInTheTreeAndOnTheDevice) {
  for (const auto& [name, globals, body, expected] : kLanguageRules) {
    SCOPED_TRACE(name);
    const std::string code = fmt::format("{}\nfloat4 result() {{ {} }}", globals, body);
    EXPECT_NO_THROW({
      const std::unique_ptr<hlsl::Tree> tree = hlsl::parse(source_of_fragment(code));
      EXPECT_EQ(Interpreter(*tree, kGiven).call(*tree->function("result")), expected);
      EXPECT_EQ(results_on(Backend::Native, code, 4), expected);
    });
  }
}

TEST(HlslLanguage, IntrinsicsOnBitsAndVectors) {
  const std::string code = R"(struct All { float v[20]; };
    All result() {
      uint n = N; float e; float m = frexp(N * 4, e);
      All all = {countbits(n * 5), firstbithigh(n * 16), firstbitlow(n * 16), reversebits(n) >> 28, f32tof16(N), f16tof32(0x4000 + n - 3),
                 asfloat(asint(N) + (1 << 23)), m, e, cross(float3(N, 0, 0), float3(0, 2, 0)).z, determinant(float2x2(1, 2, N, 4)),
                 reflect(float2(1, -N), float2(0, 1)).y, faceforward(N, 1, 1), distance(int2(N, 0), float2(0, 4)), normalize(-N),
                 dst(N, 2).y, D3DCOLORtoUBYTE4(float4(1, 0, 0, N / 6)).zw, isfinite(1 / (N - 3)), msad4(n, uint2(10, 0), 1).x};
      return all;
    })";
  EXPECT_THAT(results_on(Backend::Native, code, 20),
              testing::Pointwise(testing::DoubleNear(1e-5),
                                 std::vector<double>{4,  5, 4,  12, 0x4200, 2, 6,   0.75, 4, 6,
                                                     -2, 3, -3, 5,  -1,     6, 255, 127,  0, 8}));
}

TEST(HlslLanguage, AConstantArrayMayHoldInfinity) {
  const auto program = compile_hlsl(source_of_fragment(
      "static const float a[] = {1.#INF, 2}; float4 frag() : SV_Target { return a[N]; }"));
  EXPECT_NO_THROW(validate_kernels(*program));
}

TEST(HlslLanguage, TexturesAndSamplersInEachForm) {
  const std::string code = R"(
    Texture2D<float4> A; Texture2D<float> B; SamplerState samplerA, my_point_repeat_sampler, point_clampU_repeatV;
    SamplerComparisonState linear_clamp_compare; sampler2D C;
    struct Map { sampler2D picture; float scale; };
    float read(Map map) { return tex2D(map.picture, 0.25).r * map.scale; }
    float read(Texture2D t, SamplerState s, float u) { return t.SampleLevel(s, float2(u, 0.25), 0).r; }
    struct All { float v[16]; };
    All result() {
      uint w, h; A.GetDimensions(w, h);
      Map map = {C, 2};
      All all = {A.Sample(samplerA, float2(0.75, 0.25)).r, B.Sample(samplerA, float2(1.25, 0.75)), read(A, my_point_repeat_sampler, 1.25),
                 A.Sample(point_clampU_repeatV, 1.25).r, A.Load(int3(0, 1, 0)).r, B[uint2(1, 1)], A.Sample(samplerA, 0.25, int2(1, 0)).r,
                 A.GatherRed(samplerA, 0.5).x, A.SampleCmpLevelZero(linear_clamp_compare, 0.5, 1.5), w + h, read(map),
                 A.CalculateLevelOfDetail(samplerA, 0.5), A.Sample(samplerA, 0.25, int2(N - 2, 0)).r,
                 A.SampleLevel(samplerA, 0.25, 0, int2(0, N - 2)).r, A.mips[0][int2(1, 0)].r, A.GatherRed(samplerA, 0.5, 0, 0, 0, int2(1, 1)).w};
      return all;
    })";
  const auto texture =
      std::make_shared<Texture>(Texture{.format = TexelFormat::Rgba32F, .width = 2, .height = 2});
  for (const float red : {1.0F, 2.0F, 3.0F, 4.0F}) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 16>>(glm::vec4(red));
    texture->bytes.insert(texture->bytes.end(), bytes.begin(), bytes.end());
  }
  Bindings bindings;
  bindings.textures["A"] =
      bindings.textures["C"] = {texture, {Wrap::Clamp, Wrap::Clamp, Filter::Point, false}};
  bindings.textures["B"] = {texture, {Wrap::Repeat, Wrap::Repeat, Filter::Point, false}};
  for (const Backend backend : {Backend::Native, Backend::Compute})
    EXPECT_THAT(results_on(backend, code, 16, bindings),
                testing::ElementsAre(2, 4, 1, 2, 3, 4, 2, 3, 0.75, 4, 2, 0, 2, 3, 2, 4));
}

}  // namespace
}  // namespace impasto::test
