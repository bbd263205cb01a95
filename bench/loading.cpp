// Times `load_scene` on generated GLB files, beside tinygltf reading the same file and no more.
// Then does the like for a Unity project.
//
// Every run is a new process, as a user's is, so both pay for fresh memory and have a peak of their
// own. `--tiny` runs on a thousandth of the triangles, to see that it still works.
#include <fmt/core.h>
#include <tiny_gltf.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <functional>

#include "flat_loading.h"
#include "fresh_process.h"
#include "impasto/scene.h"
#include "os_paths.h"
#include "unity_loading.h"

namespace impasto::bench {
namespace {

namespace fs = std::filesystem;

constexpr double kTarget = 5;  // For our time over tinygltf's, at a million triangles.
constexpr int kRuns = 7;
constexpr std::uint32_t kColumns = 500;  // So a row of cells is a thousand triangles.

struct Kind {
  const char* name;
  const char* attributes;
};
constexpr Kind kKinds[] = {{"normals, UVs", R"("POSITION":1,"NORMAL":2,"TEXCOORD_0":3)"},
                           {"positions only", R"("POSITION":1)"}};

template <typename T>
void put(std::string& bytes, std::initializer_list<T> values) {
  bytes.append(reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T));
}

// A rippled grid. The file holds only the attributes that its kind uses.
void write_glb(const fs::path& file, const Kind& kind, std::uint32_t rows) {
  const bool full = std::string_view(kind.attributes).find("NORMAL") != std::string_view::npos;
  std::string data;
  for (std::uint32_t cell = 0; cell < rows * kColumns; ++cell) {
    const std::uint32_t low = cell + cell / kColumns;
    const std::uint32_t high = low + kColumns + 1;
    put(data, {low, low + 1, high + 1, low, high + 1, high});
  }
  const std::size_t index_bytes = data.size();
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= kColumns; ++column) {
      const auto x = static_cast<float>(column);
      const auto y = static_cast<float>(row);
      const float length = std::hypot(std::cos(x), 1.0F);
      put(data, {x, y, std::sin(x)});
      if (full) put(data, {-std::cos(x) / length, 0.0F, 1 / length, x / kColumns, y / kColumns});
    }
  }
  const auto accessor = [&](int offset, const char* type) {
    return fmt::format(
        R"(,{{"bufferView":1,"byteOffset":{},"componentType":5126,"count":{},"type":"{}"}})",
        offset, (rows + 1) * (kColumns + 1), type);
  };
  std::string json = fmt::format(
      R"({{"asset":{{"version":"2.0"}},"nodes":[{{"mesh":0}}],"buffers":[{{"byteLength":{0}}}],
      "meshes":[{{"primitives":[{{"indices":0,"attributes":{{{1}}}}}]}}],
      "bufferViews":[{{"buffer":0,"byteLength":{2}}},
                     {{"buffer":0,"byteOffset":{2},"byteLength":{3},"byteStride":{4}}}],
      "accessors":[{{"bufferView":0,"componentType":5125,"count":{5},"type":"SCALAR"}}{6}]}})",
      data.size(), kind.attributes, index_bytes, data.size() - index_bytes, full ? 32 : 12,
      index_bytes / 4,
      accessor(0, "VEC3") + (full ? accessor(12, "VEC3") + accessor(24, "VEC2") : ""));
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t value) {
    std::string bytes;
    put(bytes, {static_cast<std::uint32_t>(value)});
    return bytes;
  };
  std::ofstream(file, std::ios::binary)
      << "glTF" << word(2) << word(28 + json.size() + data.size()) << word(json.size()) << "JSON"
      << json << word(data.size()) << std::string_view("BIN\0", 4) << data;
}

// Ours, and tinygltf's.
std::pair<Cost, Cost> measure(const fs::path& file, const Kind& kind, std::uint32_t rows) {
  const std::size_t triangles = std::size_t{2} * kColumns * rows;
  in_new_process([&] { return write_glb(file, kind, rows), true; });
  std::vector<Cost> ours;
  std::vector<Cost> theirs;
  for (int run = 0; run < kRuns; ++run) {
    ours.push_back(in_new_process([&] {
      Diagnostics diagnostics;
      const Scene scene = load_scene(file, {}, diagnostics);
      return scene.objects.at(0).submeshes.at(0).mesh->triangle_count() == triangles;
    }));
    theirs.push_back(in_new_process([&] {
      tinygltf::Model model;
      std::string error;
      return tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &error, &error, utf8(file)) &&
             model.accessors.at(0).count == 3 * triangles;
    }));
  }
  return {median(ours), median(theirs)};
}

void run(const fs::path& file, bool tiny) {
  constexpr const char* kRow =
      "{:<15}{:>10}{:>9.1f}{:>13.1f}{:>7.2f}{:>7.0f}{:>9.2f}{:>9.2f}  {}\n";
  fmt::print("{:<15}{:>10}{:>9}{:>13}{:>7}{:>7}{:>9}{:>9}\n", "mesh", "triangles", "ms",
             "tinygltf ms", "ratio", "MiB", "ms/tri", "MiB/tri");
  for (const Kind& kind : kKinds) {
    Cost first{};
    for (const std::uint32_t millions : {1, 3, 10}) {
      const std::uint32_t rows = millions * (tiny ? 1 : 1000);
      const auto [ours, theirs] = measure(file, kind, rows);
      if (millions == 1) first = ours;
      const double ratio = ours.ms / theirs.ms;
      fmt::print(kRow, kind.name, 2 * kColumns * rows, ours.ms, theirs.ms, ratio, ours.mib,
                 ours.ms / millions / first.ms, ours.mib / millions / first.mib,
                 tiny || millions > 1
                     ? ""
                     : fmt::format("{} target {}", ratio <= kTarget ? "meets" : "MISSES", kTarget));
    }
  }
  fmt::print("The last two columns are relative to the smallest size: 1 is linear growth.\n");
}

}  // namespace
}  // namespace impasto::bench

int main(int argc, char** argv) {
  const auto file =
      std::filesystem::temp_directory_path() / fmt::format("impasto-bench-{}.glb", getpid());
  int status = 0;
  try {
    const std::string_view only = argc == 2 ? argv[1] : "";
    const bool tiny = only == "--tiny", all = tiny || argc == 1;
    if (!all && only != "models" && only != "project" && only != "2d")
      throw std::runtime_error("give --tiny, or one of models, project and 2d, or nothing");
    const auto folder = std::filesystem::path(file).replace_extension();
    if (all || only == "models") impasto::bench::run(file, tiny);
    if (all || only == "project") impasto::bench::run_unity_loading(folder, tiny);
    if (all || only == "2d") impasto::bench::run_flat_loading(folder, tiny);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    status = 2;
  }
  std::error_code ignored;
  remove(file, ignored);
  remove_all(std::filesystem::path(file).replace_extension(), ignored);
  return status;
}
