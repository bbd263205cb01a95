// ShaderLab's state commands: reading them, and turning them into a RenderState.
#pragma once

#include <functional>

#include "lexer.h"
#include "state_table.h"
#include "text.h"

namespace impasto {

/// These two are read, but no `RenderState` holds them: one is ignored, and the other refused.
inline constexpr StateKey kAlphaToMask{"AlphaToMask"}, kConservative{"Conservative"};
/// The number of a render target other than the first, if a command was given for one.
inline constexpr StateKey kOtherTarget{"OtherTarget"};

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

/// Where each state that findings point to was written. `pass` stands in for any that was not.
StateSource source_of_state(const StateBlock& state, const SourceLocation& pass);

/// The number behind a name of Unity's enum, such as `UnityEngine.Rendering.BlendMode`.
std::optional<float> enum_value(std::string_view enum_name, std::string_view value_name);

}  // namespace impasto
