// Keeps a caller's OpenGL state and Impasto's apart, in a context that they share.
#pragma once

#include <functional>
#include <vector>

namespace impasto::gl {

/// Saves all the state that Impasto sets or depends on, and resets the part that Impasto assumes to
/// be at its defaults. The destructor puts the caller's state back.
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
