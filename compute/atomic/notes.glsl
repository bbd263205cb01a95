// A small triangle's note is a scratch row: the fragments that were the best at their pixels when
// they came, their origin, and the columns beside the triangle's material.
uint note_row(uint slot) { return args.notes / 4u + slot - args.chunk.first_slot; }
