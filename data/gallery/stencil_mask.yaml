# The wall marks the stencil buffer and writes no depth; the teapot shows only where it is marked.
# Left: the wall is drawn first. Right: it is drawn after the teapot, which then finds no mark.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  wall first: {shader: shaders/Solid.shader, queue: Geometry-1, properties: {_Color: [0.3, 0.5, 1], _ZWrite: Off, _Pass: Replace}}
  wall last: {shader: shaders/Solid.shader, queue: Geometry+1, properties: {_Color: [0.3, 0.5, 1], _ZWrite: Off, _Pass: Replace}}
  masked: {shader: shaders/Solid.shader, properties: {_Color: [1, 0.65, 0.2], _Comp: Equal}}
objects:
  - {name: wall first, mesh: quad, material: wall first, position: [-3.2, -1, -3], scale: [5.6, 2.6, 1]}
  - {name: teapot under wall first, mesh: teapot.obj, material: masked, position: [-3.2, 0, 0], scale: 1.9}
  - {name: wall last, mesh: quad, material: wall last, position: [3.2, -1, -3], scale: [5.6, 2.6, 1]}
  - {name: teapot under wall last, mesh: teapot.obj, material: masked, position: [3.2, 0, 0], scale: 1.9}
