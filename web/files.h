// The files of this folder, built into the programs.
#pragma once

#include <optional>
#include <string_view>

namespace dealproof {

// The text of a file by its name. "drawing.js" is table.js joined with all that it imports.
std::optional<std::string_view> WebFile(std::string_view name);

}  // namespace dealproof
