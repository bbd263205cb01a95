# 200 triangles of ground become 24,000 of grass. The blades come in the ground's order and not by
# depth, so the left field, whose triangles run towards the camera, shades far more than the right.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 2.6, -7.5], look_at: [0, 0.2, 0], fov: 42, far: 30}
materials:
  soil: {shader: Unlit/Color, properties: {_Color: [0.06, 0.1, 0.04]}}
  grass: {shader: shaders/Grass.shader}
objects:
  - {name: far first, mesh: plane, material: grass, position: [-2.05, 0, 0], scale: [0.35, 1, 0.5]}
  - {name: near first, mesh: plane, material: grass, position: [2.05, 0, 0], rotation: [0, 180, 0], scale: [0.35, 1, 0.5]}
  - {name: soil, mesh: plane, material: soil, scale: [0.8, 1, 0.54]}
