// ShaderLab's state commands: reading them, and turning them into a RenderState.
#pragma once

#include <functional>

#include "impasto/state.h"
#include "lexer.h"
#include "text.h"

namespace impasto {

/// The commands that `parse_state_command` knows.
Names state_commands();

/// Reads the arguments of `command` into `state`. Returns false if it is no state command.
bool parse_state_command(const Token& command, Lexer& lexer, StateBlock& state);

/// A number, or `[_Property]`.
StateValue parse_number_or_property(Lexer& lexer);

/// Adds the commands of `outer` that `inner` does not have.
void inherit_state(const StateBlock& outer, StateBlock& inner);

/// Gives the number that a `[_Property]` stands for.
using PropertyLookup = std::function<float(const StateValue&)>;

/// Throws `Error` for a value outside its enum, and for the logical blend operations.
RenderState resolve_state(const StateBlock& state, const PropertyLookup& look_up,
                          Diagnostics& diagnostics);

/// ShaderLab's spellings.
std::string_view name_of(Compare value);
std::string_view name_of(StencilOp value);
std::string_view name_of(BlendFactor value);
std::string_view name_of(BlendOp value);
std::string_view name_of(Cull value);

/// The number behind a name of Unity's enum, such as `UnityEngine.Rendering.BlendMode`.
std::optional<float> enum_value(std::string_view enum_name, std::string_view value_name);

}  // namespace impasto
