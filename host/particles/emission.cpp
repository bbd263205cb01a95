#include "emission.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <queue>

#include "fail.h"
#include "impasto/limits.h"
#include "shapes.h"

namespace impasto {
namespace {

constexpr int kRateSamples = 64;

// How many particles a rate over time has emitted by each moment. A random rate is drawn anew in
// every frame, so it takes its mean.
class RateTable {
 public:
  explicit RateTable(const ParticleSystem& system) : duration_(system.duration) {
    for (int i = 0; i < kRateSamples; ++i) {
      const float rate =
          system.emission.over_time.at((static_cast<float>(i) + 0.5F) / kRateSamples, 0.5F);
      totals_.at(i + 1) =
          totals_.at(i) + (rate > 0 ? std::min(rate, 1e7F) : 0) * duration_ / kRateSamples;
    }
  }

  double emitted_by(double clock) const {
    const double place = glm::fract(clock / duration_) * kRateSamples;
    const int i = std::min(static_cast<int>(place), kRateSamples - 1);
    return std::floor(clock / duration_) * totals_.back() +
           glm::mix(totals_.at(i), totals_.at(i + 1), place - i);
  }

  // When the `number`th is emitted, counting from 1.
  double clock_of(double number) const {
    if (totals_.back() == 0) return HUGE_VAL;
    const double loops = std::ceil(number / totals_.back()) - 1;
    const double rest = number - loops * totals_.back();
    const auto next = std::lower_bound(totals_.begin() + 1, totals_.end() - 1, rest);
    const double share = *next > next[-1] ? (rest - next[-1]) / (*next - next[-1]) : 0;
    return (loops + (static_cast<double>(next - totals_.begin() - 1) + share) / kRateSamples) *
           duration_;
  }

 private:
  double duration_;
  std::array<double, kRateSamples + 1> totals_{};
};

// One run of a system's timeline: the system itself, or its run from one particle of its parent.
struct Run {
  std::uint64_t seed = 0;
  double start = 0;   // The scene's time when its clock is 0.
  double length = 0;  // On its clock.
  bool bursts_only = false;
  const Birth* parent = nullptr;
  const Trigger* trigger = nullptr;
  std::vector<Motion> path;  // Of the parent: its whole life, or only the moment of the event.
};

// The next thing that one part of a run emits.
struct Pending {
  static constexpr int kOverTime = -1, kOverDistance = -2;
  double time = 0, clock = 0;
  std::size_t run = 0;
  int part = kOverTime;  // Or a burst's index.
  double number = 0;     // Of the particle; for a burst, of the firing, over all loops.
  double distance = 0;   // For `kOverDistance`: the place along `Run::path`, in steps.

  bool operator<(const Pending& other) const {  // The earliest is the greatest, for a heap.
    return std::tie(time, run, part) > std::tie(other.time, other.run, other.part);
  }
};

// Merges the runs of one system in the order of time, so that Max Particles can hold births back.
class Emission {
 public:
  Emission(const ParticleEffect& effect, const ParticleSystem& system, double until)
      : effect_(effect), system_(system), rates_(system), until_(until) {}

  // `from` is the time before which nothing need be emitted.
  void add(Run run, double from) {
    const double clock = std::max((from - run.start) * system_.speed, 0.0);
    const std::size_t index = runs_.size();
    const bool has_rates = !run.bursts_only, travels = run.path.size() > 1;
    check_particle_steps(steps_ += run.path.size());
    runs_.push_back(std::move(run));
    if (has_rates) schedule({.run = index, .number = std::floor(rates_.emitted_by(clock)) + 1});
    if (travels && !system_.emission.over_distance.is_zero())
      schedule({.run = index, .part = Pending::kOverDistance});
    for (int burst = 0; burst < std::ssize(system_.emission.bursts); ++burst)
      schedule({.run = index,
                .part = burst,
                .number = std::floor(clock / system_.duration) * firings(burst)});
  }

