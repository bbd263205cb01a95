// The library's programs in plain GLSL.
#include <gmock/gmock.h>

#include "workspace.h"

namespace impasto::test {
namespace {

using testing::ElementsAre;

TEST(Glsl, AFrameBuiltByHand) {
  Draw draw{.mesh = primitive_mesh("quad"),
            .program = compile_glsl("hand", R"(#version 450
    in vec4 position;
    uniform mat4 transform;
    noperspective out float across;
    void main() { gl_Position = transform * position; across = position.x; })",
                                    R"(#version 450
    uniform vec4 tints[2];
    noperspective in float across;
    out vec4 color;
    void main() { if (across < -0.25) discard; color = tints[int(across > 0.0)]; })")};
  glm::mat4 transform(2);
  transform[3] = {0, 1, 0, 1};
  draw.bindings.set("transform", transform);
  draw.bindings.values["tints"] = {{1, 0, 0, 1}, {0, 1, 0, 1}};
  const Frame frame{{{.width = 8, .height = 8}}, {Clear{}, draw}};
  const Capture capture = renderer().render(frame);
  EXPECT_THAT(rgba(capture, 1, 3), ElementsAre(0, 0, 0, 255));
  EXPECT_THAT(rgba(capture, 2, 3), ElementsAre(255, 0, 0, 255));
  EXPECT_THAT(rgba(capture, 4, 3), ElementsAre(0, 255, 0, 255));
  EXPECT_THAT(rgba(capture, 4, 4), ElementsAre(0, 0, 0, 255));
  EXPECT_TRUE(passes_compare(frame));
  EXPECT_EQ(
      error_from([] { compile_glsl("hand", "#version 450\nvoid main() {\n x; }", ""); }).where,
      (SourceLocation{"hand.vert", 3}));
}

// `code` defines `ivec4 bytes()`.
void expect_bytes(const std::string& code, const std::array<int, 4>& expected,
                  const Bindings& bindings = {}) {
  const Draw draw{
      .mesh = primitive_mesh("quad"),
      .program = compile_glsl(
          "t",
          "#version 450\nin vec4 position; uniform float size = 2.0;\n"
          "void main() { gl_Position = vec4(position.xy * size, 0, 1 + gl_VertexIndex / 9); }",
          "#version 450\nout vec4 color;\n" + code +
              "\nvoid main() { color = vec4(bytes()) / 255.0; }"),
      .bindings = bindings};
  for (const Backend backend : {Backend::Compute, Backend::Native})
    EXPECT_EQ(rgba(renderer().render({{{.width = 4, .height = 4}}, {Clear{}, draw}},
                                     {.backend = backend}),
                   0, 0),
              expected);
}

TEST(Glsl, AUniformHasItsInitializerUntilItIsSet) {
  Bindings bindings;
  bindings.set("set", 9);
  expect_bytes(
      "uniform mat2 m = mat2(1, 2, 3, 4); uniform int list[3] = int[](5, 6, 7); uniform bool on = "
      "true; uniform float set = 8.0;"
      "ivec4 bytes() { return ivec4(m[1].x, list[int(m[0].y)], on, set); }",
      {3, 7, 1, 9}, bindings);
}

TEST(Glsl, IntegersAreExact) {
  Bindings bindings;
  bindings.set_integer("u", 0xfffffffd);
  bindings.set_integer("i", -16'777'217);
  bindings.integers["list"] = {glm::i64vec4(0), glm::i64vec4(0x7f800005)};
  bindings.set("small", -2.5F);
  expect_bytes(
      "uniform uint u; uniform int i, list[2], small;"
      "ivec4 bytes() { return ivec4(u & 255u, -i & 255, list[small + 3] & 255, -small); }",
      {253, 1, 5, 2}, bindings);
}

TEST(Glsl, AnArgumentsIndexIsEvaluatedBeforeTheCall) {
  expect_bytes(
      "uniform int zero; void f(inout int i, inout int e) { i += 1; e += 10; }"
      "ivec4 bytes() { int i = zero, k = 0; ivec2 v = ivec2(1, 2); int a[2] = int[](3, 4); f(i, "
      "v[i]); f(k, a[k]);"
      "return ivec4(v, a[0], a[1]); }",
      {11, 2, 13, 4});
}

TEST(Glsl, AnIndexThatIsProvablyOutOfRangeTakesTheNearestElement) {
  expect_bytes(
      "uniform int zero; int at(int a[2], int i) { return a[i]; }"
      "ivec4 bytes() { int a[2] = int[](3 + zero, 4), i = 7; ivec2 v = ivec2(zero + 1, 2); mat2 m "
      "= mat2(5 + zero); v[i] = 9;"
      "return ivec4(a[i], at(a, -i), v[i], m[i][i]); }",
      {4, 3, 9, 5});
}

}  // namespace
}  // namespace impasto::test
