// The bytes of version 1, as docs/certificates.md gives them, and what is said of wrong ones.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/formats/deal_text.h"
#include "tests/certificate/certificates.h"
#include "tests/support/random_instances.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;

Instance FromText(std::string_view text) { return ReadDealText(text, Format::kAuto, {}).instance; }

Instance OnePile() {
  return FromText("Cards: 1..4\nHand: 2\nPlay: 1\nPiles: up\nJump: 0\nDeck: 1 3 4 2\n");
}

Instance TwoColumns(const std::string& draw) {
  const GolfCards cards = {.columns = {{{9, Suit::kClubs}, {3, Suit::kClubs}}, {{4, Suit::kClubs}}},
                           .foundation = Card{2, Suit::kClubs},
                           .stock = {{5, Suit::kClubs}}};
  return GolfInstance({.draw = draw == "any-time" ? DrawRule::kAnyTime : DrawRule::kWhenStuck},
                      cards);
}

std::string ReasonFor(const Instance& instance, std::initializer_list<uint64_t> numbers) {
  return CheckCertificate(instance, Header(GameOf(instance)) + Numbers(numbers)).reason;
}

TEST(CertificateFormat, TheGameAsDocumented) {
  EXPECT_EQ(ReasonFor(OnePile(), {1, 0, 0, 0}), "");
  EXPECT_EQ(WriteCertificate(OnePile()).bytes, Header(Game::kTheGame) + Numbers({1, 0, 0, 0}));
  // Dead positions may be listed too.
  EXPECT_EQ(ReasonFor(OnePile(), {1, 4, 1, 0, 0, 2, 7, 0, 0}), "");
  EXPECT_THAT(ReasonFor(OnePile(), {0}), HasSubstr("layer 1 leaves out a move from position 1"));
  EXPECT_THAT(ReasonFor(OnePile(), {1, 2, 0}), HasSubstr("no legal move leads to position 1"));
  EXPECT_THAT(ReasonFor(OnePile(), {1, 0, 2, 0}), HasSubstr("no legal move leads to position 2"));
  EXPECT_THAT(ReasonFor(OnePile(), {1, uint64_t{1} << 32}), HasSubstr("no legal move"));
  EXPECT_THAT(ReasonFor(OnePile(), {1, 0, 0, 0, 0}), HasSubstr("more bytes after"));
  EXPECT_THAT(ReasonFor(OnePile(), {UINT64_MAX}), HasSubstr("more than 9 bytes"));
}

TEST(CertificateFormat, GolfAsDocumented) {
  const Instance golf = TwoColumns("any-time");
  // The 9 has no base.
  EXPECT_EQ(ReasonFor(golf, {9, 0, 0, 0, 0}), "");
  // Without counting: forwards the 3 or the 4, and then the other. Backwards the 9 or the 4.
  EXPECT_EQ(ReasonFor(golf, {0, 0, 1, 1, 1, 2, 0, 0, 1, 2, 2, 1, 0, 0, 0}), "");
  EXPECT_EQ(ReasonFor(golf, {0, 1, 1, 0, 1, 2, 0, 1, 2, 0, 0, 1, 0}), "");
  EXPECT_THAT(ReasonFor(golf, {0, 0, 1, 1, 0}), HasSubstr("leaves out a move"));
  EXPECT_THAT(ReasonFor(golf, {14, 0, 0}), HasSubstr("a rank that this deal does not have"));
  EXPECT_THAT(ReasonFor(golf, {0, 2}), HasSubstr("an end of the game"));
  EXPECT_THAT(ReasonFor(TwoColumns("when-stuck"), {0, 1}), HasSubstr("an end of the game"));
}

TEST(CertificateFormat, TheHeaderIsChecked) {
  const auto reason = [](const std::string& bytes) {
    return CheckCertificate(OnePile(), bytes).reason;
  };
  EXPECT_THAT(reason("card,from\n"), HasSubstr("does not begin as a certificate"));
  EXPECT_THAT(reason("dealproof certificate 12\n"), HasSubstr("its version is not 1"));
  EXPECT_THAT(reason(Header(Game::kGolf)), HasSubstr("not a certificate for The Game"));
}

TEST(CertificateFormat, EveryCutIsNoticedAndPiecesMakeNoDifference) {
  const Instance deal = PresetDeal("golf-iwamoto", 1);
  const std::string bytes = WriteCertificate(deal).bytes;
  for (size_t size = 0; size < bytes.size(); size += 1 + size / 50) {
    ASSERT_EQ(CheckCertificate(deal, bytes.substr(0, size)).reason, "it is cut short") << size;
  }
  EXPECT_EQ(CheckCertificate(deal, bytes.substr(0, bytes.size() - 1)).reason, "it is cut short");
  size_t read = 0;
  const CertificateSource bytewise = [&] { return std::string_view(bytes).substr(read++, 1); };
  EXPECT_TRUE(CheckCertificate(deal, bytewise).proves_loss);
}

}  // namespace
}  // namespace dealproof::testing
