// Studies a project's items one after another. Nothing of an item is kept but its few figures.
#include <fmt/core.h>

#include <algorithm>

#include "advice.h"
#include "audit_items.h"
#include "audit_records.h"
#include "budgets.h"
#include "fail.h"
#include "hash.h"
#include "os_paths.h"
#include "results_folder.h"
#include "studying.h"
#include "text.h"
#include "thumbnail.h"
#include "words.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

constexpr const char* kReports = "reports";

// A name that any file system and any link can hold, and that no other item has.
std::string report_folder_of(const std::string& file) {
  constexpr std::size_t kMostBytes = 40;
  std::string stem = utf8(utf8_path(file).stem()).substr(0, kMostBytes);
  std::ranges::replace_if(
      stem, [](char c) { return !is_word(c); }, '_');
  return fmt::format("{}/{}-{}", kReports, stem, digest_of(file).substr(0, 10));
}

// A file that was not found may be there now, and no log of files would show that.
bool lacks_files(const Study& found) {
  return std::ranges::any_of(found.analysis.findings, [](const Diagnostic& finding) {
    return finding.rule.starts_with("missing-") ||
           finding.message.find("GUID") != std::string::npos;
  });
}

class Auditor {
 public:
  Auditor(const fs::path& folder, const fs::path& output, const AuditOptions& options)
      : folder_(folder),
        output_(output),
        options_(options),
        study_(options.study),
        index_(options.study.load.progress, kSharedBytes) {
    study_.load.size = study_.load.size.value_or(glm::ivec2(Scene{}.width, Scene{}.height));
    for (Limit& budget : study_.budgets) budget.is_optional = true;
  }

  Audit run() {
    if (std::error_code ignored; !is_directory(folder_, ignored))
      fail({utf8(folder_)}, "this is not a folder", "file",
           "give a Unity project, or a folder of one");
    Audit audit{study_.load.size.value_or(glm::ivec2(0)),
                find_items(folder_, index_, study_.load.progress)};
    if (audit.items.empty())
      fail({utf8(folder_)}, "this folder holds no scene, and no prefab with particles or a canvas",
           "file");
    audit.frames = frames_argument(study_.frames);
    read_inputs(audit);
    for (std::size_t i = 0; i < audit.items.size(); ++i) {
      AuditItem& item = audit.items[i];
      item = examine(item);
      hold_to_baseline(item);
      if (options_.on_item) options_.on_item(item, i + 1, audit.items.size());
    }
    audit.failures = idle_budgets(folder_, audit.items, study_);
    std::ranges::stable_sort(audit.items, std::greater{}, [](const AuditItem& item) {
      return item.error.empty() ? item.total("overdraw") : -1;
    });
    write_results(output_,
                  {{"audit.json", audit_json(audit)},
                   {"audit.xml", audit_junit(audit)},
                   {"audit.html", audit_html(audit)}},
                  inputs_);
    remove_other_reports(audit);
    return audit;
  }

 private:
  static constexpr std::size_t kSharedBytes = std::size_t{128} << 20, kIdleShaders = 8;

  // Whatever is wrong with the baseline, the budgets or the output is told before any work is done.
  void read_inputs(const Audit& audit) {
    const FileLog::Recording recording(inputs_);
    if (options_.baseline) {
      baseline_ = read_baseline(*options_.baseline);
      check_baseline({utf8(*options_.baseline)}, audit);
    }
    budgets_for(folder_ / utf8_path(audit.items[0].file), study_);
    check_replaceable(output_,
                      std::array<OutputFile, 3>{{{"audit.json"}, {"audit.xml"}, {"audit.html"}}},
                      inputs_);
  }

  void check_baseline(const SourceLocation& where, const Audit& audit) const {
    const glm::ivec2 size = baseline_.size;
    if (size != glm::ivec2(0) && size != audit.size) {
      fail(where, fmt::format("this audit is {}x{}, so its counts do not compare", size.x, size.y),
           "size", fmt::format("give --size {}x{}", size.x, size.y));
    }
    if (baseline_.frames != audit.frames) {
      fail(where, "this audit is of other frames, so its counts do not compare", "baseline",
           baseline_.frames.empty() ? "leave out --frames" : "give --frames " + baseline_.frames);
    }
    if (!baseline_.shaded.empty() && std::ranges::none_of(audit.items, [&](const AuditItem& item) {
          return baseline_.shaded.contains(item.file);
        })) {
      fail(where,
           fmt::format("this audit has none of the items; it has '{}'",
                       baseline_.shaded.begin()->first),
           "baseline", "audit the same folder as it did");
    }
  }

  Renderer& renderer() { return renderer_ ? *renderer_ : renderer_.emplace(options_.renderer); }

