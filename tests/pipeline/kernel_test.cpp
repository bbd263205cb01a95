// The kernels as text: that each is valid GLSL, and that the property tests notice a broken one.
#include <glad/gl.h>

#include "checks.h"
#include "hlsl.h"
#include "kernel_source.h"
#include "random_scene.h"
#include "reference.h"

namespace impasto::test {
namespace {

using namespace pipeline;

TEST(Kernels, AreValidGlsl) {
  const Frame frame = to_frame({.draws = {{.shading = Shading::Discards}}});
  const Program* program = frame.draws()[0]->program.get();
  for (int i = 0; i <= static_cast<int>(Kernel::Repaint); ++i) {
    const auto kernel = static_cast<Kernel>(i);
    if (kernel > Kernel::Vertex && kernel < Kernel::Setup) continue;  // See stages_test.cpp.
    for (int bits = 0; bits < 24; ++bits) {
      const bool on = (bits & 4) != 0;
      const bool shades = kernel == Kernel::Vertex || kernel == Kernel::Shade ||
                          (bits % 3 != 0 && kernel != Kernel::Nearest && kernel != Kernel::Claim);
      const bool logs = kernel == Kernel::Tile && bits % 5 == 3;
      const Features features{static_cast<ColorFormat>(bits / 8),
                              static_cast<BlendClass>(bits & 3),
                              on,
                              on,
                              on && shades,
                              kernel == Kernel::Flush ? Counting::All
                              : logs                  ? Counting::None
                                                      : static_cast<Counting>(bits % 5 % 3),
                              static_cast<Logging>(logs ? 1 + bits / 12 : 0),
                              bits % 7 < 3,
                              on,
                              bits % 7 % 2 == 1,
                              static_cast<Topology>(1 + bits % 3),
                              on};
      const KernelSettings settings{
          {.block_height = on ? 4U : 2U}, static_cast<BlendRounding>(on), on};
      EXPECT_EQ(find_compute_error(
                    kernel_source({kernel, shades ? program : nullptr, features}, settings)),
                std::nullopt)
          << name_of(kernel) << ", variant " << bits;
    }
  }
}

TEST(Kernels, ComputeMakesNoDrawCall) {
  static int calls = 0;
  Renderer own;  // Making a renderer reloads the functions, here and for the tests that follow.
  const auto real =
      std::exchange(glad_glDrawElements, [](GLenum, GLsizei, GLenum, const void*) { ++calls; });
  const Frame frame = to_frame({.draws = {{{cover({1, 0, 0, 1})}}}});
  for (const MergePath path : {MergePath::Tiled, MergePath::Atomic}) {
    GLuint query = 0;
    GLuint primitives = 1;
    glGenQueries(1, &query);
    glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    EXPECT_EQ(rgba(own.render(frame, {.merge = path}), 0, 0)[0], 255);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &primitives);
    EXPECT_EQ(primitives + calls, 0U);
  }
  own.render(frame, {.backend = Backend::Native});
  EXPECT_EQ(calls, 1);
  glad_glDrawElements = real;
}

struct Mutation {
  const char* name;
  const char* from;
  const char* to;
  Styler style;
  MergePath path;
  bool count = false;
};

void PrintTo(const Mutation& mutation, std::ostream* out) { *out << mutation.name; }

class KernelMutation : public testing::TestWithParam<Mutation> {
 protected:
  static void GLAD_API_PTR mutate(GLuint shader, GLsizei, const GLchar* const* texts,
                                  const GLint*) {
    std::string text = texts[0];
    if (const std::size_t at = text.find(GetParam().from); at != std::string::npos) {
      text.replace(at, std::string_view(GetParam().from).size(), GetParam().to);
      ++mutated;
    }
    const char* start = text.c_str();
    real(shader, 1, &start, nullptr);
  }
  static inline PFNGLSHADERSOURCEPROC real = nullptr;
  static inline int mutated = 0;
};

TEST_P(KernelMutation, IsCaught) {
  const Mutation& mutation = GetParam();
  Renderer broken;
  mutated = 0;
  real = std::exchange(glad_glShaderSource, mutate);
  const testing::AssertionResult survived =
      holds_for_all({mutation.style}, [&](const FlatScene& scene) {
        const Capture capture = broken.render(
            to_frame(scene),
            {.merge = mutation.path, .count = mutation.count ? Counting::All : Counting::None});
        return (mutation.count ? same_counts : same_pixels)(capture, render_reference(scene));
      });
  glad_glShaderSource = real;
  EXPECT_GT(mutated, 0) << "the text to break is no longer in any kernel";
  EXPECT_FALSE(survived);
}

INSTANTIATE_TEST_SUITE_P(
    Kernels, KernelMutation,
    testing::Values(
        Mutation{"TopEdgesOwnTheirSamples", "(dx >> 31 & 1)", "(-dx >> 31 & 1)", opaque_state,
                 MergePath::Tiled},
        Mutation{"MaskIsWalkedBackwards", "uint(findLSB(bits));\n  bits &= bits - 1u;",
                 "uint(findMSB(bits));\n  bits ^= 1u << index;", opaque_state, MergePath::Tiled},
        Mutation{"DepthIsTruncated", "uint(int(roundEven(scaled)))", "uint(int(scaled))",
                 opaque_state, MergePath::Tiled},
        Mutation{"TiesAlwaysGoToTheLast", "(p.flags & kFlagFirstWins) != 0u", "false", opaque_state,
                 MergePath::Atomic},
        Mutation{"IncrementWraps", "min(stored + 1u, 255u)", "stored + 1u", order_free_state,
                 MergePath::Atomic},
        Mutation{"DiscardWritesStencil", "outcome == kDiscarded ? 0u : s.stencil_ops >> outcome",
                 "s.stencil_ops >> (outcome == kDiscarded ? kPassed : outcome)", order_free_state,
                 MergePath::Atomic},
        Mutation{"ProductsRoundDown", "(t + (t >> 8 & kPair) + kHalves)", "(t + (t >> 8 & kPair))",
                 order_free_state, MergePath::Atomic},
        Mutation{"ListsAreMergedInAnyOrder", "node.y >= from && node.y < best_order",
                 "node.y >= from", opaque_state, MergePath::Atomic, true},
        Mutation{"MasklessPassesAreShaded",
                 "kShadedCount, exists && (state.raster & kNeedsShading) != 0u",
                 "kShadedCount, exists", opaque_state, MergePath::Tiled, true},
        Mutation{"TheLastWriteIsHiddenToo", "writes[pixel] < buried[pixel]",
                 "writes[pixel] <= buried[pixel]", opaque_state, MergePath::Tiled, true}),
    [](const auto& mutation) { return mutation.param.name; });

}  // namespace
}  // namespace impasto::test
