// What self-contained pages are made with.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace dealproof {

// A file of client/reports/assets or of web, by its name.
std::string_view Asset(std::string_view name);

// Text that stays text in HTML and SVG, as content or in a quoted attribute.
std::string EscapeMarkup(std::string_view text);

// The asset `name`, with each {{key}} replaced by its markup, or else by the asset of that name.
// What is put in is not read again, so it may hold braces.
std::string FillPage(std::string_view name, const std::map<std::string_view, std::string>& markup);

}  // namespace dealproof
