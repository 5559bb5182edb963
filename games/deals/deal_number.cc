#include "games/deals/deal_number.h"

#include <fmt/format.h>

#include "games/rules/input_error.h"

namespace dealproof {

DealNumber ParseDealNumber(std::string_view text, std::string_view field) {
  DealNumber number = 0;
  bool digits_only = true;
  for (const char digit : text) {
    digits_only = digit >= '0' && digit <= '9';
    if (!digits_only || number > kLastDeal) break;
    number = number * 10 + (digit - '0');
  }
  if (!digits_only || number < 1 || number > kLastDeal) {
    throw InputError(std::string(field), Quoted(text) + " is not a deal number from 1 to 10^20");
  }
  return number;
}

std::string ToDecimal(DealNumber number) { return fmt::format("{}", number); }

}  // namespace dealproof
