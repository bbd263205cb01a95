// The fonts that a scene's references name, each loaded when first named. Liberation Sans stands in
// for one that cannot be had.
#pragma once

#include "assets.h"
#include "bitmap_font.h"
#include "distance_font.h"

namespace impasto {

struct LoadedFont {
  std::unique_ptr<Font> font;
  std::string stand_in;   ///< Why this is not the project's font; empty if it is.
  float usual_size = 16;  ///< For a text whose own size is 0.
  Field material;         ///< Of a TextMeshPro font.
};

class FontAssets {
 public:
  explicit FontAssets(Assets& assets) : assets_(assets) {}

  /// The font of a Text or a TextMesh: a `BitmapFont`.
  const LoadedFont& bitmap(const Field& reference);
  /// That of a TextMeshPro text: a `DistanceFont`, with its fallbacks.
  const LoadedFont& distance(const Field& reference);

 private:
  std::shared_ptr<Typeface> typeface(const Field& reference);
  const std::shared_ptr<Typeface>& stand_in();
  FontAsset read_font_asset(const Field& fields);
  /// Warns that the font is replaced, and returns the cause for `LoadedFont::stand_in`.
  std::string report_stand_in(const Error& error);

  Assets& assets_;
  std::shared_ptr<Typeface> stand_in_;
  std::map<std::string, LoadedFont> bitmaps_, distances_;  ///< By GUID.
  int depth_ = 0;                                          ///< Of fallbacks being loaded.
};

}  // namespace impasto
