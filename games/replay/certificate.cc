#include "games/replay/certificate.h"

#include <fmt/format.h>

#include <utility>

#include "games/replay/certificate_reader.h"
#include "games/rules/input_error.h"

namespace dealproof {
namespace checker {

bool Reader::AtEnd() {
  if (piece_.empty()) piece_ = source_();
  return piece_.empty();
}

uint8_t Reader::Byte() {
  if (AtEnd()) throw Refusal("it is cut short");
  const auto byte = static_cast<uint8_t>(piece_.front());
  piece_.remove_prefix(1);
  return byte;
}

uint64_t Reader::Number() {
  Exert(1);
  uint64_t number = 0;
  for (int shift = 0; shift < 63; shift += 7) {
    const uint64_t byte = Byte();
    number |= (byte & 0x7F) << shift;
    if (byte < 0x80) return number;
  }
  throw Refusal("it has a number of more than 9 bytes");
}

bool Reader::Header(Game game) {
  const auto expect = [&](std::string_view text, const char* otherwise) {
    for (const char letter : text) {
      if (Byte() != static_cast<uint8_t>(letter)) throw Refusal(otherwise);
    }
  };
  expect("dealproof certificate ", "it does not begin as a certificate does");
  expect("1\n", "its version is not 1, the one that this release can check");
  const uint64_t kind = Number();
  if (game == Game::kGolf ? kind == 1 : kind == 2 || kind == 3) return kind == 3;
  throw Refusal(fmt::format("it is not a certificate for {}", ToString(game)));
}

void Reader::End() {
  if (!AtEnd()) throw Refusal("there are more bytes after its last layer");
}

void Reader::Hold(size_t bytes) {
  held_ += bytes;
  if (held_ <= limits_.memory) return;
  throw InputError("certificate", fmt::format("checking it is past the memory limit of {} MiB",
                                              limits_.memory >> 20));
}

}  // namespace checker

CertificateCheck CheckCertificate(const Instance& instance, const CertificateSource& source,
                                  const CheckLimits& limits) {
  checker::Reader reader(source, limits);
  try {
    if (reader.Header(GameOf(instance))) {
      checker::CheckLossByPrices(std::get<TheGameInstance>(instance), reader);
    } else {
      std::visit([&](const auto& deal) { checker::CheckLoss(deal, reader); }, instance);
    }
    reader.End();
  } catch (const checker::Refusal& refusal) {
    return {false, refusal.what()};
  }
  return {true};
}

CertificateCheck CheckCertificate(const Instance& instance, std::string_view whole,
                                  const CheckLimits& limits) {
  return CheckCertificate(instance, [&] { return std::exchange(whole, {}); }, limits);
}

}  // namespace dealproof
