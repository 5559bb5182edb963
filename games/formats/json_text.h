// JSON as it is pasted: below comments, or in a code fence.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dealproof {

// The text with its code fences and its leading comments left blank, so that lines keep their
// numbers.
std::string BareJson(std::string_view clean_text);

// The first keys of the outermost object, as far as the JSON is sound; or none at all if the text
// does not set out as JSON. "{5, 9, 1}" is only a list in brackets.
std::optional<std::vector<std::string>> OuterJsonKeys(std::string_view clean_text);

}  // namespace dealproof
