// The band's colour and depth-stencil buffers, for kernels that address one pixel at a time.

layout(std430, binding = BUFFER_COLOR) restrict buffer Colors { uint color_words[]; };
layout(std430, binding = BUFFER_DEPTH) buffer Depths { uint depth_words[]; };

#if FORMAT == 2
Color load_color(uint pixel) { return Color(color_words[2u * pixel], color_words[2u * pixel + 1u]); }
void store_color(uint pixel, Color color) {
  color_words[2u * pixel] = color.x;
  color_words[2u * pixel + 1u] = color.y;
}
#else
Color load_color(uint pixel) { return Color(color_words[pixel], 0u); }
void store_color(uint pixel, Color color) { color_words[pixel] = color.x; }
#endif
