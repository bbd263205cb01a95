# A normal map made from a greyscale picture. Left: lit in tangent space. Middle: in world space, to
# the same result. Right: the map made with the Sobel filter.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
lights: [{rotation: [30, 40, 0]}]
materials:
  tangent: {shader: shaders/NormalMap.shader, properties: {_Color: [0.9, 0.6, 0.45], _MainTex: {tiling: [4, 2]}, _BumpMap: {file: ../textures/bricks.png, from_greyscale: smooth, bumpiness: 0.6}}}
  world: {shader: shaders/NormalMap.shader, properties: {_Color: [0.9, 0.6, 0.45], _MainTex: {tiling: [4, 2]}, _BumpMap: {file: ../textures/bricks.png, from_greyscale: smooth, bumpiness: 0.6}, _Space: World}}
  sobel: {shader: shaders/NormalMap.shader, properties: {_Color: [0.9, 0.6, 0.45], _MainTex: {tiling: [4, 2]}, _BumpMap: {file: ../textures/bricks.png, from_greyscale: sobel, bumpiness: 0.6}}}
objects:
  - {name: tangent, mesh: sphere, material: tangent, position: [-4.2, 0, 0], scale: 3.9}
  - {name: world, mesh: sphere, material: world, position: [0, 0, 0], scale: 3.9}
  - {name: sobel, mesh: sphere, material: sobel, position: [4.2, 0, 0], scale: 3.9}
