// An output folder holds one run's results, and whatever else is there is left alone.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "files.h"
#include "impasto/report.h"
#include "workspace.h"

namespace impasto::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class Results : public testing::Test {
 protected:
  std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const auto& entry : fs::directory_iterator(out)) {
      if (entry.path().filename() != ".impasto-results")
        found.push_back(entry.path().filename().string());
    }
    return found;
  }
  std::string refusal(const std::vector<OutputFile>& files, const FileLog& inputs = {}) const {
    return to_string(error_from([&] { write_results(out, files, inputs); }));
  }
  int run(const std::string& arguments) const {
    const std::string line = "cd '" + space.path().string() + "' && '" IMPASTO_COMMAND "' " +
                             arguments + " >stdout 2>stderr";
    const int status = std::system(line.c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  Workspace space;
  const fs::path out = space.path() / "out";
  const std::string png = encode_png({1, 1, {Rgb(9)}});
};

TEST_F(Results, AnEarlierRunsFilesGoAndTheUsersStay) {
  space.write("out/notes.txt", "mine");
  space.write("out/depth.npy", "mine, under a name that Impasto uses");
  write_results(
      out, {{"color.png", "1"}, {"sorted.png", "1"}, {"frames.png", "1"}, {"hidden.png", "1"}}, {});
  space.write("out/frames.png", "drawn on since");
  FileLog inputs;
  inputs.add(out / "hidden.png");
  write_results(out, {{"color.png", "2"}}, inputs);
  EXPECT_THAT(names(), UnorderedElementsAre("notes.txt", "depth.npy", "color.png", "frames.png",
                                            "hidden.png"));
  EXPECT_EQ(read_bytes(out / "color.png"), "2");
}

TEST_F(Results, AFileThatIsNotImpastosIsNeverReplaced) {
  for (const char* name : {"color.png", "depth.npy", "report.json", "report.html"}) {
    space.write(std::string("out/") + name, "mine");
    EXPECT_THAT(refusal({{"overdraw.png", png}, {name, "new"}}),
                HasSubstr("Impasto did not write this file"))
        << name;
    EXPECT_THAT(names(), UnorderedElementsAre(name));
    EXPECT_EQ(read_bytes(out / name), "mine");
    remove(out / name);
  }
  write_results(out, {{"color.png", png}}, {});
  space.write("out/color.png", png + "changed");
  EXPECT_THAT(refusal({{"color.png", png}}), HasSubstr("has changed since"));
}

TEST_F(Results, ThoseCopiedWithoutTheirRecordAreStillReplaced) {
  space.write(
      "scene.yaml",
      kSmallScene + "materials: {m: {shader: Unlit/Color}}\nobjects: [{mesh: quad, material: m}]");
  ASSERT_EQ(run("analyze scene.yaml --raw"), 0);
  ASSERT_TRUE(remove(out / ".impasto-results"));
  ASSERT_EQ(run("analyze scene.yaml --raw"), 0) << read_bytes(space.path() / "stderr");
  ASSERT_EQ(run("analyze scene.yaml --counts-only"), 0);
  EXPECT_THAT(names(),
              UnorderedElementsAre("color.png", "overdraw.png", "report.json", "report.html"));
}

TEST_F(Results, ARecordCannotReachOutsideItsFolder) {
  write_results(out, {{"color.png", "1"}}, {});
  const fs::path outside = space.write("color.png", "1");
  std::string record = read_bytes(out / ".impasto-results");
  space.write("out/.impasto-results",
              record + std::string(record).insert(record.find(' ') + 1, "../"));
  write_results(out, {{"compare.png", "2"}}, {});
  EXPECT_TRUE(exists(outside));
}

TEST_F(Results, OnlyTheAbandonedPartsOfImpastosGo) {
  space.write("out/shaded.npy.0a1b2c3d.part", "of a run that was killed");
  space.write("out/film.mkv.0a1b2c3d.part", "a browser's");
  space.write("out/color.png.part", "the user's");
  const int live =
      open(space.write("out/color.png.00000000.part", "being written").c_str(), O_RDONLY);
  ASSERT_EQ(flock(live, LOCK_EX), 0);
  write_results(out, {{"color.png", "1"}}, {});
  close(live);
  EXPECT_THAT(names(), UnorderedElementsAre("color.png", "film.mkv.0a1b2c3d.part", "color.png.part",
                                            "color.png.00000000.part"));
}

TEST_F(Results, NoCommandOverwritesAFileThatItRead) {
  // It looks like an earlier result, so only having been read protects it.
  const std::pair<const char*, const char*> cases[] = {
      {"render scene.yaml -o .", "color.png"},
      {"analyze scene.yaml --counts-only -o link", "overdraw.png"},
      {"compare scene.yaml -o link/../link", "compare.png"}};
  create_directory(out);
  create_directory_symlink(out, space.path() / "link");
  for (const auto& [command, name] : cases) {
    const bool here = std::string(command).ends_with(" .");
    const fs::path texture = space.write(std::string(here ? "" : "out/") + name, png);
    space.write("scene.yaml",
                kSmallScene + "materials: {m: {shader: Unlit/Texture, properties: {_MainTex: '" +
                    texture.string() + "'}}}\nobjects: [{mesh: quad, material: m}]");
    EXPECT_EQ(run(command), 2) << command;
    EXPECT_THAT(read_bytes(space.path() / "stderr"),
                HasSubstr(std::string(name) + ": error: this file is an input"));
    EXPECT_EQ(read_bytes(texture), png);
    remove(texture);
    EXPECT_TRUE(is_empty(out)) << command;
  }
}

}  // namespace
}  // namespace impasto::test