  // All that an item's result depends on, besides its files.
  std::string settings() const {
    std::error_code ignored;
    std::string text = fmt::format("{} {} {}{} {} {} {} {} {}", options_.resume_as,
                                   utf8(absolute(folder_, ignored)), utf8(folder_),
                                   frame_arguments(study_), options_.renderer.device,
                                   static_cast<int>(study_.analysis.merge), study_.analysis.redraw,
                                   study_.allow_incomplete, utf8(study_.budget_file.value_or("")));
    for (const Limit& budget : study_.budgets)
      text += fmt::format(" {}={}", budget.subject(), budget.max);
    return text;
  }

  AuditItem examine(AuditItem item) {
    item.report = report_folder_of(item.file);
    const fs::path report = output_ / utf8_path(item.report);
    if (auto saved = options_.resumes ? saved_item(report, item, settings()) : std::nullopt)
      return std::move(*saved);
    std::optional<Study> found;
    try {
      found = study(
          folder_ / utf8_path(item.file), study_, [this]() -> Renderer& { return renderer(); },
          index_);
    } catch (const Error& error) {
      // A device that was reset is the item's fault. One that cannot start, or failed its test, is
      // not.
      if (error.kind() == ErrorKind::NoDevice) {
        renderer_.reset();
        renderer().render({}, {.count = Counting::All});
      }
      item.error = error.what();
    } catch (const std::bad_alloc&) {
      item.error = "out of memory";
    } catch (const std::runtime_error& error) {
      item.error = error.what();
    }
    if (!found) return {item.file, item.kind, {}, item.error};
    summarize(*found, item);
    found->files.push_back(thumbnail_of(found->analysis.capture, found->linear));
    if (!lacks_files(*found))
      found->files.push_back(item_record(item, settings(), found->inputs, found->files));
    write_results(report, std::move(found->files), found->inputs);
    drop_idle_kernels(found->frame);
    return item;
  }

  // A renderer keeps every kernel, at some megabytes for each shader. The driver's cache makes them
  // quick to get again.
  void drop_idle_kernels(const Frame& latest) {
    std::set<std::string> own;
    for (const Draw* draw : latest.draws()) own.insert(draw->label.shader);
    shaders_.insert(own.begin(), own.end());
    if (shaders_.size() <= own.size() + kIdleShaders) return;
    renderer_.reset();
    shaders_.clear();
  }

  static void summarize(const Study& found, AuditItem& item) {
    item.complete = found.frame.accounting.complete();
    for (const auto& [name, value] : named_totals(found.analysis.totals))
      item.totals.emplace_back(name, value);
    item.next = next_steps(found.frame, found.analysis).at(0);
    for (const Limit& budget : found.analysis.budgets) {
      if (!budget.object.empty()) item.budgeted.push_back(budget.object);
      if (!budget.met()) item.failures.push_back(budget_failure(budget, item.file).message);
    }
  }

  void hold_to_baseline(AuditItem& item) const {
    const auto old = baseline_.shaded.find(item.file);
    if (old == baseline_.shaded.end() || !item.error.empty()) return;
    item.baseline = old->second;
    if (const auto excess =
            excess_growth("shaded", old->second, item.total("shaded"), options_.tolerance))
      item.failures.push_back(*excess);
    if (!item.complete && baseline_.complete.contains(item.file) && !study_.allow_incomplete)
      item.failures.emplace_back("it was complete in the baseline, and now something is left out");
  }

  // Those of items that have gone, or are now broken. Only files that Impasto wrote are removed.
  void remove_other_reports(const Audit& audit) const {
    std::set<fs::path> current;
    for (const AuditItem& item : audit.items) current.insert(output_ / utf8_path(item.report));
    std::error_code error;
    std::vector<fs::path> others;
    for (fs::directory_iterator entry(output_ / kReports, error), end; entry != end;
         entry.increment(error)) {
      if (!current.contains(entry->path()) && !entry->is_symlink(error))
        others.push_back(entry->path());
    }
    for (const fs::path& folder : others) remove_results_folder(folder);
  }

  const fs::path &folder_, &output_;
  const AuditOptions& options_;
  StudyOptions study_;
  AssetIndex index_;
  FileLog inputs_;
  Baseline baseline_;
  std::optional<Renderer> renderer_;
  std::set<std::string> shaders_;  // That the renderer has drawn.
};

}  // namespace

double AuditItem::total(std::string_view name) const {
  const auto found = std::ranges::find(totals, name, &std::pair<std::string, double>::first);
  return found != totals.end() ? found->second : 0;
}

bool Audit::ok() const { return failures.empty() && std::ranges::all_of(items, &AuditItem::ok); }

Audit audit(const fs::path& folder, const fs::path& output, const AuditOptions& options) {
  return Auditor(folder, output, options).run();
}

}  // namespace impasto
