# The same 200 triangles at factors of 1, 5 and 31. The last makes triangles smaller than a pixel:
# most are culled for want of a pixel's centre, and the rest fill their quads poorly.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
lights: [{rotation: [35, 50, 0]}]
materials:
  coarse: {shader: shaders/Displaced.shader, properties: {_Heights: ../textures/noise.png, _Factor: 1}}
  fine: {shader: shaders/Displaced.shader, properties: {_Heights: ../textures/noise.png, _Factor: 5}}
  excessive: {shader: shaders/Displaced.shader, properties: {_Heights: ../textures/noise.png, _Factor: 31}}
objects:
  - {name: coarse, mesh: plane, material: coarse, position: [-4.2, 0, 0], rotation: [-50, 0, 0], scale: [0.39, 0.4, 0.6]}
  - {name: fine, mesh: plane, material: fine, rotation: [-50, 0, 0], scale: [0.39, 0.4, 0.6]}
  - {name: excessive, mesh: plane, material: excessive, position: [4.2, 0, 0], rotation: [-50, 0, 0], scale: [0.39, 0.4, 0.6]}
