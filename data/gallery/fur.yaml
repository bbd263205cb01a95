# 4, 12 and 24 shells. Each shell shades every pixel that it covers, whatever it then cuts away.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  four: {shader: shaders/Fur.shader, properties: {_Shells: 4}}
  twelve: {shader: shaders/Fur.shader, properties: {_Shells: 12}}
  twenty-four: {shader: shaders/Fur.shader}
objects:
  - {name: four, mesh: sphere, material: four, position: [-4.2, 0, 0], rotation: [15, 0, 20], scale: 3}
  - {name: twelve, mesh: sphere, material: twelve, rotation: [15, 0, 20], scale: 3}
  - {name: twenty-four, mesh: sphere, material: twenty-four, position: [4.2, 0, 0], rotation: [15, 0, 20], scale: 3}
