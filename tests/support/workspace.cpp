#include "workspace.h"

#include <fmt/core.h>

#include <fstream>
#include <random>

#include "cache.h"
#include "impasto/analysis.h"
#include "impasto/plan.h"

namespace impasto::test {

std::string Drawn::order() const {
  std::string names;
  for (const Draw* draw : frame.draws()) {
    if (draw->target == 0) names += (names.empty() ? "" : " ") + draw->label.object;
  }
  return names;
}

Frame plan_file(const std::filesystem::path& file, const LoadOptions& options,
                Diagnostics& diagnostics) {
  return plan_frame(load_scene(file, options, diagnostics), diagnostics);
}

Drawn draw_file(const std::filesystem::path& file, const LoadOptions& options) {
  Drawn drawn;
  drawn.frame = plan_file(file, options, drawn.diagnostics);
  drawn.capture = renderer().render(drawn.frame, {.count = Counting::Basic});
  return drawn;
}

testing::AssertionResult passes_compare(const Frame& frame, MergePath merge) {
  const Capture compute =
      renderer().render(frame, {.merge = merge, .arithmetic = renderer().native_arithmetic()});
  const Comparison c =
      compare(frame, compute, renderer().render(frame, {.backend = Backend::Native}));
  if (c.match) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << fmt::format("pixels differ: {} in colour (by up to {}), {} in depth, {} in stencil",
                        c.color.differing, c.color.max, c.depth.differing, c.stencil.differing);
}

Workspace::Workspace()
    : path_(std::filesystem::temp_directory_path() /
            fmt::format("impasto-test-{:08x}", std::random_device{}())) {
  create_directories(path_);
}

Workspace::~Workspace() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

std::filesystem::path Workspace::write(const std::string& name, const std::string& bytes) const {
  create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

void Workspace::write_image(const std::string& name, int width,
                            const std::vector<std::array<std::uint8_t, 4>>& texels) const {
  // An uncompressed TGA of 32 bits, with its origin at the top.
  std::string bytes(18, '\0');
  const int height = static_cast<int>(texels.size()) / width;
  for (const auto& [at, value] : {std::pair{2, 2},
                                  {12, width},
                                  {13, width >> 8},
                                  {14, height},
                                  {15, height >> 8},
                                  {16, 32},
                                  {17, 0x28}}) {
    bytes[at] = static_cast<char>(value);
  }
  for (const auto& texel : texels) {
    for (const int channel : {2, 1, 0, 3}) bytes += static_cast<char>(texel[channel]);
  }
  write(name, bytes);
}

Frame Workspace::plan(const std::string& scene) const {
  Diagnostics ignored;
  return plan_file(write("scene.yaml", scene), {}, ignored);
}

OwnCache::OwnCache(const std::filesystem::path& folder) : usual_(cache_folder()) {
  setenv("IMPASTO_CACHE", folder.c_str(), 1);
}

OwnCache::~OwnCache() { setenv("IMPASTO_CACHE", usual_.c_str(), 1); }

std::string image_shader(const std::string& code, const std::string& state,
                         const std::string& properties) {
  return "Shader \"Test\" { Properties { " + properties + " }\nSubShader { Pass { " + state +
         "\nCGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n#include "
         "\"UnityCG.cginc\"\n" +
         code + "\nENDCG } } }\n";
}

}  // namespace impasto::test
