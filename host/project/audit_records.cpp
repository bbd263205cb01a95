#include "audit_records.h"

#include <algorithm>

#include "fail.h"
#include "files.h"
#include "hash.h"
#include "json_text.h"
#include "os_paths.h"
#include "text.h"

namespace impasto {
namespace {

Json stamps_of(const FileLog& log) {
  Json stamps = Json::array();
  for (const auto& [file, stamp] : log.files())
    stamps.push_back({utf8(file), stamp
                                      ? Json{stamp->first.time_since_epoch().count(), stamp->second}
                                      : Json()});
  return stamps;
}

}  // namespace

Baseline read_baseline(const std::filesystem::path& file) {
  constexpr const char* kHint = "give the audit.json that 'impasto audit' writes";
  const std::string bytes = read_text(file, {}, limits::kMaxFileBytes);
  check_nesting(bytes, utf8(file));
  try {
    const nlohmann::json json = nlohmann::json::parse(bytes);
    if (json.value("version", 1) > kReportVersion)
      fail({utf8(file)}, "this audit comes from a later release of Impasto", "version");
    const auto size = json.value("size", std::array{0, 0});
    Baseline baseline{.size = {size[0], size[1]}, .frames = json.value("frames", "")};
    for (const nlohmann::json& item : json.at("items")) {
      if (!item.at("totals").is_null())
        baseline.shaded[item.at("file")] = item["totals"].at("shaded");
      if (item.value("complete", false))
        baseline.complete.insert(item.at("file").get<std::string>());
    }
    return baseline;
  } catch (const Json::parse_error& error) {
    fail({utf8(file), line_at(bytes, error.byte - 1)}, "this is not JSON: " + cause_of(error),
         "syntax", kHint);
  } catch (const Json::exception& error) {
    fail({utf8(file)}, "this is not an audit: " + cause_of(error), "report", kHint);
  }
}

OutputFile item_record(const AuditItem& item, const std::string& settings, const FileLog& inputs,
                       std::span<const OutputFile> results) {
  Json written = Json::object();
  for (const OutputFile& file : results) written[file.name] = file.bytes.size();
  return {"item.json", text({{"version", kReportVersion},
                             {"settings", digest_of(settings)},
                             {"complete", item.complete},
                             {"totals", item.totals},
                             {"next", item.next},
                             {"failures", item.failures},
                             {"budgeted", item.budgeted},
                             {"results", written},
                             {"inputs", stamps_of(inputs)}})};
}

std::optional<AuditItem> saved_item(const std::filesystem::path& folder, AuditItem item,
                                    const std::string& settings) {
  try {
    const Json record = Json::parse(read_text(folder / "item.json"));
    FileLog now;
    for (const Json& input : record.at("inputs"))
      now.add(utf8_path(input.at(0).get<std::string>()));
    if (record.at("settings") != digest_of(settings) || stamps_of(now) != record["inputs"])
      return {};
    for (const auto& result : record.at("results").items()) {
      if (std::error_code missing;
          file_size(folder / utf8_path(result.key()), missing) != result.value())
        return {};
    }
    record.at("complete").get_to(item.complete);
    record.at("totals").get_to(item.totals);
    record.at("next").get_to(item.next);
    record.at("failures").get_to(item.failures);
    record.at("budgeted").get_to(item.budgeted);
    item.resumed = true;
    return item;
  } catch (const Error&) {
    return {};
  } catch (const Json::exception&) {
    return {};
  }
}

}  // namespace impasto
