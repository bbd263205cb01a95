// Results as pictures, arrays, JSON and text. Each function gives a file's whole contents.
#pragma once

#include <filesystem>
#include <glm/vec3.hpp>
#include <span>

#include "impasto/analysis.h"
#include "impasto/renderer.h"

namespace impasto {

using Rgb = glm::vec<3, std::uint8_t>;

/// sRGB pixels, from the top left.
struct Picture {
  int width = 0, height = 0;
  std::vector<Rgb> pixels;

  Rgb& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Rgb& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

/// As on a screen. `linear` says that a float target holds linear light, and needs encoding.
Picture color_picture(const Capture& capture, bool linear = false);

/// One counter, with a numbered legend below it. The frame keeps its place at the top left.
Picture heatmap(const Capture& capture, Counter counter);

/// Compute, native and their difference, side by side.
Picture comparison_picture(const Capture& compute, const Capture& native,
                           const Comparison& comparison, bool linear = false);

std::string encode_png(const Picture& picture);

struct OutputFile {
  std::string name;
  std::string bytes;
};

/// `color.npy`, `depth.npy` and `stencil.npy`, and one for each counter that was counted.
std::vector<OutputFile> raw_arrays(const Capture& capture);

/// Each file replaces an earlier one whole, or not at all. Throws `Error`.
void write_files(const std::filesystem::path& folder, std::span<const OutputFile> files);

/// docs/reports.md lists the keys.
std::string render_json(const Frame& frame, const Capture& capture, const Diagnostics& findings);
std::string report_json(const Frame& frame, const Capture& capture, const Diagnostics& findings);
std::string comparison_json(const Comparison& comparison, const Capture& capture);
std::string check_json(std::span<const FileCheck> checks);
std::string info_json(std::span<const DeviceInfo> devices);

std::string report_summary(const Frame& frame, const Capture& capture);
std::string comparison_summary(const Comparison& comparison, const Capture& capture);
std::string info_summary(std::span<const DeviceInfo> devices);

}  // namespace impasto
