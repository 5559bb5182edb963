// CSV as spreadsheets and people leave it.
#pragma once

#include <string>
#include <string_view>

namespace dealproof {

// A field that holds `text`, quoted if need be, which no spreadsheet will run as a formula.
std::string CsvText(std::string_view text);

}  // namespace dealproof
