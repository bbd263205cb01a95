// Writes small projects that use URP, for tests.
#pragma once

#include "../unity/test_project.h"

namespace impasto::test {

inline std::string package_ref(std::int64_t id, const char* guid) {
  return fmt::format("{{fileID: {}, guid: {}}}", id, guid);
}
inline std::string script_is(const char* guid) {
  return "m_Script: " + package_ref(11500000, guid) + ", ";
}

inline const std::string kUrpLit = package_ref(4800000, "933532a4fcc9baf4fa0491de14d08ed7"),
                         kUrpUnlit = package_ref(4800000, "650dd9526735d5b46b79224bc6e94025");
inline constexpr const char* kForwardRenderer = "de640fe3d0db1804a85f9fc8f5cadab6";
inline constexpr const char* k2dRenderer = "11145981673336645838492a2d98e247";

// A pass whose fragment function returns `color`, an expression of `uv`.
inline std::string urp_pass(const std::string& mode, const std::string& color,
                            const std::string& state = "", const std::string& code = "") {
  return fmt::format(R"(Pass {{ {} {}
    HLSLPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
    {}
    float4 vert(float3 p : POSITION, inout float2 uv : TEXCOORD0) : SV_POSITION {{ return TransformObjectToHClip(p); }}
    float4 frag(float2 uv : TEXCOORD0) : SV_Target {{ return {}; }}
    ENDHLSL
  }})",
                     mode.empty() ? "" : R"(Tags { "LightMode" = ")" + mode + "\" }", state, code,
                     color);
}
inline std::string urp_shader_of(const std::string& passes, const std::string& tags = "") {
  return R"(Shader "U" { SubShader { Tags { "RenderPipeline" = "UniversalPipeline" )" + tags +
         " }\n" + passes + " } }";
}
inline std::string urp_include(const char* name) {
  return fmt::format(
      "#include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/{}.hlsl\"\n", name);
}

// The native backend compiles quickly, and `passes_compare` ties the other to it.
inline std::array<int, 4> native_color(const Frame& frame, int x = 16, int y = 16) {
  return rgba(renderer().render(frame, {.backend = Backend::Native}), x, y);
}
inline auto is_rgb(int r, int g, int b) {
  const auto near = [](int value) { return AllOf(testing::Ge(value - 1), testing::Le(value + 1)); };
  return ElementsAre(near(r), near(g), near(b), testing::_);
}

class UrpProject : public UnityProject {
 protected:
  UrpProject() { pipeline(); }

  // `features` are the fields of each of the renderer's features.
  void pipeline(const std::string& fields = "", const std::string& renderer = "",
                const std::vector<std::string>& features = {},
                const char* kind = kForwardRenderer) const {
    std::string records, list;
    for (int id = 1; const std::string& feature : features) {
      list += ref(id) + ", ";
      records += record(114, id++, feature);
    }
    objects("renderer.asset",
            records + record(114, 11400000,
                             script_is(kind) + "m_RendererFeatures: [" + list + "], " + renderer));
    objects("urp.asset",
            record(114, 11400000,
                   script_is("bf2edee5c58d82540a51f03df9d42094") + "m_RendererDataList: [" +
                       ref(11400000, "renderer.asset") + "], " + fields));
    setting("GraphicsSettings", "m_CustomRenderPipeline: " + ref(11400000, "urp.asset"));
  }

  // Each returns a reference to the material.
  std::string stock(const std::string& name, const std::string& shader, const std::string& color,
                    const std::string& floats = "", const std::string& fields = "") const {
    material(name + ".mat", shader,
             fmt::format("m_Colors: [_BaseColor: {{{}}}], m_Floats: [{}]", color, floats), fields);
    return ref(2100000, name + ".mat");
  }
  std::string own(const std::string& name, const std::string& shader) const {
    asset(name + ".shader", shader);
    material(name + ".mat", ref(4800000, name + ".shader"));
    return ref(2100000, name + ".mat");
  }

  Planned planned(const std::string& records, const LoadOptions& options = {}) const {
    Diagnostics diagnostics;
    Planned result{plan_file(objects("s.unity", records), small(options), diagnostics)};
    for (const Diagnostic& diagnostic : diagnostics)
      result.messages += to_string(diagnostic) + '\n';
    return result;
  }
};

}  // namespace impasto::test
