# From the left: Blinn-Phong; half-Lambert; a ramp; Blinn-Phong under a specular mask.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
lights: [{rotation: [30, 50, 0]}]
materials:
  Blinn-Phong: {shader: shaders/Lighting.shader, properties: {_Color: [0.8, 0.4, 0.3]}}
  half-Lambert: {shader: shaders/Lighting.shader, properties: {_Color: [0.8, 0.4, 0.3], _Diffuse: HalfLambert, _Shine: 0}}
  ramp: {shader: shaders/Lighting.shader, properties: {_Diffuse: Ramp, _Shine: 0, _Ramp: {file: ../textures/ramp.png, wrap: clamp}}}
  masked: {shader: shaders/Lighting.shader, properties: {_Color: [0.8, 0.4, 0.3], _Mask: ../textures/noise.png}}
objects:
  - {name: Blinn-Phong, mesh: sphere, material: Blinn-Phong, position: [-4.8, 0, 0], scale: 3}
  - {name: half-Lambert, mesh: sphere, material: half-Lambert, position: [-1.6, 0, 0], scale: 3}
  - {name: ramp, mesh: sphere, material: ramp, position: [1.6, 0, 0], scale: 3}
  - {name: masked, mesh: sphere, material: masked, position: [4.8, 0, 0], scale: 3}
