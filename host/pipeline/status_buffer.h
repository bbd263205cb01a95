// The words in which kernels report to the host, and size one another's dispatches.
#pragma once

#include "gl_objects.h"

namespace impasto::pipeline {

class StatusBuffer {
 public:
  /// Takes the words as they stand before each run.
  void load(std::span<const std::uint32_t> initial);
  /// Puts those back on the device.
  void restart() const;
  /// Waits for the device, and copies its words. Throws `Error` if it was reset.
  void read_back();

  std::span<const std::uint32_t> words() const { return words_; }  ///< As last read back.
  const gl::Buffer& buffer() const { return buffer_; }
  std::uint64_t bytes() const {
    return 2 * words_.size() * sizeof(std::uint32_t);
  }  ///< On the device.

 private:
  GLsizeiptr buffer_size() const { return static_cast<GLsizeiptr>(bytes() / 2); }

  std::vector<std::uint32_t> words_;
  gl::Buffer initial_, buffer_;
  std::uint32_t stamps_ = 0;
};

}  // namespace impasto::pipeline
