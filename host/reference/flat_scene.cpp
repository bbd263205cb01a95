#include "flat_scene.h"

#include <fmt/core.h>

namespace impasto::reference {
namespace {

std::shared_ptr<const Program> make_program(const std::string& statement) {
  return compile_glsl("flat", R"(#version 450
    in vec4 position, color, uv0;
    flat out vec4 paint;
    flat out float depth;
    void main() { gl_Position = position; paint = color; depth = uv0.x; })",
                      R"(#version 450
    flat in vec4 paint;
    flat in float depth;
    out vec4 result;
    void main() { result = paint; )" +
                          statement + " }");
}

const std::shared_ptr<const Program>& program_for(Shading shading) {
  // Each is compiled when it is first needed.
  if (shading == Shading::Discards) {
    static const auto kDiscarding =
        make_program("if ((int(gl_FragCoord.x) + 2 * int(gl_FragCoord.y)) % 3 == 0) discard;");
    return kDiscarding;
  }
  if (shading == Shading::WritesDepth) {
    static const auto kWritingDepth = make_program("gl_FragDepth = depth;");
    return kWritingDepth;
  }
  if (shading == Shading::WritesCoverage) {
    static const auto kWritingCoverage = make_program(
        "gl_SampleMask[0] = (int(gl_FragCoord.x) + 3 * int(gl_FragCoord.y)) & ~(gl_SampleMaskIn[0] "
        ">> 1);");
    return kWritingCoverage;
  }
  static const auto kPlain = make_program("");
  return kPlain;
}

template <typename... Values>
std::string numbers(Values... values) {
  return (fmt::format(" {}", static_cast<int>(values)) + ...);
}

std::string text(const glm::vec4& v) {
  return fmt::format("{{{}, {}, {}, {}}}", v.x, v.y, v.z, v.w);
}

std::string text(const RenderState& s) {
  std::string out =
      fmt::format("cull, winding{}; depth test, write, clip{}; offset {} {}; mask{}; stencil{}",
                  numbers(s.cull, s.front_face), numbers(s.depth_test, s.depth_write, s.depth_clip),
                  s.offset_factor, s.offset_units, numbers(s.color_mask),
                  numbers(s.stencil.ref, s.stencil.read_mask, s.stencil.write_mask));
  for (const StencilFace& f : {s.stencil.front, s.stencil.back})
    out += " |" + numbers(f.compare, f.fail, f.depth_fail, f.pass);
  for (const BlendEquation& e : {s.blend.color, s.blend.alpha})
    out += "; blend" + numbers(e.src, e.dst, e.op);
  if (s.alpha_to_coverage) out += "; alpha to coverage";
  if (const auto& r = s.viewport) out += "; viewport" + numbers(r->x, r->y, r->width, r->height);
  if (const auto& r = s.scissor) out += "; scissor" + numbers(r->x, r->y, r->width, r->height);
  return out;
}

}  // namespace

Frame to_frame(const FlatScene& scene) {
  Frame frame{{scene.target}, {scene.clear}};
  for (const FlatDraw& flat : scene.draws) {
    Mesh mesh;
    for (const FlatTriangle& triangle : flat.triangles) {
      for (const glm::vec4& corner : triangle.corners) {
        mesh.indices.push_back(mesh.vertex_count());
        mesh[Attribute::Position].push_back(corner);
        mesh[Attribute::Color].push_back(triangle.color);
        if (flat.shading == Shading::WritesDepth) mesh[Attribute::Uv0].emplace_back(triangle.depth);
      }
    }
    frame.steps.emplace_back(Draw{.mesh = std::make_shared<Mesh>(std::move(mesh)),
                                  .program = program_for(flat.shading),
                                  .state = flat.state,
                                  .after_resolve = flat.after_resolve});
  }
  return frame;
}

FlatTriangle cover(glm::vec4 color, float z) {
  return {{{{-1, -1, z, 1}, {-1, 3, z, 1}, {3, -1, z, 1}}}, color};
}

std::ostream& operator<<(std::ostream& out, const FlatScene& scene) {
  out << "size, format, samples"
      << numbers(scene.target.width, scene.target.height, scene.target.format, scene.target.samples)
      << "; clear " << text(scene.clear.color) << ' ' << scene.clear.depth
      << numbers(scene.clear.stencil) << '\n';
  for (const FlatDraw& draw : scene.draws) {
    out << "draw: shading, after resolve" << numbers(draw.shading, draw.after_resolve) << "; "
        << text(draw.state) << '\n';
    for (const FlatTriangle& t : draw.triangles) {
      out << "  " << text(t.corners[0]) << ", " << text(t.corners[1]) << ", " << text(t.corners[2])
          << " colour " << text(t.color) << " depth " << t.depth << '\n';
    }
  }
  return out;
}

}  // namespace impasto::reference