  std::vector<Birth> finish() && {
    for (std::uint64_t work = 0; !pending_.empty(); ++work) {
      Pending next = pending_.top();
      pending_.pop();
      while (!deaths_.empty() && deaths_.top() <= next.time) deaths_.pop();
      emit(next);
      if (std::max<std::uint64_t>(work / 8, births_.size()) > limits::kMaxSceneParticles)
        fail({}, fmt::format("it emits over the limit of {} particles", limits::kMaxSceneParticles),
             "limit");
      ++next.number;
      // While the system is full, a rate skips to the next death.
      if (next.part == Pending::kOverTime && room() == 0) {
        if (deaths_.empty() || deaths_.top() > until_) continue;
        next.number = std::max(
            next.number,
            std::floor(rates_.emitted_by((deaths_.top() - runs_[next.run].start) * system_.speed)));
      }
      schedule(next);
    }
    return std::move(births_);
  }

 private:
  std::size_t room() const { return system_.max_particles - deaths_.size(); }
  float phase_at(double clock) const {
    return static_cast<float>(glm::fract(clock / system_.duration));
  }

  // How often a burst fires in one loop.
  double firings(int index) const {
    const Burst& burst = system_.emission.bursts[index];
    const double fitting =
        std::max(std::ceil((double{system_.duration} - burst.time) / burst.interval), 0.0);
    return burst.cycles > 0 ? std::min<double>(burst.cycles, fitting) : fitting;
  }

  // Moves `next` along its parent's path, until the rate over distance has made one more particle.
  double travel(Pending& next) const {
    const Run& run = runs_[next.run];
    const float parents_speed = effect_.systems[run.trigger->parent].speed;
    for (double wanted = 1; next.distance < static_cast<double>(run.path.size() - 1);) {
      const auto i = static_cast<std::size_t>(next.distance);
      const Motion &from = run.path[i], &to = run.path[i + 1];
      const double made = glm::distance(from.position, to.position) *
                          system_.emission.over_distance.at(phase_at(from.age), 0.5F);
      const double left = made > 0 ? (static_cast<double>(i + 1) - next.distance) * made : 0;
      if (left >= wanted) {
        next.distance += wanted / made;
        return glm::mix(double{from.age}, double{to.age}, next.distance - static_cast<double>(i)) /
               parents_speed * system_.speed;
      }
      wanted -= left;
      next.distance = static_cast<double>(i + 1);
    }
    return HUGE_VAL;
  }

  void schedule(Pending next) {
    if (next.part == Pending::kOverTime) {
      next.clock = rates_.clock_of(next.number);
    } else if (next.part == Pending::kOverDistance) {
      next.clock = travel(next);
    } else {
      const double each_loop = firings(next.part);
      if (each_loop == 0) return;
      const Burst& burst = system_.emission.bursts[next.part];
      next.clock = std::floor(next.number / each_loop) * system_.duration + burst.time +
                   std::fmod(next.number, each_loop) * burst.interval;
    }
    const Run& run = runs_[next.run];
    next.time = run.start + next.clock / system_.speed;
    // A burst at the very end belongs to the next loop.
    const bool within = next.part < 0 ? next.clock <= run.length : next.clock < run.length;
    if (within && next.time <= until_) pending_.push(next);
  }

  void emit(const Pending& event) {
    Random random(mixed(mixed(runs_[event.run].seed, event.part),
                        std::bit_cast<std::uint64_t>(event.number)));
    float count = 1;
    if (event.part >= 0) {
      const Burst& burst = system_.emission.bursts[event.part];
      if (random.unit() >= burst.probability) return;
      count = std::round(burst.count.at(phase_at(event.clock), random.unit()));
    }
    for (float i = 0; i < count && room() > 0; ++i) {
      const Birth birth = born(event, random.bits(), i / count);
      if (!(birth.end > 0)) {
        if (i >= static_cast<float>(system_.max_particles)) break;
        continue;
      }
      deaths_.push(birth.time + double{birth.end} / system_.speed);
      births_.push_back(birth);
    }
  }

