// The numbers of a certificate, and the limits on checking it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "games/replay/certificate.h"

namespace dealproof::checker {

// Says why a certificate proves nothing, and ends the check.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Reader {
 public:
  Reader(const CertificateSource& source, const CheckLimits& limits)
      : source_(source), limits_(limits) {}

  // These throw Refusal. The first says whether prices follow, and not layers.
  bool Header(Game game);
  uint64_t Number();
  void End();

  // Counts memory as it is taken, and throws InputError past the limit.
  void Hold(size_t bytes);
  void Release(size_t bytes) { held_ -= bytes; }

  // Counts the cards, piles or positions that were looked at, and polls now and then.
  void Exert(size_t effort) {
    constexpr size_t kEffortBetweenPolls = 200'000;
    effort_ += effort;
    if (effort_ < kEffortBetweenPolls) return;
    effort_ = 0;
    limits_.poll();
  }

 private:
  bool AtEnd();
  uint8_t Byte();

  const CertificateSource& source_;
  const CheckLimits& limits_;
  std::string_view piece_;
  size_t held_ = 0;
  size_t effort_ = 0;
};

// These read all that follows the header, and return only if it proves the loss.
void CheckLoss(const GolfInstance& instance, Reader& reader);
void CheckLoss(const TheGameInstance& instance, Reader& reader);
void CheckLossByPrices(const TheGameInstance& instance, Reader& reader);

}  // namespace dealproof::checker
