# URP's Unlit with a transparent surface. Left: Alpha. Middle: Additive. Right: Multiply.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  bar: {shader: Universal Render Pipeline/Unlit, properties: {_BaseColor: [0.3, 0.5, 1]}}
  alpha:
    shader: Universal Render Pipeline/Unlit
    properties: {_BaseColor: [1, 0.5, 0.1, 1], _BaseMap: ../textures/smoke.png, _Surface: Transparent, _Blend: Alpha}
  additive:
    shader: Universal Render Pipeline/Unlit
    properties: {_BaseColor: [1, 0.5, 0.1, 1], _BaseMap: ../textures/smoke.png, _Surface: Transparent, _Blend: Additive}
  multiply:
    shader: Universal Render Pipeline/Unlit
    properties: {_BaseColor: [1, 0.5, 0.1, 1], _BaseMap: ../textures/smoke.png, _Surface: Transparent, _Blend: Multiply}
objects:
  - {name: bar, mesh: quad, material: bar, position: [0, -1.8, 4], scale: [12.8, 3.6, 1]}
  - {name: alpha, mesh: quad, material: alpha, position: [-4.2, 0, 0], scale: 4.2}
  - {name: additive, mesh: quad, material: additive, position: [0, 0, 0], scale: 4.2}
  - {name: multiply, mesh: quad, material: multiply, position: [4.2, 0, 0], scale: 4.2}
