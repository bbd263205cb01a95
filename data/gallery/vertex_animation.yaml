# Ribbons that wave in object space. From the left: with a caster that waves too; with the Fallback's
# still caster; and two that dynamic batching moves to world space, which straightens and shifts them.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
dynamic_batching: true
lights: [{rotation: [15, 42, 0], shadows: true, shadow_map_size: 1024}]
materials:
  wall: {shader: Diffuse, properties: {_Color: [0.6, 0.6, 0.6]}}
  wave: {shader: shaders/Wave.shader, properties: {_Color: [1, 0.65, 0.2]}}
  still shadow: {shader: shaders/WaveStillShadow.shader, properties: {_Color: [0.35, 0.8, 0.4]}}
  batched: {shader: shaders/WaveBatched.shader, properties: {_Color: [0.9, 0.3, 0.25]}}
objects:
  - {name: wall, mesh: quad, material: wall, position: [0, 0, 0], scale: [12.8, 7.2, 1]}
  - {name: wave, mesh: plane, material: wave, position: [-5.2, 0.4, -1.5], rotation: [-90, 0, 0], scale: [0.1, 1, 0.5]}
  - {name: still shadow, mesh: plane, material: still shadow, position: [-2.2, 0.4, -1.5], rotation: [-90, 0, 0], scale: [0.1, 1, 0.5]}
  - {name: batched a, mesh: plane, material: batched, position: [2.2, 0.4, -1.5], rotation: [-90, 0, 0], scale: [0.1, 1, 0.5]}
  - {name: batched b, mesh: plane, material: batched, position: [5.2, 0.4, -1.5], rotation: [-90, 0, 0], scale: [0.1, 1, 0.5]}
