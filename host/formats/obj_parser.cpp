#include "obj_parser.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

#include "fail.h"
#include "impasto/limits.h"
#include "model.h"
#include "text.h"

namespace impasto {
namespace {

// Statements that are ignored without a warning. Smoothing groups (`s`) give way to a smoothing
// angle, as in Unity, and the rest do not affect the picture.
constexpr std::array<std::string_view, 5> kHarmless = {"s", "mg", "vp", "lod", "bevel"};

class ObjParser {
 public:
  ObjParser(WavefrontLines& lines, Diagnostics& diagnostics)
      : lines_(lines), diagnostics_(diagnostics) {}

  ObjFile run() {
    while (lines_.next()) read_statement();
    if (result_.positions.empty() && result_.parts.empty()) {
      fail({lines_.where().file}, "this OBJ file has no vertices", "model",
           "it may be empty, or a file of another format under this name");
    }
    for (const List& list : lists_) {
      if (list.highest > list.count) fail_index(list, list.highest, list.highest_at);
    }
    return std::move(result_);
  }

 private:
  // Tracks one of the lists that a corner indexes: positions, UVs or normals. A face may come
  // before its vertices, so the highest index used is checked only at the end of the file.
  struct List {
    const char* name;
    std::int64_t count = 0, highest = 0;
    int highest_at = 0;  // The line that used `highest`.
  };

  // What a part holds so far.
  struct PartSize {
    Topology topology;
    std::uint64_t primitives = 0;
  };

  [[noreturn]] void fail_index(const List& list, std::int64_t index, int line) const {
    fail({lines_.where().file, line},
         fmt::format("this statement refers to {} {}, and there are {}", list.name, index,
                     list.count),
         "model", index == 0 ? "OBJ counts from 1" : "");
  }

  void read_statement() {
    const std::string& keyword = lines_.keyword();
    if (keyword == "v") {
      read_vertex();
    } else if (keyword == "vt") {
      result_.uvs.emplace_back(read_attribute(lists_[1], 1, 2));
    } else if (keyword == "vn") {
      result_.normals.push_back(read_attribute(lists_[2], 3, 3));
    } else if (keyword == "f") {
      read_face();
    } else if (keyword == "o" || keyword == "g") {
      current_.object = lines_.rest();
      if (keyword == "g") current_.group = current_.object;
      part_.reset();
    } else if (keyword == "usemtl") {
      current_.material = {lines_.rest(), lines_.where()};
      part_.reset();
    } else if (keyword == "mtllib") {
      result_.libraries.push_back({lines_.rest(), lines_.where()});
    } else if (keyword == "p" || keyword == "l") {
      read_points_or_lines(keyword == "p" ? Topology::Points : Topology::Lines);
    } else if (keyword == "curv" || keyword == "surf") {
      if (std::exchange(has_curves_, true)) return;
      warn(diagnostics_, lines_.where(),
           fmt::format("'{}' statements are ignored, so curves and surfaces are left out", keyword),
           kLeftOutRule, "export them as polygons");
    } else if (!find_name(kHarmless, keyword)) {
      lines_.ignore(diagnostics_);
    }
  }

  // The whole part and the fraction are rounded apart, as assimp rounds a text FBX's numbers. One
  // model then has the same bits in both formats.
  float value_of(std::size_t word) const {
    double whole = 0;
    const double fraction = std::modf(lines_.double_number(word), &whole);
    return static_cast<float>(whole) + static_cast<float>(fraction);
  }

  glm::vec3 three_numbers(std::size_t first) const {
    return {value_of(first), value_of(first + 1), value_of(first + 2)};
  }

  // Once any vertex has a colour, those without one are white.
  void read_vertex() {
    const bool colored = lines_.words().size() >= 6;
    result_.positions.push_back(three_numbers(0));
    if (colored || !result_.colors.empty())
      result_.colors.resize(result_.positions.size(), glm::vec3(1));
    if (colored) result_.colors.back() = three_numbers(3);
    ++lists_[0].count;
  }

  // Reads `kept` numbers, of which `least` are required. Exporters write NaN for the normals and
  // UVs of degenerate faces, in each C library's spelling, such as `nan` or `-1.#IND`.
  glm::vec3 read_attribute(List& list, std::size_t least, std::size_t kept) {
    glm::vec3 value(0);
    for (std::size_t i = 0; i < kept; ++i) {
      const bool given = i < lines_.words().size();
      const bool nan = given && !lines_.try_number(i) &&
                       (lower(lines_.words()[i]).find("nan") != std::string::npos ||
                        lines_.words()[i].find('#') != std::string::npos);
      if (nan) {
        warn(diagnostics_, {lines_.where().file},
             fmt::format("a {} is not a number, and counts as 0", list.name), "not-a-number");
      }
      if (!nan && (given || i < least)) value[static_cast<int>(i)] = value_of(i);
    }
    ++list.count;
    return value;
  }

