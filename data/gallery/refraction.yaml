# GrabPass copies the screen for the glass to read. Left: no bend. Right: bent by the normal.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  backdrop: {shader: Unlit/Texture, properties: {_MainTex: {file: ../textures/bricks.png, tiling: [6, 1.5]}}}
  stripe: {shader: Unlit/Color, properties: {_Color: [0.2, 0.6, 0.4]}}
  flat: {shader: shaders/Refraction.shader, properties: {_Color: [0.7, 0.9, 1], _Bend: 0}}
  lens: {shader: shaders/Refraction.shader, properties: {_Color: [0.7, 0.9, 1], _Bend: 0.07}}
objects:
  - {name: backdrop, mesh: quad, material: backdrop, position: [0, 0, 5], scale: [12.8, 7.2, 1]}
  - {name: stripe, mesh: quad, material: stripe, position: [0, 0, 4], scale: [12.8, 1, 1]}
  - {name: flat, mesh: sphere, material: flat, position: [-3.2, 0, 0], scale: 5}
  - {name: lens, mesh: sphere, material: lens, position: [3.2, 0, 0], scale: 5}
