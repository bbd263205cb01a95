# The smoke is inside each teapot, but its centre is a little nearer, so it is drawn last.
# Left: the teapot writes depth, and cuts a hole in the smoke. Middle: it does not, and the smoke
# covers it. Right: the teapot is in Transparent+1, and is drawn last, as it should be.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  smoke: {shader: Particles/Alpha Blended, properties: {_MainTex: ../textures/smoke.png}}
  writes depth: {shader: shaders/Transparent.shader, properties: {_Color: [0.3, 0.6, 1, 0.6], _ZWrite: On}}
  no depth: {shader: shaders/Transparent.shader, properties: {_Color: [0.3, 0.6, 1, 0.6]}}
  drawn last: {shader: shaders/Transparent.shader, queue: Transparent+1, properties: {_Color: [0.3, 0.6, 1, 0.6]}}
objects:
  - {name: writes depth, mesh: teapot.obj, material: writes depth, position: [-4.2, 0, 0], scale: 1.4}
  - {name: smoke by writes depth, particles: {count: 24, shape: box, box: [2, 1.6, 0.1], speed: 0, size: 1.8, spin: true, color: [1, 0.5, 0.1, 0.7]}, material: smoke, position: [-4.2, 0, -0.2]}
  - {name: no depth, mesh: teapot.obj, material: no depth, position: [0, 0, 0], scale: 1.4}
  - {name: smoke by no depth, particles: {count: 24, shape: box, box: [2, 1.6, 0.1], speed: 0, size: 1.8, spin: true, color: [1, 0.5, 0.1, 0.7]}, material: smoke, position: [0, 0, -0.2]}
  - {name: drawn last, mesh: teapot.obj, material: drawn last, position: [4.2, 0, 0], scale: 1.4}
  - {name: smoke by drawn last, particles: {count: 24, shape: box, box: [2, 1.6, 0.1], speed: 0, size: 1.8, spin: true, color: [1, 0.5, 0.1, 0.7]}, material: smoke, position: [4.2, 0, -0.2]}
