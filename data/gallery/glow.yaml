# Left: twelve additive quads. Right: one pass over the same pixels sums the twelve in its shader.
# The float target keeps twelve roundings from adding up.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
hdr: true
materials:
  layer: {shader: shaders/Glow.shader, properties: {_Color: [0.16, 0.09, 0.03, 0]}}
  one pass: {shader: shaders/Glow.shader, properties: {_Color: [0.16, 0.09, 0.03, 0], _Discs: 12}}
objects:
  - {name: layer 0, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 6.4}
  - {name: layer 1, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 6.0}
  - {name: layer 2, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 5.6}
  - {name: layer 3, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 5.2}
  - {name: layer 4, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 4.8}
  - {name: layer 5, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 4.4}
  - {name: layer 6, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 4.0}
  - {name: layer 7, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 3.6}
  - {name: layer 8, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 3.2}
  - {name: layer 9, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 2.8}
  - {name: layer 10, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 2.4}
  - {name: layer 11, mesh: quad, material: layer, position: [-3.2, 0, 0], scale: 2.0}
  - {name: one pass, mesh: quad, material: one pass, position: [3.2, 0, 0], scale: 6.4}
