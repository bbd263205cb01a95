// The tests' renderer, and assertions on captures.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "flat_scene.h"
#include "impasto/error.h"
#include "impasto/renderer.h"

namespace impasto::test {

using namespace reference;

// One for the whole run, with OpenGL's debug errors as exceptions.
Renderer& renderer();

// Whether the driver is one that native results must match in every bit.
bool on_llvmpipe();

// Both report the first pixel that differs, with both values.
testing::AssertionResult same_pixels(const Capture& actual, const Capture& expected);
testing::AssertionResult same_counts(const Capture& actual, const Capture& expected);

// Draws on both merge paths, counted and not, and holds each result against the reference. The
// counted runs have every counter, unless the options ask for the basic ones.
testing::AssertionResult matches_reference(const FlatScene& scene, RenderOptions options = {});

std::array<int, 4> rgba(const Capture& capture, int x, int y);

// The diagnostic that the action throws; its message is "no error" if there is none.
Diagnostic error_from(const std::function<void()>& action);

}  // namespace impasto::test
