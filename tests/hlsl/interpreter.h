// Runs the typed tree as it stands, one scalar at a time. Compiled programs are held to it.
#pragma once

#include <algorithm>
#include <numeric>

#include "evaluator.h"

namespace impasto::test {

class Interpreter : public hlsl::Evaluator {
 public:
  // Every uniform's scalars are `given`.
  Interpreter(const hlsl::Tree& tree, double given) {
    for (const hlsl::Variable* global : tree.globals) {
      const bool is_uniform = global->storage == hlsl::Variable::Storage::Uniform;
      values_[global] = global->initializer != nullptr
                            ? value(*global->initializer)
                            : hlsl::Scalars(global->type->size, is_uniform ? given : 0);
    }
  }

  hlsl::Scalars call(const hlsl::Function& function) {
    run(*function.body);
    return returned_;
  }

 private:
  using Expr = hlsl::Expr;
  using Statement = hlsl::Statement;
  enum class Flow : std::uint8_t { Next, Break, Continue, Return };

  // Some of a variable's scalars.
  struct Target {
    const hlsl::Variable* variable;
    std::vector<std::uint32_t> scalars;
  };

  hlsl::Scalars value(const Expr& expr) { return evaluate(expr).value(); }
  hlsl::Scalars& storage(const hlsl::Variable& variable) {
    return values_
        .try_emplace(&variable, variable.constant.value_or(hlsl::Scalars(variable.type->size)))
        .first->second;
  }

  Target target_of(const Expr& expr) {
    Target part{expr.variable, std::vector<std::uint32_t>(expr.type->size)};
    std::iota(part.scalars.begin(), part.scalars.end(), 0);
    if (expr.kind == Expr::Kind::Variable) return part;
    const Target whole = target_of(*expr.operands[0]);
    std::size_t first = 0;
    if (expr.kind == Expr::Kind::Member) first = expr.operands[0]->type->offset_of(expr.index);
    if (expr.kind == Expr::Kind::Index) {
      const std::size_t last = whole.scalars.size() / expr.type->size - 1;
      first = static_cast<std::size_t>(
                  std::clamp(value(*expr.operands[1])[0], 0.0, static_cast<double>(last))) *
              expr.type->size;
    }
    part.variable = whole.variable;
    for (std::uint32_t& i : part.scalars)
      i = whole.scalars[expr.kind == Expr::Kind::Compose ? expr.picks[i] : first + i];
    return part;
  }

  // A target may be a cast, so each scalar is converted on its way.
  hlsl::Scalars load(const Target& target, const hlsl::Type& type) {
    hlsl::Scalars scalars;
    const auto own = target.variable->type->leaves(), seen = type.leaves();
    for (const std::uint32_t i : target.scalars)
      scalars.push_back(
          hlsl::converted(storage(*target.variable)[i], own[i]->base, seen[scalars.size()]->base));
    return scalars;
  }
  void store(const Target& target, const hlsl::Type& type, const hlsl::Scalars& scalars) {
    const auto own = target.variable->type->leaves(), seen = type.leaves();
    for (std::size_t k = 0; const std::uint32_t i : target.scalars) {
      storage(*target.variable)[i] = hlsl::converted(scalars[k], seen[k]->base, own[i]->base);
      ++k;
    }
  }

  hlsl::Scalars call_with_arguments(const Expr& expr) {
    std::vector<hlsl::Scalars> arguments;
    std::map<std::size_t, Target> outputs;
    for (const Expr* operand : expr.operands) {
      if (operand->kind != Expr::Kind::OutArgument) {
        arguments.push_back(value(*operand));
        continue;
      }
      const Target& target = outputs[arguments.size()] = target_of(*operand->operands[0]);
      if (operand->previous != nullptr)
        values_[operand->previous] = load(target, *operand->operands[0]->type);
      arguments.push_back(operand->previous != nullptr ? value(*operand->operands[2])
                                                       : hlsl::Scalars(operand->type->size));
    }
    for (std::size_t i = 0; i < arguments.size(); ++i)
      values_[expr.function->parameters[i]] = arguments[i];
    hlsl::Scalars result = call(*expr.function);
    for (const auto& [i, target] : outputs) {
      const Expr& argument = *expr.operands[i];
      values_[argument.variable] = values_[expr.function->parameters[i]];
      store(target, *argument.operands[0]->type, value(*argument.operands[1]));
    }
    return result;
  }

  std::optional<hlsl::Scalars> evaluate_stateful(const Expr& expr) override {
    if (expr.kind == Expr::Kind::Variable) return storage(*expr.variable);
    if (expr.kind == Expr::Kind::Call) return call_with_arguments(expr);
    if (expr.kind != Expr::Kind::Assign) return {};
    const Target target = target_of(*expr.operands[0]);
    const hlsl::Scalars before = load(target, *expr.type);
    if (expr.previous != nullptr) values_[expr.previous] = before;
    const hlsl::Scalars after = value(*expr.operands[1]);
    store(target, *expr.type, after);
    return expr.symbol == "postfix" ? before : after;
  }

  Flow run_all(std::span<const Statement> statements) {
    for (const Statement& statement : statements) {
      if (const Flow flow = run(statement); flow != Flow::Next) return flow;
    }
    return Flow::Next;
  }

  Flow run_loop(const Statement& loop) {
    for (std::int64_t pass = 0; pass < loop.number.value_or(INT64_MAX); ++pass) {
      const bool is_tested =
          loop.value != nullptr && (pass > 0 || loop.kind == Statement::Kind::Loop);
      if (is_tested && value(*loop.value)[0] == 0) break;
      const Flow flow = run(loop.body[0]);
      if (flow == Flow::Return) return flow;
      if (flow == Flow::Break) break;
      if (loop.step != nullptr) value(*loop.step);
    }
    return Flow::Next;
  }

  Flow run_switch(const Statement& choice) {
    const auto labelled = [&](std::optional<std::int64_t> number) {
      return std::ranges::find_if(choice.body, [&](const Statement& each) {
        return each.kind == Statement::Kind::Case && each.number == number;
      });
    };
    auto first = labelled(static_cast<std::int64_t>(value(*choice.value)[0]));
    if (first == choice.body.end()) first = labelled({});
    const Flow flow = run_all({first, choice.body.end()});
    return flow == Flow::Break ? Flow::Next : flow;
  }

  Flow run(const Statement& statement) {
    using enum Statement::Kind;
    switch (statement.kind) {
      case Block: return run_all(statement.body);
      case If: {
        const std::size_t branch = value(*statement.value)[0] != 0 ? 0 : 1;
        return branch < statement.body.size() ? run(statement.body[branch]) : Flow::Next;
      }
      case Loop:
      case DoLoop: return run_loop(statement);
      case Switch: return run_switch(statement);
      case Break: return Flow::Break;
      case Continue: return Flow::Continue;
      case Return:
        returned_ = statement.value != nullptr ? value(*statement.value) : hlsl::Scalars{};
        return Flow::Return;
      case InitializeOnce:
        if (initialized_.insert(&statement).second) value(*statement.value);
        break;
      case Expression: value(*statement.value); break;
      case Case: break;
    }
    return Flow::Next;
  }

  hlsl::Scalars returned_;
  std::set<const Statement*> initialized_;
};

}  // namespace impasto::test
