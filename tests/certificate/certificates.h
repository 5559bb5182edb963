// What the tests of certificates share.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>

#include "games/replay/certificate.h"
#include "games/rules/random.h"
#include "solver/certificate/writing.h"

namespace dealproof::testing {

struct Written {
  Verdict verdict;
  std::string bytes;  // For a winnable deal too, whose layers then go all the way.
};

// The search that writes a certificate, with no engine before it.
inline Written WriteCertificate(const Instance& instance, const Budget& budget = {}) {
  Written written;
  certificate::EffortMeter meter(budget);
  const CertificateSink sink = [&](std::string_view bytes) {
    written.bytes += bytes;
    return true;
  };
  written.verdict = std::visit(
      [&](const auto& deal) { return certificate::Write(deal, budget.memory, meter, sink); },
      instance);
  return written;
}

inline std::string Numbers(std::initializer_list<uint64_t> numbers) {
  std::string bytes;
  for (uint64_t number : numbers) {
    for (; number >= 128; number /= 128) bytes += static_cast<char>(128 + number % 128);
    bytes += static_cast<char>(number);
  }
  return bytes;
}

inline std::string Header(Game game) {
  return "dealproof certificate 1\n" + Numbers({game == Game::kGolf ? 1U : 2U});
}

// Whether someone who knows no rules, and only asks the checker, can get a certificate past it.
// They list every move that it calls legal, and then drop every position that it lets them drop. So
// they make use of any argument that the checker accepts, whether or not it is true.
bool ForgerSucceeds(const Instance& instance, Random& random);

}  // namespace dealproof::testing
