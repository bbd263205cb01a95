// Each rule fires at the line to blame, and its cure silences it.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "impasto/analysis.h"
#include "workspace.h"

namespace impasto::test {
namespace {

// Each part has a line of its own.
struct Parts {
  std::string tags;      // Line 2.
  std::string state;     // Line 4.
  std::string pragma;    // Line 8.
  std::string body;      // Line 11.
  std::string fallback;  // Line 14.
};

Diagnostics findings_in(const Parts& parts) {
  const Workspace space;
  space.write("a.shader",
              fmt::format(R"(Shader "A" {{ SubShader {{
Tags {{ {} }}
Pass {{
{}
CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
{}
#include "UnityCG.cginc"
float4 frag(v2f_img i) : SV_Target {{
{}
return 0.5; }}
ENDCG }} }}
{} }})",
                          parts.tags, parts.state, parts.pragma, parts.body, parts.fallback));
  const FileCheck check = check_file(space.write(
      "a.yaml", "materials: {m: {shader: a.shader}}\nobjects: [{mesh: quad, material: m}]"));
  EXPECT_TRUE(check.ok());
  return check.findings;
}

TEST(Lint, Rules) {
  struct Case {
    const char* rule;
    int line;
    const char* fix;
    Parts wrong, right;
  };
  const std::string late = R"("Queue" = "Transparent")";
  const std::string blend = "Blend SrcAlpha OneMinusSrcAlpha";
  const Case cases[] = {
      {"blend-with-zwrite", 4, "ZWrite Off", {late, blend}, {late, blend + " ZWrite Off"}},
      {"blend-in-opaque-queue",
       4,
       "Transparent",
       {"", blend + " ZWrite Off"},
       {"", "Blend One Zero"}},
      {"clip-in-geometry-queue",
       11,
       "AlphaTest",
       {.body = "clip(i.uv.x - 0.5);"},
       {.tags = R"("Queue" = "AlphaTest")", .body = "clip(i.uv.x - 0.5);"}},
      {"zwrite-with-ztest-greater",
       4,
       "ZWrite Off",
       {"", "ZTest Greater"},
       {"", "ZTest Greater ZWrite Off"}},
      {"stencil-never-written",
       4,
       "mask first",
       {"", "Stencil { Ref 1 Comp Equal }"},
       {"", "Stencil { Ref 0 Comp Equal Pass IncrSat }"}},
      {"queue-tag-in-pass", 4, "SubShader", {"", "Tags { " + late + " }"}, {late}},
      {"unknown-pragma",
       8,
       "multi_compile_fwdbase",
       {.pragma = "#pragma multi_complie_fwdbase"},
       {.pragma = "#pragma multi_compile_fwdbase"}},
      {"unknown-fallback",
       14,
       "Diffuse",
       {.fallback = R"(Fallback "Difuse")"},
       {.fallback = R"(Fallback "Diffuse")"}},
      {"queue-out-of-range",
       2,
       "Overlay",
       {R"("Queue" = "Overlay+1001")"},
       {R"("Queue" = "Overlay+1000")"}},
  };
  for (const Case& c : cases) {
    SCOPED_TRACE(c.rule);
    const Diagnostics found = findings_in(c.wrong);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].rule, c.rule);
    EXPECT_THAT(found[0].where.file, testing::EndsWith("a.shader"));
    EXPECT_EQ(found[0].where.line, c.line);
    EXPECT_THAT(found[0].hint, testing::HasSubstr(c.fix));
    for (const Diagnostic& finding : findings_in(c.right)) ADD_FAILURE() << to_string(finding);
  }
}

}  // namespace
}  // namespace impasto::test
