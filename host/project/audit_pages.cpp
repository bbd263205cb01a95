// An audit as JSON, as JUnit's XML, as a page and for a terminal.
#include <fmt/format.h>

#include <algorithm>

#include "files.h"
#include "impasto/audit.h"
#include "json_text.h"
#include "thumbnail.h"
#include "words.h"

namespace impasto {
namespace {

// The text as XML and HTML hold it. They can hold no control character, and only Unicode.
std::string escaped(const std::string& given) {
  std::string text;
  const std::string unicode =
      Json::parse(Json(given).dump(-1, ' ', false, Json::error_handler_t::replace));
  for (const unsigned char c : unicode) {
    const bool is_markup =
        std::string_view("&<>\"'\n").find(static_cast<char>(c)) != std::string_view::npos;
    text += is_markup ? fmt::format("&#{};", static_cast<int>(c))
                      : std::string(1, c < ' ' ? '?' : static_cast<char>(c));
  }
  return text;
}

std::size_t with_errors(const Audit& audit) {
  return std::ranges::count_if(audit.items,
                               [](const AuditItem& item) { return !item.error.empty(); });
}

std::size_t with_failures(const Audit& audit) {
  return std::ranges::count_if(audit.items,
                               [](const AuditItem& item) { return !item.failures.empty(); });
}

std::string tally(const Audit& audit) {
  const std::size_t count = audit.items.size();
  const auto incomplete = std::ranges::count_if(
      audit.items, [](const AuditItem& item) { return item.error.empty() && !item.complete; });
  return fmt::format("{} item{} at {}x{}: {} failed, {} broken, {} incomplete.", grouped(count),
                     count == 1 ? "" : "s", audit.size.x, audit.size.y,
                     grouped(with_failures(audit)), grouped(with_errors(audit)),
                     grouped(incomplete));
}

std::string row_of(const AuditItem& item, std::size_t rank) {
  const std::string file = escaped(item.file);
  if (!item.error.empty()) {
    return fmt::format(
        "<li class=\"failed\"><div></div><div><h3>{}</h3><p class=\"problem\">Broken: "
        "{}</p></div></li>\n",
        file, escaped(item.error));
  }
  std::string notes;
  for (const std::string& failure : item.failures)
    notes += fmt::format("<p class=\"problem\">Failed: {}</p>", escaped(failure));
  if (!item.complete) notes += "<p class=\"problem\">Incomplete: the counts are lower bounds.</p>";
  const double old = item.baseline.value_or(0);
  const std::string growth =
      old > 0 ? fmt::format(", {:+.1f}% on the baseline", 100 * (item.total("shaded") / old - 1))
              : "";
  return fmt::format(
      "<li{0}><a href=\"{1}/report.html\" tabindex=\"-1\"><img src=\"{1}/thumbnail.png\" alt=\"Its "
      "picture and its overdraw\" loading=\"lazy\"></a>"
      "<div><h3>{2}. <a href=\"{1}/report.html\">{3}</a> <span class=\"quiet\">{4}</span></h3>"
      "<p><span class=\"figure\">{5:.2f}&times;</span> {6} shaded{7}; the worst pixel shades "
      "{8}.</p>{9}<p class=\"quiet\">{10}</p></div></li>\n",
      item.ok() ? "" : " class=\"failed\"", escaped(item.report), rank, file, escaped(item.kind),
      item.total("overdraw"), amount(item.total("shaded")), growth,
      amount(item.total("max_overdraw")), notes, escaped(item.next));
}

}  // namespace

std::string audit_json(const Audit& audit) {
  Json json{{"version", kReportVersion},  {"size", {audit.size.x, audit.size.y}},
            {"frames", audit.frames},     {"ok", audit.ok()},
            {"failures", audit.failures}, {"items", Json::array()}};
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  for (const AuditItem& item : audit.items) {
    Json totals;
    for (const auto& [name, value] : item.totals)
      totals[name] = name == "overdraw" ? Json(value) : Json(std::llround(value));
    json["items"].push_back(
        {{"file", item.file},
         {"kind", item.kind},
         {"ok", item.ok()},
         {"complete", item.complete},
         {"totals", totals},
         {"error", or_null(item.error)},
         {"failures", item.failures},
         {"baseline", item.baseline ? Json(std::llround(*item.baseline)) : Json()},
         {"next", or_null(item.next)},
         {"report", item.report.empty() ? Json() : Json(item.report + "/report.html")}});
  }
  return text(json);
}

std::string audit_junit(const Audit& audit) {
  const std::string counts = fmt::format(
      R"(tests="{}" failures="{}" errors="{}")", audit.items.size() + audit.failures.size(),
      with_failures(audit) + audit.failures.size(), with_errors(audit));
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"impasto "
      "audit\" {0}>\n",
      counts);
  for (const AuditItem& item : audit.items) {
    text += fmt::format(R"(    <testcase classname="{}" name="{}">)", escaped(item.kind),
                        escaped(item.file));
    if (!item.failures.empty())
      text += fmt::format(R"(<failure message="{0}">{0}</failure>)",
                          escaped(fmt::format("{}", fmt::join(item.failures, "; "))));
    text += item.error.empty()
                ? fmt::format("<system-out>Overdraw {:.2f}x. {}</system-out>",
                              item.total("overdraw"), escaped(item.next))
                : fmt::format(R"(<error message="{0}">{0}</error>)", escaped(item.error));
    text += "</testcase>\n";
  }
  for (const std::string& failure : audit.failures)
    text += fmt::format(
        "    <testcase classname=\"budget\" name=\"{0}\"><failure message=\"{0}\"/></testcase>\n",
        escaped(failure));
  return text + "  </testsuite>\n</testsuites>\n";
}

