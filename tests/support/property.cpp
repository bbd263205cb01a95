#include "property.h"

#include <rapidcheck.h>

#include <cstdlib>
#include <sstream>

namespace impasto::test {
namespace {

// A draw is the seed of its state, and the seeds of its triangles: shrinking removes either.
using DrawSeeds = std::pair<std::uint32_t, std::vector<std::uint32_t>>;

FlatScene build(const Trial& trial, std::uint32_t seed, const std::vector<DrawSeeds>& draws) {
  Dice dice(seed);
  FlatScene scene{{.width = 1 + dice.below(70),
                   .height = 1 + dice.below(50),
                   .format = trial.format,
                   .samples = trial.samples},
                  random_clear(dice)};
  for (const auto& [state_seed, triangle_seeds] : draws) {
    FlatDraw& draw = scene.draws.emplace_back();
    // Neighbours often share a state, so that runs of several draws occur.
    Dice state_dice(state_seed % 3 == 0 ? seed : state_seed);
    trial.style(state_dice, draw);
    for (const std::uint32_t triangle_seed : triangle_seeds) {
      Dice triangle_dice(triangle_seed);
      draw.triangles.push_back(random_triangle(triangle_dice, scene.target));
    }
  }
  if (trial.samples > 1 && scene.draws.size() > 1 && dice.one_in(4))
    scene.draws.back().after_resolve = true;
  return scene;
}

}  // namespace

testing::AssertionResult holds_for_all(const Trial& trial, const Property& property) {
  const auto seed =
      rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>()));
  const auto triangles = rc::gen::resize(24, rc::gen::container<std::vector<std::uint32_t>>(seed));
  const auto draws = rc::gen::resize(
      8, rc::gen::container<std::vector<DrawSeeds>>(rc::gen::pair(seed, triangles)));
  const auto scenes =
      rc::gen::apply([&](std::uint32_t first,
                         const std::vector<DrawSeeds>& rest) { return build(trial, first, rest); },
                     seed, draws);

  const char* chosen = std::getenv("IMPASTO_SEED");
  rc::Random random(chosen != nullptr ? std::stoul(chosen) : 1);
  for (int i = 0; i < trial.scenes; ++i) {
    const rc::Shrinkable<FlatScene> scene = scenes(random.split(), rc::kNominalSize);
    if (property(scene.value())) continue;
    const auto fails = [&](const FlatScene& smaller) { return !property(smaller); };
    const FlatScene smallest = rc::shrinkable::findLocalMin(scene, fails).first;
    return testing::AssertionFailure()
           << property(smallest).message() << "\nscene " << i << ", shrunk:\n"
           << smallest;
  }
  return testing::AssertionSuccess();
}

}  // namespace impasto::test
