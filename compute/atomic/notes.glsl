// A note is a scratch row that nearest.comp leaves for each small triangle, so that
// claim_small.comp need not rasterize the triangle again.
//   x, y  A bit for each fragment that was the best at its pixel when it arrived; see cells.glsl.
//   z     The origin of the triangle's grid of cells.
//   w     The raster word, for its material, with the grid's columns in the low three bits.
uint note_row(uint slot) { return args.notes / 4u + slot - args.chunk.first_slot; }
