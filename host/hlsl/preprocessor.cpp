#include "preprocessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "impasto/limits.h"
#include "macros.h"
#include "text.h"

namespace impasto {
namespace hlsl {
namespace {

// The tokens as they were written, with single spaces.
std::string spelling_of(std::span<const Token> tokens) {
  std::string text;
  for (const Token& token : tokens)
    text.append(token.follows_space && !text.empty() ? " " : "").append(token.text);
  return text;
}

class Preprocessor {
 public:
  Preprocessor(const HlslSource& source, SourceArena& arena, bool forgives,
               Branches counted = Branches::Taken)
      : source_(source), arena_(arena), forgives_(forgives), counted_(counted), macros_(arena) {
    files_.push_back({Lexer(arena.add_file(source.where.file, source.text))});
  }

  void define(const std::string& name) {
    Lexer lexer(arena_.add_file(std::string(kBuiltIn) + "prelude", name + " 1"));
    macros_.define({lexer.next(), lexer.next()}, {});
  }

  // The next token of the code that is compiled, before macros are expanded.
  Token next() {
    for (;;) {
      const Token token = files_.back().lexer.next();
      if (++tokens_read_ > limits::kMaxShaderTokens)
        refuse_limit(token.place, "this program's count of tokens", limits::kMaxShaderTokens);
      if (token.kind == Token::Kind::End) {
        if (!files_.back().branches.empty() && !forgives_)
          refuse(files_.back().branches.back().place, "this #if has no #endif");
        if (files_.size() == 1) return end_ = token;
        files_.pop_back();
      } else if (token.is("#") && token.starts_line) {
        run_directive(token.place);
      } else if (is_live()) {
        return token;
      }
    }
  }

  Tokens run() {
    Tokens tokens = macros_.expand([this] { return next(); });
    // An error at the end is best shown at the last token.
    tokens.push_back({.place = tokens.empty() ? end_.place : tokens.back().place});
    return tokens;
  }

  std::vector<Pragma> pragmas;

 private:
  struct Branch {
    Place place;
    bool is_live = false;
    bool is_settled = false;  // No later part of it is taken.
  };
  struct OpenFile {
    Lexer lexer;
    std::vector<Branch> branches;
    bool hides_pragmas = false;
  };

  bool is_live() const {
    return files_.back().branches.empty() || files_.back().branches.back().is_live;
  }

  void run_directive(const Place& place) {
    Tokens line;
    for (Lexer& lexer = files_.back().lexer; !lexer.at_line_end(); ++tokens_read_) {
      line.push_back(lexer.next());
      if (line.size() > limits::kMaxShaderTokens)
        refuse_limit(place, "this line's count of tokens", limits::kMaxShaderTokens);
    }
    if (line.empty()) return;
    const Token name = line[0];
    line.erase(line.begin());
    try {
      if (!run_conditional(name, line) && is_live()) run_command(name, line);
    } catch (const Error& error) {
      if (!forgives_ || error.diagnostic().rule == "limit" ||
          error.diagnostic().rule == "include-cycle")
        throw;
    }
  }

  bool holds(const Token& name, const Tokens& line) {
    if (!name.text.ends_with("def"))
      return condition_holds(macros_.expand(line, true), macros_, name.place);
    const auto word = std::ranges::find_if(line, &Token::is_word);
    if (word == line.end()) refuse(name.place, fmt::format("#{} needs a name", name.text));
    return macros_.is_defined(word->text) != name.text.ends_with("ndef");
  }

  // Returns false if the directive is of another kind.
  bool run_conditional(const Token& name, const Tokens& line) {
    std::vector<Branch>& branches = files_.back().branches;
    if (name.is("if") || name.is("ifdef") || name.is("ifndef")) {
      branches.push_back({name.place, false, !is_live()});
    } else if (!name.is("elif") && !name.is("else") && !name.is("endif")) {
      return false;
    }
    if (branches.empty()) refuse(name.place, fmt::format("this #{} has no #if", name.text));
    if (name.is("endif")) return branches.pop_back(), true;
    Branch& branch = branches.back();
    if (counted_ == Branches::All) {
      branch.is_live = !branch.is_settled && !(line.size() == 1 && line[0].is("0"));
      return true;
    }
    branch.is_live = false;
    // An #elif with no condition is met in shipped code, and stands for #else.
    branch.is_live = !branch.is_settled &&
                     (name.is("else") || (name.is("elif") && line.empty()) || holds(name, line));
    branch.is_settled |= branch.is_live;
    return true;
  }

  void run_command(const Token& name, const Tokens& line) {
    if (name.is("define")) return macros_.define(line, name.place);
    if (name.is("undef")) return macros_.undefine(line.empty() ? "" : line[0].text);
    if (name.is("include") || name.is("include_with_pragmas")) return include(name, line);
    if (name.is("pragma")) return add_pragmas(name.place, line);
    if (name.is("line")) return renumber(name, macros_.expand(line));
    if (name.is("error")) refuse(name.place, "#error " + spelling_of(line));
    if (name.is("warning") || name.is("define_for_platform_compiler")) return;
    constexpr std::array<std::string_view, 11> kDirectives = {
        "define", "undef",  "include", "pragma", "error", "if",
        "ifdef",  "ifndef", "elif",    "else",   "endif"};
    refuse(name.place, fmt::format("'#{}' is no directive", name.text),
           suggest(name.text, kDirectives));
  }

