// The JSON documents that docs/reports.md lists.
#include "advice.h"
#include "causes.h"
#include "fragments.h"
#include "impasto/report.h"
#include "json_text.h"
#include "own_limits.h"
#include "state_json.h"
#include "words.h"

namespace impasto {
namespace {

Json to_json(const Counts& counts) {
  Json json;
  for (std::size_t c = 0; c < kCounterCount; ++c)
    json[std::string(kCounterNames.at(c))] = counts[c];
  return json;
}

Json to_json(const Submission& s) {
  return {{"draw_calls", s.draw_calls}, {"state_changes", s.state_changes}};
}
Json to_json(const Difference& d) { return {{"differing", d.differing}, {"max", d.max}}; }

Json to_json(const Cost& cost) {
  return {{"shader_work", cost.shader_work()},
          {"instructions", cost.instructions},
          {"texture_samples", cost.texture_samples},
          {"framebuffer_bytes", cost.framebuffer_bytes}};
}

Json to_json(const Totals& totals) {
  Json json = to_json(totals.counts);
  json.update({{"covered_pixels", totals.covered_pixels},
               {"overdraw", totals.overdraw},
               {"max_overdraw", totals.max_overdraw}});
  return json;
}

Json to_json(const StoredPixel& pixel, ColorFormat format) {
  Json color;
  for (int c = 0; c < 4; ++c)
    color.push_back(format == ColorFormat::Rgba16F ? Json(pixel.color[c])
                                                   : Json(static_cast<int>(pixel.color[c])));
  return {{"color", color}, {"depth", pixel.depth}, {"stencil", pixel.stencil}};
}

template <typename Items, typename Convert>
Json list_of(const Items& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json to_json(const PrimitiveCounts& counts) {
  return {{"input", counts.input},     {"tessellated", counts.tessellated},
          {"emitted", counts.emitted}, {"culled", counts.culled},
          {"clipped", counts.clipped}, {"rasterized", counts.rasterized}};
}

Json draws_json(const Frame& frame, const Capture& capture) {
  constexpr std::array kMethods = {"native", "tiled", "in_place", "lists"};
  std::size_t next = 0;
  return list_of(frame.draws(), [&](const Draw* draw) -> Json {
    const std::size_t index = next++;
    const DrawResult& result = capture.draws.at(index);
    const DrawLabel& label = draw->label;
    return {{"index", index},
            {"object", label.object},
            {"material", label.material},
            {"shader", label.shader},
            {"pass", label.pass},
            {"light", label.light ? Json(*label.light) : Json()},
            {"queue", label.queue},
            {"camera", label.camera.empty() ? Json() : Json(label.camera)},
            {"target", frame.targets[draw->target].name},
            {"merge", kMethods.at(static_cast<std::size_t>(result.merge))},
            {"triangles", std::uint64_t{draw->mesh->triangle_count()} * draw->instances},
            {"instances", draw->instances},
            {"samples", frame.samples_of(*draw)},
            {"invalid_triangles", result.invalid_triangles},
            {"state", state_json(draw->state)}};
  });
}

// The keys that the documents about one capture start with.
Json opening(const Capture& capture) {
  return {{"version", kReportVersion},
          {"size", {capture.width, capture.height}},
          {"renderer", capture.renderer}};
}

void add_accounting(const Accounting& accounting, Json& json) {
  const RendererCounts& renderers = accounting.renderers;
  json["time"] = accounting.time;
  json["complete"] = accounting.complete();
  json["renderers"] = {{"active", renderers.active()},
                       {"drawn", renderers.drawn},
                       {"culled", renderers.culled},
                       {"left_out", renderers.left_out}};
  json["left_out"] = list_of(accounting.left_out, [](const LeftOut& part) -> Json {
    return {{"object", part.object}, {"component", part.component}, {"cause", part.cause}};
  });
  json["approximate"] = list_of(accounting.approximate, [](const Approximation& part) -> Json {
    return {{"object", part.object}, {"cause", part.cause}};
  });
}

void add_frame(const Frame& frame, const Capture& capture, const Diagnostics& findings,
               Json& json) {
  const Batching batching = batching_of(frame);
  json["batching"] = {{"before", to_json(batching.before)}, {"after", to_json(batching.after)}};
  json["findings"] = diagnostics_json(findings);
  json["output"] = frame.output_target().name;
  json["samples"] = frame.output_target().samples;
  json["draws"] = draws_json(frame, capture);
}

// The results that take drawing the frame again: sort errors, what-ifs and remedies.
void add_redraws(const Analysis& analysis, Json& json) {
  if (!analysis.sort_errors) return;
  json["sort_errors"] = {
      {"pixels", analysis.sort_errors->pixels},
      {"pairs", list_of(analysis.sort_errors->pairs, [](const SortPair& pair) -> Json {
         return {
             {"objects", pair.objects}, {"pixels", pair.pixels}, {"same_object", pair.same_object}};
       })}};
  const auto name = [](const WhatIf& w) { return name_of(w.change); };
  json["what_if"] = list_of(analysis.what_ifs, [&](const WhatIf& w) -> Json {
    return {{"change", name(w)}, {"shaded", w.shaded}, {"changed_pixels", w.changed_pixels}};
  });
  json["remedies"] = list_of(analysis.remedies, [](const Remedy& r) -> Json {
    return {{"rule", r.finding.rule},
            {"objects", r.objects},
            {"saved", r.saved},
            {"changed_pixels", r.changed_pixels}};
  });
  if (const std::optional<TrimAdvice>& trim = analysis.trim) {
    json["trim"] = {{"objects", trim->objects},
                    {"saved", trim->saved},
                    {"changed_pixels", trim->changed_pixels},
                    {"command", trim->command}};
  }
  const WhatIf* best = best_what_if(analysis);
  json["best_what_if"] = best != nullptr ? Json(name(*best)) : Json();
}

// The results of `--budget` and `--frames`.
void add_requests(const Analysis& analysis, Json& json) {
  if (!analysis.budgets.empty()) {
    json["budgets"] = list_of(analysis.budgets, [](const Limit& b) -> Json {
      Json budget{{"name", b.name}, {"max", b.max}, {"value", b.value}, {"met", b.met()}};
      if (!b.object.empty()) budget["object"] = b.object;
      return budget;
    });
  }
  if (analysis.moments.empty()) return;
  json["time"] = worst_moment(analysis.moments).time;
  json["frames"] = list_of(analysis.moments, [](const Moment& m) -> Json {
    return {{"time", m.time},
            {"shaded", m.totals.counts[Counter::Shaded]},
            {"overdraw", m.totals.overdraw},
            {"max_overdraw", m.totals.max_overdraw}};
  });
}

}  // namespace

Json diagnostics_json(const Diagnostics& diagnostics) {
  Json json = Json::array();
  for (const Diagnostic& d : diagnostics) {
    json.push_back({{"rule", d.rule},
                    {"file", d.where.file},
                    {"line", d.where.line},
                    {"message", d.message},
                    {"hint", d.hint}});
  }
  return json;
}

std::string render_json(const Frame& frame, const Capture& capture, const Diagnostics& findings) {
  Json json = opening(capture);
  add_accounting(frame.accounting, json);
  add_frame(frame, capture, findings, json);
  return text(json);
}

Json report_head(const Frame& frame, const Analysis& analysis) {
  const Capture& capture = analysis.capture;
  Json json = opening(capture);
  add_accounting(frame.accounting, json);
  json["next"] = next_steps(frame, analysis);
  json["totals"] = to_json(analysis.totals);
  json["estimated_cost"] = to_json(roll_up(frame, capture, Grouping::Frame)[0].cost);
  add_requests(analysis, json);
  add_redraws(analysis, json);
  return json;
}

std::string report_json(const Frame& frame, const Analysis& analysis) {
  const Capture& capture = analysis.capture;
  Json json = report_head(frame, analysis);
  for (const auto& [key, grouping] : {std::pair{"objects", Grouping::Object},
                                      {"materials", Grouping::Material},
                                      {"queues", Grouping::Queue}}) {
    json[key] = list_of(roll_up(frame, capture, grouping), [](const Rollup& r) -> Json {
      return {{"name", r.name},
              {"draws", r.draws},
              {"counters", to_json(r.counts)},
              {"estimated_cost", to_json(r.cost)}};
    });
  }
  add_frame(frame, capture, analysis.findings, json);
  const std::vector<const Draw*> draws = frame.draws();
  for (std::size_t i = 0; i < draws.size(); ++i) {
    Json& entry = json["draws"][i];
    entry["primitives"] = to_json(capture.draws[i].primitives);
    entry["counters"] = to_json(capture.draws[i].counts);
    entry["estimated_cost"] = to_json(estimate_cost(frame, *draws[i], capture.draws[i].counts));
    if (!analysis.native_ms.empty()) entry["measured_native_ms"] = analysis.native_ms[i];
  }
  return text(json);
}

std::string history_json(const Frame& frame, const Capture& capture, glm::ivec2 pixel,
                         const std::string& object) {
  const std::vector<const Draw*> draws = frame.draws();
  Json json = opening(capture);
  json["pixel"] = {pixel.x, pixel.y};
  json["draws"] = list_of(tally_draws(frame, capture), [&](const DrawTally& tally) -> Json {
    Json entry{{"draw", tally.draw},
               {"object", draws.at(tally.draw)->label.object},
               {"fragments", tally.fragments()}};
    for (std::size_t i = 0; i < tally.outcomes.size(); ++i)
      entry[std::string(name_of(static_cast<Outcome>(i)))] = tally.outcomes.at(i);
    return entry;
  });
  std::vector<FragmentRecord> listed = capture.history;
  std::erase_if(listed, [&](const FragmentRecord& f) {
    return !object.empty() && !is_within(draws.at(f.draw)->label.object, object);
  });
  json["fragments"] = list_of(listed, [&](const FragmentRecord& f) -> Json {
    return {
        {"draw", f.draw},
        {"object", draws.at(f.draw)->label.object},
        {"instance", f.instance},
        {"primitive", f.primitive},
        {"sample", f.sample ? Json(*f.sample) : Json()},
        {"front", f.front},
        {"outcome", name_of(f.outcome)},
        {"depth", f.depth},
        {"source", f.source ? Json{f.source->r, f.source->g, f.source->b, f.source->a} : Json()},
        {"before", to_json(f.before, capture.format)},
        {"after", to_json(f.after, capture.format)}};
  });
  json["final"] = to_json(capture.stored_at(capture.index(pixel.x, pixel.y)), capture.format);
  return text(json);
}

std::string comparison_json(const Comparison& c, const Capture& capture) {
  return text({{"match", c.match},
               {"size", {capture.width, capture.height}},
               {"renderer", capture.renderer},
               {"color", to_json(c.color)},
               {"depth", to_json(c.depth)},
               {"stencil", to_json(c.stencil)},
               {"passed", {{"compute", c.passed_compute}, {"native", c.passed_native}}}});
}

std::string check_json(std::span<const FileCheck> checks) {
  Json files = Json::array();
  for (const FileCheck& check : checks) {
    files.push_back({{"file", check.file},
                     {"ok", check.ok()},
                     {"errors", diagnostics_json(check.errors)},
                     {"findings", diagnostics_json(check.findings)}});
  }
  Json causes = Json::array();
  for (const auto& [first, count] : causes_of(checks))
    causes.push_back({{"files", count}, {"first", diagnostics_json(Diagnostics{*first})[0]}});
  return text({{"files", files}, {"causes", causes}});
}

std::string self_test_json(const SelfTest& test) {
  Json json = {
      {"renderer", test.device.renderer}, {"driver", test.device.version}, {"ok", test.ok()}};
  if (!test.ok()) json["consequence"] = test.consequence;
  for (const DeviceCheck& check : test.checks) {
    json["checks"].push_back({{"name", check.name}, {"ok", check.ok}});
    if (!check.ok) json["checks"].back()["difference"] = check.difference;
  }
  return text(json);
}

std::string info_json(std::span<const DeviceInfo> devices) {
  Json json;
  for (const DeviceInfo& d : devices) {
    json["devices"].push_back({{"index", d.index},
                               {"renderer", d.renderer},
                               {"vendor", d.vendor},
                               {"version", d.version},
                               {"software", d.software},
                               {"advanced_blending", d.advanced_blending},
                               {"subpixel_bits", d.subpixel_bits},
                               {"native_samples", d.sample_counts},
                               {"max_texture_size", d.max_texture_size},
                               {"max_texel_buffer_size", d.max_texel_buffer_size},
                               {"max_storage_block_bytes", d.max_storage_block_bytes},
                               {"robust_access", d.robust_access},
                               {"reset_notification", d.reset_notification}});
  }
  for (const auto& [name, value] : kOwnLimits) json["limits"][std::string(name)] = value;
  return text(json);
}

}  // namespace impasto
