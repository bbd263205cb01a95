#include "obj_text.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <map>
#include <utility>

#include "fail.h"
#include "impasto/limits.h"
#include "model.h"
#include "text.h"

namespace impasto {
namespace {

// Smoothing groups give way to an angle, as in Unity. The rest say nothing about the picture.
constexpr std::array<std::string_view, 5> kHarmless = {"s", "mg", "vp", "lod", "bevel"};

class ObjReader {
 public:
  ObjReader(WavefrontLines& lines, Diagnostics& diagnostics)
      : lines_(lines), diagnostics_(diagnostics) {}

  ObjText run() {
    while (lines_.next()) read_statement();
    if (vertices_.empty() && faces_.empty()) {
      fail({lines_.where().file}, "this OBJ file has no vertices", "model",
           "it may be empty, or a file of another format under this name");
    }
    for (const List& list : lists_) {
      if (list.highest > list.count) fail_index(list, list.highest, list.highest_at);
    }
    std::string& text = result_.text;
    for (const std::array<float, 6>& v : vertices_)
      fmt::format_to(std::back_inserter(text), "v {}\n",
                     fmt::join(v.begin(), v.begin() + (has_colors_ ? 6 : 3), " "));
    text += attributes_;
    for (std::size_t i = 0; i < faces_.size(); ++i)
      text += fmt::format("o {}\n{}", i, faces_[i].text);
    text += '\n';
    return std::move(result_);
  }

 private:
  // What a face's corner can refer to. A face may come before them.
  struct List {
    const char* name;
    std::int64_t count = 0, highest = 0;
    int highest_at = 0;
  };

  struct Faces {
    Topology topology;
    std::string text;
    std::uint64_t triangles = 0;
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
      read_attribute(lists_[1], 1, 2);
    } else if (keyword == "vn") {
      read_attribute(lists_[2], 3, 3);
    } else if (keyword == "f") {
      read_face();
    } else if (keyword == "o" || keyword == "g") {
      current_.object = lines_.rest();
      part_.reset();
    } else if (keyword == "usemtl") {
      current_.material = {lines_.rest(), lines_.where()};
      part_.reset();
    } else if (keyword == "mtllib") {
      result_.libraries.push_back({lines_.rest(), lines_.where()});
    } else if (keyword == "p" || keyword == "l") {
      read_strokes(keyword == "p" ? Topology::Points : Topology::Lines);
    } else if (keyword == "curv" || keyword == "surf") {
      if (std::exchange(has_curves_, true)) return;
      warn(diagnostics_, lines_.where(),
           fmt::format("'{}' statements are ignored, so curves and surfaces are left out", keyword),
           kLeftOutRule, "export them as polygons");
    } else if (!find_name(kHarmless, keyword)) {
      lines_.ignore(diagnostics_);
    }
  }

  void read_vertex() {
    const bool colored = lines_.words().size() >= 6;
    std::array<float, 6>& vertex = vertices_.emplace_back(std::array<float, 6>{0, 0, 0, 1, 1, 1});
    for (std::size_t i = 0; i < (colored ? 6U : 3U); ++i) vertex.at(i) = lines_.number(i);
    has_colors_ |= colored;
    ++lists_[0].count;
  }

  // Exporters write NaN, in each C library's spelling, for the normals and UVs of degenerate faces.
  void read_attribute(List& list, std::size_t least, std::size_t kept) {
    attributes_ += lines_.keyword();
    for (std::size_t i = 0; i < kept; ++i) {
      const bool given = i < lines_.words().size();
      const bool nan = given && !lines_.try_number(i) &&
                       (lower(lines_.words()[i]).find("nan") != std::string::npos ||
                        lines_.words()[i].find('#') != std::string::npos);
      if (nan) {
        warn(diagnostics_, {lines_.where().file},
             fmt::format("a {} is not a number, and counts as 0", list.name), "not-a-number");
      }
      fmt::format_to(std::back_inserter(attributes_), " {}",
                     nan || (!given && i >= least) ? 0 : lines_.number(i));
    }
    attributes_ += '\n';
    ++list.count;
  }

  // Where this many more primitives of the current object and material go.
  std::string& text_for(Topology topology, std::size_t primitives) {
    check_triangles(triangles_ += primitives, lines_.where());
    if (!part_ || faces_[*part_].topology != topology) {
      const auto [entry, is_new] =
          parts_.try_emplace({current_.object, current_.material.name, topology}, faces_.size());
      part_ = entry->second;
      if (is_new) {
        check_draws(parts_.size(), lines_.where());
        result_.parts.push_back(current_);
        faces_.push_back({topology});
      }
    }
    check_mesh_triangles(faces_[*part_].triangles += primitives, lines_.where());
    return faces_[*part_].text;
  }

  // A list of points, or a chain of lines.
  void read_strokes(Topology topology) {
    const std::size_t corners = corners_of(topology);
    if (lines_.words().size() < corners) {
      fail(lines_.where(), corners == 1 ? "a point needs a vertex" : "a line needs two vertices",
           "model", "the file may be cut short");
    }
    const std::size_t primitives = lines_.words().size() - corners + 1;
    std::string& text = text_for(topology, primitives);
    for (std::size_t i = 0; i < primitives; ++i) {
      text += lines_.keyword();
      for (std::size_t c = 0; c < corners; ++c) read_corner(lines_.words()[i + c], text);
      text += '\n';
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
    std::string& text = text_for(Topology::Triangles, corners - 2);
    text += 'f';
    const unsigned form = read_corner(lines_.words()[0], text);
    for (std::size_t i = 1; i < corners; ++i) {
      if (read_corner(lines_.words()[i], text) != form)
        fail(lines_.where(), "the corners of this face are not written alike", "model",
             "the file may be cut short");
    }
    text += '\n';
  }

  // `vertex/uv/normal`. Returns a bit for each that it has.
  unsigned read_corner(std::string_view word, std::string& text) {
    std::array<std::int64_t, 3> indices{};
    std::string_view rest = word;
    unsigned form = 0;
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
      const std::int64_t index = indices.at(i) = given < 0 ? list.count + 1 + given : given;
      if (index < 1) fail_index(list, given, lines_.where().line);
      if (index > list.highest) list = {list.name, list.count, index, lines_.where().line};
      form |= 1U << i;
    }
    const auto out = std::back_inserter(text);
    fmt::format_to(out, " {}", indices[0]);
    if (indices[1] > 0) fmt::format_to(out, "/{}", indices[1]);
    if (indices[2] > 0) fmt::format_to(out, "{}{}", indices[1] > 0 ? "/" : "//", indices[2]);
    return form;
  }

  WavefrontLines& lines_;
  Diagnostics& diagnostics_;
  ObjText result_;
  std::array<List, 3> lists_{{{"vertex"}, {"texture coordinate"}, {"normal"}}};
  std::vector<std::array<float, 6>> vertices_;
  bool has_colors_ = false, has_curves_ = false;
  std::string attributes_;
  std::vector<Faces> faces_;  // By part.
  std::map<std::tuple<std::string, std::string, Topology>, std::size_t> parts_;
  ObjPart current_;
  std::optional<std::size_t> part_;
  std::uint64_t triangles_ = 0;
};

}  // namespace

ObjText read_obj_text(WavefrontLines& lines, Diagnostics& diagnostics) {
  return ObjReader(lines, diagnostics).run();
}

}  // namespace impasto
