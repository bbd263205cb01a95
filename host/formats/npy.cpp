#include "npy.h"

#include <fmt/core.h>

#include <cstring>
#include <sstream>
#include <xtensor/xnpy.hpp>

#include "fail.h"
#include "files.h"
#include "impasto/limits.h"
#include "os_paths.h"

namespace impasto {
namespace {

template <typename Number>
double npy_number(const char* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  return static_cast<double>(number);
}

}  // namespace

// xtensor reads the header. Its own loader wants the type in advance, and trusts the shape.
NumberList load_npy(const std::filesystem::path& file, const SourceLocation& named_at) {
  const auto refuse = [&](const std::string& why, const char* rule = "file") {
    fail(named_at, fmt::format("'{}' {}", utf8(file), why), rule);
  };
  std::istringstream stream(read_bytes(file, named_at));
  std::string type;
  std::vector<std::size_t> shape;
  bool is_fortran = false;
  try {
    unsigned char major = 0, minor = 0;
    xt::detail::read_magic(stream, &major, &minor);
    if (major != 1) refuse("is not of NumPy's format 1, which numpy.save writes for plain numbers");
    xt::detail::parse_header(xt::detail::read_header_1_0(stream), type, &is_fortran, shape);
  } catch (const Error&) {
    throw;
  } catch (const std::exception&) {
    refuse("is not an array of plain numbers in NumPy's format");
  }
  static const std::map<std::string_view, double (*)(const char*)> kReaders = {
      {"<f4", npy_number<float>},        {"<f8", npy_number<double>},
      {"<i4", npy_number<std::int32_t>}, {"<u4", npy_number<std::uint32_t>},
      {"<i8", npy_number<std::int64_t>}, {"<u8", npy_number<std::uint64_t>}};
  if (!kReaders.contains(type))
    refuse("must hold floats or integers of 32 or 64 bits, low byte first");
  double count = 1;
  for (const std::size_t side : shape) count *= static_cast<double>(side);
  if (!(count <= limits::kMaxBufferWords))
    refuse(fmt::format("is over the limit of {} numbers", limits::kMaxBufferWords), "limit");
  NumberList list{std::vector<double>(static_cast<std::size_t>(count)),
                  shape.size() > 1 ? shape.back() : 0, named_at};
  const std::size_t each = type.back() - '0';
  const std::string_view bytes = stream ? stream.view().substr(stream.tellg()) : "";
  if (bytes.size() < list.numbers.size() * each) refuse("is cut short");
  const auto read = kReaders.at(type);
  for (std::size_t i = 0; i < list.numbers.size(); ++i) {
    // In Fortran's order, as of a transposed array, the first axis is the one that runs fastest.
    std::size_t place = is_fortran ? 0 : i;
    for (std::size_t axis = shape.size(), rest = i; is_fortran && axis-- > 0; rest /= shape[axis])
      place = place * shape[axis] + rest % shape[axis];
    list.numbers[i] = read(&bytes[place * each]);
  }
  return list;
}

}  // namespace impasto
