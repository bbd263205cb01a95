#include "multistage.h"

namespace impasto::test {

std::string multistage_shader(const std::string& code) {
  return "Shader \"Stages\" { SubShader { Pass { CGPROGRAM\n"
         "struct Corner { float4 position : POSITION; float4 color : COLOR; float4 data : "
         "TEXCOORD0; "
         "};\n"
         "struct Painted { float4 position : SV_POSITION; nointerpolation float4 color : COLOR; "
         "};\n"
         "Corner vert(Corner corner) { return corner; }\n"
         "float4 frag(Painted i, bool front : SV_IsFrontFace) : SV_Target { return front ? i.color "
         ": "
         "i.color.gbra; }\n" +
         code + "\n#pragma vertex vert\n#pragma fragment frag\nENDCG } } }\n";
}

std::shared_ptr<const Program> multistage_program(const std::string& code) {
  const Workspace space;
  space.write("Stages.shader", multistage_shader(code));
  const Frame frame =
      space.plan("materials: {m: {shader: Stages.shader}}\nobjects: [{mesh: quad, material: m}]");
  return frame.draws().at(0)->program;
}

std::shared_ptr<Mesh> mesh_of(const std::vector<Corner>& corners, Topology topology) {
  auto mesh = std::make_shared<Mesh>(Mesh{.topology = topology});
  for (const Corner& corner : corners) {
    mesh->indices.push_back(mesh->vertex_count());
    (*mesh)[Attribute::Position].push_back(corner.position);
    (*mesh)[Attribute::Color].push_back(corner.color);
    (*mesh)[Attribute::Uv0].push_back(corner.data);
  }
  return mesh;
}

Frame multistage_frame(std::shared_ptr<const Program> program, std::shared_ptr<const Mesh> mesh,
                       int side) {
  return {{{.width = side, .height = side}},
          {Clear{}, Draw{.mesh = std::move(mesh),
                         .program = std::move(program),
                         .state = {.cull = Cull::Off, .depth_test = Compare::Always}}}};
}

float uniform(std::mt19937& random, float low, float high) {
  return low + (high - low) * static_cast<float>(random() >> 8) / (1 << 24);
}

testing::AssertionResult same_however_split(const Frame& frame) {
  const Capture expected =
      renderer().render(frame, {.merge = MergePath::Tiled, .count = Counting::All});
  const std::pair<const char*, RenderOptions> cases[] = {
      {"the atomic path", {.merge = MergePath::Atomic}},
      {"few slots", {.capacities = {.triangles = 37}}},
      {"few vertices", {.capacities = {.vertex_vectors = 1}}},
      {"few pieces", {.capacities = {.clip_pieces = 1}}}};
  for (auto [name, options] : cases) {
    options.count = Counting::All;
    const Capture actual = renderer().render(frame, options);
    testing::AssertionResult result = same_pixels(actual, expected);
    if (result) result = same_counts(actual, expected);
    if (result && actual.draws[0].primitives != expected.draws[0].primitives)
      result = testing::AssertionFailure() << "the counts of primitives differ";
    if (!result) return result << ", with " << name;
  }
  return testing::AssertionSuccess();
}

}  // namespace impasto::test
