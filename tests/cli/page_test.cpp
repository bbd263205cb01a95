// report.html in a real browser. A script that is added to the page's end plays the user.
#include "command.h"

namespace impasto::test {
namespace {

TEST_F(Command, ThePageWorksInABrowser) {
  if (std::system("command -v chromium >/dev/null") != 0) GTEST_SKIP() << "needs chromium";
  space.write("scene.yaml", kSmallScene + R"(
materials: {solid: {shader: Unlit/Color}, "</script>": {shader: Unlit/Transparent}}
objects:
  - {name: "house/\"wall\"", mesh: quad, material: solid, position: [0, 0, 1]}
  - {name: house/hidden, mesh: quad, material: solid, position: [0, 0, 2]}
  - {name: "<i id=injected>\u96f2", mesh: quad, material: "</script>", position: [-0.25, 0.25, 0], scale: 0.5})");
  ASSERT_EQ(run("analyze scene.yaml").status, 0);
  space.write("page.html", file("out/report.html") + "<script>" +
                               read_text(kSource / "tests/cli/page_user.js") + "</script>");
  const std::string browse = "cd '" + space.path().string() +
                             "' && timeout 120 chromium --headless --no-sandbox --disable-gpu "
                             "--disable-background-networking --user-data-dir=profile "
                             "--virtual-time-budget=60000 --dump-dom "
                             "page.html >dom 2>/dev/null";
  ASSERT_EQ(std::system(browse.c_str()), 0);
  const std::string dom = file("dom"), mark = "SEEN:", odd = "%3Ci%20id=injected%3E%E9%9B%B2";
  ASSERT_NE(dom.find(mark), std::string::npos);
  const std::size_t begin = dom.find(mark) + mark.size();
  const json seen = json::parse(dom.substr(begin, dom.find(":END", begin) - begin));
  ASSERT_TRUE(seen.is_object()) << seen;
  EXPECT_EQ(seen["opening"], json({"scene.yaml", "1.25\u00d7", "data:image/png", nullptr, 3,
                                   "draw-changes-no-pixel"}));
  EXPECT_EQ(seen["draws"], "house/%22wall%22 " + odd + " house/hidden");
  EXPECT_EQ(seen["pointer"], json::array({"(3, 6) shaded 2", "(3, 6) depth_failed 1"}));
  EXPECT_EQ(seen["keys"], json({"(15, 16) depth_failed 1", 2, "(15, 15) depth_failed 1", 3}));
  EXPECT_EQ(seen["facts"],
            "where|256 pixels, hidden ones too|shaded|256, 20.0% of the "
            "frame|material|</script>|shader|Unlit/Transparent, pass 0");
  EXPECT_EQ(seen["sorting"], json({"house/hidden house/%22wall%22 " + odd, "depth_failed", "shaded",
                                   "depth_failed"}));
  EXPECT_EQ(seen["folds"],
            json({"house " + odd, "house %22wall%22 hidden " + odd, "house hidden"}));
  EXPECT_EQ(seen["back"], json({"depth_failed", "Pixels, by their count of depth_failed", "draws",
                                "house/hidden"}));
}

}  // namespace
}  // namespace impasto::test
