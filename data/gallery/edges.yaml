# Lines from _CameraDepthNormalsTexture, drawn over the right half only.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  orange: {shader: shaders/Solid.shader, properties: {_Color: [1, 0.65, 0.2]}}
  blue: {shader: shaders/Solid.shader, properties: {_Color: [0.3, 0.5, 1]}}
  edges: {shader: shaders/Edges.shader, properties: {_Color: [1, 1, 1]}}
objects:
  - {name: box at -3.2, mesh: cube, material: blue, position: [-3.2, -1, 0], rotation: [-20, 45, 0], scale: 2.4}
  - {name: teapot at -3.2, mesh: teapot.obj, material: orange, position: [-3.2, 1.5, -1], scale: 1.5}
  - {name: box at 3.2, mesh: cube, material: blue, position: [3.2, -1, 0], rotation: [-20, 45, 0], scale: 2.4}
  - {name: teapot at 3.2, mesh: teapot.obj, material: orange, position: [3.2, 1.5, -1], scale: 1.5}
  - {name: edges, mesh: quad, material: edges, position: [3.2, 0, -5], scale: [6.4, 7.2, 1]}
