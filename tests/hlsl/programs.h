// Runs a function `result()` of some HLSL on the device, and gives back its numbers in every bit.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <bit>

#include "compile.h"
#include "includes.h"
#include "tree.h"
#include "workspace.h"

namespace impasto::test {

constexpr float kGiven = 3;  // The uniform `N`, which keeps the compilers from folding everything.

// `code` starts on line 1 of "t.hlsl".
inline HlslSource source_of_fragment(const std::string& code) {
  return {.text =
              "float N; float4 vert(float4 p : POSITION) : SV_Position { return float4(p.xy * 2, "
              "0, 1); }\n"
              "#line 1 \"t.hlsl\"\n" +
              code,
          .vertex_entry = "vert",
          .fragment_entry = "frag",
          .where = {"t.hlsl", 1},
          .include = find_include};
}

inline std::vector<double> results_on(Backend backend, const std::string& code, int count,
                                      const Bindings& bindings = {}) {
  Draw draw{.mesh = primitive_mesh("quad"),
            .program = compile_hlsl(source_of_fragment(code + fmt::format(R"(
    float4 frag(float4 at : SV_Position) : SV_Target {{
      float numbers[{0}] = (float[{0}])result();
      return (asuint(numbers[at.x]) >> uint4(0, 8, 16, 24) & 255) / 255.0;
    }})",
                                                                          count))),
            .bindings = bindings};
  draw.bindings.set("N", kGiven);
  draw.state.cull = Cull::Off;
  const Capture capture =
      renderer().render({{{.width = count, .height = 1}}, {Clear{}, draw}}, {.backend = backend});
  std::vector<double> numbers;
  for (int x = 0; x < count; ++x) {
    const std::array<int, 4> bytes = rgba(capture, x, 0);
    numbers.push_back(
        std::bit_cast<float>(bytes[0] | bytes[1] << 8 | bytes[2] << 16 | bytes[3] << 24));
  }
  return numbers;
}

}  // namespace impasto::test
