# wasteful.yaml after the steps of docs/alley.md.
version: 1
size: [640, 360]
skybox: default
ambient: [0.45, 0.45, 0.5]
camera: {position: [0, 1.6, -6], look_at: [0, 1.8, 0]}
materials:
  brick: {shader: Diffuse, properties: {_MainTex: {file: ../textures/bricks.png, tiling: [2, 2]}}}
  street: {shader: Diffuse, properties: {_Color: [0.4, 0.4, 0.42]}}
  smoke: {shader: Particles/Alpha Blended, properties: {_MainTex: ../textures/smoke.png}}
objects:
  - {name: street, mesh: plane, material: street, scale: [6, 1, 6]}
  - {name: far left, mesh: cube, material: brick, position: [-9, 5, 12], scale: [14, 10, 4]}
  - {name: far right, mesh: cube, material: brick, position: [9, 5, 12], scale: [14, 10, 4]}
  - {name: near left, mesh: cube, material: brick, position: [-5, 3, 1], scale: [6, 6, 4]}
  - {name: near right, mesh: cube, material: brick, position: [5, 3, 1], scale: [6, 6, 4]}
  - name: smoke
    material: smoke
    position: [0, 0.4, -1]
    particles:
      count: 40
      angle: 10
      speed: 1.3
      lifetime: 3
      size: [1, 2.5]
      color: [[0.3, 0.3, 0.3, 0.45], [0.5, 0.5, 0.5, 0.28], [0.6, 0.6, 0.6, 0]]
      sort: depth
