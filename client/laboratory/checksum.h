// Tells one instance or program from another in saved rows.
#pragma once

#include <string>
#include <string_view>

namespace dealproof {

// The first 16 hexadecimal digits of the SHA-256.
std::string Checksum(std::string_view bytes);

}  // namespace dealproof
