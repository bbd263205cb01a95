# Left: one blended pass shows the spout through the body. Middle: a ColorMask 0 pass first leaves
# one layer. Right: back faces and then front faces, for a hollow look.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  plain: {shader: shaders/Transparent.shader, properties: {_Color: [1, 0.65, 0.2, 0.5]}}
  primed: {shader: shaders/Primed.shader, properties: {_Color: [1, 0.65, 0.2, 0.5]}}
  back first: {shader: shaders/BackFirst.shader, properties: {_Color: [1, 0.65, 0.2, 0.5]}}
  bar: {shader: shaders/Solid.shader, properties: {_Color: [0.3, 0.5, 1]}}
objects:
  - {name: bar, mesh: quad, material: bar, position: [0, -0.7, 4], scale: [12.8, 0.5, 1]}
  - {name: plain, mesh: teapot.obj, material: plain, position: [-4.2, 0, 0], rotation: [0, 65, 0], scale: 1.9}
  - {name: primed, mesh: teapot.obj, material: primed, position: [0, 0, 0], rotation: [0, 65, 0], scale: 1.9}
  - {name: back first, mesh: teapot.obj, material: back first, position: [4.2, 0, 0], rotation: [0, 65, 0], scale: 1.9}
