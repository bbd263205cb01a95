#include "verdict.h"

#include <fmt/core.h>

#include <algorithm>

#include "fail.h"
#include "subjects.h"

namespace impasto::selftest {
namespace {

// A kernel that the driver refuses is a difference too. A lost device or a lack of memory
// says nothing of its arithmetic, and ends the test.
reference::Mismatch attempt(const Subject& subject, const Device& device) {
  try {
    return subject.test(device);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::NoDevice || error.diagnostic().rule == "limit") throw;
    return error.diagnostic().message;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

Verdict test_shapes(const Examination& examination, const Shapes& shapes, Form form,
                    std::vector<DeviceCheck>& checks) {
  std::vector<const Subject*> selection;
  for (const Subject& subject : subjects()) {
    if (subject.brief || form == Form::Full) selection.push_back(&subject);
  }
  Verdict verdict{shapes};
  std::size_t done = 0;
  for (const Subject* subject : selection) {
    if (examination.progress) examination.progress("testing the device", done++, selection.size());
    for (const MergePath path : subject->only ? std::vector{*subject->only}
                                              : std::vector{MergePath::Tiled, MergePath::Atomic}) {
      // `Auto` needs both paths. If it alone fails, the atomic one takes the blame.
      if (path == MergePath::Auto && !(verdict.tiled && verdict.atomic)) continue;
      const bool tiled = path == MergePath::Tiled;
      const reference::Mismatch found =
          attempt(*subject, [&](const Frame& frame, RenderOptions options) {
            options.merge = path;
            options.shapes = shapes;
            return examination.draw(frame, options);
          });
      const std::string name =
          fmt::format("{}/{}", subject->name,
                      std::array{"auto", "tiled", "atomic"}.at(static_cast<std::size_t>(path)));
      checks.push_back({name, !found, found.value_or("")});
      if (!found) continue;
      (tiled ? verdict.tiled : verdict.atomic) = false;
      if (!verdict.failure.empty()) continue;
      verdict.failure = fmt::format("{}: {}", name, *found);
      // Save the failure at once. If a crash or a reset cut this test short, the next start would
      // run only the short form, which might miss it.
      if (form == Form::Full && shapes == examination.shapes[0])
        examination.keep({shapes, false, false, verdict.failure});
    }
  }
  if (examination.progress) examination.progress("testing the device", done, done);
  return verdict;
}

}  // namespace

std::string Verdict::consequence() const {
  if (failure.empty()) return {};
  const char* remedy = tiled && atomic ? "it draws with other shapes, which pass"
                       : tiled         ? "it draws on the tiled path alone, which passes"
                       : atomic        ? "it draws on the atomic path alone, which passes"
                                       : "no other shape or merge path is known to pass";
  return fmt::format("the device failed its self-test ({}); {}", failure, remedy);
}

RenderOptions Verdict::apply_to(RenderOptions options) const {
  if (!options.shapes) options.shapes = shapes;
  if (failure.empty()) return options;
  const bool needs_tiled = options.merge == MergePath::Tiled || options.watched_pixel ||
                           !options.sort_groups.empty() || options.coverage_blocks > 0;
  const char* lacking = needs_tiled && !tiled                           ? "the tiled path"
                        : options.merge == MergePath::Atomic && !atomic ? "the atomic path"
                        : options.shapes != shapes                      ? "untested shapes"
                                                                        : nullptr;
  if (!tiled && !atomic) {
    fail_device(consequence(),
                "try another --device or driver; 'impasto selftest' tests this one again");
  }
  if (lacking != nullptr)
    fail_device(fmt::format("{}, but this needs {}", consequence(), lacking),
                "pixel histories and sort errors are tiled; 'analyze --counts-only' needs neither");
  if (!tiled || !atomic) options.merge = tiled ? MergePath::Tiled : MergePath::Atomic;
  return options;
}

void examine(const Examination& examination, Form form, std::vector<DeviceCheck>& checks) {
  Verdict best = test_shapes(examination, examination.shapes[0], form, checks);
  for (const Shapes& shapes : examination.shapes.subspan(1)) {
    if (best.tiled) break;
    std::vector<DeviceCheck> unlisted;
    const Verdict other = test_shapes(examination, shapes, form, unlisted);
    if (other.tiled || (other.atomic && !best.atomic))
      best = {shapes, other.tiled, other.atomic, best.failure};
  }
  examination.keep(best);
}

}  // namespace impasto::selftest
