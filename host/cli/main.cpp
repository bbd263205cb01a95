// The command line.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "commands.h"
#include "impasto/limits.h"

namespace impasto::cli {
namespace {

glm::ivec2 parse_size(const std::string& text) {
  std::istringstream stream(text);
  glm::ivec2 size(0);
  char by = 0;
  stream >> size.x >> by >> size.y;
  if (stream.fail() || !stream.eof() || (by != 'x' && by != 'X') || std::min(size.x, size.y) < 1 ||
      std::max(size.x, size.y) > limits::kMaxSide) {
    throw CLI::ValidationError(
        "--size", fmt::format("'{}' is not WxH with sides of 1 to {}", text, limits::kMaxSide));
  }
  return size;
}

// The names are in the enum's order.
template <typename Enum>
void add_choice(CLI::App& command, const std::string& flag, Enum& value,
                const std::vector<std::string>& names, const std::string& help) {
  const auto set = [&value, names](const std::string& name) {
    value = static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin());
  };
  command.add_option_function<std::string>(flag, set, help)
      ->transform(CLI::IsMember(names, CLI::ignore_case));
}

void add_material_options(CLI::App& command, Arguments& a) {
  command.add_option("--shader", a.load.shader, "Use this ShaderLab file for every material")
      ->type_name("FILE");
  command
      .add_option("--set", a.load.settings,
                  "Set a property on every material that has it; repeatable")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_frame_options(CLI::App& command, Arguments& a) {
  command
      .add_option("INPUT", a.input,
                  "A scene (.yaml), a model (.gltf, .glb, .obj, .fbx) or a .shader")
      ->required();
  command.add_option("-o,--output", a.output, "The folder to write to; default out")
      ->type_name("DIR");
  command
      .add_option_function<std::string>(
          "--size", [&](const std::string& text) { a.load.size = parse_size(text); },
          "The picture's size; default 1280x720")
      ->type_name("WxH");
  add_material_options(command, a);
  command
      .add_option_function<float>(
          "--time",
          [&](float seconds) {
            if (!std::isfinite(seconds))
              throw CLI::ValidationError("--time", "it must be a finite number");
            a.load.time = seconds;
          },
          "The frame's time")
      ->type_name("SECONDS");
  add_choice(command, "--merge", a.render.merge, {"auto", "tiled", "atomic"},
             "The compute backend's merge path");
  command.add_option("--device", a.renderer.device, "Which device, as 'info' numbers them")
      ->type_name("N");
}

int run(int argc, char** argv) {
  CLI::App app(
      "Runs Unity shaders through a graphics pipeline made of compute shaders, and counts what "
      "they cost.",
      "impasto");
  app.set_version_flag("--version", "impasto " IMPASTO_VERSION);
  app.require_subcommand(1);
  Arguments a;
  Status (*chosen)(const Arguments&) = nullptr;
  const auto add_command = [&](const char* name, auto* function, const char* help,
                               const char* example) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, help);
    command.footer(fmt::format("Example:\n  impasto {} {}", name, example));
    command.add_flag("--json", a.json, "Print one JSON document, and nothing else");
    command.callback([&chosen, function] { chosen = function; });
    return command;
  };

  CLI::App& drawing = add_command("render", render, "Draw one frame",
                                  "model.glb --shader Glass.shader --set _Opacity=0.5");
  CLI::App& counting =
      add_command("analyze", analyze, "Draw, count every fragment, and map the overdraw",
                  "scene.yaml -o report");
  CLI::App& judging =
      add_command("compare", compare, "Draw with compute and with native rasterization, and judge",
                  "scene.yaml");
  CLI::App& checking =
      add_command("check", check, "Parse and compile shaders or scenes", "Shaders/*.shader");
  add_command("info", info, "List the devices and the limits", "--json");
  for (CLI::App* command : {&drawing, &counting, &judging}) add_frame_options(*command, a);
  for (CLI::App* command : {&drawing, &counting})
    command->add_flag("--raw", a.raw, "Also write the buffers as NumPy arrays");
  add_choice(drawing, "--backend", a.render.backend, {"compute", "native"}, "What draws the frame");
  judging.add_flag("--exact", a.exact, "Allow no difference");
  checking.add_option("FILE", a.files, "Shaders, scenes or models")->required();
  add_material_options(checking, a);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const bool unknown = app.get_subcommands().empty() && argc > 1;
    fmt::print(stderr, "impasto: error: {}\nnote: 'impasto --help' shows the usage\n",
               unknown ? fmt::format("'{}' is not a command", argv[1]) : error.what());
    return kBadInput;
  }
  const Status status = chosen(a);
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
  return status;
}

}  // namespace
}  // namespace impasto::cli

int main(int argc, char** argv) {
  try {
    return impasto::cli::run(argc, argv);
  } catch (const impasto::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return error.kind() == impasto::ErrorKind::NoDevice ? impasto::cli::kNoDevice
                                                        : impasto::cli::kBadInput;
  } catch (const std::bad_alloc&) {
    std::fprintf(stderr, "impasto: error: out of memory\n");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "impasto: error: %s\n", error.what());
  }
  return impasto::cli::kBadInput;
}
