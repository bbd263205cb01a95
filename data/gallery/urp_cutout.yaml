# Left: URP's Lit with Alpha Clipping, on both faces. Right: a Shader Graph that clips by noise.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  leaves:
    shader: Universal Render Pipeline/Lit
    properties: {_BaseColor: [0.6, 0.9, 0.5], _BaseMap: ../textures/leaves.png, _AlphaClip: true, _Cull: Both}
  dissolve: {shader: shaders/Dissolve.shadergraph, properties: {_Amount: 0.45}}
objects:
  - {name: leaves, mesh: cube, material: leaves, position: [-3.2, 0, 0], rotation: [-25, 35, 0], scale: 3.8}
  - {name: dissolve, mesh: sphere, material: dissolve, position: [3.2, 0, 0], scale: 5}
