// One small shader for all the viewer's tests, since each new one costs seconds of compiling.
#pragma once

#include "workspace.h"

namespace impasto::test {

// `color` is an expression, on line 8.
inline std::string paint_shader(const std::string& color = "_Color * tex2D(_MainTex, i.uv)") {
  return image_shader(
      "float4 _Color; sampler2D _MainTex;\nfloat4 frag(v2f_img i) : SV_Target { return " + color +
          "; }",
      "", R"(_Color ("50%s ##tint", Color) = (1, 1, 1, 1) _MainTex ("Map", 2D) = "white" {})");
}

}  // namespace impasto::test
