// Runs the command in a folder that holds a small scene.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "files.h"
#include "workspace.h"

namespace impasto::test {

using nlohmann::json;
using testing::HasSubstr;

struct Outcome {
  int status;
  std::string out, errors;
};

class Command : public testing::Test {
 protected:
  void SetUp() override {
    space.write("scene.yaml", kSmallScene + R"(
materials: {solid: {shader: Unlit/Color}, clear: {shader: Unlit/Transparent}}
objects:
  - {name: "back \"wall\"", mesh: quad, material: solid, position: [0, 0, 1]}
  - {name: hidden, mesh: quad, material: solid, position: [0, 0, 2]}
  - {name: pane, mesh: quad, material: clear, position: [-0.25, 0.25, 0], scale: 0.5})");
  }

  Outcome run(const std::string& arguments, const std::string& environment = "") const {
    const std::string line = "cd '" + space.path().string() + "' && " + environment +
                             " '" IMPASTO_COMMAND "' " + arguments + " >stdout 2>stderr";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, file("stdout"), file("stderr")};
  }
  std::string file(const std::string& name) const { return read_bytes(space.path() / name); }

  Workspace space;
};

}  // namespace impasto::test
