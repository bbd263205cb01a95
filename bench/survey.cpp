// Runs the self-test and the benchmark's workloads on one device, and writes one report of both.
// The report names the device and its driver, and nothing else of the machine.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <nlohmann/json.hpp>

#include "impasto/report.h"
#include "impasto/timing.h"
#include "measurements.h"
#include "os_paths.h"

namespace impasto::bench {
namespace {

using Json = nlohmann::ordered_json;

struct SurveyOptions {
  RendererOptions renderer;
  std::filesystem::path data = IMPASTO_DATA, output = "impasto-survey.json";
  bool tiny = false;
};

class Survey {
 public:
  explicit Survey(const SurveyOptions& options) : options_(options), bench_(open_device()) {}

  // Returns whether every part ran, and gave the right pictures.
  bool run() {
    report_ = {
        {"impasto", IMPASTO_VERSION}, {"finished", false}, {"ok", true}, {"tiny", bench_->tiny}};
    report_["device"] = Json::parse(info_json({&bench_->renderer.device(), 1}))["devices"][0];
    add_part("/selftest", [&] { return self_test(); });
    if (bench_->tiny) ways_ = {"native", "auto"};  // The self-test has tried the other ways.
    for (const Workload& workload : workloads(options_.data))
      add_part("/workloads/" + workload.name, [&] { return time_ways(workload); });
    if (!bench_->tiny) {  // Their kernels take minutes to compile, at any size.
      const Workload demo = file_workload(demo_in(options_.data));
      add_part("/workloads/demo", [&] { return time_ways(demo); });
      add_part("/tuning", [&] { return time_shapes(demo); });
    }
    report_["finished"] = true;
    save();
    return report_["ok"];
  }

 private:
  std::unique_ptr<Bench> open_device() const {
    return std::unique_ptr<Bench>(new Bench{Renderer(options_.renderer), options_.tiny});
  }

  // The report is saved before each part, so that it tells where a driver crashed or hung.
  void add_part(const std::string& pointer, const std::function<Json()>& measure) {
    fmt::print(stderr, "{}\n", pointer.substr(1));
    const Json::json_pointer place(pointer);
    report_[place] = {{"error", "it did not end"}};
    save();
    try {
      report_[place] = measure();
    } catch (const Error& error) {
      report_[place] = {{"error", error.diagnostic().message}};
      if (error.kind() == ErrorKind::NoDevice) {  // A context is of no use after a reset.
        save();
        bench_.reset();
        bench_ = open_device();
      }
    } catch (const std::runtime_error& error) {
      report_[place] = {{"error", error.what()}};
    }
    if (report_[place].contains("error")) note_fault(report_[place]["error"]);
  }

  void note_fault(const std::string& what) {
    fmt::print(stderr, "  {}\n", what);
    report_["ok"] = false;
  }

  Json self_test() {
    const SelfTest test = bench_->renderer.self_test();
    if (!test.ok()) {
      note_fault(test.consequence);
      ways_ = {"native", "auto", "native_counted", "auto_counted"};  // One path may be barred.
    }
    return Json::parse(self_test_json(test));
  }

  Json time_ways(const Workload& workload) {
    Json ways;
    for (const auto& [name, row] : bench_->ways(workload, bench_->items(workload), ways_)) {
      ways[name] = {{"ms", row.ms}, {"verified", row.verified}};
      ways[name].update(Json(row.figures));
      if (!row.verified) note_fault(name + ": the backends' pictures differ");
    }
    return ways;
  }

  // Nothing is saved as the device's own.
  Json time_shapes(const Workload& workload) {
    const Frame frame = workload.frame(workload.count, bench_->tiny);
    const Benchmark tried{.trials = try_shapes(bench_->renderer, frame, MergePath::Auto)};
    return Json::parse(benchmark_json(frame, tried))["trials"];
  }

  void save() const {
    const std::string part = utf8(options_.output) + ".part";
    std::ofstream file(part);
    file << report_.dump(1, ' ', false, Json::error_handler_t::replace) << '\n';
    file.close();
    if (!file) throw std::runtime_error("cannot write " + utf8(options_.output));
    std::filesystem::rename(part, options_.output);
  }

  const SurveyOptions options_;
  std::unique_ptr<Bench> bench_;
  std::vector<std::string> ways_ = way_names();
  Json report_;
};

int survey(int argc, char** argv) {
  SurveyOptions options;
  CLI::App app("Tests and times a device, and writes one report of it", "survey");
  app.add_option("-o,--output", options.output, "The report")->capture_default_str();
  app.add_option("--device", options.renderer.device,
                 "Which device, as 'impasto info' numbers them");
  app.add_option("--data", options.data, "Impasto's data folder")->check(CLI::ExistingDirectory);
  app.add_flag("--tiny", options.tiny, "Do little work, to see that it runs");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const bool ok = Survey(options).run();
  fmt::print("{} The report is {}\n", ok ? "All passed." : "Some parts failed.",
             utf8(options.output));
  return ok ? 0 : 1;
}

}  // namespace
}  // namespace impasto::bench

int main(int argc, char** argv) {
  try {
    return impasto::bench::survey(argc, argv);
  } catch (const impasto::Error& error) {
    std::fprintf(stderr, "%s\n", to_string(error.diagnostic()).c_str());
    return error.kind() == impasto::ErrorKind::NoDevice ? 3 : 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "survey: error: %s\n", error.what());
    return 2;
  }
}
