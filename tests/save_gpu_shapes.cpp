// Saves a GPU's default shape in the cache that most tests use; CMakeLists.txt says why.
#include "budget.h"

int main() {
  impasto::Renderer renderer;
  renderer.save_shapes(impasto::pipeline::default_shapes(false));
}
