# Left: smoke in the Geometry queue writes no depth, so the skybox paints over it; it survives only
# before the block. Right: the same smoke in the Transparent queue.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
skybox: default
materials:
  block: {shader: shaders/Solid.shader, queue: Geometry-1, properties: {_Color: [0.6, 0.6, 0.6]}}
  too early: {shader: Particles/Alpha Blended, queue: Geometry, properties: {_MainTex: ../textures/smoke.png}}
  transparent: {shader: Particles/Alpha Blended, properties: {_MainTex: ../textures/smoke.png}}
objects:
  - {name: block, mesh: cube, material: block, position: [0, -1.8, 4], scale: [12.8, 3.6, 1]}
  - {name: too early, particles: {count: 40, shape: sphere, radius: 1, speed: 0, size: 2.4, spin: true, color: [1, 0.3, 0.2, 0.5]}, material: too early, position: [-3.2, 0, 0]}
  - {name: transparent, particles: {count: 40, shape: sphere, radius: 1, speed: 0, size: 2.4, spin: true, color: [1, 0.3, 0.2, 0.5]}, material: transparent, position: [3.2, 0, 0]}
