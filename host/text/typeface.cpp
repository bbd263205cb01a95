#include "typeface.h"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>

#include <bit>

#include "fail.h"
#include "files.h"

namespace impasto {

std::span<const EmbeddedFile> embedded_text_fonts();

namespace {

constexpr FT_Int32 kOutlineOnly = FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING;

// Empty if the glyph has no outline, or is many times as large as its size says.
GlyphBitmap render(FT_Face face, char32_t code, int size, float embolden, bool as_distances) {
  constexpr FT_Pos kMostPixels = 2048;
  if (FT_Set_Pixel_Sizes(face, 0, size) != 0 || FT_Load_Char(face, code, kOutlineOnly) != 0 ||
      face->glyph->outline.n_points == 0)
    return {};
  FT_Outline_EmboldenXY(&face->glyph->outline, std::lround(embolden * 64), 0);
  FT_BBox box;
  FT_Outline_Get_CBox(&face->glyph->outline, &box);
  // Distances are found from the coverage, which is quicker and copes with strokes that overlap.
  if (std::max(box.xMax - box.xMin, box.yMax - box.yMin) > kMostPixels * 64 ||
      FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) != 0 ||
      (as_distances && FT_Render_Glyph(face->glyph, FT_RENDER_MODE_SDF) != 0))
    return {};
  const FT_Bitmap& drawn = face->glyph->bitmap;
  GlyphBitmap bitmap{.size = {drawn.width, drawn.rows}};
  bitmap.low = {face->glyph->bitmap_left, face->glyph->bitmap_top - bitmap.size.y};
  for (std::ptrdiff_t row = bitmap.size.y - 1; row >= 0; --row) {
    const unsigned char* first = drawn.buffer + row * drawn.pitch;
    bitmap.values.insert(bitmap.values.end(), first, first + drawn.width);
  }
  return bitmap;
}

}  // namespace

Typeface::Typeface(std::string bytes, const std::string& file) : bytes_(std::move(bytes)) {
  FT_Library library = nullptr;
  FT_Face face = nullptr;
  FT_Init_FreeType(&library);
  library_.reset(library, FT_Done_FreeType);
  FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                     static_cast<FT_Long>(bytes_.size()), 0, &face);
  face_.reset(face, FT_Done_Face);
  if (face == nullptr || !FT_IS_SCALABLE(face) || face->units_per_EM == 0)
    fail({file}, "this is no TrueType or OpenType font", "font", "the file may be damaged");
}

std::shared_ptr<Typeface> Typeface::stand_in(bool bold) {
  const EmbeddedFile& file = embedded_text_fonts()[bold ? 1 : 0];
  return std::make_shared<Typeface>(std::string(file.bytes), std::string(file.name));
}

LineMetrics Typeface::metrics() const {
  const auto in_ems = [&](FT_Pos units) {
    return static_cast<float>(units) / static_cast<float>(face_->units_per_EM);
  };
  const bool has_capital = FT_Load_Char(face_.get(), 'H', FT_LOAD_NO_SCALE) == 0;
  return {in_ems(face_->ascender), in_ems(face_->descender), in_ems(face_->height),
          in_ems(has_capital ? face_->glyph->metrics.horiBearingY : face_->ascender)};
}

bool Typeface::has(char32_t code) const { return FT_Get_Char_Index(face_.get(), code) != 0; }

float Typeface::advance(char32_t code) const {
  FT_Fixed units = 0;
  FT_Get_Advance(face_.get(), FT_Get_Char_Index(face_.get(), code), FT_LOAD_NO_SCALE, &units);
  return static_cast<float>(units) / static_cast<float>(face_->units_per_EM);
}

float Typeface::kerning(char32_t code, char32_t next) const {
  FT_Vector units{};
  FT_Get_Kerning(face_.get(), FT_Get_Char_Index(face_.get(), code),
                 FT_Get_Char_Index(face_.get(), next), FT_KERNING_UNSCALED, &units);
  return static_cast<float>(units.x) / static_cast<float>(face_->units_per_EM);
}

GlyphBitmap Typeface::coverage(char32_t code, int size, float embolden) const {
  return render(face_.get(), code, size, embolden, false);
}

GlyphBitmap Typeface::distances(char32_t code, int size, int spread) const {
  FT_Property_Set(library_.get(), "bsdf", "spread", &spread);
  return render(face_.get(), code, size, 0, true);
}

Glyph GlyphPages::add(const GlyphBitmap& bitmap) {
  constexpr unsigned kUsualSide = 1024;
  if (bitmap.values.empty()) return {};
  const glm::ivec2 size = bitmap.size + 2;
  if (page_ && pen_.x + size.x > page_->width) pen_ = {0, shelf_top_};
  if (!page_ || size.x > page_->width || pen_.y + size.y > page_->height) {
    const auto side = static_cast<int>(
        std::max(std::bit_ceil(static_cast<unsigned>(std::max(size.x, size.y))), kUsualSide));
    page_ = std::make_shared<Texture>(Texture{.width = side, .height = side});
    page_->bytes.assign(std::size_t{4} * side * side, 255);
    for (std::size_t alpha = 3; alpha < page_->bytes.size(); alpha += 4) page_->bytes[alpha] = 0;
    pen_ = {0, 0};
    shelf_top_ = 0;
  }
  for (int i = 0; i < std::ssize(bitmap.values); ++i) {
    const glm::ivec2 at = pen_ + 1 + glm::ivec2(i % bitmap.size.x, i / bitmap.size.x);
    page_->bytes[4 * (static_cast<std::size_t>(at.y) * page_->width + at.x) + 3] = bitmap.values[i];
  }
  const auto side = static_cast<float>(page_->width);
  Glyph glyph{{bitmap.low - 1, bitmap.low - 1 + size},
              {glm::vec2(pen_) / side, glm::vec2(pen_ + size) / side},
              page_};
  pen_.x += size.x;
  shelf_top_ = std::max(shelf_top_, pen_.y + size.y);
  return glyph;
}

}  // namespace impasto
