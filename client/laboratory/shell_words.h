// Commands as a shell quotes them. Nothing here starts a shell or expands anything.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dealproof {

// Splits at white space, but for that in single or double quotes or after a backslash. Throws
// InputError.
std::vector<std::string> SplitCommand(std::string_view command);

// One line that a shell splits into these words.
std::string JoinCommand(const std::vector<std::string>& words);

}  // namespace dealproof
