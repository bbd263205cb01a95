# clip() removes more of each sphere as time passes. They start at different points; try --time.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
time: 1
materials:
  early: {shader: shaders/Dissolve.shader, properties: {_Color: [0.3, 0.5, 1], _Noise: ../textures/noise.png, _Start: -0.15}}
  midway: {shader: shaders/Dissolve.shader, properties: {_Color: [0.3, 0.5, 1], _Noise: ../textures/noise.png, _Start: 0.02}}
  late: {shader: shaders/Dissolve.shader, properties: {_Color: [0.3, 0.5, 1], _Noise: ../textures/noise.png, _Start: 0.2}}
objects:
  - {name: early, mesh: sphere, material: early, position: [-4.2, 0, 0], scale: 3.6}
  - {name: midway, mesh: sphere, material: midway, position: [0, 0, 0], scale: 3.6}
  - {name: late, mesh: sphere, material: late, position: [4.2, 0, 0], scale: 3.6}
