#include "wavefront_lines.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

constexpr std::size_t kShown = 40;

}  // namespace

WavefrontLines::WavefrontLines(std::string text, std::string file)
    : text_(std::move(text)), unread_(text_), where_{std::move(file)} {
  unread_ = unread_.substr(0, unread_.find_last_not_of('\0') + 1);  // Some exporters end with one.
  if (unread_.find('\0') != std::string_view::npos) {
    fail(where_, "this is binary data, and OBJ and MTL files are text", "model",
         "it may be a file of another format under this name");
  }
}

bool WavefrontLines::next() {
  words_.clear();
  while (words_.empty()) {
    if (unread_.empty()) return false;
    where_.line = ++lines_read_;
    statement_ = trim(take_line(unread_));
    if (statement_.starts_with('#')) continue;
    for (; statement_.ends_with('\\'); ++lines_read_) {
      statement_.back() = ' ';
      statement_ += trim(take_line(unread_));
    }
    // 3ds Max names materials "Material #25", so that is no comment.
    const bool names = statement_.size() > 6 && same_letters(statement_.substr(3, 3), "mtl");
    for (std::string_view rest = trim(statement_); !rest.empty();) {
      const std::string_view word(rest.begin(), std::ranges::find_if(rest, is_space));
      if (word[0] == '#' && !(names && word.size() > 1)) break;
      words_.push_back(word);
      rest = trim(rest.substr(word.size()));
    }
  }
  keyword_ = lower(words_[0]);
  words_.erase(words_.begin());
  return true;
}

std::string WavefrontLines::rest(std::size_t first) const {
  if (first >= words_.size()) return {};
  const std::string name(words_[first].data(), words_.back().data() + words_.back().size());
  const bool quoted = name.size() > 1 && name.front() == '"' && name.back() == '"';
  return quoted ? name.substr(1, name.size() - 2) : name;
}

std::optional<float> WavefrontLines::try_number(std::size_t word) const {
  if (word >= words_.size()) return {};
  std::string digits(words_[word]);
  std::ranges::replace(digits, ',', '.');
  return parse_number(digits);
}

float WavefrontLines::number(std::size_t word) const {
  if (word >= words_.size())
    fail(where_, fmt::format("'{}' needs {} numbers here", keyword_, word + 1), "model",
         unread_.empty() ? "the file may have been cut short" : "");
  const std::optional<float> value = try_number(word);
  if (!value) {
    fail(where_,
         fmt::format("expected a finite number, found '{}'", words_[word].substr(0, kShown)),
         "model");
  }
  return *value;
}

void WavefrontLines::ignore(Diagnostics& diagnostics) {
  constexpr std::size_t kFew = 12;
  if (ignored_.size() == kFew || std::ranges::count(ignored_, keyword_) > 0) return;
  ignored_.push_back(keyword_);
  warn(diagnostics, where_, fmt::format("'{}' statements are ignored", keyword_.substr(0, kShown)),
       "unsupported");
}

}  // namespace impasto