  void renumber(const Token& name, const Tokens& line) {
    const std::optional<double> number = line.empty() ? std::nullopt : parse_number(line[0].text);
    if (!number || *number < 0 || *number > 1e9) refuse(name.place, "#line needs a number");
    Lexer& lexer = files_.back().lexer;
    SourceFile& file = arena_.files.emplace_back(lexer.file());
    if (line.size() > 1 && line[1].kind == Token::Kind::String)
      file.name = line[1].text.substr(1, line[1].text.size() - 2);
    lexer.renumber(file, static_cast<int>(*number));
  }

  void include(const Token& directive, const Tokens& line) {
    const Tokens words = !line.empty() && line[0].is_word() ? macros_.expand(line) : line;
    const std::string written = spelling_of(words);
    const std::size_t end = written.find_first_of("\">", 1);
    if (end == std::string::npos || (written[0] != '"' && written[0] != '<'))
      refuse(directive.place, "#include needs a file's name in quotes");
    const std::string name = written.substr(1, end - 1);
    const Place& place = words[0].place;
    if (files_.size() > limits::kMaxNesting || ++includes_ > limits::kMaxIncludes) {
      throw Error(ErrorKind::BadInput,
                  diagnose(place, fmt::format("'{}' is included without end", name),
                           "include-cycle", "guard it with #ifndef"));
    }
    const SourceFile* file = find(name, place);
    if (file == nullptr) refuse(place, fmt::format("cannot find the include '{}'", name));
    if (read_once_.contains(file->text)) return;
    if ((bytes_included_ += file->text.size()) > limits::kMaxTextFileBytes)
      refuse_limit(place, "the count of bytes that this program includes",
                   limits::kMaxTextFileBytes);
    files_.push_back({Lexer(arena_.files.emplace_back(SourceFile{file->name, file->text, place})),
                      {},
                      files_.back().hides_pragmas || directive.is("include")});
  }

  // Null if there is no such file. Each is read once, however often it is named.
  const SourceFile* find(const std::string& name, const Place& place) {
    const std::string& includer = files_.back().lexer.file().name;
    const SourceFile*& known = found_[{name, includer}];
    try {
      std::optional<IncludedFile> file =
          known == nullptr && source_.include ? source_.include(name, includer) : std::nullopt;
      if (file) known = &arena_.add_file(std::move(file->name), std::move(file->text));
    } catch (const Error& error) {
      const Diagnostic& cause = error.diagnostic();
      throw Error(error.kind(), diagnose(place, cause.message, cause.rule, cause.hint));
    }
    return known;
  }

  // Unity takes a second `#pragma` on the same line as one of its own, and ignores a closing `;`.
  void add_pragmas(const Place& place, std::span<const Token> line) {
    if (!line.empty() && line[0].is("once")) read_once_.insert(place.file->text);
    if (files_.size() > 1 && is_built_in(place)) return;
    while (!line.empty()) {
      const auto end = std::ranges::find(line, "#", &Token::text);
      std::string text = spelling_of({line.begin(), end});
      if (text.ends_with(';')) text.pop_back();
      if (std::vector<std::string> words = split_words(text); !words.empty())
        pragmas.push_back(
            {std::move(words), {place.file->name, place.line}, files_.back().hides_pragmas});
      line = line.end() - end > 1 && end[1].is("pragma") ? std::span(end + 2, line.end())
                                                         : line.last(0);
    }
  }

  const HlslSource& source_;
  SourceArena& arena_;
  const bool forgives_;
  const Branches counted_;
  Macros macros_;
  std::vector<OpenFile> files_;  // The program itself, and then what it is including.
  std::map<std::pair<std::string, std::string>, const SourceFile*> found_;  // By name and includer.
  std::set<std::string_view> read_once_;  // By their text, since one file may have many paths.
  std::size_t tokens_read_ = 0, includes_ = 0, bytes_included_ = 0;
  Token end_;
};

}  // namespace

Tokens preprocess(const HlslSource& source, SourceArena& arena, const std::string& defined) {
  Preprocessor preprocessor(source, arena, false);
  if (!defined.empty()) preprocessor.define(defined);
  return preprocessor.run();
}

}  // namespace hlsl

bool Pragma::names_entry_point() const {
  constexpr std::array<std::string_view, 6> kStages = {"surface",  "vertex", "fragment",
                                                       "geometry", "hull",   "domain"};
  return std::ranges::find(kStages, words[0]) != kStages.end();
}

std::vector<Pragma> find_pragmas(const HlslSource& source, Branches branches) {
  hlsl::SourceArena arena;
  hlsl::Preprocessor preprocessor(source, arena, true, branches);
  while (preprocessor.next().kind != hlsl::Token::Kind::End) {
  }
  return std::move(preprocessor.pragmas);
}

}  // namespace impasto
