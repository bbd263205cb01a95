#include "budgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fail.h"
#include "file_log.h"
#include "files.h"
#include "os_paths.h"
#include "scene_parts.h"
#include "yaml_value.h"

namespace impasto {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 7> kOtherBudgets = {
    "shader_work", "instructions",  "texture_samples", "framebuffer_bytes",
    "draw_calls",  "state_changes", "findings"};

void check_name(const Limit& budget) {
  const std::vector<std::string_view> names = budget_names();
  if (std::ranges::count(names, budget.name) == 0)
    fail(budget.where, fmt::format("'{}' is not a figure that can have a budget", budget.name),
         "usage", fmt::format("they are {}", fmt::join(names, ", ")));
  if (!budget.object.empty() && (budget.name == "findings" || budget.name == "state_changes"))
    fail(budget.where,
         fmt::format("'{}' is counted for a whole frame, and not for one object", budget.name),
         "usage");
}

// A later budget replaces an earlier one on the same figure.
void add_budget(std::vector<Limit>& budgets, Limit budget) {
  std::erase_if(budgets, [&](const Limit& old) {
    return old.name == budget.name && old.object == budget.object;
  });
  budgets.push_back(std::move(budget));
}

// Whether the pattern names the file, or a folder above it. A `*` stands for any run of characters.
bool names_file(std::string_view pattern, std::string_view file) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return is_within(file, pattern);
  if (!file.starts_with(pattern.substr(0, star))) return false;
  for (std::size_t rest = star; rest <= file.size(); ++rest) {
    if (names_file(pattern.substr(star + 1), file.substr(rest))) return true;
  }
  return false;
}

bool is_for(const YamlValue& files, const std::string& file) {
  constexpr int kMostStars = 4;
  const auto names = [&](const YamlValue& item) {
    std::string pattern = fold_name(item.text());
    std::ranges::replace(pattern, '\\', '/');
    if (pattern.ends_with('/')) pattern.pop_back();
    if (pattern.starts_with("./")) pattern.erase(0, 2);
    if (std::ranges::count(pattern, '*') > kMostStars)
      item.fail_expecting(fmt::format("a path with at most {} stars", kMostStars));
    return names_file(pattern, file);
  };
  return files.is_list() ? std::ranges::count_if(files.items(), names) > 0 : names(files);
}

fs::path whole_path(const fs::path& file) {
  std::error_code ignored;
  return weakly_canonical(absolute(file, ignored).parent_path(), ignored) / file.filename();
}

std::optional<fs::path> nearest_budget_file(const fs::path& input) {
  for (fs::path folder = whole_path(input).parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    log_file(folder / kBudgetFile);
    if (std::error_code ignored; is_regular_file(folder / kBudgetFile, ignored))
      return folder / kBudgetFile;
  }
  return {};
}

YamlValue entries_of(const fs::path& file) {
  const YamlValue root = YamlValue::parse(read_text(file), utf8(file), "the file of budgets");
  root.allow_keys({"version", "budgets"});
  read_version(root);
  return root.at("budgets");
}

// As the file's `files` would name the input.
std::string name_in(const fs::path& file, const fs::path& input) {
  return fold_name(
      generic_utf8(whole_path(input).lexically_relative(whole_path(file).parent_path())));
}

std::vector<Limit> read_budget_file(const fs::path& file, const fs::path& input) {
  const std::string relative = name_in(file, input);
  std::vector<std::string_view> keys = budget_names();
  keys.insert(keys.end(), {"files", "object"});
  std::vector<Limit> budgets;
  for (const YamlValue& item : entries_of(file).items()) {
    item.allow_keys(keys);
    const auto files = item["files"], object = item["object"];
    const bool applies = !files || is_for(*files, relative);
    for (const std::string_view name : budget_names()) {
      const auto value = item[name];
      if (!value) continue;
      const std::optional<double> most =
          value->is_number() ? parse_number(value->text()) : std::nullopt;
      if (!most) value->fail_expecting("a number");
      Limit budget{.name = std::string(name),
                   .max = *most,
                   .object = object ? object->text() : "",
                   .where = value->where()};
      check_name(budget);
      // Only an entry that names one file promises that the object is in it.
      budget.is_optional = !files || files->is_list() || fold_name(files->text()) != relative;
      if (applies) add_budget(budgets, std::move(budget));
    }
  }
  return budgets;
}

