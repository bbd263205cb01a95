// Keeps a caller's OpenGL state and Impasto's apart, in a context that they share.
#pragma once

#include <functional>
#include <vector>

namespace impasto::gl {

/// Notes all the state that Impasto sets or depends on, and gives it OpenGL's initial values.
/// The destructor puts it back.
class BorrowedState {
 public:
  BorrowedState();
  ~BorrowedState();
  BorrowedState(const BorrowedState&) = delete;
  BorrowedState& operator=(const BorrowedState&) = delete;

 private:
  std::vector<std::function<void()>> undo_;
};

}  // namespace impasto::gl
