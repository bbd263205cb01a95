# Render Objects features draw layers that the renderer leaves out. Left: an X-ray, as the hidden
# parts in one colour and then the rest. Right: a wall marks the stencil, and the teapot shows only there.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
universal:
  opaque_layers: [0]
  render_objects:
    - {name: hidden, layers: [1], material: x-ray, state: {ZTest: Greater, ZWrite: Off}}
    - {name: seen, layers: [1]}
    - {name: mask, layers: [2], state: {ZWrite: Off, Stencil: {Ref: 1, Pass: Replace}}}
    - {name: masked, layers: [3], state: {Stencil: {Ref: 1, Comp: Equal}}}
materials:
  wall:
    shader: Universal Render Pipeline/Unlit
    properties: {_BaseColor: [0.8, 0.5, 0.4], _BaseMap: {file: ../textures/bricks.png, tiling: [2.5, 1]}}
  x-ray: {shader: Universal Render Pipeline/Unlit, properties: {_BaseColor: [0.2, 1, 1]}}
  orange: {shader: Universal Render Pipeline/Simple Lit, properties: {_BaseColor: [1, 0.65, 0.2]}}
  green: {shader: Universal Render Pipeline/Simple Lit, properties: {_BaseColor: [0.4, 1, 0.4]}}
objects:
  - {name: wall, mesh: quad, material: wall, position: [-3.2, -1.5, -3], scale: [6.2, 3, 1]}
  - {name: behind, mesh: teapot.obj, material: orange, layer: 1, position: [-3.2, 0, 0], scale: 1.4}
  - {name: window, mesh: quad, material: wall, layer: 2, position: [3.2, -1.5, -3], scale: [6.2, 3, 1]}
  - {name: through, mesh: teapot.obj, material: green, layer: 3, position: [3.2, 0, 0], scale: 1.4}
