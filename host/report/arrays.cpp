// Writes a capture's buffers in NumPy's .npy format, version 1.0.
#include <fmt/core.h>

#include <bit>

#include "impasto/report.h"

namespace impasto {
namespace {

static_assert(std::endian::native == std::endian::little);

template <typename T>
OutputFile npy(std::string_view name, const char* type, const Capture& capture,
               const char* channels, const std::vector<T>& values) {
  // The magic string, the version, and the length of the header: 0x76, so that data starts at 128.
  constexpr std::string_view kOpening("\x93NUMPY\x01\x00\x76\x00", 10);
  const std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}{}), }}", type,
                  capture.height, capture.width, channels);
  OutputFile file{fmt::format("{}.npy", name), fmt::format("{}{:<117}\n", kOpening, header)};
  file.bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  return file;
}

}  // namespace

std::vector<OutputFile> raw_arrays(const Capture& capture) {
  std::vector<OutputFile> files;
  files.push_back(npy("color", capture.format == ColorFormat::Rgba16F ? "<f2" : "|u1", capture,
                      ", 4", capture.color));
  files.push_back(npy("depth", "<u4", capture, "", capture.depth));
  files.push_back(npy("stencil", "|u1", capture, "", capture.stencil));
  for (std::size_t c = 0; c < kCounterCount; ++c) {
    if (!capture.counts[c].empty())
      files.push_back(npy(kCounterNames.at(c), "<u4", capture, "", capture.counts[c]));
  }
  return files;
}

}  // namespace impasto
