// A note is a scratch row that nearest.comp leaves for each small triangle that may be seen, so that
// claim_small.comp need not rasterize the triangle again.
//   x, y  A bit for each fragment that was the best at its pixel when it arrived; see cells.glsl.
//   z     The origin of the triangle's grid of cells.
//   w     The raster word's material, then the triangle's turn << 3, and the grid's columns.
// An invocation puts its notes in the rows of its first turns. One with no bits ends them early.
uint note_row(uint turn) { return args.notes / 4u + item_at(turn); }
bool has_note_row(uint turn) { return has_turn(turn) && item_at(turn) < args.chunk.slots; }
