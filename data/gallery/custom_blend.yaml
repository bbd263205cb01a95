# One shader whose enum properties choose the blend: its defaults; Zero Zero, which draws black;
# and DstColor Zero, which multiplies.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  backdrop: {shader: Unlit/Texture, properties: {_MainTex: {file: ../textures/bricks.png, tiling: [6, 1.5]}}}
  stripe: {shader: Unlit/Color, properties: {_Color: [0.2, 0.6, 0.4]}}
  replace: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1]}}
  black: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Src: Zero}}
  multiply: {shader: shaders/CustomBlend.shader, properties: {_Color: [0.8, 0.4, 0.2, 1], _Src: DstColor}}
objects:
  - {name: backdrop, mesh: quad, material: backdrop, position: [0, 0, 5], scale: [12.8, 7.2, 1]}
  - {name: stripe, mesh: quad, material: stripe, position: [0, 0, 4], scale: [12.8, 1.4, 1]}
  - {name: replace, mesh: sphere, material: replace, position: [-4.2, 0, 0], scale: 3.4}
  - {name: black, mesh: sphere, material: black, position: [0, 0, 0], scale: 3.4}
  - {name: multiply, mesh: sphere, material: multiply, position: [4.2, 0, 0], scale: 3.4}
