// Seeded, well-typed programs must give on the device what the interpreter gives.
#include <random>

#include "interpreter.h"
#include "programs.h"

namespace impasto::test {
namespace {

// Each value is a small multiple of a quarter, so that no operation rounds.
class ProgramMaker {
 public:
  explicit ProgramMaker(unsigned seed) : random_(seed) {}

  std::string run() {
    std::string text = "struct Pair { int2 a; float b[2]; };\n";
    for (int i = 0; i < 6; ++i) {
      const Shape shape = i == 0 ? Shape{1, 4} : any_shape();
      const std::string type = type_of(shape), value = expression(shape, 1);
      variables_.push_back({fmt::format("g{}", i), shape});
      text += fmt::format("static {} g{} = {};\n", type, i, value);
    }
    for (int i = 0; i < 2; ++i) {
      const Shape shape = any_shape();
      const std::string result = type_of(shape), first = type_of(shape), second = type_of(shape);
      variables_.insert(variables_.end(), {{"p", shape}, {"q", shape}});
      const std::string body = statement(1);
      text += fmt::format("{} f{}(inout {} p, {} q) {{ {} return {}; }}\n", result, i, first,
                          second, body, expression(shape, 1));
      variables_.resize(variables_.size() - 2);
      functions_.push_back({fmt::format("f{}", i), shape});
    }
    int count = 0;
    for (const Named& variable : variables_) count += variable.shape.size();
    text += fmt::format("struct All {{ float v[{}]; }};\nAll result() {{\n", count);
    for (int i = 0; i < 6; ++i) text += statement(2) + '\n';
    return text + "All all = {g0, g1, g2, g3, g4, g5}; return all; }\n";
  }

 private:
  struct Shape {
    int rows = 1, columns = 1;
    bool is_matrix = false;
    int size() const { return rows * columns; }
    bool operator==(const Shape&) const = default;
  };
  struct Named {
    std::string name;
    Shape shape;
  };

  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  const char* one_of(std::initializer_list<const char*> words) {
    return words.begin()[below(words.size())];
  }
  Shape any_shape() {
    return below(4) == 0 ? Shape{1 + below(3), 1 + below(3), true} : Shape{1, 1 + below(4)};
  }
  static std::string suffix_of(const Shape& shape) {
    return shape.is_matrix     ? fmt::format("{}x{}", shape.rows, shape.columns)
           : shape.columns > 1 ? std::to_string(shape.columns)
                               : "";
  }
  std::string type_of(const Shape& shape) {
    return one_of({"float", "float", "half", "int", "int", "uint", "bool"}) + suffix_of(shape);
  }

  // The arguments are made from left to right, whatever the C++ compiler's order is.
  std::string filled(const std::string& pattern, const std::vector<Shape>& shapes, int depth) {
    std::string text = pattern;
    for (const Shape& shape : shapes) {
      const std::size_t mark = text.find('@');
      text.replace(mark, 1, expression(shape, depth - 1));
    }
    return text;
  }

  Named target() {
    Named whole = variables_[below(variables_.size())];
    const Shape& shape = whole.shape;
    switch (below(shape.size() == 1 ? 1 : 3)) {
      case 0: return whole;
      case 1:
        return {filled(whole.name + "[@]", {{}}, 1),
                shape.is_matrix ? Shape{1, shape.columns} : Shape{}};
      default:
        return {whole.name + (shape.is_matrix
                                  ? fmt::format("._m{}{}_11", shape.rows - 1, shape.columns - 1)
                                  : fmt::format(".{}x", "xyzw"[shape.columns - 1])),
                {1, 2}};
    }
  }

  // Spreads, cuts or repeats a value until it has the wanted shape.
  static std::string reshaped(const std::string& text, const Shape& from, const Shape& to) {
    return from.size() >= to.size() || from.size() == 1 ? text : "(float)" + text;
  }

