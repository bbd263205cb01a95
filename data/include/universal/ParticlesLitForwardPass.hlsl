// The forward pass of a lit particle shader.
#pragma once
#define LIGHTING UniversalFragmentPBR
#include "ParticleStages.hlsl"
