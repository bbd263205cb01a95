#include "motion.h"

#include <glm/gtc/quaternion.hpp>

namespace impasto {
namespace {

// A smooth field with no divergence, of about unit strength, that varies over about one unit. It is
// two Arnold–Beltrami–Childress flows at odd angles, and stands in for the curl of Unity's noise.
glm::vec3 swirl(const glm::vec3& place) {
  const auto flow = [](const glm::vec3& p) {
    const glm::vec3 s = glm::sin(p), c = glm::cos(p);
    return glm::vec3(s.z + c.y, s.x + c.z, s.y + c.x);
  };
  const glm::mat3 turn(0.36F, 0.48F, -0.8F, -0.8F, 0.6F, 0, 0.48F, 0.64F, 0.6F);
  return (flow(place * 2.9F) + flow(turn * place * 4.3F + 1.7F) * turn) / 2.0F;
}

float mean_scale(const ParticleSystem& system) {
  return std::max(glm::dot(scale_of(system.transform), glm::vec3(1.0F / 3)), 1e-9F);
}

// Steps one particle through the modules that move it.
class Stepper {
 public:
  Stepper(const ParticleSystem& system, const Birth& birth)
      : now{.position = birth.position, .velocity = birth.velocity, .rotation = birth.rotation},
        system_(system),
        birth_(birth),
        to_world_(system.transform),
        to_local_(safe_inverse(system.transform)),
        scale_(mean_scale(system)),
        own_velocity_(birth.velocity) {}

  Motion now;

  bool is_dead() const { return now.life >= 1; }

  void step(float seconds) {
    const glm::vec3 before = own_velocity_;
    own_velocity_ += acceleration() * seconds;
    const glm::vec3 carried = carried_velocity(seconds);
    const glm::vec3 unlimited = own_velocity_;
    if (system_.limit) own_velocity_ = limited(own_velocity_ + carried, seconds) - carried;
    const float modifier =
        system_.velocity ? system_.velocity->speed_modifier.at(now.life, draws(Use::Speed).y) : 1;
    now.velocity = (own_velocity_ + carried) * modifier;
    // The mean velocity over the step makes a constant acceleration exact.
    move((now.velocity - (unlimited - before) * modifier / 2.0F) * seconds);
    turn(seconds);
    now.age += seconds;
    now.life = std::min(lost_ + now.age / birth_.lifetime, 1.0F);
  }

 private:
  glm::vec3 draws(Use use) const { return random_for(birth_.seed, use).in_cube(); }
  glm::vec3 in_world(const glm::vec3& vector, bool is_already) const {
    return is_already ? vector * scale_ : to_world_ * vector;
  }

  glm::vec3 acceleration() {
    if (!system_.force) return birth_.gravity;
    const ForceModule& module = *system_.force;
    return birth_.gravity +
           in_world(module.force.at(now.life, module.random_each_frame ? each_frame_.in_cube()
                                                                       : draws(Use::Force)),
                    module.in_world);
  }

  // The velocity that modules add for this step alone.
  glm::vec3 carried_velocity(float seconds) {
    glm::vec3 velocity(0);
    const glm::vec3 place = to_local_ * (now.position - birth_.centre);
    if (const auto& module = system_.velocity) {
      const glm::vec3 orbit_draws = draws(Use::Orbit);
      const glm::vec3 arm = place - module->orbital_offset.at(now.life, orbit_draws);
      const glm::vec3 turned = glm::quat(module->orbital.at(now.life, orbit_draws) * seconds) * arm;
      velocity = in_world(module->linear.at(now.life, draws(Use::Velocity)), module->in_world) +
                 to_world_ * ((turned - arm) / seconds +
                              unit_or(arm, {}) * module->radial.at(now.life, orbit_draws.x));
    }
    if (const auto& module = system_.noise) {
      now.noise = noise_at(*module, place);
      velocity += to_world_ * now.noise * module->position_amount.at(now.life, draws(Use::Noise).x);
    }
    return velocity;
  }