  // The part for the current object, material and topology, created if need be. `primitives` more
  // are counted against the limits.
  ObjPart& part_for(Topology topology, std::size_t primitives) {
    check_scene_triangles(triangles_ += primitives, lines_.where());
    if (!part_ || sizes_[*part_].topology != topology) {
      const auto [entry, is_new] =
          parts_.try_emplace({current_.object, current_.material.name, topology}, sizes_.size());
      part_ = entry->second;
      if (is_new) {
        check_draws(parts_.size(), lines_.where());
        result_.parts.push_back(current_);
        sizes_.push_back({topology});
      }
    }
    check_mesh_triangles(sizes_[*part_].primitives += primitives, lines_.where());
    return result_.parts[*part_];
  }

  // A list of points, or a chain of lines.
  void read_points_or_lines(Topology topology) {
    const std::size_t corners = corners_of(topology);
    if (lines_.words().size() < corners) {
      fail(lines_.where(), corners == 1 ? "a point needs a vertex" : "a line needs two vertices",
           "model", "the file may be cut short");
    }
    const std::size_t primitives = lines_.words().size() - corners + 1;
    ObjPart& part = part_for(topology, primitives);
    for (std::size_t i = 0; i < primitives; ++i) {
      for (std::size_t c = 0; c < corners; ++c)
        part.corners.push_back(read_corner(lines_.words()[i + c]));
      part.face_sizes.push_back(corners);
    }
  }

  void read_face() {
    const std::size_t corners = lines_.words().size();
    if (corners < 3)
      fail(lines_.where(), "a face needs three corners", "model", "the file may be cut short");
    if (corners > limits::kMaxFaceCorners) {
      fail(lines_.where(),
           fmt::format("this face is over the limit of {} corners", limits::kMaxFaceCorners),
           "limit");
    }
    ObjPart& part = part_for(Topology::Triangles, corners - 2);
    const ObjCorner first = part.corners.emplace_back(read_corner(lines_.words()[0]));
    for (std::size_t i = 1; i < corners; ++i) {
      const ObjCorner corner = part.corners.emplace_back(read_corner(lines_.words()[i]));
      if ((corner.uv == 0) != (first.uv == 0) || (corner.normal == 0) != (first.normal == 0))
        fail(lines_.where(), "the corners of this face are not written alike", "model",
             "the file may be cut short");
    }
    part.face_sizes.push_back(corners);
  }

  // `position/uv/normal`. A negative index counts back from the end of its list so far.
  ObjCorner read_corner(std::string_view word) {
    std::array<std::uint32_t, 3> indices{};
    std::string_view rest = word;
    for (std::size_t i = 0; i < lists_.size() && !rest.empty(); ++i) {
      const std::string_view digits = rest.substr(0, i < 2 ? rest.find('/') : rest.size());
      rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
      if (digits.empty() && i > 0) continue;
      std::int32_t given = 0;
      const auto [stop, error] =
          std::from_chars(digits.data(), digits.data() + digits.size(), given);
      if (error != std::errc{} || stop != digits.data() + digits.size())
        fail(lines_.where(), fmt::format("'{:.40}' is not a face's corner", word), "model");
      List& list = lists_.at(i);
      const std::int64_t index = given < 0 ? list.count + 1 + given : given;
      if (index < 1) fail_index(list, given, lines_.where().line);
      if (index > list.highest) list = {list.name, list.count, index, lines_.where().line};
      indices.at(i) = static_cast<std::uint32_t>(index);
    }
    return {indices[0], indices[1], indices[2]};
  }

  WavefrontLines& lines_;
  Diagnostics& diagnostics_;
  ObjFile result_;
  std::array<List, 3> lists_{{{"vertex"}, {"texture coordinate"}, {"normal"}}};
  bool has_curves_ = false;
  std::vector<PartSize> sizes_;  // By part.
  // Each part's index, by object, material and topology.
  std::map<std::tuple<std::string, std::string, Topology>, std::size_t> parts_;
  ObjPart current_;                  // Holds only the current object's name and material.
  std::optional<std::size_t> part_;  // The part last used, which saves a look-up for each face.
  std::uint64_t triangles_ = 0;
};

}  // namespace

ObjFile parse_obj(WavefrontLines& lines, Diagnostics& diagnostics) {
  return ObjParser(lines, diagnostics).run();
}

}  // namespace impasto
