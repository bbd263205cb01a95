// ShaderLab's state commands: reading them, and turning them into a RenderState.
#pragma once

#include <functional>

#include "lexer.h"
#include "state_table.h"
#include "text.h"

namespace impasto {

/// This command is parsed, but `RenderState` has no member for it. When on, it is refused.
inline constexpr StateKey kConservative{"Conservative"};
/// A marker key, present if a command addressed a render target other than 0. Its value is that
/// target's number.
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

/// Evaluates the commands, using `look_up` for values that name a property. Throws `Error` for a
/// value outside its enum, and for the logical blend operations.
RenderState resolve_state(const StateBlock& state, const PropertyLookup& look_up,
                          Diagnostics& diagnostics);

/// The source location of each state that a report's findings can point to. A state that the shader
/// does not set gets the location `pass`.
StateSource source_of_state(const StateBlock& state, const SourceLocation& pass);

/// The number of `value_name` in one of Unity's render-state enums, such as
/// `UnityEngine.Rendering.BlendMode`. Nothing if either name is unknown.
std::optional<float> enum_value(std::string_view enum_name, std::string_view value_name);

}  // namespace impasto
