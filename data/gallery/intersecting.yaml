# Two panes cross, so each is in front on one side. Either order of objects is wrong on one half.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  red: {shader: shaders/Transparent.shader, properties: {_Color: [1, 0.1, 0.1, 0.7]}}
  blue: {shader: shaders/Transparent.shader, properties: {_Color: [0.1, 0.3, 1, 0.7]}}
objects:
  - {name: left red, mesh: quad, material: red, position: [-3.2, 0.6, 0], rotation: [0, 40, 0], scale: [6, 3.5, 1], sorting_order: 0}
  - {name: left blue, mesh: quad, material: blue, position: [-3.2, -0.6, 0], rotation: [0, -40, 0], scale: [6, 3.5, 1], sorting_order: 1}
  - {name: right red, mesh: quad, material: red, position: [3.2, 0.6, 0], rotation: [0, 40, 0], scale: [6, 3.5, 1], sorting_order: 1}
  - {name: right blue, mesh: quad, material: blue, position: [3.2, -0.6, 0], rotation: [0, -40, 0], scale: [6, 3.5, 1], sorting_order: 0}
