// A compiled program: GLSL functions and what they use. Both backends build on it.
//
// The backend declares these before a stage's text:
//   vec4 fetch_uniform(int vector)             a vector of the stage's packed uniforms
//   vec4 fetch_instance(int vector)            of the stage's `instance_vectors`, if it has any
//   vec4 fetch_attribute(int slot)             vertex: the value of `attributes[slot]`
//   vec4 fetch_input(int corner, int vector)   hull, domain, geometry: what the stage before wrote,
//                                              with its out_position as vector 0
//   vec4 fetch_constant(int vector)            domain: the hull's out_constants
// and defines these after a geometry stage's:
//   void emit_vertex(), void end_strip()
//
// The text defines `void load_uniforms()` and one function. All but the last write out_position,
// out_varyings[Stage::varyings] and out_runaway. Only the stage before the fragment stage needs to
// put a position in out_position.
//   vertex    void run_vertex(int vertex_id)
//   hull      void run_hull(int point, int primitive_id)
//             for point 0, also writes out_constants: the edges' factors, the inner ones, the rest
//   domain    void run_domain(vec3 place, int primitive_id)
//   geometry  void run_geometry(int primitive_id, int instance)
//             writes a vertex before each call of emit_vertex
//   fragment  void run_fragment()
//             reads in_varyings[LANES * VARYINGS], in_coord[LANES] and in_front
//             writes out_color, out_depth, out_discarded and out_runaway, each [LANES]
//             and in_coverage[LANES] and out_coverage[LANES], if it reads or writes them
//
// out_runaway is 0, or one more than the index in `loops` of a loop that passed its bound.
// out_passes counts the passes of the function's loops; for a quad, in the lane that made the most.
// The text for a kernel also defines `uint steps_of(uint passes)`: about how many operations one
// vertex or fragment takes, if its loops make that many passes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "impasto/error.h"
#include "impasto/mesh.h"
#include "impasto/program.h"
#include "impasto/texture.h"

namespace impasto {

enum class Scalar : std::uint8_t { Float, Int, Uint, Bool };

/// A uniform's place among the stage's packed floats.
struct UniformSlot {
  std::string name;
  std::uint32_t offset = 0;      ///< In floats. Further vectors follow four floats apart.
  std::uint32_t components = 1;  ///< Of each vector.
  std::uint32_t vectors = 1;     ///< Of each element; more than one makes a matrix.
  std::uint32_t elements = 1;
  bool transposed = false;        ///< The vectors are a matrix's rows, as in HLSL.
  Scalar scalar = Scalar::Float;  ///< A whole number is packed as its bits.
  std::vector<double> initial;    ///< Its value if nothing sets it, vector by vector; may be empty.
};

struct TextureSlot {
  std::string name;
  TextureKind kind = TextureKind::Flat;
  std::string sampler_of;          ///< The texture whose sampler is used; often `name`.
  std::optional<Sampler> sampler;  ///< Set when the shader states its own.
  /// Not empty for a buffer: what each word of an element is. A buffer is bound as an RGBA8 texture
  /// with a word in each texel, in rows of `kBufferWidth`. The first word says how many follow.
  std::vector<Scalar> buffer_element;
};
inline constexpr int kBufferWidth = 4096;

struct Stage {
  std::string glsl;  ///< For one vertex or one fragment.
  std::vector<UniformSlot> uniforms;
  std::uint32_t uniform_vectors = 0;
  /// The stages before the fragment stage pack their uniforms together. This stage's start at this
  /// vector.
  std::uint32_t first_uniform = 0;
  std::uint32_t varyings = 0;  ///< Vectors that it writes beside out_position.
  /// In an instanced draw's program: the vectors of its uniforms that each instance has its own of.
  std::vector<std::uint32_t> instance_vectors;
};

enum class Partitioning : std::uint8_t { Integer, FractionalOdd, FractionalEven };

struct Tessellation {
  Stage hull, domain;
  Topology input = Topology::Triangles;
  Topology shape = Topology::Triangles;  ///< Of the domain: triangles or quads.
  Partitioning partitioning = Partitioning::Integer;
  bool clockwise = true;             ///< As Direct3D has it: triangles wind as their patch does.
  std::uint32_t control_points = 0;  ///< That the hull stage makes.
  std::uint32_t constants = 0;       ///< Vectors in out_constants.
};

struct Geometry {
  Stage stage;
  Topology input = Topology::Triangles, output = Topology::Triangles;
  std::uint32_t max_vertices = 0, instances = 1;
};

struct Program {
  SourceLocation where;
  Stage vertex, fragment;
  std::optional<Tessellation> tessellation;
  std::optional<Geometry> geometry;
  /// The fragment stage for a 2×2 quad in lockstep, with derivatives as differences.
  /// The lanes are (0, 0), (1, 0), (0, 1) and (1, 1).
  std::string quad_glsl;
  std::vector<Attribute> attributes;
  std::vector<TextureSlot> textures;  ///< By texture unit; in the order of the stages.
  std::uint32_t vertex_textures = 0;  ///< How many belong to stages before the fragment stage.
  /// Varying vectors, packed in this order.
  std::uint32_t smooth_varyings = 0, linear_varyings = 0, flat_varyings = 0;
  std::uint32_t centroid_varyings = 0;  ///< A bit for each that is taken at a covered sample.
  bool wants_each_sample = false;  ///< It has a `sample` input, which is taken as a centroid one.
  bool reads_coverage = false, writes_coverage = false;
  bool sets_point_size = false;  ///< In the x of one more flat varying, which is the last.
  bool can_discard = false;
  bool writes_depth = false;
  bool reads_coord = false;
  bool reads_derivatives = false;  ///< In its own code, and not only to choose a mipmap level.
  std::vector<SourceLocation> loops;
  SourceLocation first_discard;
  /// The fragment stage's operations and texture samples as written: a loop's body counts once.
  std::uint32_t instructions = 0, texture_samples = 0;

  std::uint32_t varyings() const { return smooth_varyings + linear_varyings + flat_varyings; }
  /// The stages before the fragment stage, in order.
  std::vector<const Stage*> vertex_stages() const;
  /// Whether any stage reads the uniform or texture.
  bool uses(std::string_view name) const;
};

}  // namespace impasto