  Birth born(const Pending& event, std::uint64_t seed, float share_of_burst) const {
    const float phase = phase_at(event.clock);
    const auto draws = [&](Use use) { return random_for(seed, use).in_cube(); };
    const Start start =
        start_on(system_.shape, random_for(seed, Use::Shape), event.clock, share_of_burst);
    const glm::mat3 axes(system_.transform);
    Birth birth{
        .time = event.time,
        .seed = seed,
        .lifetime = system_.start_lifetime.at(phase, draws(Use::Lifetime).x),
        .position = axes * start.position,
        .velocity = axes * start.direction * system_.start_speed.at(phase, draws(Use::Speed).x),
        .centre = system_.transform[3],
        .gravity = system_.gravity * system_.gravity_modifier.at(phase, draws(Use::Gravity).x),
        .size = system_.start_size.at(phase, draws(Use::Size)),
        .color = start.color * system_.start_color.at(phase, draws(Use::Color).x),
        .direction = system_.shape.aligns_to_direction ? axes * start.direction : glm::vec3(0),
        .turning = draws(Use::Flip).x < system_.flip_rotation ? -1.0F : 1.0F};
    birth.rotation = system_.start_rotation.at(phase, draws(Use::Rotation)) * birth.turning;
    if (runs_[event.run].parent != nullptr) inherit(runs_[event.run], birth);
    birth.position += birth.centre;
    birth.end = birth.lifetime;
    if (system_.collision && birth.lifetime > 0) {
      const Motion last =
          follow(system_, birth,
                 std::min(birth.lifetime, static_cast<float>(until_ - birth.time) * system_.speed));
      if (last.life >= 1) birth.end = last.age;
    }
    return birth;
  }

  // Moves a birth to its parent, and gives it what it takes from that one.
  void inherit(const Run& run, Birth& birth) const {
    const ParticleSystem& above = effect_.systems[run.trigger->parent];
    const auto age = static_cast<float>(birth.time - run.parent->time) * above.speed;
    const auto next =
        std::ranges::lower_bound(run.path.begin(), run.path.end() - 1, age, {}, &Motion::age);
    Motion parent = *next;
    if (next != run.path.begin() && next->age > next[-1].age)
      parent.position = glm::mix(next[-1].position, next->position,
                                 std::min((age - next[-1].age) / (next->age - next[-1].age), 1.0F));
    birth.centre = parent.position;
    if (system_.inherit_velocity)
      birth.velocity += parent.velocity * system_.inherit_velocity->share.at(
                                              0, random_for(birth.seed, Use::Velocity).unit());
    const int inherits = run.trigger->inherits;
    if ((inherits & Trigger::kColor) != 0) birth.color *= color_of(above, *run.parent, parent);
    if ((inherits & Trigger::kSize) != 0) birth.size *= size_of(above, *run.parent, parent);
    if ((inherits & Trigger::kRotation) != 0) birth.rotation += parent.rotation;
    if ((inherits & Trigger::kLifetime) != 0 && parent.life < 1) birth.lifetime *= 1 - parent.life;
  }