  std::string operation(const Shape& shape, int depth) {
    const Shape larger =
        shape.size() == 1 ? shape : Shape{shape.is_matrix ? 4 : 1, 4, shape.is_matrix};
    const Shape other = std::array{shape, larger, Shape{}}.at(below(3));
    const Named place = variables_.empty() ? Named{} : target();
    const int inner = 2 + below(3);
    switch (below(variables_.empty() ? 9 : 13)) {
      case 0:
      case 1:
        return filled(
            fmt::format("@ {} @", one_of({"+", "-", "*", "<", ">=", "==", "!=", "&&", "||"})),
            {shape, other}, depth);
      case 2: return filled("@ ? @ : @", {below(2) == 0 ? shape : Shape{}, other, shape}, depth);
      case 3:
        return filled(fmt::format("{}(@, @)", one_of({"min", "max", "step"})), {other, shape},
                      depth);
      case 4:
        return filled(fmt::format("{}(@)", one_of({"abs", "floor", "round", "sign", "saturate",
                                                   "frac", "trunc", "!", "-", "any", "all"})),
                      {shape}, depth);
      case 5:
        return filled(fmt::format("@ {}", one_of({"% 4", "% -2", "/ 2", "/ -4.0"})), {shape},
                      depth);
      case 6:
        return filled(fmt::format("(int{})@ {} (int)@", suffix_of(shape), one_of({"&", "|", "^"})),
                      {shape, {}}, depth);
      case 7: {
        const char* base = one_of({"float", "int"});
        return filled(fmt::format("mul(({0}{1}x{2})@, ({0}{2}x{3})transpose(@))", base, shape.rows,
                                  inner, shape.columns),
                      {{shape.rows, inner, true}, {shape.columns, inner, true}}, depth);
      }
      case 8: return reshaped(filled("((Pair)@).b[@]", {{1, 4}, {}}, depth), {}, shape);
      case 9:
        return reshaped(filled("(" + place.name + " = @)", {place.shape}, depth), place.shape,
                        shape);
      case 10: return reshaped("(" + place.name + "++)", place.shape, shape);
      case 11: return filled("@, @", {any_shape(), shape}, depth);
      default: break;
    }
    for (const Named& function : functions_) {
      if (function.shape == place.shape)
        return reshaped(filled(function.name + "(" + place.name + ", @)", {place.shape}, depth),
                        place.shape, shape);
    }
    return reshaped(place.name, place.shape, shape);
  }

  std::string expression(const Shape& shape, int depth) {
    const std::string type = type_of(shape);
    if (depth > 0)
      return fmt::format("({})clamp(floor((float{})({}) * 4) / 4, -9, 9)", type, suffix_of(shape),
                         operation(shape, depth));
    for (const Named& variable : variables_) {
      if (variable.shape == shape && below(2) == 0) return variable.name;
    }
    std::vector<std::string> numbers(shape.size());
    for (std::string& number : numbers)
      number = one_of({"N", "-N", "N / 4", "0", "1", "2", "-1.5", "2.5", "true"});
    return fmt::format("{}({})", type, fmt::join(numbers, ", "));
  }

  std::string statement(int depth) {
    const Named place = target();
    const int kind = below(depth > 0 ? 6 : 2);
    if (kind < 2)
      return filled(place.name + (kind == 0 ? " = @;" : " += abs(@);"), {place.shape}, 3);
    const std::string test = expression({}, 1), first = statement(depth - 1),
                      second = statement(depth - 1);
    if (kind == 2) return fmt::format("if ({}) {{ {} }} else {{ {} }}", test, first, second);
    if (kind == 3)
      return fmt::format("switch ((int){} % 2) {{ case 0: {} break; case 1: default: {} }}", test,
                         first, second);
    const char* hint = one_of({"", "[unroll(2)]"});
    return fmt::format("{0} for (int k{1} = 0; k{1} < N; ++k{1}) {{ {2} if ({3}) {4}; {5} }}", hint,
                       depth, first, test, kind == 4 ? "break" : "continue", second);
  }

  std::mt19937 random_;
  std::vector<Named> variables_, functions_;
};

void expect_same_results(unsigned seed, Backend backend) {
  const std::string code = ProgramMaker(seed).run();
  SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, code));
  const std::unique_ptr<hlsl::Tree> tree = hlsl::parse(source_of_fragment(code));
  const hlsl::Scalars expected = Interpreter(*tree, kGiven).call(*tree->function("result"));
  EXPECT_EQ(results_on(backend, code, static_cast<int>(expected.size())), expected);
}

// `--gtest_shuffle --gtest_repeat=N` tries further seeds.
TEST(HlslRandomPrograms, GiveWhatTheInterpreterGives) {
  constexpr unsigned kPrograms = 8;
  const unsigned first =
      GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() * kPrograms : 0;
  for (unsigned seed = first; seed < first + kPrograms; ++seed)
    expect_same_results(seed, Backend::Native);
  expect_same_results(first, Backend::Compute);
}

}  // namespace
}  // namespace impasto::test