  glm::vec3 noise_at(const NoiseModule& module, glm::vec3 place) const {
    const auto clock = static_cast<float>(std::fmod(birth_.time * system_.speed + now.age, 1e4));
    place = place * module.frequency + random_for(system_.seed, Use::Noise).in_cube() * 100.0F +
            module.scroll_speed.at(now.life, 0.5F) * clock * 0.577F;
    glm::vec3 sum(0);
    float weight = 1, weights = 0;
    for (int octave = 0; octave < module.octaves; ++octave) {
      sum += swirl(place) * weight;
      weights += weight;
      weight *= module.octave_multiplier;
      place *= module.octave_scale;
    }
    sum /= weights;
    for (int axis = 0; axis < 3 && module.remap; ++axis)
      sum[axis] = module.remap->at(sum[axis] / 2 + 0.5F, glm::vec3(0.5F))[axis];
    return sum * module.strength.at(now.life, draws(Use::Noise)) *
           (module.damping ? 1 : module.frequency);
  }

  glm::vec3 limited(glm::vec3 velocity, float seconds) const {
    const LimitModule& module = *system_.limit;
    const glm::vec3 limit = glm::abs(module.limit.at(now.life, draws(Use::Limit)));
    const float share = 1 - std::pow(1 - module.dampen, seconds * 30);
    velocity = module.in_world ? velocity / scale_ : to_local_ * velocity;
    const float speed = glm::length(velocity);
    if (module.limit.y) {
      velocity = glm::mix(velocity, glm::clamp(velocity, -limit, limit), share);
    } else if (speed > limit.x) {
      velocity *= glm::mix(1.0F, limit.x / speed, share);
    }
    if (!module.drag.is_zero()) {
      const glm::vec3 size = size_of(system_, birth_, now);
      const float radius = std::max({size.x, size.y, size.z}) / 2;
      const float loss = module.drag.at(now.life, draws(Use::Limit).x) * seconds *
                         (module.drag_by_size ? kTurn / 2 * radius * radius : 1) *
                         (module.drag_by_speed ? speed * speed : 1);
      velocity = unit_or(velocity, {}) * std::max(glm::length(velocity) - loss, 0.0F);
    }
    return in_world(velocity, module.in_world);
  }

  // Where a ball of that radius, going that way, first meets something.
  std::optional<Hit> first_hit(const glm::vec3& way, float radius) const {
    const CollisionModule& module = *system_.collision;
    std::optional<Hit> hit;
    if (module.world) {
      const float length = glm::length(way);
      hit = module.world->first_hit(now.position, now.position + way + unit_or(way, {}) * radius);
      if (hit) hit->share = std::max((hit->share * (length + radius) - radius) / length, 0.0F);
    }
    for (const glm::vec4& plane : module.planes) {
      const float height = glm::dot(glm::vec3(plane), now.position) - plane.w - radius;
      const float descent = -glm::dot(glm::vec3(plane), way);
      if (descent > 0 && height < descent && (!hit || height / descent < hit->share))
        hit = Hit{std::max(height / descent, 0.0F), plane};
    }
    return hit;
  }

  void move(const glm::vec3& way) {
    constexpr float kClearance = 1e-4F;  // Keeps a resting particle outside the surface.
    const std::optional<Hit> hit = system_.collision
                                       ? first_hit(way, size_of(system_, birth_, now).x * scale_ *
                                                            system_.collision->radius_scale / 2)
                                       : std::nullopt;
    now.collided = hit.has_value();
    now.position += hit ? way * hit->share + hit->normal * kClearance : way;
    if (!hit) return;
    const CollisionModule& module = *system_.collision;
    const glm::vec3 draw = draws(Use::Collision);
    const glm::vec3 inwards = hit->normal * glm::dot(now.velocity, hit->normal);
    const glm::vec3 bounced = (now.velocity - inwards * (1 + module.bounce.at(now.life, draw.x))) *
                              (1 - module.dampen.at(now.life, draw.y));
    own_velocity_ += bounced - now.velocity;
    now.velocity = bounced;
    const float speed = glm::length(bounced);
    lost_ += speed < module.least_speed || speed > module.most_speed
                 ? 1
                 : module.lifetime_loss.at(now.life, draw.z);
  }

