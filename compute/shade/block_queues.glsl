// Queues blocks of 4x4 pixels for shade_blocks.comp.

// A bit for the material of each winner in a row. No winner, no bit.
uint materials_of(uvec4 row) {
  uvec4 bits = min(row, 1u) << (row & ((1u << kMaterialBits) - 1u));
  return bits.x | bits.y | bits.z | bits.w;
}

void queue_block(ivec2 origin, uint materials) {
  if (materials == 0u) return;
  DO {
    uint material = take_lowest(materials), queue = work.status + kStatusWords + material * kQueueWords;
    uint place = atomicAdd(status[queue + kQueueCount], 1u);
    if (place % kUsualGroupSize == 0u) atomicAdd(status[queue], 1u);
    scratch[args.cells.first + material * args.cells.capacity + place] = pack_pixel(origin);
  } WHILE(materials != 0u);
}
