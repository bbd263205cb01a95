// What a mistake in a program is told, and how input without bounds is refused.
#include "programs.h"

namespace impasto::test {
namespace {

Diagnostics errors_in(const std::string& code) {
  HlslSource source = source_of_fragment(code);
  source.include = [](const std::string& name, const std::string&) {
    return IncludedFile{name,
                        name == "self.h"
                            ? "#include \"self.h\"\n#include \"self.h\""
                            : "#define HALF(x) (x / twoo)\nfloat f(float two) { return HALF(1); }"};
  };
  try {
    compile_hlsl(source);
  } catch (const Error& error) {
    Diagnostics all = error.further();
    all.insert(all.begin(), error.diagnostic());
    return all;
  }
  return {};
}

std::string times(int count, const std::string& text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += fmt::format(fmt::runtime(text), i, i + 1);
  return all;
}

TEST(HlslDiagnostics, ShowTheLineTheMacroTheIncludeAndTheNearestName) {
  EXPECT_EQ(to_string(errors_in("\n#include \"a.h\"").at(0)),
            "a.h:2:29: error: undeclared identifier 'twoo' [compile]\n"
            "    2 | float f(float two) { return HALF(1); }\n"
            "      |                             ^\n"
            "a.h:1:22: note: expanded from macro 'HALF'\n"
            "    1 | #define HALF(x) (x / twoo)\n"
            "      |                      ^\n"
            "t.hlsl:2:10: note: included from here\n"
            "note: did you mean 'two'?");
}

TEST(HlslDiagnostics, SeveralComeInOneRun) {
  std::vector<std::string> found;
  for (const Diagnostic& error : errors_in("float4 frag() : SV_Target {\n float3 a = float2(1, "
                                           "2);\n a.w = 1;\n float b = 2\n return lerp(a, b); }"))
    found.push_back(fmt::format("{}:{} {}", error.where.line, error.where.column, error.message));
  EXPECT_THAT(found, testing::ElementsAre("2:13 cannot convert 'float2' to 'float3'",
                                          "3:4 'float3' has no component 'w'",
                                          "4:13 syntax error: expected ';'",
                                          "5:9 no function 'lerp' takes (float3, float)"));
}

TEST(HlslDiagnostics, AMistakeHasNoEchoes) {
  for (const char* code :
       {"float4 frag() : SV_Target { float a = (1 + 2; return a; }",
        "float f(flaot x) { return x; } float4 frag() : SV_Target { return f(1); }",
        "float4 frag() : SV_Target { vec3 a = 1; for (int i = 0; i < 2; ++i) a += 1; return a.x; }",
        "float f() {} float4 frag() : SV_Target { return f(); }"})
    EXPECT_EQ(errors_in(code).size(), 1U) << code;
  EXPECT_EQ(errors_in("float3 a = float2(1, 2);\nfloat3 b = float2(1, 2);").size(), 2U);
}

TEST(HlslDiagnostics, InputWithoutBoundsIsRefused) {
  const auto returning = [](const std::string& value) {
    return "float4 frag() : SV_Target { return " + value + "; }";
  };
  for (const std::string& code : std::vector<std::string>{
           returning(times(100'000, "(") + "1"), returning(times(100'000, "-+") + "1"),
           returning("N" + times(100'000, " + N")), returning("N" + times(100'000, ".x")),
           returning(times(100'000, "N ? 1 : ") + "1"), "void f() " + times(100'000, "{{"),
           "void f() { " + times(100'000, "if (N) ") + "; }", times(10'000, "namespace a {{"),
           "#if " + times(100'000, "(") + "1\n#endif",
           "#define F(x) x\n" + returning(times(20'000, "F(") + "1" + times(20'000, ")")),
           times(60, "#define M{0} M{1} M{1}\n") + "M0",
           "#define A(x) x##x\n#define B(x) A(x)\n" + times(60, "B(") + "a" + times(60, ")"),
           "float a[60000][60000];",
           "struct S0 { float4x4 m; };" + times(60, "struct S{1} {{ S{0} a, b; }};"),
           "float f0(float x) { return x * N; }" +
               times(50, "float f{1}(float x) {{ return f{0}(f{0}(x)); }}") +
               returning("f50(N)")}) {
    const Diagnostics errors = errors_in(code);
    ASSERT_FALSE(errors.empty()) << code.substr(0, 80);
    EXPECT_EQ(errors[0].rule, "limit") << code.substr(0, 80) << errors[0].message;
  }
  EXPECT_EQ(errors_in("#include \"self.h\"").at(0).rule, "include-cycle");
  EXPECT_THAT(errors_in("float f(float x) { return f(x); }" + returning("f(1)")).at(0).message,
              testing::HasSubstr("calls itself"));
}

}  // namespace
}  // namespace impasto::test
