// The forward pass of a lit particle shader.
#pragma once
#define LIGHTING UniversalFragmentBlinnPhong
#include "ParticleStages.hlsl"
