// The text of a Text, TextMesh or TextMeshPro component, ready to be measured or set in a
// rectangle.
#pragma once

#include "../scene_context.h"
#include "text_layout.h"

namespace impasto {

/// A mesh, and what it sets over its renderer's material.
struct FlatPart {
  Mesh mesh;
  MaterialChanges changes;
};

class TextBlock {
 public:
  /// Each throws `Error`. A Text is drawn at `pixels_per_unit`, which its canvas gives.
  static TextBlock of_text(const SceneContext& context, const Field& fields, float pixels_per_unit);
  static TextBlock of_text_mesh(const SceneContext& context, const Field& fields);
  /// `world_scale` is that of its object, which its shader needs to know.
  static TextBlock of_text_mesh_pro(const SceneContext& context, const Field& fields,
                                    bool in_canvas, float world_scale);

  /// The width that it takes on one line, or the height that it takes at that width.
  float preferred_width() const;
  float preferred_height(float width) const;
  /// One part for each texture.
  std::vector<FlatPart> parts(const Area& rect) const;

  /// A TextMeshPro text's own material.
  std::size_t material() const { return material_; }
  const std::vector<std::string>& approximate() const { return approximate_; }

 private:
  TextBlock(const Field& text, const LoadedFont& font);
  /// Notes the tags that are ignored, and the characters that the font lacks.
  void check_characters();
  void choose_material(const SceneContext& context, const Field& fields, const LoadedFont& font);
  /// `rect` is in the text's own units.
  TextLayout lay_out(float size, TextFrame frame, const Area& rect) const;
  /// The size to draw at: its own, or the largest of `size_range_` that fits.
  float size_in(const Area& rect) const;

  std::string text_;
  SourceLocation where_;
  Font* font_;
  Markup markup_ = Markup::None;
  LetterCase letter_case_ = LetterCase::AsWritten;
  TextStyle style_;
  TextFrame frame_;            ///< Its gaps are in ems.
  float pixels_per_unit_ = 1;  ///< Layout is done in these pixels.
  float tag_scale_ = 1;
  glm::vec4 margins_{0};  ///< Left, bottom, right and top.
  std::optional<glm::vec2> size_range_;
  std::optional<float> world_scale_;  ///< Only for TextMeshPro.
  glm::mat4 corner_colors_{glm::vec4(1), glm::vec4(1), glm::vec4(1), glm::vec4(1)};
  std::size_t material_ = 0;
  bool has_own_shader_ = true;
  std::map<std::string, glm::vec4> script_values_;  ///< What TextMeshPro sets for its shaders.
  std::vector<std::string> approximate_;
};

/// Reads a MeshRenderer whose object has a TextMesh or a TextMeshPro text, as `read_mesh_renderer`
/// does.
void read_text_renderer(const SceneContext& context, const GameObject& owner,
                        const UnityObject& renderer, Object& object);

}  // namespace impasto
