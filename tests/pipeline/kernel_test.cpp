// The kernels as text: that each is valid GLSL, and that the property tests notice a broken one.
#include "budget.h"
#include "compile.h"
#include "exact_calls.h"
#include "files.h"
#include "hooks.h"
#include "kernel_source.h"
#include "multistage.h"
#include "property.h"
#include "reference.h"

namespace impasto::test {
namespace {

using namespace pipeline;

void expect_valid(const KernelKey& key, const KernelSettings& settings) {
  EXPECT_EQ(find_compute_error(with_exact_calls(kernel_source(key, settings))), std::nullopt)
      << key.kernel->name;
}

TEST(Kernels, AnImplicitConversionInACallIsRefused) {
  const auto refused = [](const std::string& call) {
    const std::string text = "#version 450\nvoid main() { " + call + " + 1; }";
    EXPECT_EQ(find_compute_error(text), std::nullopt);
    return find_compute_error(with_exact_calls(text)).has_value();
  };
  for (const char* call : {"min(uvec4(1), 2)", "clamp(1.0lf, 0.0lf, 1.0)", "sqrt(ivec2(4))"})
    EXPECT_TRUE(refused(call)) << call;
  EXPECT_FALSE(refused("min(uvec4(1), 2u)"));
}

// These need a program that has the stage, so the first of the two tests below takes them.
bool amplifies(const Kernel& kernel) {
  return kernel.runs != ProgramPart::None && kernel.runs != ProgramPart::Vertex &&
         kernel.runs != ProgramPart::Fragment;
}

TEST(Kernels, OfTessellationAndGeometryAreValidGlsl) {
  for (const std::string partitioning : {"integer", "fractional_odd", "fractional_even"}) {
    for (const int corners : {3, 4}) {
      const auto program = multistage_program(
          "#define CORNERS " + std::to_string(corners) + "\n#define PARTITIONING \"" +
          partitioning +
          (corners == 3 ? "\"\n#define DOMAIN \"tri\"" : "\"\n#define DOMAIN \"quad\"") + R"(
        #pragma hull hull
        #pragma domain place
        #pragma geometry copy
        struct Factors { float edges[CORNERS] : SV_TessFactor; float inside[CORNERS - 2] : SV_InsideTessFactor; };
        Factors factors(InputPatch<Corner, CORNERS> patch) { return (Factors)patch[0].data.x; }
        [domain(DOMAIN)] [partitioning(PARTITIONING)] [outputtopology("triangle_cw")]
        [outputcontrolpoints(CORNERS)] [patchconstantfunc("factors")]
        Corner hull(InputPatch<Corner, CORNERS> patch, uint i : SV_OutputControlPointID) { return patch[i]; }
        [domain(DOMAIN)]
        Corner place(Factors f, const OutputPatch<Corner, CORNERS> patch) { return patch[1]; }
        [maxvertexcount(3)]
        void copy(triangle Corner given[3], inout TriangleStream<Painted> stream) {
          for (int i = 0; i < 3; ++i) { Painted made = {given[i].position, given[i].color}; stream.Append(made); }
        })");
      for (const Kernel& kernel : kKernels) {
        if (!amplifies(kernel)) continue;
        const bool made = kernel.runs == ProgramPart::Geometry;
        expect_valid({&kernel,
                      program.get(),
                      {.topology = corners == 3 || made ? Topology::Triangles : Topology::Quads,
                       .made = made}},
                     {.watchdog = corners == 3});
      }
    }
  }
}

TEST(Kernels, AreValidGlsl) {
  const Frame frame = to_frame({.draws = {{.shading = Shading::Discards}}});
  const Program* program = frame.draws()[0]->program.get();
  for (const Kernel& kernel : kKernels) {
    if (amplifies(kernel)) continue;
    for (int bits = 0; bits < 24; ++bits) {
      const bool on = (bits & 4) != 0;
      const bool shades = kernel.runs == ProgramPart::Vertex || kernel.name.starts_with("shade") ||
                          (kernel.runs == ProgramPart::Fragment && bits % 3 != 0);
      const bool logs = kernel.name.starts_with("tile") && bits % 5 == 3;
      const bool has_twin = kernel.name == "tile" || kernel.name == "shade" ||
                            kernel.name == "resolve" || kernel.name == "shade_blocks";
      const bool needs_samples = kernel.name.ends_with("samples") || kernel.name == "downsample";
      Features features{static_cast<ColorFormat>(bits / 8),
                        static_cast<BlendClass>(bits & 3),
                        on,
                        on,
                        on && shades,
                        kernel.name == "flush" ? Counting::All
                        : logs                 ? Counting::None
                                               : static_cast<Counting>(bits % 5 % 3),
                        static_cast<Logging>(logs ? 1 + bits / 12 : 0),
                        bits % 7 < 3,
                        on,
                        bits % 7 % 2 == 1,
                        static_cast<Topology>(1 + bits % 3),
                        on,
                        has_twin        ? 1
                        : needs_samples ? 2 << bits % 3
                                        : 1 << bits % 4,
                        on && shades,
                        !on};
      features.skips_depth = bits % 4 == 1 && !features.late;
      features.rejects_by_depth = bits % 2 == 0;
      features.in_parts = !shades && features.samples == 1 && bits % 4 < 2;
      features.sieves = bits % 5 < 2 && kernel.name != "cover";
      features.mixed = bits % 3 == 1;
      const bool of_blocks = kernel.name.ends_with("_blocks");
      const Shapes shapes = bits % 7 == 6                ? quick_shapes()
                            : bits % 7 < 2 && !of_blocks ? Shapes{}
                                                         : default_shapes(on || of_blocks);
      SCOPED_TRACE(bits);
      expect_valid({&kernel, shades ? program : nullptr, features},
                   {{shapes, true}, static_cast<BlendRounding>(on), on, bits % 5 < 2, {}, on});
    }
  }
}

TEST(Kernels, TheTableAndTheFolderAgree) {
  std::set<std::string> in_table, in_folder;
  for (const Kernel& kernel : kKernels)
    in_table.insert(fmt::format("compute/{}/{}.comp", kernel.folder, kernel.name));
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name.ends_with(".comp")) in_folder.emplace(file.name);
  }
  EXPECT_EQ(in_table, in_folder);
}

