# Left: opaque boxes, sorted front to back. Middle: queues draw them back to front, for the same
# picture at a higher cost. Right: the far box is an Overlay that ignores depth.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  near: {shader: shaders/Solid.shader, properties: {_Color: [0.9, 0.3, 0.25]}}
  middle: {shader: shaders/Solid.shader, properties: {_Color: [0.35, 0.8, 0.4]}}
  far: {shader: shaders/Solid.shader, properties: {_Color: [0.3, 0.5, 1]}}
  late near: {shader: shaders/Solid.shader, queue: Geometry+2, properties: {_Color: [0.9, 0.3, 0.25]}}
  late middle: {shader: shaders/Solid.shader, queue: Geometry+1, properties: {_Color: [0.35, 0.8, 0.4]}}
  overlay: {shader: shaders/Solid.shader, queue: Overlay, properties: {_Color: [0.3, 0.5, 1], _ZTest: Always}}
objects:
  - {name: sorted near, mesh: cube, material: near, position: [-4.7, -0.5, 0], rotation: [-20, 25, 0], scale: 2}
  - {name: sorted middle, mesh: cube, material: middle, position: [-4.2, 0.0, 3], rotation: [-20, 25, 0], scale: 2}
  - {name: sorted far, mesh: cube, material: far, position: [-3.7, 0.5, 6], rotation: [-20, 25, 0], scale: 2}
  - {name: reversed near, mesh: cube, material: late near, position: [-0.5, -0.5, 0], rotation: [-20, 25, 0], scale: 2}
  - {name: reversed middle, mesh: cube, material: late middle, position: [0.0, 0.0, 3], rotation: [-20, 25, 0], scale: 2}
  - {name: reversed far, mesh: cube, material: far, position: [0.5, 0.5, 6], rotation: [-20, 25, 0], scale: 2}
  - {name: overlay near, mesh: cube, material: near, position: [3.7, -0.5, 0], rotation: [-20, 25, 0], scale: 2}
  - {name: overlay middle, mesh: cube, material: middle, position: [4.2, 0.0, 3], rotation: [-20, 25, 0], scale: 2}
  - {name: overlay far, mesh: cube, material: overlay, position: [4.7, 0.5, 6], rotation: [-20, 25, 0], scale: 2}
