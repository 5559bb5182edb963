// Deal numbers run to 10^20, past 64 bits.
#pragma once

#include <string>
#include <string_view>

namespace dealproof {

__extension__ using DealNumber = unsigned __int128;

inline constexpr DealNumber kLastDeal = DealNumber{10'000'000'000} * 10'000'000'000;

// Throws InputError, naming `field`, unless the text is a decimal number from 1 to 10^20.
DealNumber ParseDealNumber(std::string_view text, std::string_view field = "deal");

std::string ToDecimal(DealNumber number);

}  // namespace dealproof
