# A transparent surface shader under three lights. Left: each light is a blended pass. Right:
# noforwardadd draws one pass, and takes the further lights as soft harmonics, with no highlights.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -40], orthographic_size: 3.6, far: 60}
ambient: [0.1, 0.1, 0.1]
lights:
  - {rotation: [45, 0, 0], color: [0.6, 0.6, 0.6]}
  - {rotation: [0, 60, 0], color: [0.9, 0.3, 0]}
  - {rotation: [0, -60, 0], color: [0, 0.4, 0.9]}
materials:
  three passes: {shader: shaders/Bubble.shader}
  one pass: {shader: shaders/BubbleOnePass.shader}
  bar: {shader: Unlit/Color, properties: {_Color: [0.2, 0.6, 0.4]}}
objects:
  - {name: bar, mesh: quad, material: bar, position: [0, -1.5, 4], scale: [12.8, 0.5, 1]}
  - {name: three passes, mesh: sphere, material: three passes, position: [-3.2, 0, 0], scale: 5}
  - {name: one pass, mesh: sphere, material: one pass, position: [3.2, 0, 0], scale: 5}
