// Compares two report.json files draw by draw, for `impasto diff`.
#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "fail.h"
#include "files.h"
#include "impasto/report.h"
#include "json_text.h"
#include "os_paths.h"
#include "text.h"
#include "words.h"

namespace impasto {
namespace {

struct Report {
  std::array<int, 2> size{};
  std::vector<std::pair<std::string, double>> totals;
  // With this report's counts in `after`, and indices in `index_after`.
  std::vector<DrawChange> draws;
  bool complete = true;
};

Report read_report(const std::filesystem::path& file, Counter counter) {
  constexpr const char* kHint = "give the report.json that 'impasto analyze' writes";
  const std::string bytes = read_text(file, {}, limits::kMaxFileBytes);
  try {
    const nlohmann::json json = nlohmann::json::parse(bytes);
    if (json.at("version").get<int>() > kReportVersion)
      fail({utf8(file)}, "this report comes from a later release of Impasto", "version");
    Report report{.size = json.at("size"), .complete = json.value("complete", true)};
    for (const auto& [name, ignored] : named_totals({})) {
      if (json.at("totals").contains(name))
        report.totals.emplace_back(name, json["totals"].at(std::string(name)));
    }
    // A report that does not count samples has one for each fragment.
    if (!json.at("totals").contains("samples_passed") && counter == Counter::SamplesPassed)
      counter = Counter::Passed;
    for (const nlohmann::json& draw : json.at("draws")) {
      report.draws.push_back({draw.at("object"),
                              draw.at("material"),
                              draw.at("target"),
                              draw.at("pass"),
                              {},
                              report.draws.size(),
                              0,
                              draw.at("counters").at(std::string(name_of(counter)))});
      if (draw.contains("light") && !draw["light"].is_null())
        report.draws.back().light = draw["light"].get<std::size_t>();
    }
    return report;
  } catch (const Json::parse_error& error) {
    fail({utf8(file), line_at(bytes, error.byte - 1)}, "this is not JSON: " + cause_of(error),
         "syntax", kHint);
  } catch (const Json::exception& error) {
    fail({utf8(file)}, "this is not a report: " + cause_of(error), "report", kHint);
  }
}

// Matches old draws with new ones by object, pass, light and target, in order. The first round also
// needs the same material. An old draw gives up its `index_before` when it is matched, so those
// that still have one at the end are the draws that went.
std::vector<DrawChange> pair_up(std::vector<DrawChange> old_draws, std::vector<DrawChange> draws) {
  for (DrawChange& old : old_draws) {
    std::swap(old.before, old.after);
    std::swap(old.index_before, old.index_after);
  }
  for (const bool by_material : {true, false}) {
    const auto key = [&](const DrawChange& d) {
      return std::tuple(d.object, d.pass, d.light, d.target, by_material ? d.material : "");
    };
    std::map<decltype(key({})), std::deque<DrawChange*>> waiting;
    for (DrawChange& old : old_draws) {
      if (old.index_before) waiting[key(old)].push_back(&old);
    }
    for (DrawChange& draw : draws) {
      std::deque<DrawChange*>& candidates = waiting[key(draw)];
      if (draw.index_before || candidates.empty()) continue;
      draw.before = candidates.front()->before;
      std::swap(draw.index_before, candidates.front()->index_before);
      candidates.pop_front();
    }
  }
  std::ranges::copy_if(old_draws, std::back_inserter(draws),
                       [](const DrawChange& old) { return old.index_before.has_value(); });
  return draws;
}

Diagnostics judge_growth(const ReportDiff& diff, const Report& first, const Report& second,
                         const GrowthLimit& limit, const std::string& file) {
  Diagnostics failures;
  const auto add = [&](std::string message, std::string hint = {}) {
    failures.push_back({Severity::Error, {file}, std::move(message), "growth", std::move(hint)});
  };
  const std::string_view name = name_of(diff.counter);
  const auto total = std::ranges::find(diff.totals, name, &TotalChange::name);
  if (first.size != second.size || total == diff.totals.end()) {
    add(fmt::format("the reports' totals of {} do not compare, so it may have grown", name));
  } else if (const auto excess = excess_growth(name, total->before, total->after, limit.percent)) {
    add(*excess);
  } else if (!second.complete && !limit.allow_incomplete) {
    add(fmt::format("this report is incomplete, so {} may have grown", name),
        "--allow-incomplete judges what was drawn");
  }
  return failures;
}

}  // namespace

ReportDiff diff_reports(const std::filesystem::path& before, const std::filesystem::path& after,
                        Counter counter, const std::optional<GrowthLimit>& limit) {
  const Report first = read_report(before, counter);
  const Report second = read_report(after, counter);
  ReportDiff diff{counter};
  if (first.size != second.size) {
    warn(diff.warnings, {utf8(after)},
         fmt::format("this report is {}x{} and the other {}x{}, so their counts do not compare",
                     second.size[0], second.size[1], first.size[0], first.size[1]),
         "size");
  }
  for (const auto& [report, file] : {std::pair{&first, &before}, {&second, &after}}) {
    if (!report->complete) {
      warn(diff.warnings, {utf8(*file)},
           "this report is incomplete, so its counts are lower bounds", "incomplete",
           "see its 'left_out'");
    }
  }
  for (const auto& [name, value] : first.totals) {
    const auto other =
        std::ranges::find(second.totals, name, &std::pair<std::string, double>::first);
    if (other != second.totals.end()) diff.totals.push_back({name, value, other->second});
  }
  if (limit) diff.failures = judge_growth(diff, first, second, *limit, utf8(after));
  std::vector<DrawChange> draws = pair_up(first.draws, second.draws);
  std::ranges::stable_sort(draws, std::greater{}, [](const DrawChange& d) {
    return std::max(d.before, d.after) - std::min(d.before, d.after);
  });
  for (DrawChange& draw : draws) {
    if (draw.after != draw.before)
      (draw.after > draw.before ? diff.grew : diff.shrank).push_back(std::move(draw));
  }
  return diff;
}

std::string diff_json(const ReportDiff& diff) {
  const auto index = [](const std::optional<std::size_t>& i) { return i ? Json(*i) : Json(); };
  Json json{{"counter", name_of(diff.counter)},
            {"totals", Json::object()},
            {"grew", Json::array()},
            {"shrank", Json::array()}};
  if (diff.failures) json["ok"] = diff.failures->empty();
  for (const auto& [name, before, after] : diff.totals) {
    const bool whole = name != "overdraw";
    json["totals"][name] = {{"before", whole ? Json(std::llround(before)) : Json(before)},
                            {"after", whole ? Json(std::llround(after)) : Json(after)}};
  }
  for (const auto& [key, draws] : {std::pair{"grew", &diff.grew}, {"shrank", &diff.shrank}}) {
    for (const DrawChange& d : *draws) {
      json[key].push_back({{"object", d.object},
                           {"material", d.material},
                           {"pass", d.pass},
                           {"light", index(d.light)},
                           {"target", d.target},
                           {"index_before", index(d.index_before)},
                           {"index_after", index(d.index_after)},
                           {"before", d.before},
                           {"after", d.after}});
    }
  }
  return text(json);
}

}  // namespace impasto