  void turn(float seconds) {
    now.spin = {};
    if (system_.spin_over_life) now.spin += system_.spin_over_life->at(now.life, draws(Use::Spin));
    if (const auto& module = system_.spin_by_speed)
      now.spin +=
          module->value.at(module->time_at(speed_of(system_, now)), draws(Use::SpinBySpeed));
    if (system_.noise)
      now.spin.z += glm::radians(now.noise.z * system_.noise->rotation_amount.at(now.life, 0.5F));
    now.rotation += (now.spin *= birth_.turning) * seconds;
  }

  const ParticleSystem& system_;
  const Birth& birth_;
  const glm::mat3 to_world_, to_local_;
  const float scale_;
  glm::vec3 own_velocity_;  // What the particle keeps from one step to the next.
  float lost_ = 0;          // The share of its life that collisions have taken.
  Random each_frame_ = random_for(birth_.seed, Use::Force);
};

}  // namespace

Motion follow(const ParticleSystem& system, const Birth& birth, float age,
              const std::function<void(const Motion&)>& visit) {
  constexpr float kFrame = 1.0F / 60, kMostSteps = 600, kLongestSpan = 60;
  const bool is_ballistic = !system.velocity && !system.force && !system.limit && !system.noise &&
                            !system.collision && !system.spin_over_life && !system.spin_by_speed;
  if (is_ballistic && !visit) {
    return {age, age / birth.lifetime,
            birth.position + birth.velocity * age + birth.gravity * age * age / 2.0F,
            birth.velocity + birth.gravity * age, birth.rotation};
  }
  // A long life takes longer steps. Up to a minute they do not depend on `age`, so that a particle
  // keeps to one path from frame to frame.
  const float longest =
      std::max(kFrame, std::max(std::min(birth.lifetime, kLongestSpan), age) / kMostSteps);
  Stepper stepper(system, birth);
  if (visit) visit(stepper.now);
  for (float left = age; left > 0 && !stepper.is_dead(); left -= longest) {
    stepper.step(std::min(left, longest));
    if (visit) visit(stepper.now);
  }
  return stepper.now;
}

float speed_of(const ParticleSystem& system, const Motion& motion) {
  return glm::length(motion.velocity) / mean_scale(system);
}

glm::vec3 size_of(const ParticleSystem& system, const Birth& birth, const Motion& motion) {
  glm::vec3 size = birth.size;
  if (system.size_over_life)
    size *=
        system.size_over_life->at(motion.life, random_for(birth.seed, Use::SizeOverLife).in_cube());
  if (const auto& module = system.size_by_speed)
    size *= module->value.at(module->time_at(speed_of(system, motion)),
                             random_for(birth.seed, Use::SizeBySpeed).in_cube());
  if (system.noise)
    size *=
        std::max(1 + motion.noise.x * system.noise->size_amount.at(motion.life, 0.5F) / 2, 0.0F);
  return size;
}

glm::vec4 color_of(const ParticleSystem& system, const Birth& birth, const Motion& motion) {
  glm::vec4 color = birth.color;
  if (system.color_over_life)
    color *=
        system.color_over_life->at(motion.life, random_for(birth.seed, Use::ColorOverLife).unit());
  if (const auto& module = system.color_by_speed)
    color *= module->value.at(module->time_at(speed_of(system, motion)),
                              random_for(birth.seed, Use::ColorBySpeed).unit());
  return color;
}

}  // namespace impasto
