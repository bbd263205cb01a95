// Blends a red triangle over blue, with no scene and nothing of Unity, and reads two pixels back.
#include <impasto/renderer.h>

#include <cstdio>

using namespace impasto;

int main() try {
  Mesh triangle;
  triangle[Attribute::Position] = {{-1, -1, 0, 1}, {0, 1, 0, 1}, {1, -1, 0, 1}};
  triangle.indices = {0, 1, 2};

  Draw draw;
  draw.mesh = std::make_shared<Mesh>(triangle);
  draw.program = compile_glsl("tint", R"(#version 450
      in vec4 position;
      void main() { gl_Position = position; })",
                              R"(#version 450
      uniform vec4 tint;
      out vec4 color;
      void main() { color = tint; })");
  draw.bindings.set("tint", glm::vec4(1, 0, 0, 0.4F));
  draw.state.blend.color = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha};

  const Frame frame{.targets = {{.width = 64, .height = 64}},
                    .steps = {Clear{.color = {0, 0, 1, 1}}, draw}};
  const Capture capture = Renderer().render(frame, {.count = Counting::Basic});

  for (const int y : {0, 63}) {
    const std::size_t pixel = capture.index(8, y);
    const glm::vec4 color = capture.color_at(pixel);
    std::printf("(8, %d): colour %.1f %.1f %.1f, shaded %u\n", y, color.r, color.g, color.b,
                capture.counts[Counter::Shaded][pixel]);
  }
} catch (const Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
