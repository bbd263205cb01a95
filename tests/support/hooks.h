// Stands between the library and the driver, to watch or to break what passes.
// Making a renderer reloads OpenGL's functions, so a hook is set after that.
#pragma once

#include <glad/gl.h>

#include <functional>
#include <string>
#include <utility>

namespace impasto::test {

// Replaces one of glad's functions while it lives, as in `Hook<glad_glFinish> hook([] {})`.
template <auto& kFunction, typename = std::remove_reference_t<decltype(kFunction)>>
class Hook;

template <auto& kFunction, typename Result, typename... Arguments>
class Hook<kFunction, Result(GLAD_API_PTR*)(Arguments...)> {
 public:
  explicit Hook(std::function<Result(Arguments...)> replacement) {
    stand_in = std::move(replacement);
    real = std::exchange(kFunction, call);
  }
  ~Hook() { kFunction = real; }
  Hook(const Hook&) = delete;
  Hook& operator=(const Hook&) = delete;

  static inline Result(GLAD_API_PTR* real)(Arguments...) = nullptr;

 private:
  static Result GLAD_API_PTR call(Arguments... arguments) { return stand_in(arguments...); }

  static inline std::function<Result(Arguments...)> stand_in;
};

// Edits the text of every kernel that is compiled while it lives.
class EditedKernels {
 public:
  explicit EditedKernels(std::function<void(std::string&)> edit)
      : hook_([edit = std::move(edit)](GLuint shader, GLsizei, const GLchar* const* texts,
                                       const GLint*) {
          std::string text = texts[0];
          edit(text);
          const char* start = text.c_str();
          Hook<glad_glShaderSource>::real(shader, 1, &start, nullptr);
        }) {}

 private:
  Hook<glad_glShaderSource> hook_;
};

// Returns whether `from` was there.
inline bool replace_first(std::string& text, std::string_view from, std::string_view to) {
  const std::size_t at = text.find(from);
  if (at != std::string::npos) text.replace(at, from.size(), to);
  return at != std::string::npos;
}

}  // namespace impasto::test
