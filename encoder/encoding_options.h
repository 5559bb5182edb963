// What a user may choose about the CNF.
#pragma once

#include <optional>
#include <string>

namespace dealproof {

// How "at most one of these" becomes clauses. kDefault chooses by the number of literals.
enum class AtMostOne { kDefault, kPairwise, kSequential, kCommander, kProduct };

struct EncodingOptions {
  std::string encoding;  // Empty: choose by the instance's shape.
  AtMostOne at_most_one = AtMostOne::kDefault;
  std::optional<bool> symmetry_breaking;  // Unset: as suits the encoding.
};

}  // namespace dealproof
