// Parses the command line, runs the chosen command, and turns errors into exit statuses.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "commands.h"
#include "terminal.h"
#include "values.h"

namespace impasto::cli {
namespace {

// Adds an option that sets an enum by name. `names` must be in the enum's order.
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
  command
      .add_option("--shader", a.load.shader, "Use this shader or Shader Graph for every material")
      ->type_name("FILE");
  command
      .add_option("--set", a.load.settings,
                  "Set a property on every material that has it; repeatable")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_device_option(CLI::App& command, Arguments& a) {
  command.add_option("--device", a.renderer.device, "Which device, as 'info' numbers them")
      ->type_name("N");
}

// Adds an option that may be given many times, with one value each. `take` gets each value.
template <typename Take>
CLI::Option* add_repeatable(CLI::App& command, const char* flag, const char* type, const char* help,
                            const Take& take) {
  return command
      .add_option_function<std::vector<std::string>>(
          flag,
          [take](const std::vector<std::string>& all) {
            std::for_each(all.begin(), all.end(), take);
          },
          help)
      ->type_name(type)
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_frame_options(CLI::App& command, Arguments& a) {
  command
      .add_option("INPUT", a.input,
                  "A scene (.unity, .prefab, .yaml), a model (.gltf, .glb, .obj, .fbx), a .shader, "
                  "a .shadergraph or a .mat")
      ->required();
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
  command
      .add_option("--samples", a.load.samples,
                  "Samples of each pixel, in place of the scene's MSAA")
      ->type_name("N")
      ->check(CLI::IsMember({1, 2, 4, 8}));
  command.add_option("--camera", a.load.camera, "Draw only this camera of a Unity scene")
      ->type_name("NAME");
  add_repeatable(command, "--activate", "PATH",
                 "Switch this object on, and play its particles; repeatable",
                 [&a](const std::string& path) { a.load.activate.push_back(path); });
  add_repeatable(command, "--deactivate", "PATH", "Switch this object off; repeatable",
                 [&a](const std::string& path) { a.load.deactivate.push_back(path); });
  add_choice(command, "--merge", a.render.merge, {"auto", "tiled", "atomic"},
             "The compute backend's merge path");
  add_device_option(command, a);
}

void add_analysis_options(CLI::App& command, Arguments& a) {
  const std::vector<std::string> counters(kCounterNames.begin(),
                                          kCounterNames.begin() + kPixelCounterCount);
  add_repeatable(command, "--heatmap", "COUNTER",
                 "Also map this counter, as COUNTER.png; repeatable",
                 [&a, counters](const std::string& name) {
                   a.report.heatmaps.push_back(static_cast<Counter>(
                       std::find(counters.begin(), counters.end(), name) - counters.begin()));
                 })
      ->transform(CLI::IsMember(counters, CLI::ignore_case));
  command.add_option("--object", a.object, "Map this object's fragments alone")->type_name("NAME");
  command.add_option("--scale", a.report.heatmap.top, "The count that gets the hottest colour")
      ->type_name("MAX")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
  command.add_flag("--overlay", a.report.heatmap.overlay, "Lay the heatmaps over the picture");
  command
      .add_option_function<std::string>(
          "--frames", [&](const std::string& text) { a.times = parse_frames(text); },
          "Plot overdraw over these seconds, and analyse the worst frame")
      ->type_name("START:END[:COUNT]")
      ->excludes("--time");
  add_repeatable(command, "--budget", "NAME=MAX", "Fail if this total is above MAX; repeatable",
                 [&a](const std::string& text) { a.budgets.push_back(parse_budget(text)); });
  command.add_flag("--allow-incomplete", a.allow_incomplete,
                   "Let a budget pass although something was left out");
  command.add_flag("--native-time", a.time_native,
                   "Also measure each draw's time in the native backend");
  command.add_flag("--counts-only", a.counts_only,
                   "Leave out sort errors and what-ifs, which draw the frame again");
}

int run(int argc, char** argv) {
  CLI::App app(
      "Runs Unity shaders through a graphics pipeline made of compute shaders, and counts what "
      "they cost.",
      "impasto");
  app.set_version_flag("--version", "impasto " IMPASTO_VERSION);
  app.require_subcommand(1);
  std::string examples = "Examples:";
  Arguments a;
  Status (*chosen)(const Arguments&) = nullptr;
  const auto add_command = [&](const char* name, auto* function, const char* help,
                               const char* example) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, help);
    command.footer(fmt::format("Example:\n  impasto {} {}", name, example));
    app.footer(examples += fmt::format("\n  impasto {} {}", name, example));
    command.add_flag("--json", a.json, "Print one JSON document, and nothing else");
    command.callback([&chosen, function] { chosen = function; });
    return command;
  };

