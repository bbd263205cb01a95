// Probe: find out whether fma() rounds once.
//
// Reads and writes three floats; the first becomes their multiply-add.
layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = BUFFER_SCRATCH) buffer Values { float values[3]; };

void main() {
  precise float sum = fma(values[0], values[1], values[2]);
  values[0] = sum;
}
