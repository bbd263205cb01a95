# Script mode: writes OUTPUT, a C++ file that defines FUNCTION, shaped like embedded_files().
# ENTRIES is a list of NAME=PATH, joined with "|".
string(REPLACE "|" ";" entries "${ENTRIES}")
set(table "")
foreach(entry IN LISTS entries)
  string(REGEX MATCH "^([^=]*)=(.*)$" matched "${entry}")
  set(name "${CMAKE_MATCH_1}")
  set(path "${CMAKE_MATCH_2}")
  file(SIZE "${path}" size)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND table "    {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"files.h\"
namespace impasto {
std::span<const EmbeddedFile> ${FUNCTION}() {
  static constexpr EmbeddedFile kFiles[] = {
${table}  };
  return kFiles;
}
}  // namespace impasto
")
