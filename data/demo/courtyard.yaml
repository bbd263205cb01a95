# A courtyard in the evening. The thin smoke looks like the least of it, and costs the most.
version: 1
time: 3
skybox: sky
ambient: [0.4, 0.42, 0.55]
lights:
  - {rotation: [27, 58, 0], color: [1, 0.8, 0.56], shadows: true, shadow_map_size: 1536}
camera: {position: [0.6, 2.1, -7.4], look_at: [0, 1.65, 0], fov: 42, far: 100}

materials:
  sky:
    shader: Skybox/Procedural
    properties: {_SkyTint: [0.2, 0.33, 0.62], _HorizonColor: [1, 0.76, 0.56], _GroundColor: [0.8, 0.62, 0.5]}
  paving:
    shader: Diffuse
    properties: {_Color: [0.95, 0.88, 0.8], _MainTex: {file: ../textures/bricks.png, tiling: [9, 4], filter: trilinear}}
  wall:
    shader: Diffuse
    properties: {_Color: [0.85, 0.55, 0.43], _MainTex: {file: ../textures/bricks.png, tiling: [18, 1.5]}}
  stone: {shader: Diffuse, properties: {_Color: [0.86, 0.82, 0.76]}}
  bark: {shader: Diffuse, properties: {_Color: [0.36, 0.25, 0.18]}}
  iron: {shader: Diffuse, properties: {_Color: [0.2, 0.2, 0.23]}}
  green leaves: {shader: Leaves.shader, properties: {_MainTex: ../textures/leaves.png, _Color: [0.5, 0.68, 0.32]}}
  autumn leaves: {shader: Leaves.shader, properties: {_MainTex: ../textures/leaves.png, _Color: [1.1, 0.5, 0.25]}}
  blue glass: {shader: Glass.shader, properties: {_Color: [0.15, 0.65, 0.9, 0.2]}}
  rose glass: {shader: Glass.shader, properties: {_Color: [0.95, 0.25, 0.5, 0.24]}}
  smoke: {shader: Particles/Alpha Blended, properties: {_MainTex: ../textures/smoke.png}}
  fire: {shader: Particles/Additive, queue: Transparent+1, properties: {_MainTex: ../textures/spark.png}}

objects:
  - {name: paving, mesh: cube, material: paving, position: [0, -0.1, 0], scale: [20, 0.2, 9]}
  - {name: wall, mesh: cube, material: wall, position: [0, 0.6, 4.3], scale: [20, 1.2, 0.4]}
  - {name: coping, mesh: cube, material: stone, position: [0, 1.25, 4.3], scale: [20, 0.1, 0.55]}
  - {name: left column, mesh: cylinder, material: stone, position: [-1.5, 1.6, 3], scale: [0.45, 1.6, 0.45]}
  - {name: right column, mesh: cylinder, material: stone, position: [1.3, 1.6, 3], scale: [0.45, 1.6, 0.45]}
  - {name: lintel, mesh: cube, material: stone, position: [-0.1, 3.35, 3], scale: [3.9, 0.3, 0.7]}

  - {name: left trunk, mesh: cylinder, material: bark, position: [-3.9, 1.2, 1.6], rotation: [0, 0, -4], scale: [0.26, 1.2, 0.26]}
  - name: left crown
    material: green leaves
    position: [-3.8, 2.9, 1.6]
    scale: [1.2, 0.9, 1.2]
    particles: {count: 190, seed: 3, shape: sphere, radius: 1.15, speed: 0, size: 0.85, spin: true}
  - {name: right trunk, mesh: cylinder, material: bark, position: [4.1, 1, 2.6], rotation: [0, 0, 5], scale: [0.22, 1, 0.22]}
  - name: right crown
    material: autumn leaves
    position: [4, 2.6, 2.6]
    particles: {count: 140, seed: 8, shape: sphere, radius: 1.1, speed: 0, size: 0.8, spin: true}

  - {name: plinth, mesh: cube, material: stone, position: [-1.5, 0.25, -1.2], rotation: [0, 25, 0], scale: [0.9, 0.5, 0.9]}
  - {name: glass globe, mesh: sphere, material: blue glass, position: [-1.5, 1.1, -1.2], scale: 1.2}
  - {name: glass screen, mesh: cube, material: rose glass, position: [2.6, 0.8, -0.3], rotation: [0, 28, 0], scale: [1.4, 1.6, 0.08]}

  - {name: brazier foot, mesh: cylinder, material: iron, position: [0.4, 0.25, -0.4], scale: [0.25, 0.25, 0.25]}
  - {name: brazier, mesh: cylinder, material: iron, position: [0.4, 0.58, -0.4], scale: [0.85, 0.09, 0.85]}
  - name: smoke
    material: smoke
    position: [0.4, 1, -0.4]
    particles:
      count: 110
      angle: 13
      speed: 0.75
      lifetime: 4.5
      acceleration: [0.14, 0, 0]
      spin: true
      size: [0.5, 1.3, 2.4]
      color: [[0.35, 0.3, 0.3, 0], [0.45, 0.42, 0.45, 0.16], [0.75, 0.7, 0.7, 0.06], [0.9, 0.85, 0.85, 0]]
      sort: distance
  - name: fire
    material: fire
    position: [0.4, 0.7, -0.4]
    particles:
      count: 70
      radius: 0.26
      angle: 5
      speed: 0.9
      lifetime: 0.9
      size: [0.55, 0.4, 0.08]
      color: [[1, 0.6, 0.2, 0.6], [1, 0.35, 0.06, 0.7], [0.9, 0.15, 0, 0.5]]
