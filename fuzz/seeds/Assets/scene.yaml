version: 1
size: [64, 48]
color_space: linear
clear: {color: [0, 0, 0.2, 1], depth: 1, stencil: 0}
skybox: default
pixel_lights: 2
shadow_distance: 40
shadow_cascades: 2
globals: {_Wind: [1, 0, 0, 0], _Noise: tile.tga}
lights:
  - {type: spot, position: [0, 3, 0], look_at: [0, 0, 0], range: 8, spot_angle: 60, render_mode: important}
  - {rotation: [50, -30, 0], shadows: true, shadow_map_size: 64}
camera: {position: [0, 1, -5], look_at: [0, 0, 0], fov: 50, near: 0.3, far: 100}
materials:
  glass: &glass
    shader: glass.shader
    queue: Transparent+2
    keywords: [FOG_ON]
    properties:
      _Color: [1, 0, 0, 0.7]
      _Level: High
      _Cull: Off
      _Sky: tile.tga
      _MainTex: {file: tile.tga, wrap: clamp, tiling: [2, 2], from_greyscale: sobel}
  late: {<<: *glass, queue: 3500}
  saved: glass.mat
objects:
  - name: pane
    mesh: quad
    material: [glass, late]
    position: [1, 0, 0]
    rotation: [0, 30, 0]
    scale: 2
  - {mesh: cube, material: saved, sorting_order: 1, bounds: {center: [0, 0, 0], size: [2, 2, 2]}}
  - particles: {count: 8, shape: box, size: [0.1, 0.5], color: [[1, 1, 1], [1, 0, 0, 0]], sort: depth}
