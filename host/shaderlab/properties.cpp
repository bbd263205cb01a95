#include "properties.h"

#include <fmt/core.h>

#include <sstream>

#include "fail.h"
#include "text.h"

namespace impasto {
namespace {

PropertyAttribute parse_attribute(const std::string& text) {
  const std::size_t open = text.find('(');
  PropertyAttribute attribute{std::string(trim(text.substr(0, open)))};
  if (open == std::string::npos) return attribute;
  std::istringstream arguments(text.substr(open + 1, text.rfind(')') - open - 1));
  for (std::string argument; std::getline(arguments, argument, ',');)
    attribute.arguments.emplace_back(trim(argument));
  return attribute;
}

void parse_type(Lexer& lexer, Property& property) {
  using enum PropertyType;
  constexpr std::array<std::string_view, 13> kNames = {
      "Float", "Range", "Int", "Integer", "Color",     "Vector", "2D",
      "Rect",  "Any",   "3D",  "Cube",    "CubeArray", "2DArray"};
  constexpr std::array kTypes = {Float,     Float,     Float,     Float, Color, Vector, Texture2D,
                                 Texture2D, Texture2D, Texture3D, Cube,  Cube,  Array2D};
  const Token word = lexer.expect(Token::Kind::Word, "a property type");
  const std::optional<std::size_t> found = find_name(kNames, word.text);
  if (!found) {
    fail(word.where, fmt::format("unknown property type {}", word.describe()), "property-type",
         suggest(word.text, kNames));
  }
  if (word.is("Range")) {
    lexer.expect("(");
    const float low = lexer.number();
    lexer.expect(",");
    property.range = {low, lexer.number()};
    lexer.expect(")");
  }
  property.type = kTypes.at(*found);
  property.whole = word.is("Int") || word.is("Integer");
}

Property parse_property(Lexer& lexer) {
  Property property;
  while (lexer.peek().is("["))
    property.attributes.push_back(parse_attribute(lexer.bracket_text(lexer.next())));
  property.name = lexer.expect(Token::Kind::Word, "a property's name").text;
  lexer.expect("(");
  property.label = lexer.expect(Token::Kind::String, "the property's label in quotes").text;
  lexer.expect(",");
  parse_type(lexer, property);
  lexer.expect(")");
  lexer.expect("=");
  if (property.is_texture()) {
    property.texture =
        lower(lexer.expect(Token::Kind::String, "a default texture's name in quotes").text);
    if (lexer.peek().is("{")) lexer.skip_block(lexer.next());
  } else if (property.type == PropertyType::Float) {
    property.value.x = lexer.number();
  } else {
    property.value = parse_vector(lexer);
  }
  return property;
}

}  // namespace

glm::vec4 parse_vector(Lexer& lexer) {
  glm::vec4 value(0, 0, 0, 1);
  lexer.expect("(");
  value.x = lexer.number();
  for (int i = 1; i < 4 && lexer.accept(","); ++i) value[i] = lexer.number();
  lexer.expect(")");
  return value;
}

std::vector<Property> parse_properties(Lexer& lexer) {
  std::vector<Property> properties;
  for (const Token opener = lexer.expect("{"); lexer.inside(opener);)
    properties.push_back(parse_property(lexer));
  return properties;
}

}  // namespace impasto
