// The status buffer: the words in which kernels report counts and overflows to the host, and size
// one another's indirect dispatches.
#pragma once

#include "gl_objects.h"

namespace impasto::pipeline {

class StatusBuffer {
 public:
  /// Sets the words that the buffer starts with each time the frame is executed.
  void load(std::span<const std::uint32_t> initial);
  /// Resets the buffer on the device to those words.
  void restart() const;
  /// Waits for the device, and copies its words. Throws `Error` if it was reset.
  void read_back();

  std::span<const std::uint32_t> words() const { return words_; }  ///< As last read back.
  const gl::Buffer& buffer() const { return buffer_; }
  /// The memory on the device, which holds the initial words as well as the live ones.
  std::uint64_t bytes() const { return 2 * words_.size() * sizeof(std::uint32_t); }

 private:
  GLsizeiptr buffer_size() const { return static_cast<GLsizeiptr>(bytes() / 2); }

  std::vector<std::uint32_t> words_;
  gl::Buffer initial_, buffer_;
  std::uint32_t stamps_ = 0;
};

}  // namespace impasto::pipeline
