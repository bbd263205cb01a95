# One orange under each blend, in reading order: the five basic operations, four of Photoshop's
# presets made from factors, and the fifteen advanced operations.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  backdrop: {shader: Unlit/Texture, properties: {_MainTex: {file: ../textures/bricks.png, tiling: [6, 1.5]}}}
  stripe: {shader: Unlit/Color, properties: {_Color: [0.2, 0.6, 0.4]}}
  Add: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: Add, _Dst: One}}
  Sub: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: Sub, _Dst: One}}
  RevSub: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: RevSub, _Dst: One}}
  Min: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: Min, _Dst: One}}
  Max: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: Max, _Dst: One}}
  soft additive: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Src: OneMinusDstColor, _Dst: One}}
  multiply by factors: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Src: DstColor}}
  double multiply: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Src: DstColor, _Dst: SrcColor}}
  screen by factors: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Dst: OneMinusSrcColor}}
  Multiply: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: Multiply}}
  Screen: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: Screen}}
  Overlay: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: Overlay}}
  Darken: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: Darken}}
  Lighten: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: Lighten}}
  ColorDodge: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: ColorDodge}}
  ColorBurn: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: ColorBurn}}
  HardLight: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: HardLight}}
  SoftLight: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: SoftLight}}
  Difference: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: Difference}}
  Exclusion: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: Exclusion}}
  HSLHue: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: HSLHue}}
  HSLSaturation: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: HSLSaturation}}
  HSLColor: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: HSLColor}}
  HSLLuminosity: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Op: HSLLuminosity}}
objects:
  - {name: backdrop, mesh: quad, material: backdrop, position: [0, 0, 5], scale: [12.8, 7.2, 1]}
  - {name: stripe 0, mesh: quad, material: stripe, position: [0, 2.3, 4], scale: [12.8, 0.8, 1]}
  - {name: stripe 1, mesh: quad, material: stripe, position: [0, 0.5, 4], scale: [12.8, 0.8, 1]}
  - {name: stripe 2, mesh: quad, material: stripe, position: [0, -1.3, 4], scale: [12.8, 0.8, 1]}
  - {name: stripe 3, mesh: quad, material: stripe, position: [0, -3.1, 4], scale: [12.8, 0.8, 1]}
  - {name: Add, mesh: quad, material: Add, position: [-5, 2.7, 0], scale: [1.7, 1.4, 1]}
  - {name: Sub, mesh: quad, material: Sub, position: [-3, 2.7, 0], scale: [1.7, 1.4, 1]}
  - {name: RevSub, mesh: quad, material: RevSub, position: [-1, 2.7, 0], scale: [1.7, 1.4, 1]}
  - {name: Min, mesh: quad, material: Min, position: [1, 2.7, 0], scale: [1.7, 1.4, 1]}
  - {name: Max, mesh: quad, material: Max, position: [3, 2.7, 0], scale: [1.7, 1.4, 1]}
  - {name: soft additive, mesh: quad, material: soft additive, position: [5, 2.7, 0], scale: [1.7, 1.4, 1]}
  - {name: multiply by factors, mesh: quad, material: multiply by factors, position: [-5, 0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: double multiply, mesh: quad, material: double multiply, position: [-3, 0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: screen by factors, mesh: quad, material: screen by factors, position: [-1, 0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: Multiply, mesh: quad, material: Multiply, position: [1, 0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: Screen, mesh: quad, material: Screen, position: [3, 0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: Overlay, mesh: quad, material: Overlay, position: [5, 0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: Darken, mesh: quad, material: Darken, position: [-5, -0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: Lighten, mesh: quad, material: Lighten, position: [-3, -0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: ColorDodge, mesh: quad, material: ColorDodge, position: [-1, -0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: ColorBurn, mesh: quad, material: ColorBurn, position: [1, -0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: HardLight, mesh: quad, material: HardLight, position: [3, -0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: SoftLight, mesh: quad, material: SoftLight, position: [5, -0.9, 0], scale: [1.7, 1.4, 1]}
  - {name: Difference, mesh: quad, material: Difference, position: [-5, -2.7, 0], scale: [1.7, 1.4, 1]}
  - {name: Exclusion, mesh: quad, material: Exclusion, position: [-3, -2.7, 0], scale: [1.7, 1.4, 1]}
  - {name: HSLHue, mesh: quad, material: HSLHue, position: [-1, -2.7, 0], scale: [1.7, 1.4, 1]}
  - {name: HSLSaturation, mesh: quad, material: HSLSaturation, position: [1, -2.7, 0], scale: [1.7, 1.4, 1]}
  - {name: HSLColor, mesh: quad, material: HSLColor, position: [3, -2.7, 0], scale: [1.7, 1.4, 1]}
  - {name: HSLLuminosity, mesh: quad, material: HSLLuminosity, position: [5, -2.7, 0], scale: [1.7, 1.4, 1]}
