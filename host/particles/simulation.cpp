#include "simulation.h"

#include <algorithm>
#include <numeric>

#include "emission.h"
#include "impasto/limits.h"
#include "steady_emitter.h"

namespace impasto {
namespace {

// Follows a particle, and keeps the places that its trail still runs through. A point is dropped
// once it is older than the trail's lifetime.
Particle with_trail(const ParticleSystem& system, const Birth& birth, float age) {
  const TrailModule& module = *system.trails;
  std::vector<Motion> points;
  Particle particle{
      birth, follow(system, birth, std::min(age, birth.end), [&](const Motion& motion) {
        if (points.empty() ||
            glm::distance(points.back().position, motion.position) >= module.min_vertex_distance)
          points.push_back(motion);
      })};
  const float span =
      birth.lifetime *
      module.lifetime.at(particle.motion.life, random_for(birth.seed, Use::Trail).in_cube().y) *
      (module.size_affects_lifetime ? size_of(system, birth, particle.motion).x : 1);
  points.push_back(particle.motion);
  for (auto point = points.rbegin(); point != points.rend(); ++point) {
    if (point->age < age - span) {
      // The tail retreats smoothly along the last segment.
      if (point != points.rbegin())
        particle.trail.push_back(
            glm::mix(point->position, point[-1].position,
                     (age - span - point->age) / (point[-1].age - point->age)));
      break;
    }
    if (particle.trail.empty() || particle.trail.back() != point->position)
      particle.trail.push_back(point->position);
  }
  return particle;
}

}  // namespace

std::vector<Particle> simulate(const ParticleEffect& effect, std::size_t index, float time) {
  const ParticleSystem& system = effect.systems.at(index);
  Births births(effect, time, time);
  const std::vector<Birth> steady =
      system.steady ? steady_births(system, time) : std::vector<Birth>{};
  const std::optional<TrailModule>& trails = system.trails;
  std::vector<Particle> particles;
  std::uint64_t trail_points = 0;
  for (const Birth& birth : system.steady ? steady : births.of(index)) {
    const auto age = static_cast<float>((time - birth.time) * system.speed);
    const bool alive = age < birth.end;
    const bool has_trail =
        trails && !trails->ribbon && random_for(birth.seed, Use::Trail).unit() < trails->ratio;
    if (!alive && (!has_trail || trails->dies_with_particle)) continue;
    Particle particle =
        has_trail ? with_trail(system, birth, age) : Particle{birth, follow(system, birth, age)};
    if (!alive && particle.trail.size() < 2) continue;
    check_particle_steps(trail_points += particle.trail.size());
    particle.alive = alive;
    particle.size = size_of(system, birth, particle.motion);
    particle.color = color_of(system, birth, particle.motion);
    particles.push_back(std::move(particle));
  }
  return particles;
}

void choose_busiest_time(Scene& scene) {
  constexpr double kFramesPerSecond = 60, kLongestSearch = 120;
  std::map<const ParticleEffect*, std::vector<std::size_t>> shown;
  for (const Object& object : scene.objects) {
    if (object.effect) shown[object.effect.get()].push_back(object.system);
  }
  double horizon = 0;
  for (const auto& [effect, systems] : shown) {
    for (std::size_t i = 0; i < effect->systems.size(); ++i) {
      const ParticleSystem& system = effect->systems[i];
      if (system.plays && system.triggers.empty())
        horizon = std::max(horizon,
                           (double{highest(system.start_delay)} + system.duration) / system.speed +
                               Births(*effect, 0, 0).reach_of(i));
    }
  }
  const double frames = std::ceil(std::min(horizon, kLongestSearch) * kFramesPerSecond) + 1;
  const auto first_frame_from = [&](double time) {
    return static_cast<std::size_t>(std::clamp(std::ceil(time * kFramesPerSecond), 0.0, frames));
  };
  std::vector<std::int64_t> alive(static_cast<std::size_t>(frames) + 1);  // At first, the changes.
  for (const auto& [effect, systems] : shown) {
    for (const std::size_t system : systems) {
      try {
        Births births(*effect, 0, (frames - 1) / kFramesPerSecond);
        for (const Birth& birth : births.of(system)) {
          ++alive[first_frame_from(birth.time)];
          --alive[first_frame_from(birth.time + double{birth.end} / effect->systems[system].speed)];
        }
      } catch (const Error&) {
        // It is past the limit, and so the busiest of all once it has filled up. If it is past the
        // limit at that moment too, planning says so.
        const ParticleSystem& busy = effect->systems[system];
        const double filling =
            std::min(double{busy.duration} / busy.speed, Births(*effect, 0, 0).reach_of(system));
        const std::size_t full = std::min(
            first_frame_from(highest(busy.start_delay) / busy.speed + filling), alive.size() - 2);
        alive[full] += limits::kMaxSceneParticles;
        alive[full + 1] -= limits::kMaxSceneParticles;
      }
    }
  }
  std::partial_sum(alive.begin(), alive.end(), alive.begin());
  const auto first = std::ranges::max_element(alive);
  if (*first == 0) return;
  const auto after =
      std::find_if(first, alive.end(), [&](std::int64_t count) { return count != *first; });
  const std::ptrdiff_t middle = (first - alive.begin()) + (after - first - 1) / 2;
  scene.time = static_cast<float>(static_cast<double>(middle) / kFramesPerSecond);
  scene.time_is_busiest = true;
  scene.effect_seconds = static_cast<float>(std::min(horizon, kLongestSearch));
}

}  // namespace impasto
