// Times the compute backend beside the native one. docs/performance.md gives the method.
//
// Besides Google Benchmark's flags:
//   --plots=FOLDER  draws the curves there
//   --tiny          runs each once, on little work, to see that it still works
//   FILE...         also times these scenes or models
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "impasto/report.h"
#include "measurements.h"

namespace impasto::bench {
namespace {

using Names = std::vector<std::string>;

const Names kCurveWays = {"auto", "native"};

struct Curves {
  std::vector<int> layers, triangles;
};

std::string point_name(const Workload& kind, int count) {
  return fmt::format("curve/{}/{}", kind.name, count);
}

void add_curve(Suite& suite, Bench& bench, const Workload& kind, const std::vector<int>& counts) {
  for (const int count : counts) {
    suite.add(point_name(kind, count), kCurveWays,
              [&bench, kind, count](const Names& names) { return bench.ways(kind, count, names); });
  }
}

// Unverified times are left out.
Series series_of(const Rows& rows, const Workload& kind, const std::vector<int>& counts,
                 const std::string& way, bool by_area) {
  Series series{kind.name};
  for (const int count : counts) {
    const auto found = rows.find(point_name(kind, count) + '/' + way);
    if (found == rows.end() || !found->second.verified) continue;
    const auto& figures = found->second.figures;
    series.points.emplace_back(
        by_area ? figures.at("fragments_per_s") / figures.at("triangles_per_s") : count,
        found->second.ms);
  }
  return series;
}

std::vector<OutputFile> plots(const Rows& rows, const Curves& curves, const std::string& device) {
  std::vector<OutputFile> files;
  Plot sizes{"One surface in triangles of each size, on " + device,
             "pixels in a triangle",
             "ms",
             {},
             true};
  for (const std::string& way : kCurveWays) {
    const std::string backend = way == "auto" ? "compute" : way;
    Plot layers{
        fmt::format("Layers, {}, on {}", backend, device), "full-screen layers", "ms", {}, true};
    for (const Workload& kind : layer_kinds())
      layers.series.push_back(series_of(rows, kind, curves.layers, way, false));
    files.push_back({fmt::format("layers-{}.png", backend), encode_png(plot_picture(layers))});
    sizes.series.emplace_back(series_of(rows, ground(), curves.triangles, way, true)).name =
        backend;
  }
  files.push_back({"triangle-size.png", encode_png(plot_picture(sizes))});
  return files;
}

void print_mean(const Rows& rows) {
  std::vector<Workload> all = workloads(IMPASTO_DATA);
  std::erase_if(all, [](const Workload& workload) { return workload.apart; });
  double logarithms = 0;
  for (const Workload& workload : all) {
    const auto found = rows.find(workload.name + "/auto");
    if (found == rows.end() || !found->second.verified) return;
    logarithms += std::log(found->second.figures.at("R"));
  }
  const double mean = std::exp(logarithms / static_cast<double>(all.size()));
  fmt::print(stderr, "The geometric mean of R is {:.2f}, which {} 0.9\n", mean,
             mean <= 0.9 ? "meets" : "MISSES");
}

int run(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  Bench bench;
  std::string plot_folder;
  std::vector<Workload> timed = workloads(IMPASTO_DATA);
  for (const std::string& word : Names(argv + 1, argv + argc)) {
    if (word == "--tiny") {
      bench.tiny = true;
    } else if (word.starts_with("--plots=")) {
      plot_folder = word.substr(word.find('=') + 1);
    } else if (word.starts_with("-")) {
      throw std::runtime_error("unknown argument " + word);
    } else {
      timed.push_back(file_workload(word));
    }
  }
  const DeviceInfo& info = bench.renderer.device();
  const std::string device = info.renderer + (info.software ? ", a software driver" : "");
  benchmark::AddCustomContext("renderer", device);

  Suite suite;
  for (const Workload& workload : timed) {
    suite.add(workload.name, way_names(), [&bench, workload](const Names& names) {
      return bench.ways(workload, bench.items(workload), names);
    });
  }
  const auto add_row = [&](const char* group, const std::string& name, const auto& measure) {
    suite.add(group, {name}, [=](const Names& /*names*/) { return Rows{{name, measure()}}; });
  };
  for (const Workload& workload : workloads(IMPASTO_DATA))
    add_row("tenfold", workload.name, [&bench, workload] { return bench.tenfold(workload); });
  add_row("demo", "analyze", [&] { return bench.analysis(file_workload(demo_in(IMPASTO_DATA))); });
  add_row("demo", "start_to_exit",
          [&] { return bench.command(IMPASTO_COMMAND, demo_in(IMPASTO_DATA)); });
  const Curves curves = bench.tiny
                            ? Curves{{1, 2}, {200, 2000}}
                            : Curves{{1, 2, 4, 8, 16, 32, 64},
                                     {200, 800, 3200, 12'800, 51'200, 204'800, 819'200, 3'276'800}};
  for (const Workload& kind : layer_kinds()) add_curve(suite, bench, kind, curves.layers);
  add_curve(suite, bench, ground(), curves.triangles);

  const Rows rows = suite.run(!bench.tiny);
  if (!bench.tiny) print_mean(rows);
  if (!plot_folder.empty()) write_files(plot_folder, plots(rows, curves, device));
  return std::ranges::all_of(rows, [](const auto& row) { return row.second.verified; }) ? 0 : 1;
}

}  // namespace
}  // namespace impasto::bench

int main(int argc, char** argv) {
  try {
    return impasto::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