TEST(Kernels, ComputeMakesNoDrawCall) {
  int calls = 0;
  Renderer own;
  const Hook<glad_glDrawElementsInstanced> hook([&](auto...) { ++calls; });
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
}

struct Mutation {
  const char* name;
  const char* from;
  const char* to;
  Styler style;
  MergePath path;
  bool count = false;
  int samples = 1;
};

void PrintTo(const Mutation& mutation, std::ostream* out) { *out << mutation.name; }

class KernelMutation : public testing::TestWithParam<Mutation> {};

TEST_P(KernelMutation, IsCaught) {
  const Mutation& mutation = GetParam();
  Renderer broken({.self_test = false, .compile_threads = 1});
  int mutated = 0;
  const EditedKernels edited([&](std::string& text) {
    mutated += replace_first(text, mutation.from, mutation.to) ? 1 : 0;
  });
  const testing::AssertionResult survived = holds_for_all(
      {.style = mutation.style, .samples = mutation.samples}, [&](const FlatScene& scene) {
        const Capture capture = broken.render(
            to_frame(scene), {.merge = mutation.path,
                              .count = mutation.count ? Counting::All : Counting::None,
                              .shapes = mutation.samples == 1 ? broken.shapes() : quick_shapes()});
        return (mutation.count ? same_counts : same_pixels)(capture, render_reference(scene));
      });
  EXPECT_GT(mutated, 0) << "the text to break is no longer in any kernel";
  EXPECT_FALSE(survived);
}

INSTANTIATE_TEST_SUITE_P(
    Kernels, KernelMutation,
    testing::Values(
        Mutation{"TopEdgesOwnTheirSamples", "(dx >> 31 & 1)", "(-dx >> 31 & 1)", opaque_state,
                 MergePath::Tiled},
        Mutation{"MaskIsWalkedBackwards", "uint(lowest_bit(bits));\n  bits &= bits - 1u;",
                 "uint(findMSB(bits));\n  bits ^= 1u << index;", opaque_state, MergePath::Tiled},
        Mutation{"DepthIsTruncated", "uint(int(roundEven(scaled)))", "uint(int(scaled))",
                 opaque_state, MergePath::Tiled},
        Mutation{"TiesAlwaysGoToTheLast", "args.chunk.first_wins != 0u", "false", opaque_state,
                 MergePath::Atomic},
        Mutation{"IncrementWraps", "op == 3u ? 255 : 256", "256", order_free_state,
                 MergePath::Atomic},
        Mutation{"DiscardWritesStencil", "OPERATE_IF(kStencilFailed) : value",
                 "OPERATE_IF(kStencilFailed) : operate(s.stencil_ops >> kPassed, s.stencil_values, "
                 "value)",
                 order_free_state, MergePath::Atomic},
        Mutation{"ProductsRoundDown", "(t + (t >> 8 & kPair) + kHalves)", "(t + (t >> 8 & kPair))",
                 order_free_state, MergePath::Atomic},
        Mutation{"ListsAreMergedInAnyOrder", "node.y >= from && node.y < best_order",
                 "node.y >= from", opaque_state, MergePath::Atomic, true},
        Mutation{"MasklessPassesAreShaded",
                 "kShadedCount, exists && (state.raster & kNeedsShading) != 0u",
                 "kShadedCount, exists", opaque_state, MergePath::Tiled, true},
        Mutation{"TheLastWriteIsHiddenToo", "writes[pixel] < buried[place]",
                 "writes[pixel] <= buried[place]", opaque_state, MergePath::Tiled, true},
        Mutation{"BlocksAreRejectedByTheirFirstPixel", "depth_at(plane, corner)",
                 "depth_at(plane, block)", any_state, MergePath::Tiled},
        Mutation{"OccludersHideByTheirNearestCorner", "extreme_depth(plane, part, true)",
                 "extreme_depth(plane, part, false)", nearest_wins, MergePath::Tiled},
        Mutation{"SamplesLoseTheEdgesFractions", "((fractions & 255) >> 4) + ", "", opaque_state,
                 MergePath::Tiled, false, 2},
        Mutation{"BinningKnowsOnlyCentres", "if (SAMPLES > 1) e.value +=", "if (false) e.value +=",
                 opaque_state, MergePath::Tiled, false, 2},
        Mutation{"DepthIsTakenAtTheCentre", "vec2(pixel) + place_of_sample(s)", "vec2(pixel) + 0.5",
                 opaque_state, MergePath::Atomic, false, 2},
        Mutation{"TheResolveTakesOneSample", "Color(rows[s][word],", "Color(rows[0][word],",
                 opaque_state, MergePath::Atomic, false, 2},
        Mutation{"AlphaRoundsDownToCoverage", "ceil(saturate(", "floor(saturate(",
                 masking(opaque_state), MergePath::Atomic, false, 2},
        Mutation{"EachPieceIsAFragment", "following >> 3 != node.y >> 3", "true", opaque_state,
                 MergePath::Atomic, true, 2}),
    [](const auto& mutation) { return mutation.param.name; });

}  // namespace
}  // namespace impasto::test
