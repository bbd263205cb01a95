#include "saved_programs.h"

#include <fmt/format.h>

#include <algorithm>

#include "cache_records.h"
#include "hash.h"

namespace impasto {

IMPASTO_RECORD(SourceLocation, file, line, column)
IMPASTO_RECORD(Sampler, wrap_u, wrap_v, filter, mipmaps)
IMPASTO_RECORD(UniformSlot, name, offset, components, vectors, elements, transposed, scalar,
               initial)
IMPASTO_RECORD(TextureSlot, name, kind, sampler_of, sampler, buffer_element)
IMPASTO_RECORD(Stage, glsl, uniforms, uniform_vectors, first_uniform, varyings, instance_vectors)
IMPASTO_RECORD(Tessellation, hull, domain, input, shape, partitioning, clockwise, control_points,
               constants)
IMPASTO_RECORD(Geometry, stage, input, output, max_vertices, instances)
IMPASTO_RECORD(Program, where, vertex, fragment, tessellation, geometry, quad_glsl, attributes,
               textures, vertex_textures, smooth_varyings, linear_varyings, flat_varyings,
               centroid_varyings, wants_each_sample, reads_coverage, writes_coverage,
               sets_point_size, can_discard, writes_depth, reads_coord, reads_derivatives, loops,
               first_discard, instructions, texture_samples)

namespace {

constexpr std::string_view kKind = "shaders";

// A file that the translation asked for, and the digest of what it was given.
struct Included {
  std::string name, includer, digest;
};
IMPASTO_RECORD(Included, name, includer, digest)

struct SavedProgram {
  std::vector<Included> included;
  Program program;
};
IMPASTO_RECORD(SavedProgram, included, program)

// Empty for a file that was not found.
std::string digest_of_include(const std::optional<IncludedFile>& file) {
  return file ? digest_of(file->name + '\0' + file->text) : "";
}

}  // namespace

std::shared_ptr<const Program> translate_once(const HlslSource& source, Translator translate) {
  const std::string key =
      fmt::format("{}\n{}:{}:{}\n{} {} {} {} {}\n{}\n{}\n{}\n{}", IMPASTO_TRANSLATOR,
                  source.where.file, source.where.line, source.where.column, source.vertex_entry,
                  source.hull_entry, source.domain_entry, source.geometry_entry,
                  source.fragment_entry, fmt::join(source.properties, " "),
                  fmt::join(source.keywords, " "), source.upgrade, source.text);
  const auto is_unchanged = [&](const Included& file) {
    return digest_of_include(source.include(file.name, file.includer)) == file.digest;
  };
  if (std::optional<SavedProgram> saved = load_record<SavedProgram>(kKind, key);
      saved && std::ranges::all_of(saved->included, is_unchanged))
    return std::make_shared<Program>(std::move(saved->program));

  SavedProgram fresh;
  HlslSource watched = source;
  if (source.include) {
    watched.include = [&](const std::string& name, const std::string& includer) {
      std::optional<IncludedFile> file = source.include(name, includer);
      const auto same = [&](const Included& i) { return i.name == name && i.includer == includer; };
      if (std::ranges::none_of(fresh.included, same))
        fresh.included.push_back({name, includer, digest_of_include(file)});
      return file;
    };
  }
  fresh.program = *translate(watched);
  save_record(kKind, key, fresh);
  return std::make_shared<Program>(std::move(fresh.program));
}

}  // namespace impasto
