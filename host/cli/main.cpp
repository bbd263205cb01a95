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
void add_choice(CLI::App& command, const std::string& flag, auto& value,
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

void add_size_option(CLI::App& command, Arguments& a) {
  command
      .add_option_function<std::string>(
          "--size", [&](const std::string& text) { a.load.size = parse_size(text); },
          "The picture's size; default 1280x720")
      ->type_name("WxH");
}

void add_frame_options(CLI::App& command, Arguments& a) {
  command
      .add_option("INPUT", a.input,
                  "A scene (.unity, .prefab, .yaml), a model (.gltf, .glb, .obj, .fbx), a .shader, "
                  "a .shadergraph or a .mat" +
                      std::string(command.get_name() == "trim" ? "; or an image" : ""))
      ->required();
  add_size_option(command, a);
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
  add_choice<MergePath>(command, "--merge", a.render.merge, {"auto", "tiled", "atomic"},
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
  command.add_flag("--native-time", a.time_native,
                   "Also measure each draw's time in the native backend");
}

CLI::Option* add_frames_option(CLI::App& command, Arguments& a) {
  return command
      .add_option_function<std::string>(
          "--frames",
          [&](const std::string& text) {
            a.frames =
                text == "auto" ? FrameTimes{.whole_effect = true} : FrameTimes{parse_frames(text)};
          },
          "Count these seconds, or the life of the particles, and take the worst frame")
      ->type_name("START:END[:COUNT]|auto");
}

void add_incomplete_flag(CLI::App& command, Arguments& a) {
  command.add_flag("--allow-incomplete", a.allow_incomplete,
                   "Let a frame pass although something was left out");
}

void add_verdict_options(CLI::App& command, Arguments& a) {
  add_repeatable(command, "--budget", "[OBJECT:]NAME=MAX",
                 "Fail if this figure is above MAX; repeatable",
                 [&a](const std::string& text) { a.budgets.push_back(parse_budget(text)); });
  command
      .add_option("--budgets", a.budget_file,
                  fmt::format("A file of budgets; default the nearest {}", kBudgetFile))
      ->type_name("FILE");
  add_incomplete_flag(command, a);
  command.add_flag("--counts-only", a.counts_only,
                   "Leave out sort errors and what-ifs, which draw the frame again");
}

CLI::Option* add_tolerance_option(CLI::App& command, Arguments& a, const char* help) {
  return command
      .add_option_function<double>(
          "--tolerance",
          [&a](double percent) {
            if (!(percent >= 0))
              throw CLI::ValidationError("--tolerance", "it must be a percentage of 0 or more");
            a.tolerance = percent;
          },
          help)
      ->type_name("PERCENT");
}

void add_trim_options(CLI::App& command, Arguments& a) {
  command.add_option("--vertices", a.trim.vertices, "The most corners of an outline; default 8")
      ->type_name("N")
      ->check(CLI::Range(3, kMostTrimVertices).description(""));
  command
      .add_option("--smallest", a.trim.smallest,
                  "The least size on screen that must lose nothing to mipmaps; default 64")
      ->type_name("PIXELS");
  add_choice<TrimBlend>(command, "--blend", a.trim.blend,
                        {"alpha", "additive", "premultiplied", "multiply"},
                        "How an image is blended");
  command.add_option("--cutoff", a.trim.cutoff, "The alpha below which an image is clipped")
      ->type_name("ALPHA");
  command
      .add_option_function<std::string>(
          "--tiles", [&](const std::string& text) { a.trim.tiles = parse_size(text, "--tiles"); },
          "The columns and rows of an image that is a flipbook")
      ->type_name("WxH");
}

void add_audit_options(CLI::App& command, Arguments& a) {
  command.add_option("FOLDER", a.input, "A Unity project, or a folder of one")->required();
  add_size_option(command, a);
  add_device_option(command, a);
  add_frames_option(command, a);
  CLI::Option* baseline =
      command
          .add_option("--baseline", a.baseline,
                      "An earlier audit.json; an item that shades more than it did fails")
          ->type_name("FILE");
  add_tolerance_option(command, a, "How much more it may shade; default 5")->needs(baseline);
  command.add_flag("--fresh", a.fresh,
                   "Analyse every item again, even if nothing that it reads has changed");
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
  CLI::App& auditing =
      add_command("audit", audit, "Rank every scene, effect and canvas of a project",
                  "MyGame --budget overdraw=4");
  CLI::App& trimming = add_command(
      "trim", trim, "Cut sprites and particles to their outlines, and measure the saving",
      "Smoke.prefab --vertices 6 -o trimmed");
  CLI::App& judging =
      add_command("compare", compare, "Draw with compute and with native rasterization, and judge",
                  "scene.yaml");
  CLI::App& tracing = add_command("pixel", pixel, "Tell which draws and fragments one pixel met",
                                  "scene.yaml 640 360");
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
  for (CLI::App* command : {&drawing, &counting, &judging, &tracing, &timing, &viewing, &trimming})
    add_frame_options(*command, a);
  for (CLI::App* command : {&drawing, &counting, &judging, &viewing, &trimming, &auditing})
    command->add_option("-o,--output", a.output, "The folder to write to; default out")
        ->type_name("DIR")
        ->each([&a](const std::string&) { a.output_is_given = true; });
  for (CLI::App* command : {&drawing, &counting})
    command->add_flag("--raw", a.raw, "Also write the buffers as NumPy arrays");
  add_choice<Backend>(drawing, "--backend", a.render.backend, {"compute", "native"},
                      "What draws the frame");
  drawing.add_option("--until-draw", a.until_draw, "Stop after this draw, as reports number them")
      ->type_name("N")
      ->check(CLI::Range(0, INT_MAX).description(""));
  add_analysis_options(counting, a);
  add_trim_options(trimming, a);
  add_audit_options(auditing, a);
  for (CLI::App* command : {&counting, &trimming})
    add_frames_option(*command, a)->excludes("--time");
  for (CLI::App* command : {&counting, &auditing}) add_verdict_options(*command, a);
  tracing.add_option("--object", a.object, "List this object's fragments, and all of them")
      ->type_name("NAME");
  tracing.add_flag("--all", a.all_fragments, "List every fragment, and not just the last few");
  add_tolerance_option(differing, a, "Fail if the counter's total grew by more than this");
  add_incomplete_flag(differing, a);
  tracing.add_option("X", a.pixel.x, "From 0 at the left")->required();
  tracing.add_option("Y", a.pixel.y, "From 0 at the top")->required();
  differing.add_option("REPORT", a.files, "The earlier report.json, and the later")
      ->expected(2)
      ->required();
  add_choice<Counter>(differing, "--counter", a.counter,
                      {kCounterNames.begin(), kCounterNames.end()},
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