  const ParticleEffect& effect_;
  const ParticleSystem& system_;
  const RateTable rates_;
  const double until_;
  std::vector<Run> runs_;
  std::uint64_t steps_ = 0;  // In their paths.
  std::priority_queue<Pending> pending_;
  std::priority_queue<double, std::vector<double>, std::greater<>> deaths_;  // Of those alive.
  std::vector<Birth> births_;
};

Run own_run(const ParticleSystem& system) {
  // Prewarming plays one loop before the scene starts.
  const double delay = system.looping && system.prewarm
                           ? -system.duration
                           : system.start_delay.at(0, Random(system.seed).unit());
  return {system.seed, delay / system.speed, system.looping ? HUGE_VAL : system.duration};
}

// Adds the runs that one particle of the parent starts.
void add_runs(const ParticleSystem& parent, const Birth& birth, const ParticleSystem& system,
              const Trigger& trigger, double until, Emission& emission) {
  Random random(mixed(birth.seed, system.seed + static_cast<std::uint64_t>(trigger.event)));
  const float age = std::min(birth.end, static_cast<float>(until - birth.time) * parent.speed);
  const auto add = [&](std::vector<Motion> path, double length, bool bursts_only) {
    const double start = birth.time + double{path.front().age} / parent.speed;
    if (random.unit() < trigger.probability)
      emission.add({random.bits(), start, length, bursts_only, &birth, &trigger, std::move(path)},
                   start);
  };
  if (trigger.event == Trigger::Event::Birth) {
    std::vector<Motion> path;
    follow(parent, birth, age, [&](const Motion& motion) { path.push_back(motion); });
    const double life = double{birth.end} / parent.speed * system.speed;
    const bool lasts = system.looping || (trigger.inherits & Trigger::kDuration) != 0;
    add(std::move(path), lasts ? life : std::min<double>(life, system.duration), false);
  } else if (trigger.event == Trigger::Event::Collision) {
    follow(parent, birth, age, [&](const Motion& motion) {
      if (motion.collided) add({motion}, system.duration, true);
    });
  } else if (age == birth.end) {
    add({follow(parent, birth, age)}, system.duration, true);
  }
}

// The scene's seconds that the system's own particles, and their trails, can last.
double own_reach(const ParticleSystem& system) {
  const bool lingers = system.trails && !system.trails->dies_with_particle;
  return double{highest(system.start_lifetime)} *
         (lingers ? 1 + highest(system.trails->lifetime) : 1) / system.speed;
}

}  // namespace

void check_particle_steps(std::uint64_t steps) {
  if (steps <= limits::kMaxParticleSteps) return;
  fail({},
       fmt::format("the paths that it keeps are over the limit of {} points",
                   limits::kMaxParticleSteps),
       "limit");
}

float highest(const ParticleCurve& curve) {
  float value = 0;
  for (int i = 0; i <= kRateSamples; ++i) {
    const float time = static_cast<float>(i) / kRateSamples;
    value = std::max({value, curve.at(time, 0), curve.at(time, 1)});
  }
  return value;
}

double Births::reach_of(std::size_t system) {
  if (const auto known = reaches_.find(system); known != reaches_.end()) return known->second;
  double below = 0;
  for (const std::size_t index : effect_.systems[system].sub_emitters) {
    const ParticleSystem& child = effect_.systems[index];
    below = std::max(below, double{child.duration} / child.speed + reach_of(index));
  }
  return reaches_[system] = own_reach(effect_.systems[system]) + below;
}

const std::vector<Birth>& Births::of(std::size_t index) {
  if (const auto known = known_.find(index); known != known_.end()) return known->second;
  const ParticleSystem& system = effect_.systems[index];
  Emission emission(effect_, system, until_);
  // Max Particles makes each birth depend on those before, so emission starts some lifetimes early.
  const double reach = reach_of(index), early = from_ - 3 * reach;
  if (system.triggers.empty() && system.plays) {
    // It starts on a round time, so that nearby frames agree: a whole minute, unless that would
    // take too many births.
    constexpr double kMinute = 60, kCheapBirths = 2e5;
    const double step =
        std::clamp(reach * std::max(kCheapBirths / (system.max_particles + 1), 1.0), 1e-3, kMinute);
    const double from = std::floor(early / step) * step;
    emission.add(own_run(system), from > 0 ? from : -HUGE_VAL);
  }
  for (const Trigger& trigger : system.triggers) {
    const ParticleSystem& parent = effect_.systems[trigger.parent];
    for (const Birth& birth : of(trigger.parent)) {
      const double last_emission =
          birth.time + double{birth.end} / parent.speed + double{system.duration} / system.speed;
      if (last_emission >= early) add_runs(parent, birth, system, trigger, until_, emission);
    }
  }
  return known_[index] = std::move(emission).finish();
}

}  // namespace impasto
