#include "status_buffer.h"

#include <algorithm>

namespace impasto::pipeline {

void StatusBuffer::load(std::span<const std::uint32_t> initial) {
  words_.assign(initial.begin(), initial.end());
  words_.push_back(0);  // For the stamp; see `read_back`.
  initial_ = gl::make_buffer(words_);
  buffer_ = gl::make_buffer(words_);
}

void StatusBuffer::restart() const {
  glCopyNamedBufferSubData(initial_.get(), buffer_.get(), 0, 0, buffer_size());
}

// A device that was reset may drop commands and say nothing, and an earlier run's status would
// then read as success. So the last command puts a new number, the stamp, in the last word.
void StatusBuffer::read_back() {
  const std::uint32_t stamp = ++stamps_;
  glClearNamedBufferSubData(buffer_.get(), GL_R32UI, buffer_size() - 4, 4, GL_RED_INTEGER,
                            GL_UNSIGNED_INT, &stamp);
  const gl::ReadBack copy(buffer_, 0, buffer_size());
  std::copy_n(copy.as<std::uint32_t>(), words_.size(), words_.begin());
  if (words_.back() != stamp) gl::fail_reset();
}

}  // namespace impasto::pipeline
