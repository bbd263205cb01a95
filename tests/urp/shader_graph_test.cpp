// Shader Graph: its files, targets, properties and nodes, and what a broken one costs.
#include <regex>

#include "compiled.h"
#include "graph_builder.h"
#include "impasto/analysis.h"
#include "impasto/limits.h"
#include "node_table.h"

namespace impasto::test {
namespace {

constexpr const char* kAlphaBlock = "SurfaceDescription.Alpha";

class ShaderGraph : public UrpProject {
 protected:
  Planned with_graph(const std::string& text, const std::string& saved = "m_Colors: []",
                     const std::string& fields = "") const {
    asset("g.shadergraph", text);
    material("g.mat", ref(-6465566751694194690, "g.shadergraph"), saved, fields);
    return planned(flat_camera(9000, "Camera",
                               "m_ClearFlags: 2, m_BackGroundColor: {r: 0, g: 0, b: 1, a: 1}") +
                   game_object(10, "Q", shows(kQuad, ref(2100000, "g.mat"))) +
                   game_object(20, "Other", shows(kQuad, kGreen), at(0, 0.9F, 1)));
  }
  std::array<int, 4> color_of(const GraphBuilder& graph, const std::string& saved = "m_Colors: []",
                              const std::string& fields = "") const {
    const Planned result = with_graph(graph.text(), saved, fields);
    EXPECT_EQ(result.messages, "");
    return native_color(result.frame);
  }
  // Why the quad is left out. The other object must still be drawn.
  std::string failure_of(const std::string& text) const {
    const Frame frame = with_graph(text).frame;
    EXPECT_EQ(objects_on(frame, "camera"), "Other");
    return causes_of(frame);
  }
};

std::string sub_graph_fields(const std::string& name, const std::string& more = "") {
  return fmt::format(R"("m_SerializedSubGraph": "{{\"subGraph\": {{\"guid\": \"{}\"}}}}"{})",
                     guid_of(name), more);
}

TEST_F(ShaderGraph, NodesGiveTheValuesThatTheirManualPagesDo) {
  struct Case {
    const char *type, *slots, *fields;  // The first slot is the output.
    std::array<int, 3> color;
  };
  const Case cases[] = {
      {"RemapNode", ">Out:D In:D=3 InMinMax:2=2,6 OutMinMax:2=1,0.2", "", {204, 204, 204}},
      {"PosterizeNode", ">Out:D In:D=0.7 Steps:D=4", "", {128, 128, 128}},
      {"TriangleWaveNode", ">Out:D In:D=1.35", "", {102, 102, 102}},
      {"ComparisonNode", ">Out:Boolean A:1=2 B:1=2", R"("m_ComparisonType": 4)", {0, 0, 0}},
      {"RotateNode",
       ">Out:2 UV:2=0.9,0.5 Center:2=0.5,0.5 Rotation:1=90",
       R"("m_Unit": 1)",
       {128, 26, 0}},
      {"RotateAboutAxisNode",
       ">Out:3 In:3=0.8,0,0.2 Axis:3=0,0,2 Rotation:1=90",
       R"("m_Unit": 1)",
       {0, 204, 51}},
      {"FlipbookNode",
       ">Out:2 UV:2=0.5,0.5 Width:1=4 Height:1=2 Tile:1=9",
       R"("m_InvertY": true)",
       {96, 191, 0}},
      {"PolarCoordinatesNode",
       ">Out:2 UV:2=0.7,0.5 Center:2=0.5,0.5 RadialScale:1=1 LengthScale:1=1",
       "",
       {102, 64, 0}},
      {"BlendNode",
       ">Out:D Base:D=0.2 Blend:D=0.5 Opacity:1=0.5",
       R"("m_BlendMode": 17)",
       {102, 102, 102}},
      {"HueNode", ">Out:3 In:3=1,0,0 Offset:1=120", "", {0, 255, 0}},
      {"DitherNode",
       ">Out:D In:D=1 ScreenPosition:4=0.04,0.07",
       "",
       {30, 30, 30}},  // Pixel (1, 2) has 15/17.
      {"SphereMaskNode",
       ">Out:D Coords:D=1 Center:D=0 Radius:1=0.8 Hardness:1=0.5",
       "",
       {153, 153, 153}},
      {"FresnelNode", ">Out:1 Normal:3=0,3,4 ViewDir:3=0,2,0 Power:1=2", "", {41, 41, 41}},
      {"EllipseNode", ">Out:1 UV:UV Width:1=0.5 Height:1=0.5", "", {255, 255, 255}},
      // Both points are within the square's sides, and the second is past its rounded corner.
      {"RoundedPolygonNode",
       ">Out:1 UV:2=0.5,0.84 Width:1=1 Height:1=1 Sides:1=4 Roundness:1=0.5",
       "",
       {255, 255, 255}},
      {"RoundedPolygonNode",
       ">Out:1 UV:2=0.84,0.84 Width:1=1 Height:1=1 Sides:1=4 Roundness:1=0.5",
       "",
       {0, 0, 0}},
      {"GradientNoiseNode",
       ">Out:1 UV:2=3,4 Scale:1=1",
       "",
       {128, 128, 128}},  // It is 0.5 on the lattice.
      {"PositionNode", ">Out:3", R"("m_Space": 1)", {4, 0, 0}},
      {"ScreenPositionNode", ">Out:4", "", {131, 124, 0}}};
  for (const Case& c : cases) {
    GraphBuilder graph;
    graph.result(graph.node(c.type, c.slots, c.fields), 0);
    EXPECT_THAT(color_of(graph), is_rgb(c.color[0], c.color[1], c.color[2])) << c.type;
  }
}

// The slots that a rule's formulas name, each of a kind that its use suggests. The outputs come
// first.
std::string slots_for(const shadergraph::NodeRule& rule, int& outputs) {
  const std::string formulas(rule.formulas), type(rule.type);
  std::string slots;
  std::set<std::string> seen;
  const auto each = [&](const char* pattern, const auto& visit) {
    const std::regex expression(pattern);
    for (auto match = std::sregex_iterator(formulas.begin(), formulas.end(), expression);
         match != std::sregex_iterator(); ++match) {
      if (seen.insert((*match)[1]).second) visit((*match)[1].str());
    }
  };
  each(R"((?:^|\n)(\w+): )", [&](const std::string& name) {
    slots += fmt::format(" >{}:{}", name,
                         is_digit(name[0]) ? "Matrix" + name.substr(0, 1)
                         : name == "RGBA"  ? "4"
                                           : "1");
  });
  if (seen.empty()) slots = " >Out:1";
  outputs = std::max<int>(std::ssize(seen), 1);
  const std::map<std::string, std::string> kinds = {
      {"Texture", type == "SampleTexture3D" ? "Texture3DInput" : "Texture2DInput"},
      {"Heightmap", "Texture2DInput"},
      {"TextureArray", "Texture2DArrayInput"},
      {"Cube", "CubemapInput"},
      {"Gradient", "GradientInput"},
      {"UV", type == "SampleTexture3D" ? "3" : "UV"},
      {"M0", "4"},
      {"M1", "4"},
      {"M2", "4"},
      {"M3", "4"},
      {"In", type.starts_with("Matrix")     ? "DynamicMatrix"
             : type == "NormalReconstructZ" ? "2"
             : type == "NormalStrength"     ? "3"
                                            : "1"}};
  each(R"(\$(\w+))", [&](const std::string& name) {
    slots += fmt::format(" {}:{}", name,
                         kinds.contains(name)                                   ? kinds.at(name)
                         : formulas.find("$" + name + ".") != std::string::npos ? "4"
                                                                                : "1=0.5");
  });
  return slots;
}

TEST_F(ShaderGraph, EveryRuleOfTheTableCompilesWithItsFirstTwoSettings) {
  for (const int setting : {0, 1}) {
    GraphBuilder graph;
    std::string sum = graph.node("Vector1Node", ">Out:1 X:1");
    for (const shadergraph::NodeRule& rule : shadergraph::all_rules()) {
      const std::string formulas(rule.formulas);
      std::string fields = R"("x": 0)";
      const std::regex option(R"(#(\w+)\{)");
      for (auto match = std::sregex_iterator(formulas.begin(), formulas.end(), option);
           match != std::sregex_iterator(); ++match)
        fields += fmt::format(R"(, "{}": {})", (*match)[1].str(), setting);
      for (const char* row : {"m_Row0", "m_Row1", "m_Row2", "m_Row3"})
        fields += fmt::format(R"(, "{}": {{"x": 1}})", row);
      fields += R"(, "m_Color": {"color": {"r": 1}})";
      int outputs = 0;
      const std::string slots =
          slots_for(rule, outputs) + (setting == 1 ? " Sampler:SamplerState" : "");
      const std::string node = graph.node(std::string(rule.type) + "Node", slots, fields);
      for (int output = 0; output < outputs; ++output) {
        const bool is_matrix = rule.type == "MatrixConstruction";
        const std::string next =
            is_matrix
                ? graph.node("MultiplyNode", ">Out:DynamicValue A:DynamicValue B:DynamicValue")
                : graph.node("AddNode", ">Out:D A:D B:D");
        graph.connect(node, output, next, 1);
        graph.connect(sum, 0, next, 2);
        sum = next;
      }
    }
    graph.result(sum, 0);
    const FileCheck check = check_file(space.write("all.shadergraph", graph.text()));
    for (const Diagnostic& error : check.errors) ADD_FAILURE() << to_string(error);
  }
}

TEST_F(ShaderGraph, ASlotTakesTheNarrowestVectorAndANarrowOneIsPadded) {
  GraphBuilder graph("Unlit", R"("m_SurfaceType": 1, "m_AlphaMode": 1)");
  const std::string add = graph.node("AddNode", ">Out:D A:D B:D");
  graph.connect(graph.node("Vector2Node", ">Out:2 X:1=0.2 Y:1=0.4"), 0, add, 1);
  graph.connect(graph.node("Vector4Node", ">Out:4 X:1=0.2 Y:1=0.2 Z:1=0.8 W:1=0.1"), 0, add, 2);
  graph.result(add, 0);
  // As a Vector4 it has an alpha of 1, so none of the blue behind shows.
  const std::string wide = graph.node("SwizzleNode", ">Out:1 In:4", R"("convertedMask": "w")");
  graph.connect(add, 0, wide, 1);
  graph.result(wide, 0, kAlphaBlock);
  EXPECT_THAT(color_of(graph), is_rgb(102, 153, 0));
}

TEST_F(ShaderGraph, TheTargetGivesTheStateUnlessTheMaterialMayOverrideIt) {
  const auto draw_of = [&](const std::string& model, const std::string& target,
                           const std::string& floats = "") {
    const Frame frame =
        with_graph(GraphBuilder(model, target).text(), "m_Colors: [], m_Floats: [" + floats + "]")
            .frame;
    const std::vector<const Draw*> draws = frame.draws();
    return *(draws.at(0)->label.object == "Q" ? draws[0] : draws.at(1));
  };
  const Draw additive = draw_of(
      "Unlit",
      R"("m_SurfaceType": 1, "m_AlphaMode": 2, "m_RenderFace": 0, "m_ZTestMode": 8, "m_ZWriteControl": 1)",
      "_Surface: 0");
  EXPECT_EQ(additive.label.queue, 3000);
  EXPECT_EQ(additive.state.blend.color, (BlendEquation{BlendFactor::SrcAlpha, BlendFactor::One}));
  EXPECT_EQ(additive.state.cull, Cull::Off);
  EXPECT_EQ(additive.state.depth_test, Compare::Always);
  EXPECT_TRUE(additive.state.depth_write);
  EXPECT_EQ(draw_of("Lit", R"("m_AlphaClip": true)").label.queue, 2450);
  EXPECT_EQ(draw_of("SpriteUnlit", "").label.queue, 3000);
  const Draw overridden =
      draw_of("Unlit", R"("m_AllowMaterialOverride": true)", "_Surface: 1, _Cull: 1, _ZTest: 5");
  EXPECT_EQ(overridden.label.queue, 3000);
  EXPECT_EQ(overridden.state.cull, Cull::Front);
  EXPECT_EQ(overridden.state.depth_test, Compare::Greater);
  EXPECT_FALSE(overridden.state.depth_write);
}

TEST_F(ShaderGraph, ItsVertexStageAndItsClipHoldInTheDepthPrepassToo) {
  pipeline("", "m_DepthPrimingMode: 2");
  GraphBuilder graph("Lit", R"("m_AlphaClip": true)");
  const std::string moved = graph.node("AddNode", ">Out:D A:D B:D=0,-0.25,0.5,0"),
                    split = graph.node("SplitNode", ">R:1 In:D");
  graph.connect(graph.node("PositionNode", ">Out:3"), 0, moved, 1);
  graph.result(moved, 0, "VertexDescription.Position");
  graph.connect(graph.node("UVNode", ">Out:4"), 0, split, 1);
  graph.result(split, 0, kAlphaBlock);
  const Frame frame = with_graph(graph.text()).frame;
  const Capture capture = renderer().render(frame, {.count = Counting::Basic});
  ASSERT_EQ(objects_on(frame, "camera"), "Q Other Q");
  EXPECT_EQ(capture.draws.at(0).counts[Counter::Passed], 16U * 24);
  EXPECT_EQ(capture.draws.at(2).counts[Counter::Passed], 16U * 24);
  EXPECT_TRUE(passes_compare(frame));
}

TEST_F(ShaderGraph, MaterialsSetPropertiesAndKeywordsByTheirReferenceNames) {
  space.write_image("Assets/t.tga", 1, {{255, 128, 255, 255}});
  space.write("Assets/t.tga.meta", "guid: " + guid_of("t.tga"));
  GraphBuilder graph;
  const std::string tint = graph.input(
      "ColorShaderProperty", "Color_1",
      R"("m_Name": "A \" ENDHLSL", "m_OverrideReferenceName": "_Tint", "m_Value": {"r": 1, "g": 1, "b": 0})");
  const std::string map = graph.input(
      "Texture2DShaderProperty", "_Map",
      fmt::format(
          R"("m_Value": {{"m_SerializedTexture": "{{\"texture\": {{\"guid\": \"{}\"}}}}"}})",
          guid_of("t.tga")));
  const std::string sample = graph.node(
      "SampleTexture2DNode", ">RGBA:4 Texture:Texture2DInput UV:UV Sampler:SamplerState");
  const std::string product =
      graph.node("MultiplyNode", ">Out:DynamicValue A:DynamicValue B:DynamicValue");
  const std::string choice = graph.node("KeywordNode", ">Out:D On:D=0.2,0.2,0.2 Off:D",
                                        graph.input("ShaderKeyword", "_GREY_ON", ""));
  graph.connect(graph.node("PropertyNode", ">Out:Texture2D", map), 0, sample, 1);
  graph.connect(sample, 0, product, 1);
  graph.connect(graph.node("PropertyNode", ">Out:4", tint), 0, product, 2);
  graph.connect(product, 0, choice, 2);
  graph.result(choice, 0);
  EXPECT_THAT(color_of(graph), is_rgb(255, 128, 0));
  EXPECT_THAT(color_of(graph, "m_Colors: [_Tint: {r: 0, g: 1, b: 1}]"), is_rgb(0, 128, 255));
  EXPECT_THAT(color_of(graph, "m_Colors: [], m_TexEnvs: [_Map: {m_Texture: {fileID: 0}}]"),
              is_rgb(255, 255, 0));
  EXPECT_THAT(color_of(graph, "m_Colors: []", "m_ValidKeywords: [_GREY_ON]"), is_rgb(51, 51, 51));
}

TEST_F(ShaderGraph, SubGraphsAndCustomFunctionsTakeTheirArguments) {
  asset("halve.hlsl",
        "void Halve_half(half3 c, UnityTexture2D t, out half3 o) { o = c / 2 * SAMPLE_TEXTURE2D(t, "
        "t.samplerstate, 0).rgb; }");
  GraphBuilder inner;
  const std::string halve = inner.node(
      "CustomFunctionNode", ">Out:3 In:3 T:Texture2DInput",
      fmt::format(R"("m_SGVersion": 1, "m_FunctionName": "Halve", "m_FunctionSource": "{}")",
                  guid_of("halve.hlsl")));
  inner.connect(
      inner.node("PropertyNode", ">Out:3", inner.input("Vector3ShaderProperty", "_In", "")), 0,
      halve, 1);
  inner.connect(halve, 0, inner.node("SubGraphOutputNode", "Out:3"), 0);
  asset("half.shadersubgraph", inner.text());

  GraphBuilder graph;
  const std::string call = sub_graph_fields(
      "half.shadersubgraph", R"(, "m_PropertyGuids": ["_In"], "m_PropertyIds": [1])");
  const std::string first = graph.node("SubGraphNode", ">Out:3 Given:3=1.6,0.8,0", call),
                    second = graph.node("SubGraphNode", ">Out:3 Given:3", call);
  const std::string swap = graph.node(
      "CustomFunctionNode", ">B:3 A:3",
      R"("m_SourceType": 1, "m_FunctionName": "Swap", "m_FunctionBody": "// ENDHLSL\n$precision3 c = A;\nB = c.bgr;")");
  graph.connect(first, 0, second, 1);
  graph.connect(second, 0, swap, 1);
  graph.result(swap, 0);
  EXPECT_THAT(color_of(graph), is_rgb(0, 51, 102));
}

TEST_F(ShaderGraph, ACustomFunctionMayNameAnySamplerOfItsGraph) {
  GraphBuilder graph;
  const std::string first = graph.node(
      "CustomFunctionNode", ">Out:3 T:Texture2DInput",
      R"("m_SourceType": 1, "m_FunctionName": "F", "m_FunctionBody": "Out = 0.2 * T.Sample(SamplerState_Linear_Clamp, 0).rgb * T.Sample(SamplerState_Point_Repeat, 0).r;")");
  const std::string second =
      graph.node("CustomFunctionNode", ">Out:3 In:3 S:SamplerState",
                 R"("m_SourceType": 1, "m_FunctionName": "G", "m_FunctionBody": "Out = In;")");
  graph.input("SamplerStateShaderProperty", "Unused", R"("m_Value": {"m_filter": 1})");
  graph.connect(first, 0, second, 1);
  graph.connect(graph.node("SamplerStateNode", ">Out:SamplerState", R"("m_wrap": 1)"), 0, second,
                2);
  graph.result(second, 0);
  EXPECT_THAT(color_of(graph), is_rgb(51, 51, 51));
}

TEST_F(ShaderGraph, TheOldFormHasAMasterNode) {
  GraphBuilder graph;
  const std::string master =
      graph.node("UnlitMasterNode", "Color:ColorRGB Alpha:1=0.5 AlphaClipThreshold:1=0",
                 R"("m_SurfaceType": 1, "m_TwoSided": true)");
  graph.connect(graph.node("PropertyNode", ">Out:4",
                           graph.input("ColorShaderProperty", "_Tint", R"("m_Value": {"r": 0.8})")),
                0, master, 0);
  const std::string text = graph.old_text();
  const Frame frame = with_graph(text).frame;
  EXPECT_THAT(native_color(frame), is_rgb(102, 0, 128));
  EXPECT_EQ(frame.draws().back()->state.cull, Cull::Off);
  EXPECT_FALSE(frame.draws().back()->program->can_discard);
  EXPECT_THAT(native_color(with_graph("\xEF\xBB\xBF" + replaced(text, "\n", "\r\n")).frame),
              is_rgb(102, 0, 128));
}

TEST_F(ShaderGraph, ANodeThatFeedsAlphaIsExactOrNamed) {
  const auto feeding = [](const char* type, const char* slots, const char* fields,
                          const char* block) {
    GraphBuilder graph("Unlit", R"("m_AlphaClip": true)");
    graph.result(graph.node(type, slots, fields), 0, block);
    return graph.text();
  };
  const char *noise = ">Out:1 UV:UV Scale:1=9", *color = "SurfaceDescription.BaseColor";
  EXPECT_EQ(causes_of(with_graph(feeding("NoiseNode", noise, R"("m_SGVersion": 1, "m_HashType": 0)",
                                         kAlphaBlock))
                          .frame),
            "");
  EXPECT_EQ(causes_of(with_graph(feeding("NoiseNode", noise, "", color)).frame), "");
  EXPECT_THAT(causes_of(with_graph(feeding("NoiseNode", noise, "", kAlphaBlock)).frame),
              HasSubstr("about Q: the node 'NoiseNode' of g.shadergraph decides alpha"));
  EXPECT_THAT(causes_of(with_graph(feeding("FutureNode", ">Out:1", "", color)).frame),
              HasSubstr("about Q: the node 'FutureNode' of g.shadergraph gives grey"));
  EXPECT_THAT(failure_of(feeding("FutureNode", ">Out:1", "", kAlphaBlock)),
              HasSubstr("g.shadergraph:2: in the node 'FutureNode'"));
}

TEST_F(ShaderGraph, ABrokenOneCostsOnlyItsRenderers) {
  GraphBuilder cyclic;
  const std::string a = cyclic.node("SineNode", ">Out:D In:D"),
                    b = cyclic.node("CosineNode", ">Out:D In:D");
  cyclic.connect(a, 0, b, 1);
  cyclic.connect(b, 0, a, 1);
  cyclic.result(a, 0);
  const std::string text = cyclic.text();
  EXPECT_THAT(
      failure_of(text),
      HasSubstr("g.shadergraph:2: in the node 'SineNode': the edges lead round in a circle"));
  EXPECT_THAT(failure_of(replaced(text, R"("m_SGVersion":3)", R"("m_SGVersion":4)")),
              HasSubstr("has the version 4"));
  EXPECT_THAT(failure_of(text.substr(0, text.find('\n') + 20)),
              HasSubstr("g.shadergraph:2: this Shader Graph is not valid JSON"));
  EXPECT_THAT(failure_of(text.substr(0, text.find('\n'))),
              HasSubstr("which the graph's file lacks"));
  EXPECT_THAT(failure_of(""), HasSubstr("holds no Shader Graph"));
  EXPECT_THAT(failure_of(replaced(text, "UniversalTarget", "HDTarget")),
              HasSubstr("not supported"));

  GraphBuilder wrong;
  wrong.result(
      wrong.node(
          "CustomFunctionNode", ">Out:3",
          R"("m_SourceType": 1, "m_FunctionName": "F", "m_FunctionBody": "\n\nOut = nothing;")"),
      0);
  EXPECT_THAT(
      failure_of(wrong.text()),
      HasSubstr(
          "g.shadergraph:2: in the node 'CustomFunctionNode': undeclared identifier 'nothing'"));

  GraphBuilder nested;
  const std::string self =
      nested.node("SubGraphNode", ">Out:3", sub_graph_fields("self.shadersubgraph"));
  nested.connect(self, 0, nested.node("SubGraphOutputNode", "Out:3"), 0);
  nested.result(self, 0);
  EXPECT_THAT(failure_of(nested.text()), HasSubstr("no .meta file has the GUID"));
  asset("self.shadersubgraph", nested.text());
  EXPECT_THAT(failure_of(nested.text()), HasSubstr("leads round in a circle to itself"));
}

TEST_F(ShaderGraph, OneThatWouldGrowWithoutBoundIsRefused) {
  GraphBuilder chain;
  std::string last = chain.node("Vector1Node", ">Out:1 X:1");
  for (int i = 0; i < limits::kMaxGraphDepth; ++i) {
    const std::string next = chain.node("SineNode", ">Out:D In:D");
    chain.connect(std::exchange(last, next), 0, next, 1);
  }
  chain.result(last, 0);
  EXPECT_THAT(failure_of(chain.text()), HasSubstr("a chain of more nodes than the limit"));

  // Each sub-graph uses the one before it twice.
  GraphBuilder graph;
  for (int level = 0; level < 30; ++level) {
    graph = GraphBuilder();
    const std::string add = graph.node("AddNode", ">Out:D A:D B:D");
    for (int input = 1; input <= 2 && level > 0; ++input)
      graph.connect(graph.node("SubGraphNode", ">Out:1",
                               sub_graph_fields(fmt::format("{}.shadersubgraph", level - 1))),
                    0, add, input);
    graph.connect(add, 0, graph.node("SubGraphOutputNode", "Out:1"), 0);
    graph.result(add, 0);
    asset(fmt::format("{}.shadersubgraph", level), graph.text());
  }
  EXPECT_THAT(failure_of(graph.text()), HasSubstr("over the limit of 20000 outputs"));
}

}  // namespace
}  // namespace impasto::test
