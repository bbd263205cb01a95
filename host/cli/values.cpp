#include "values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "impasto/limits.h"

namespace impasto::cli {
namespace {

[[noreturn]] void refuse(std::string message, std::string hint = {}) {
  throw Error(ErrorKind::BadInput,
              {Severity::Error, {}, std::move(message), "usage", std::move(hint)});
}

}  // namespace

glm::ivec2 parse_size(const std::string& text, const char* flag) {
  std::istringstream stream(text);
  glm::ivec2 size(0);
  char by = 0;
  stream >> size.x >> by >> size.y;
  if (stream.fail() || !stream.eof() || (by != 'x' && by != 'X') || std::min(size.x, size.y) < 1 ||
      std::max(size.x, size.y) > limits::kMaxSide) {
    refuse(fmt::format("{}: '{}' is not WxH with sides of 1 to {}", flag, text, limits::kMaxSide));
  }
  return size;
}

std::vector<float> parse_frames(const std::string& text) {
  constexpr int kUsual = 30, kMost = 10'000;
  std::istringstream stream(text);
  float start = 0, end = 0;
  int count = kUsual;
  std::array<char, 2> marks{0, ':'};
  stream >> start >> marks[0] >> end;
  if (!stream.eof()) stream >> marks[1] >> count;
  if (stream.fail() || !stream.eof() || marks != std::array{':', ':'} || !(start < end) ||
      count < 2 || count > kMost) {
    refuse(fmt::format(
               "--frames: '{}' is not auto, START:END or START:END:COUNT, with START before END "
               "and 2 to {} frames",
               text, kMost),
           "--frames 0:2:21 draws every tenth of a second from 0 to 2");
  }
  std::vector<float> times;
  for (int i = 0; i < count; ++i)
    times.push_back(static_cast<float>(std::lerp(start, end, i / (count - 1.0))));
  return times;
}

}  // namespace impasto::cli