std::map<std::string_view, double> figures_of(const Totals& totals, const Cost& cost,
                                              const Submission& calls) {
  const auto named = named_totals(totals);
  std::map<std::string_view, double> figures(named.begin(), named.end());
  const std::array<std::uint64_t, 6> others = {cost.shader_work(),   cost.instructions,
                                               cost.texture_samples, cost.framebuffer_bytes,
                                               calls.draw_calls,     calls.state_changes};
  for (std::size_t i = 0; i < others.size(); ++i)
    figures[kOtherBudgets.at(i)] = static_cast<double>(others.at(i));
  return figures;
}

double value_for_object(Renderer& renderer, const Frame& frame, const Capture& capture,
                        const Limit& budget) {
  Rollup sum;
  for (const Rollup& object : roll_up(frame, capture, Grouping::Object)) {
    if (!is_within(object.name, budget.object)) continue;
    sum.draws += object.draws;
    for (std::size_t c = 0; c < kCounterCount; ++c) sum.counts[c] += object.counts[c];
    sum.cost = {sum.cost.instructions + object.cost.instructions,
                sum.cost.texture_samples + object.cost.texture_samples,
                sum.cost.framebuffer_bytes + object.cost.framebuffer_bytes};
  }
  const bool needs_pixels =
      sum.draws > 0 && (budget.name == "covered_pixels" || budget.name == "max_overdraw");
  Totals totals =
      needs_pixels ? totals_of(frame, count_object(renderer, frame, budget.object)) : Totals{};
  totals.counts = sum.counts;
  totals.overdraw =
      static_cast<double>(sum.counts[Counter::Shaded]) / static_cast<double>(capture.pixel_count());
  Frame alone = frame;
  std::erase_if(alone.steps, [&](const Step& step) {
    const auto* draw = std::get_if<Draw>(&step);
    return draw != nullptr && !is_within(draw->label.object, budget.object);
  });
  return figures_of(totals, sum.cost, batching_of(alone).after).at(budget.name);
}

}  // namespace

std::vector<std::string_view> budget_names() {
  std::vector<std::string_view> names;
  for (const auto& total : named_totals({})) names.push_back(total.first);
  names.insert(names.end(), kOtherBudgets.begin(), kOtherBudgets.end());
  return names;
}

Limit parse_budget(const std::string& text) {
  const std::size_t equals = text.rfind('='), colon = text.rfind(':', equals);
  const std::optional<double> most =
      equals != std::string::npos ? parse_number(trim(text.substr(equals + 1))) : std::nullopt;
  if (!most || colon == 0)
    fail({}, fmt::format("--budget: '{}' is not NAME=MAX or OBJECT:NAME=MAX", text), "usage",
         "as in --budget overdraw=2.5");
  const bool has_object = colon != std::string::npos;
  Limit budget{.name = text.substr(0, equals).substr(has_object ? colon + 1 : 0),
               .max = *most,
               .object = has_object ? text.substr(0, colon) : ""};
  check_name(budget);
  return budget;
}

Diagnostic budget_failure(const Limit& budget, const std::string& input) {
  const SourceLocation where = budget.where.file.empty() ? SourceLocation{input} : budget.where;
  // It is rounded up, so that it never reads as the budget itself.
  const double shown = std::ceil(budget.value * 1000) / 1000;
  if (budget.value > budget.max)
    return {Severity::Error, where,
            fmt::format("{} is {}, over the budget of {}", budget.subject(), shown, budget.max),
            "budget"};
  return {Severity::Error, where,
          fmt::format("the frame is incomplete, so {} may be over the budget of {}",
                      budget.subject(), budget.max),
          "budget", "--allow-incomplete judges what was drawn"};
}

