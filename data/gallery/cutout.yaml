# A box of leaves. Left: back faces are culled, so the holes show nothing. Right: Cull Off.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 0, -10], orthographic_size: 3.6, far: 30}
materials:
  one-sided: {shader: shaders/Cutout.shader, properties: {_Color: [0.6, 0.9, 0.5], _MainTex: ../textures/leaves.png, _Cull: Back}}
  two-sided: {shader: shaders/Cutout.shader, properties: {_Color: [0.6, 0.9, 0.5], _MainTex: ../textures/leaves.png, _Cull: Off}}
objects:
  - {name: one-sided, mesh: cube, material: one-sided, position: [-3.2, 0, 0], rotation: [-25, 35, 0], scale: 3.8}
  - {name: two-sided, mesh: cube, material: two-sided, position: [3.2, 0, 0], rotation: [-25, 35, 0], scale: 3.8}
