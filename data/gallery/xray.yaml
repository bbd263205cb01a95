# Left: an X-ray in two passes. Middle: the first pass writes depth, so the second passes everywhere.
# Right: ZTest Less on the second pass brings the X-ray back, but the wall's depth is still lost.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  wall: {shader: shaders/Solid.shader, properties: {_Color: [0.8, 0.5, 0.4], _MainTex: {file: ../textures/bricks.png, tiling: [5, 1]}}}
  correct: {shader: shaders/XRay.shader, properties: {_Color: [1, 0.65, 0.2]}}
  writes depth: {shader: shaders/XRay.shader, properties: {_Color: [1, 0.65, 0.2], _ZWrite: On}}
  less: {shader: shaders/XRay.shader, properties: {_Color: [1, 0.65, 0.2], _ZWrite: On, _ZTest: Less}}
objects:
  - {name: wall, mesh: quad, material: wall, position: [0, -1.5, -3], scale: [12.8, 3, 1]}
  - {name: correct, mesh: teapot.obj, material: correct, position: [-4.2, 0, 0], scale: 1.4}
  - {name: writes depth, mesh: teapot.obj, material: writes depth, position: [0, 0, 0], scale: 1.4}
  - {name: less, mesh: teapot.obj, material: less, position: [4.2, 0, 0], scale: 1.4}