std::vector<Limit> budgets_for(const fs::path& input, const StudyOptions& options) {
  const std::optional<fs::path> file =
      options.budget_file ? options.budget_file : nearest_budget_file(input);
  std::vector<Limit> budgets = file ? read_budget_file(*file, input) : std::vector<Limit>{};
  std::erase_if(budgets, [&](const Limit& old) {
    return std::ranges::any_of(options.budgets, [&](const Limit& own) {
      return own.name == old.name && own.object == old.object;
    });
  });
  for (const Limit& budget : options.budgets) check_name(budgets.emplace_back(budget));
  return budgets;
}

std::vector<std::string> idle_budgets(const fs::path& folder, std::span<const AuditItem> items,
                                      const StudyOptions& options) {
  // A broken item might have had the object.
  const auto has = [](const AuditItem& item, const std::string& object) {
    return object.empty() || !item.error.empty() || std::ranges::count(item.budgeted, object) > 0;
  };
  std::vector<std::string> idle;
  for (const Limit& budget : options.budgets) {
    if (std::ranges::none_of(items,
                             [&](const AuditItem& item) { return has(item, budget.object); }))
      idle.push_back(fmt::format("no item has the object for the budget on {}", budget.subject()));
  }
  std::set<fs::path> files;
  for (const AuditItem& item : items) {
    if (const auto file = options.budget_file ? options.budget_file
                                              : nearest_budget_file(folder / utf8_path(item.file)))
      files.insert(*file);
  }
  for (const fs::path& file : files) {
    const fs::path covered = whole_path(file).parent_path();
    if (!is_within(generic_utf8(covered), generic_utf8(whole_path(folder / "file").parent_path())))
      continue;
    for (const YamlValue& entry : entries_of(file).items()) {
      const auto named = entry["files"], object = entry["object"];
      if (std::ranges::none_of(items, [&](const AuditItem& item) {
            return (!named || is_for(*named, name_in(file, folder / utf8_path(item.file)))) &&
                   has(item, object ? object->text() : "");
          }))
        idle.push_back(fmt::format("{}:{}: this budget holds for no item", utf8(file.filename()),
                                   entry.where().line));
    }
  }
  return idle;
}

void check_objects(std::vector<Limit>& budgets, const Scene& scene) {
  std::vector<std::string_view> names;
  for (const Object& object : scene.objects) names.emplace_back(object.name);
  for (const LeftOut& part : scene.left_out) names.emplace_back(part.object);
  std::erase_if(budgets, [&](const Limit& budget) {
    if (budget.object.empty() || std::ranges::any_of(names, [&](std::string_view name) {
          return is_within(name, budget.object);
        }))
      return false;
    if (budget.is_optional) return true;
    fail(budget.where, fmt::format("there is no object named '{}' for this budget", budget.object),
         "budget", suggest(budget.object, names));
  });
}

Counting counting_for(const std::vector<Limit>& budgets) {
  for (const std::string_view name : std::span(kCounterNames).subspan(kBasicCounterCount)) {
    if (std::ranges::count(budgets, name, &Limit::name) > 0) return Counting::All;
  }
  return Counting::Basic;
}

void raise_to(Renderer& renderer, const Frame& frame, const Capture& capture,
              std::vector<Limit>& budgets) {
  if (budgets.empty()) return;
  const auto figures =
      figures_of(totals_of(frame, capture), roll_up(frame, capture, Grouping::Frame)[0].cost,
                 batching_of(frame).after);
  for (Limit& budget : budgets) {
    if (budget.name == "findings") continue;
    budget.value = std::max(budget.value, budget.object.empty()
                                              ? figures.at(budget.name)
                                              : value_for_object(renderer, frame, capture, budget));
  }
}

}  // namespace impasto
