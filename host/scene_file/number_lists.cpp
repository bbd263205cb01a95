#include "number_lists.h"

#include "files.h"
#include "npy.h"
#include "os_paths.h"

namespace impasto {
namespace {

// Rows of unlike sizes, as the members of a buffer's struct may be, count as no rows.
void flatten_numbers(const YamlValue& value, bool is_nested, std::vector<double>& numbers,
                     std::set<std::size_t>& row_sizes) {
  if (!value.is_list()) {
    value.number();  // Fails unless it is one.
    return numbers.push_back(parse_number(value.text()).value_or(0));
  }
  for (const YamlValue& item : value.items()) {
    if (!item.is_list()) row_sizes.insert(is_nested ? value.size() : 0);
    flatten_numbers(item, true, numbers, row_sizes);
  }
}

}  // namespace

bool holds_numbers(const YamlValue& value) {
  if (value.is_list()) return value.size() == 0 || holds_numbers(value.items()[0]);
  if (!value.is_map())
    return value.is_number() ||
           (!value.is_empty() && extension_of(utf8_path(value.text())) == ".npy");
  return value["file"] && !value.at("file").is_list() && holds_numbers(value.at("file"));
}

void read_numbers(const YamlValue& value, const std::filesystem::path& folder,
                  std::map<std::string, glm::vec4>& values, NumberLists& lists) {
  NumberList list{.where = value.where()};
  if (value.is_list() || value.is_number()) {
    std::set<std::size_t> row_sizes;
    flatten_numbers(value, false, list.numbers, row_sizes);
    if (row_sizes.size() == 1) list.row_size = *row_sizes.begin();
  } else {
    if (value.is_map()) value.allow_keys({"file"});
    list = load_npy((value.is_map() ? value.at("file") : value).path(folder), value.where());
  }
  values.erase(value.name());
  if (list.row_size == 0 && !list.numbers.empty() && list.numbers.size() <= 4) {
    glm::vec4& plain = values[value.name()] = {0, 0, 0, list.numbers.size() > 1 ? 1 : 0};
    for (int i = 0; const double number : list.numbers) plain[i++] = static_cast<float>(number);
  }
  lists[value.name()] = std::make_shared<NumberList>(std::move(list));
}

}  // namespace impasto
