// What the command writes: whole or not at all, and with names intact.
#include "files.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>

#include "impasto/report.h"
#include "workspace.h"

namespace impasto::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Contents = std::map<std::string, std::string>;

class Output : public testing::Test {
 protected:
  Output() {
    for (const auto& [name, bytes] : earlier) space.write("out/" + name, bytes);
  }

  Contents contents() const {
    Contents found;
    for (const auto& entry : fs::directory_iterator(out)) {
      if (entry.is_regular_file())
        found[entry.path().filename().string()] = read_bytes(entry.path());
    }
    return found;
  }

  const Contents earlier = {{"a", "earlier a"}, {"b", "earlier b"}};
  Workspace space;
  const fs::path out = space.path() / "out";
};

// A limit on the size of files stands in for a full disk.
TEST_F(Output, AWriteThatFailsLeavesEarlierResults) {
  const std::vector<OutputFile> files = {{"a", "new"}, {"b", std::string(100'000, 'b')}};
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{50'000, before.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
  const Diagnostic error = error_from([&] { write_files(out, files); });
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_THAT(to_string(error), HasSubstr("b: error: cannot write here: File too large"));
  EXPECT_EQ(contents(), earlier);
}

TEST_F(Output, AFolderInTheWayLeavesEarlierResults) {
  create_directory(out / "c");
  const std::vector<OutputFile> files = {{"a", "new"}, {"c", "new"}};
  EXPECT_THAT(error_from([&] { write_files(out, files); }).message, HasSubstr("Is a directory"));
  EXPECT_EQ(contents(), earlier);
}

// Two processes write sets of their own over and over, until they are stopped at some moment.
TEST_F(Output, InterruptedRivalsLeaveOneWholeSet) {
  for (int round = 0; round < 10; ++round) {
    std::vector<pid_t> writers;
    for (const char letter : {'x', 'y'}) {
      const std::string bytes(20'000, letter);
      const std::vector<OutputFile> files = {{"a", bytes}, {"b", bytes}};
      ASSERT_GE(writers.emplace_back(fork()), 0);
      if (writers.back() != 0) continue;
      error_from([&] {
        for (;;) write_files(out, files);
      });
      _exit(0);
    }
    while (read_bytes(out / "a") == earlier.at("a") && waitpid(-1, nullptr, WNOHANG) == 0)
      usleep(100);
    usleep(2000 + 700 * round);
    for (const pid_t writer : writers) kill(writer, SIGTERM);
    for (const pid_t writer : writers) {
      int status = 0;
      waitpid(writer, &status, 0);
      EXPECT_TRUE(WIFSIGNALED(status));
    }
    Contents found = contents();
    ASSERT_EQ(found.size(), 2U);
    ASSERT_EQ(found["a"].size(), 20'000U);
    ASSERT_TRUE(found["a"] == found["b"]);
  }
}

TEST_F(Output, NamesInAnyScriptReachTheReport) {
  space.write("мои сцены/窓.yaml",
              kSmallScene +
                  "materials: {زجاج: {shader: Unlit/Color}}\n"
                  "objects: [{name: 窓 🪟, mesh: quad, material: زجاج}]");
  const std::string line = "cd '" + space.path().string() +
                           "' && LC_ALL=C '" IMPASTO_COMMAND
                           "' analyze 'мои сцены/窓.yaml' -o 'résultat 1' >stdout";
  ASSERT_EQ(std::system(line.c_str()), 0);
  EXPECT_THAT(read_bytes(space.path() / "résultat 1/report.json"),
              testing::AllOf(HasSubstr("\"窓 🪟\""), HasSubstr("\"زجاج\"")));
  EXPECT_THAT(read_bytes(space.path() / "stdout"), HasSubstr("窓 🪟"));
}

}  // namespace
}  // namespace impasto::test