  CLI::App& drawing = add_command("render", render, "Draw one frame",
                                  "model.glb --shader Glass.shader --set _Opacity=0.5");
  CLI::App& counting =
      add_command("analyze", analyze, "Draw, count every fragment, and say what to fix",
                  "scene.yaml --heatmap unchanged --budget overdraw=3 -o report");
  CLI::App& judging =
      add_command("compare", compare, "Draw with compute and with native rasterization, and judge",
                  "scene.yaml");
  CLI::App& tracing =
      add_command("pixel", pixel, "List every fragment at one pixel", "scene.yaml 640 360");
  CLI::App& checking = add_command(
      "check", check, "Parse, compile and lint shaders, materials or scenes", "MyGame/Assets");
  CLI::App& differing = add_command("diff", diff, "Compare two reports, draw by draw",
                                    "old/report.json out/report.json");
  CLI::App& timing =
      add_command("bench", bench, "Time compute beside native rasterization", "scene.yaml --tune");
  CLI::App& viewing =
      add_command("view", view, "Explore and edit a frame in a window", "scene.yaml");
  viewing.remove_option(viewing.get_option("--json"));
  add_device_option(
      add_command("selftest", self_test, "Hold the device to the CPU reference", "--device 1"), a);
  add_command("info", info, "List the devices and the limits", "--json");
  for (CLI::App* command : {&drawing, &counting, &judging, &tracing, &timing, &viewing})
    add_frame_options(*command, a);
  for (CLI::App* command : {&drawing, &counting, &judging, &viewing})
    command->add_option("-o,--output", a.output, "The folder to write to; default out")
        ->type_name("DIR");
  for (CLI::App* command : {&drawing, &counting})
    command->add_flag("--raw", a.raw, "Also write the buffers as NumPy arrays");
  add_choice(drawing, "--backend", a.render.backend, {"compute", "native"}, "What draws the frame");
  drawing.add_option("--until-draw", a.until_draw, "Stop after this draw, as reports number them")
      ->type_name("N")
      ->check(CLI::Range(0, INT_MAX).description(""));
  add_analysis_options(counting, a);
  tracing.add_option("X", a.pixel.x, "From 0 at the left")->required();
  tracing.add_option("Y", a.pixel.y, "From 0 at the top")->required();
  differing.add_option("REPORT", a.files, "The earlier report.json, and the later")
      ->expected(2)
      ->required();
  add_choice(differing, "--counter", a.counter, {kCounterNames.begin(), kCounterNames.end()},
             "What to compare draws by; default shaded");
  judging.add_flag("--exact", a.exact, "Allow no difference");
  timing.add_flag("--tune", a.tune,
                  "First try other work-group shapes, and save the fastest for this device");
  timing.add_option("--repeat", a.timed_frames, "Frames to take the median of; default 15")
      ->type_name("N")
      ->check(CLI::Range(1, 10'000).description(""));
  checking.add_option("FILE", a.files, "Shaders, materials, scenes, models or folders")->required();
  add_material_options(checking, a);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const bool unknown = app.get_subcommands().empty() && argc > 1;
    print({{.message = unknown ? fmt::format("'{}' is not a command", argv[1]) : error.what(),
            .hint = "'impasto --help' shows the usage"}});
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
    impasto::cli::print({error.diagnostic()});
    impasto::cli::print(error.further());
    return error.kind() == impasto::ErrorKind::NoDevice ? impasto::cli::kNoDevice
                                                        : impasto::cli::kBadInput;
  } catch (const std::bad_alloc&) {
    std::fprintf(stderr, "impasto: error: out of memory\n");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "impasto: error: %s\n", error.what());
  }
  return impasto::cli::kBadInput;
}
