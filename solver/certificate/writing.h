// What the searches that write certificates have in common. docs/certificates.md has the
// format.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "solver/certificate/certificate.h"
#include "solver/search/the_game/meter.h"

namespace dealproof::certificate {

using the_game::EffortMeter;

// The bytes of a certificate on their way to a sink.
class Output {
 public:
  enum Kind { kGolfLayers = 1, kTheGameLayers, kTheGamePrices };

  Output(Kind kind, const CertificateSink& sink) : sink_(sink) { Number(kind); }

  void Number(uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes_ += static_cast<char>(number | 0x80);
    bytes_ += static_cast<char>(number);
  }
  // These two return false if the sink has no room.
  bool Position(uint64_t parent, uint64_t move) {
    Number(parent + 1);
    Number(move);
    return bytes_.size() < kPieceBytes || Flush();
  }
  bool Flush() { return sink_(std::exchange(bytes_, {})); }
  void EndLayer() { Number(0); }

 private:
  static constexpr size_t kPieceBytes = 1 << 16;

  const CertificateSink& sink_;
  std::string bytes_ = "dealproof certificate 1\n";
};

// Undecided means a limit: the meter's, or else the memory or the sink's room. What is written for
// a deal that turns out to be winnable has the form of a certificate, and proves nothing.
Verdict Write(const GolfInstance& instance, size_t memory, EffortMeter& meter,
              const CertificateSink& sink);
Verdict Write(const TheGameInstance& instance, size_t memory, EffortMeter& meter,
              const CertificateSink& sink);

// Never winnable. Undecided may also mean that no prices were found, and then nothing is written.
Verdict WritePrices(const TheGameInstance& instance, size_t memory, EffortMeter& meter,
                    const CertificateSink& sink);

}  // namespace dealproof::certificate