std::string audit_html(const Audit& audit) {
  std::string rows;
  for (const std::string& failure : audit.failures)
    rows +=
        fmt::format("<li class=\"failed\"><div></div><p class=\"problem\">Failed: {}</p></li>\n",
                    escaped(failure));
  for (std::size_t i = 0; i < audit.items.size(); ++i) rows += row_of(audit.items[i], i + 1);
  return fmt::format(fmt::runtime(find_embedded("data/report/audit.html").value()),
                     fmt::arg("style", find_embedded("data/report/report.css").value()),
                     fmt::arg("tally", tally(audit)), fmt::arg("top", kThumbnailTop),
                     fmt::arg("rows", rows));
}

std::string audit_progress(const AuditItem& item, std::size_t done, std::size_t all) {
  constexpr std::size_t kFileBytes = 200;
  const std::string result =
      item.error.empty()
          ? fmt::format("overdraw {:.2f}x{}{}", item.total("overdraw"),
                        item.complete ? "" : ", incomplete", item.ok() ? "" : ", failed")
          : "broken";
  return fmt::format("[{}/{}] {}: {}{}\n", done, all, printable(item.file, kFileBytes), result,
                     item.resumed ? " (unchanged)" : "");
}

std::string audit_summary(const Audit& audit) {
  constexpr std::size_t kShown = 10, kFileBytes = 56, kCauseBytes = 300;
  std::string text = fmt::format("{}\n{:>10} {:>13}  item\n", tally(audit), "overdraw", "shaded");
  for (const AuditItem& item :
       std::span(audit.items).first(std::min(kShown, audit.items.size() - with_errors(audit))))
    text += fmt::format("{:>9.2f}x {:>13}  {}{}\n", item.total("overdraw"),
                        amount(item.total("shaded")), short_name(item.file, kFileBytes),
                        item.complete ? "" : " (incomplete)");
  for (const std::string& failure : audit.failures)
    text += fmt::format("FAILED {}\n", printable(failure, kCauseBytes));
  std::size_t failed = 0;
  for (const AuditItem& item : audit.items) {
    if (item.ok() || ++failed > kShown) continue;
    text += fmt::format("{} {}: {}\n", item.error.empty() ? "FAILED" : "BROKEN",
                        short_name(item.file, kFileBytes),
                        printable(item.error.empty() ? item.failures[0]
                                                     : item.error.substr(0, item.error.find('\n')),
                                  kCauseBytes));
  }
  return failed > kShown ? text + fmt::format("and {} more\n", grouped(failed - kShown)) : text;
}

}  // namespace impasto
