# A sprite meets the ground. Left: with a hard edge. Right: faded by its distance from the depth
# in _CameraDepthTexture.
version: 1
size: [640, 360]
clear: {color: [0.1, 0.1, 0.15]}
camera: {position: [0, 3, -9], look_at: [0, 0.5, 0], fov: 35, far: 30}
materials:
  ground: {shader: shaders/Solid.shader, properties: {_Color: [0.3, 0.4, 0.35]}}
  hard: {shader: Particles/Alpha Blended, properties: {_MainTex: ../textures/smoke.png}}
  soft: {shader: Particles/Alpha Blended, keywords: [SOFTPARTICLES_ON], properties: {_MainTex: ../textures/smoke.png, _InvFade: 0.4}}
objects:
  - {name: ground, mesh: plane, material: ground, position: [0, 0, 0], scale: 3}
  - {name: hard, mesh: quad, material: hard, position: [-2.4, 0.3, 0], scale: 4.6}
  - {name: soft, mesh: quad, material: soft, position: [2.4, 0.3, 0], scale: 4.6}
