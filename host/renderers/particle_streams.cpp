#include "particle_streams.h"

namespace impasto {
namespace {

// Unity's numbers for its vertex streams. Position, normal, tangent and colour come before these,
// and have attributes of their own. A name that ends in X is followed by those for more components.
enum VertexStream : std::uint8_t {
  kUv = 4,
  kUv2,
  kUv3,
  kUv4,
  kAnimBlend,
  kAnimFrame,
  kCenter,
  kVertexId,
  kSizeX,
  kRotation = 15,
  kRotation3d,
  kRotationSpeed,
  kRotationSpeed3d,
  kVelocity,
  kSpeed,
  kAgePercent,
  kInvStartLifetime,
  kStableRandomX,
  kVaryingRandomX = 27,
  kCustom1X = 31,
  kCustom2X = 35,
  kNoiseSumX = 39,
  kNoiseImpulseX = 42,
  kMeshIndex = 45
};

// The share of the flipbook that has been played.
float progress_of(const ParticleSystem& system, const Particle& particle, float draw, int frames) {
  const TextureSheetModule& sheet = *system.texture_sheet;
  switch (sheet.timing) {
    case TextureSheetModule::Timing::Speed:
      return std::min(sheet.frame.time_at(speed_of(system, particle.motion)), 0.9999F) *
             sheet.cycles;
    case TextureSheetModule::Timing::FramesPerSecond:
      return particle.motion.age * sheet.frames_per_second / static_cast<float>(frames);
    default: return sheet.frame.value.at(particle.motion.life, draw) * sheet.cycles;
  }
}

}  // namespace

ParticleStreams::ParticleStreams(const ParticleSystem& system, const Particle& particle,
                                 std::size_t mesh_index)
    : system_(system), particle_(particle) {
  if (const glm::vec3& flip = system.renderer.flip; flip != glm::vec3(0)) {
    const glm::vec3 draws = random_for(particle.birth.seed, Use::Flip).in_cube();
    flipped_ = {draws.y < flip.x, draws.z < flip.y};
  }
  if (!system.texture_sheet) return;
  using Rows = TextureSheetModule::Rows;
  const TextureSheetModule& sheet = *system.texture_sheet;
  const glm::vec3 draws = random_for(particle.birth.seed, Use::Frame).in_cube();
  tiles_ = sheet.tiles;
  frames_ = sheet.rows == Rows::Whole ? tiles_.x * tiles_.y : tiles_.x;
  const int row = sheet.rows == Rows::Custom ? sheet.row
                  : sheet.rows == Rows::Random
                      ? static_cast<int>(draws.z * static_cast<float>(tiles_.y))
                  : sheet.rows == Rows::ByMesh ? static_cast<int>(mesh_index)
                                               : 0;
  first_frame_ = row % tiles_.y * tiles_.x;
  // The margin keeps a frame that is given exactly, such as 3/9 of nine, from rounding to the one
  // before.
  const float share = glm::fract(progress_of(system, particle, draws.x, frames_) +
                                 sheet.start_frame.at(0, draws.y) + 1e-6F);
  if (std::isfinite(share)) frame_ = share * static_cast<float>(frames_);
}

glm::vec2 ParticleStreams::in_frame(glm::vec2 uv, int frames_ahead) const {
  const int frame = first_frame_ + (static_cast<int>(frame_) + frames_ahead) % frames_;
  const glm::ivec2 cell(frame % tiles_.x,
                        tiles_.y - 1 - frame / tiles_.x);  // Frames run from the top left.
  return (glm::vec2(cell) + glm::mix(uv, 1.0F - uv, flipped_)) / glm::vec2(tiles_);
}

glm::vec4 ParticleStreams::custom_data(std::size_t index) const {
  const CustomData& data = system_.custom_data.at(index);
  Random random = random_for(particle_.birth.seed + index, Use::Custom);
  if (data.color) return data.color->at(particle_.motion.life, random.unit());
  glm::vec4 value;
  for (int c = 0; c < 4; ++c)
    value[c] = data.components.at(c).at(particle_.motion.life, random.unit());
  return value;
}

std::pair<glm::vec4, int> ParticleStreams::value_of(int stream, glm::vec2 uv,
                                                    std::uint32_t vertex) const {
  const Motion& motion = particle_.motion;
  const auto one = [](float value) { return std::pair(glm::vec4(value), 1); };
  const auto three = [](const glm::vec3& value) { return std::pair(glm::vec4(value, 0), 3); };
  switch (stream) {
    case kUv: return {{in_frame(uv, 0), 0, 0}, 2};
    case kUv2: return {{in_frame(uv, 1), 0, 0}, 2};
    case kUv3:
    case kUv4: return {{uv, 0, 0}, 2};
    case kAnimBlend: return one(glm::fract(frame_));
    case kAnimFrame: return one(static_cast<float>(first_frame_) + frame_);
    case kCenter: return three(motion.position);
    case kVertexId: return one(static_cast<float>(vertex));
    case kRotation: return one(motion.rotation.z);
    case kRotation3d: return three(motion.rotation);
    case kRotationSpeed: return one(motion.spin.z);
    case kRotationSpeed3d: return three(motion.spin);
    case kVelocity: return three(motion.velocity);
    case kSpeed: return one(glm::length(motion.velocity));
    case kAgePercent: return one(motion.life);
    case kInvStartLifetime: return one(1 / particle_.birth.lifetime);
    default: break;
  }
  if (stream < kUv) return {};
  if (stream < kRotation) return {{particle_.size, 0}, stream - kSizeX + 1};
  if (stream < kCustom1X) {
    Random random =
        random_for(particle_.birth.seed + (stream < kVaryingRandomX ? 0 : 1), Use::Stable);
    return {glm::vec4{random.in_cube(), random.unit()}, (stream - kStableRandomX) % 4 + 1};
  }
  if (stream < kNoiseSumX)
    return {custom_data(stream < kCustom2X ? 0 : 1), (stream - kCustom1X) % 4 + 1};
  if (stream < kMeshIndex) return {{motion.noise, 0}, (stream - kNoiseSumX) % 3 + 1};
  return one(0);
}

void ParticleStreams::append(glm::vec2 uv, std::uint32_t vertex, Mesh& mesh) const {
  if (system_.renderer.streams.empty())
    return mesh[Attribute::Uv0].push_back({in_frame(uv, 0), 0, 1});
  // The streams are packed one after another, four numbers to a UV set.
  std::size_t next = 4 * static_cast<std::size_t>(Attribute::Uv0);
  for (const int stream : system_.renderer.streams) {
    const auto [value, size] = value_of(stream, uv, vertex);
    for (int c = 0; c < size && next < 4 * kAttributeCount; ++c, ++next) {
      std::vector<glm::vec4>& set = mesh.streams.at(next / 4);
      if (next % 4 == 0) set.emplace_back(0, 0, 0, 1);
      set.back()[static_cast<int>(next % 4)] = value[c];
    }
  }
}

}  // namespace impasto
