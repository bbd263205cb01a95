// Hashes that may be stored. Unlike `std::hash`, they are the same with every compiler and release.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace impasto {

std::uint64_t hash_bytes(std::string_view bytes);

/// XXH64 with a seed of 0, which is how Unity makes ids from names.
std::uint64_t xxhash64(std::string_view bytes);

/// A 128-bit hash as 32 hexadecimal digits, for when a collision would give a wrong result.
std::string digest_of(std::string_view bytes);

}  // namespace impasto
