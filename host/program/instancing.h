// Instanced draws. Any uniform may differ from instance to instance: the vectors that hold such
// uniforms are packed once for each instance, and the program is rewritten to fetch them there.
#pragma once

#include "compiled.h"
#include "impasto/frame.h"

namespace impasto {

inline bool is_instanced(const Draw& draw) { return draw.instances != 1 || draw.instance_values; }

/// The draw's program, with `Stage::instance_vectors` filled in and read through `fetch_instance`.
Program instanced_program(const Draw& draw);

/// The rows that each instance of such a program has: its vertex stage's, then its fragment
/// stage's.
std::uint32_t instance_rows_of(const Program& program);

/// Those rows, for all of the draw's instances.
std::vector<glm::vec4> pack_instances(const Draw& draw);

}  // namespace impasto
