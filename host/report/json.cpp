#include <nlohmann/json.hpp>

#include "impasto/report.h"
#include "own_limits.h"
#include "render_state.h"

namespace impasto {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kReportVersion = 1;

// A name in a legacy encoding must not cost the whole report.
std::string text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json to_json(const Counts& counts) {
  Json json;
  for (std::size_t c = 0; c < kCounterCount; ++c)
    json[std::string(kCounterNames.at(c))] = counts[c];
  return json;
}

Json to_json(const RenderState& s) {
  const auto equation = [](const BlendEquation& e) {
    return Json{{"src", name_of(e.src)}, {"dst", name_of(e.dst)}, {"op", name_of(e.op)}};
  };
  const auto face = [](const StencilFace& f) {
    return Json{{"comp", name_of(f.compare)},
                {"fail", name_of(f.fail)},
                {"zfail", name_of(f.depth_fail)},
                {"pass", name_of(f.pass)}};
  };
  std::string mask;
  for (int c = 0; c < 4; ++c) mask.append(s.color_mask >> c & 1, "RGBA"[c]);
  Json json{{"cull", name_of(s.cull)},
            {"mirrored", s.front_face != Winding::Clockwise},
            {"ztest", name_of(s.depth_test)},
            {"zwrite", s.depth_write},
            {"zclip", s.depth_clip},
            {"offset", {s.offset_factor, s.offset_units}},
            {"color_mask", mask.empty() ? "0" : mask},
            {"blend", nullptr},
            {"stencil", nullptr}};
  if (s.blend.enabled())
    json["blend"] = {{"color", equation(s.blend.color)}, {"alpha", equation(s.blend.alpha)}};
  if (s.stencil.tests() || s.stencil.writes()) {
    json["stencil"] = {{"ref", s.stencil.ref},
                       {"read_mask", s.stencil.read_mask},
                       {"write_mask", s.stencil.write_mask},
                       {"front", face(s.stencil.front)},
                       {"back", face(s.stencil.back)}};
  }
  return json;
}

Json to_json(const Diagnostics& diagnostics) {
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

Json to_json(const Submission& s) {
  return {{"draw_calls", s.draw_calls}, {"state_changes", s.state_changes}};
}
Json to_json(const Difference& d) { return {{"differing", d.differing}, {"max", d.max}}; }

Json draws_json(const Frame& frame, const Capture& capture, bool counted) {
  constexpr std::array kMethods = {"native", "tiled", "in_place", "lists"};
  Json draws = Json::array();
  for (const Draw* draw : frame.draws()) {
    const DrawResult& result = capture.draws.at(draws.size());
    const DrawLabel& label = draw->label;
    Json entry{{"index", draws.size()},
               {"object", label.object},
               {"material", label.material},
               {"shader", label.shader},
               {"pass", label.pass},
               {"queue", label.queue},
               {"target", frame.targets[draw->target].name},
               {"merge", kMethods.at(static_cast<std::size_t>(result.merge))},
               {"triangles", draw->mesh->triangle_count()},
               {"invalid_triangles", result.invalid_triangles},
               {"state", to_json(draw->state)}};
    if (counted) entry["counters"] = to_json(result.counts);
    draws.push_back(std::move(entry));
  }
  return draws;
}

Json frame_json(const Frame& frame, const Capture& capture, const Diagnostics& findings,
                bool counted) {
  Json json{{"version", kReportVersion},
            {"size", {capture.width, capture.height}},
            {"renderer", capture.renderer}};
  if (counted) {
    const Totals totals = totals_of(frame, capture);
    json["totals"] = to_json(totals.counts);
    json["totals"].update({{"covered_pixels", totals.covered_pixels},
                           {"overdraw", totals.overdraw},
                           {"max_overdraw", totals.max_overdraw}});
  }
  const Batching batching = batching_of(frame);
  json["batching"] = {{"before", to_json(batching.before)}, {"after", to_json(batching.after)}};
  json["draws"] = draws_json(frame, capture, counted);
  json["findings"] = to_json(findings);
  return json;
}

}  // namespace

std::string render_json(const Frame& frame, const Capture& capture, const Diagnostics& findings) {
  return text(frame_json(frame, capture, findings, false));
}

std::string report_json(const Frame& frame, const Capture& capture, const Diagnostics& findings) {
  return text(frame_json(frame, capture, findings, true));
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
                     {"errors", to_json(check.errors)},
                     {"findings", to_json(check.findings)}});
  }
  return text({{"files", files}});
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
                               {"max_texture_size", d.max_texture_size},
                               {"max_texel_buffer_size", d.max_texel_buffer_size},
                               {"max_storage_block_bytes", d.max_storage_block_bytes}});
  }
  for (const auto& [name, value] : kOwnLimits) json["limits"][std::string(name)] = value;
  return text(json);
}

}  // namespace impasto
