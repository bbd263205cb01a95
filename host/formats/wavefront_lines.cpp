#include "wavefront_lines.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

constexpr std::size_t kShown = 40;  // The most bytes of a word that a message quotes.

// Strips a `#` comment. 3ds Max gives materials names like "Material #25", so in `newmtl` and
// `usemtl` a `#` with text right after it is part of the name.
std::string_view without_comment(std::string_view line) {
  line = trim(line);
  const bool names = line.size() > 6 && same_letters(line.substr(3, 3), "mtl");
  for (std::size_t at = 0; (at = line.find('#', at)) != std::string_view::npos; ++at) {
    const bool in_name = names && at + 1 < line.size() && !is_space(line[at + 1]);
    if (at == 0 || (is_space(line[at - 1]) && !in_name)) return trim(line.substr(0, at));
  }
  return line;
}

// Whether a final backslash continues the line. After a non-ASCII byte it does not, since in Shift
// JIS, GBK and Big5 it may be a letter's second byte.
bool is_continued(std::string_view line) {
  return line.ends_with('\\') &&
         (line.size() == 1 || static_cast<unsigned char>(line[line.size() - 2]) < 0x80);
}

}  // namespace

WavefrontLines::WavefrontLines(std::string text, std::string file)
    : text_(std::move(text)), unread_(text_), where_{std::move(file)} {
  // Some exporters end the file with a zero byte.
  unread_ = unread_.substr(0, unread_.find_last_not_of('\0') + 1);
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
    statement_ = without_comment(take_line(unread_));
    for (; is_continued(statement_); ++lines_read_) {
      statement_.back() = ' ';
      statement_ += without_comment(take_line(unread_));
    }
    for (std::string_view rest = trim(statement_); !rest.empty();) {
      words_.emplace_back(rest.begin(), std::ranges::find_if(rest, is_space));
      rest = trim(rest.substr(words_.back().size()));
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

std::optional<double> WavefrontLines::try_number(std::size_t word) const {
  if (word >= words_.size()) return {};
  std::string digits(words_[word]);
  std::ranges::replace(digits, ',', '.');
  return parse_number(digits);
}

double WavefrontLines::double_number(std::size_t word) const {
  if (word >= words_.size())
    fail(where_, fmt::format("'{}' needs {} numbers here", keyword_, word + 1), "model",
         unread_.empty() ? "the file may have been cut short" : "");
  const std::optional<double> value = try_number(word);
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
