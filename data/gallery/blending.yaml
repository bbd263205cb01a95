# Left: straight alpha. Middle: the same colour premultiplied in the shader. Right: additive.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  bar: {shader: Unlit/Color, properties: {_Color: [0.3, 0.5, 1]}}
  straight: {shader: shaders/CustomBlend.shader, properties: {_Color: [1, 0.5, 0.1, 1], _MainTex: ../textures/smoke.png, _Src: SrcAlpha, _Dst: OneMinusSrcAlpha}}
  premultiplied: {shader: shaders/CustomBlend.shader, properties: {_Color: [1, 0.5, 0.1, 1], _MainTex: ../textures/smoke.png, _Dst: OneMinusSrcAlpha, _Premultiply: true}}
  additive: {shader: shaders/CustomBlend.shader, properties: {_Color: [1, 0.5, 0.1, 1], _MainTex: ../textures/smoke.png, _Dst: One, _Premultiply: true}}
objects:
  - {name: bar, mesh: quad, material: bar, position: [0, -1.8, 4], scale: [12.8, 3.6, 1]}
  - {name: straight, mesh: quad, material: straight, position: [-4.2, 0, 0], scale: 4.2}
  - {name: premultiplied, mesh: quad, material: premultiplied, position: [0, 0, 0], scale: 4.2}
  - {name: additive, mesh: quad, material: additive, position: [4.2, 0, 0], scale: 4.2}
