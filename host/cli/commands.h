#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "impasto/renderer.h"
#include "impasto/scene.h"

namespace impasto::cli {

enum Status { kDone = 0, kVerdictFailed = 1, kBadInput = 2, kNoDevice = 3 };

struct Arguments {
  std::string input;
  std::vector<std::string> files;
  std::string output = "out";
  LoadOptions load;
  RenderOptions render;
  RendererOptions renderer;
  bool raw = false, json = false, exact = false;
};

/// Each prints its result, and throws `Error`.
Status render(const Arguments& arguments);
Status analyze(const Arguments& arguments);
Status compare(const Arguments& arguments);
Status check(const Arguments& arguments);
Status info(const Arguments& arguments);

}  // namespace impasto::cli
