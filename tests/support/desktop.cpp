#include "desktop.h"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include "files.h"

namespace impasto::test {

bool eventually(const std::function<bool()>& holds) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 90s;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(30ms);
  }
  return true;
}

Process::Process(const std::string& line) : id_(fork()) {
  if (id_ < 0) throw std::runtime_error("cannot start: " + line);
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
  _exit(127);
}

Process::~Process() {
  if (status()) return;
  kill(id_, SIGTERM);
  waitpid(id_, nullptr, 0);
}

std::optional<int> Process::status() {
  if (int raw = 0; !status_ && waitpid(id_, &raw, WNOHANG) == id_)
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : -1;
  return status_;
}

long Process::ticks() const {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", id_)), line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  for (int field = 3; field < 14; ++field) fields >> line;  // As proc(5) numbers them.
  long user = 0;
  long system = 0;
  if (!(fields >> user >> system)) throw std::runtime_error("cannot read a process's times");
  return user + system;
}

// Xvfb picks a free display, and writes its number once it is ready. It loads the system's Mesa,
// which must not meet the settings or the cache of another Mesa under test.
Desktop::Desktop(std::filesystem::path folder, glm::ivec2 size)
    : folder_(std::move(folder)),
      server_(fmt::format("cd '{}' && exec env -i PATH=\"$PATH\" MESA_SHADER_CACHE_DISABLE=true "
                          "Xvfb -displayfd 3 -nolisten tcp -noreset -nocursor "
                          "-fbdir . -screen 0 {}x{}x24 3>display 2>xvfb.log",
                          folder_.string(), size.x, size.y)) {
  eventually([&] {
    std::ifstream file(folder_ / "display");
    return (std::getline(file, display_) && !file.eof()) || server_.status();
  });
  if (display_.empty())
    throw std::runtime_error("Xvfb did not start: " + read_bytes(folder_ / "xvfb.log"));
}

std::string Desktop::environment() const {
  return fmt::format("env -u WAYLAND_DISPLAY DISPLAY=:{} ", display_);
}

std::string Desktop::xdotool(const std::string& arguments) const {
  const std::filesystem::path log = folder_ / "xdotool.log";
  const std::string line =
      fmt::format("{}xdotool {} >'{}' 2>&1", environment(), arguments, log.string());
  if (std::system(line.c_str()) != 0) throw std::runtime_error(line + ": " + read_bytes(log));
  return read_bytes(log);
}

// The screen is an XWD file: a header of big-endian words, a colour map, then rows of BGRX.
Picture Desktop::screen() const {
  const std::string bytes = read_bytes(folder_ / "Xvfb_screen0");
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const auto word = [data](int index) {
    const std::uint8_t* at = data + 4 * index;
    return at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
  };
  constexpr int kHeaderBytes = 0, kWidth = 4, kHeight = 5, kRowBytes = 12, kColors = 19;
  Picture picture{word(kWidth), word(kHeight)};
  picture.pixels.resize(static_cast<std::size_t>(picture.width) * picture.height);
  Rgb* to = picture.pixels.data();
  for (int y = 0; y < picture.height; ++y) {
    const std::uint8_t* from = data + word(kHeaderBytes) + 12 * word(kColors) + y * word(kRowBytes);
    for (int x = 0; x < picture.width; ++x, from += 4) *to++ = {from[2], from[1], from[0]};
  }
  return picture;
}

}  // namespace impasto::test
