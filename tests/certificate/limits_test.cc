// Writing and checking keep to their limits, and a limit never costs the verdict.

#include <gtest/gtest.h>

#include <stdexcept>

#include "games/rules/input_error.h"
#include "tests/certificate/certificates.h"
#include "tests/the_game_search/deals.h"

namespace dealproof::testing {
namespace {

std::vector<Instance> LostDeals() { return {PresetDeal("golf", 3), NumberedDeal(1, {.hand = 3})}; }

bool Discard(std::string_view /*bytes*/) { return true; }

TEST(SolveWithCertificate, CertifiesALossThatAnyEngineFound) {
  const Instance deal = PresetDeal("golf", 3);
  for (const Engine engine : {Engine::kAuto, Engine::kSat, Engine::kSearch}) {
    std::string bytes;
    const Answer answer =
        SolveWithCertificate(deal, {.engine = engine}, {}, [&](std::string_view more) {
          bytes += more;
          return true;
        });
    EXPECT_EQ(answer.verdict, Verdict::kUnwinnable);
    EXPECT_EQ(answer.limit, Limit::kNone);
    EXPECT_TRUE(CheckCertificate(deal, bytes).proves_loss);
  }
}

TEST(SolveWithCertificate, WritesNothingForAWin) {
  bool written = false;
  const Answer answer = SolveWithCertificate(PresetDeal("golf", 2), {}, {},
                                             [&](std::string_view) { return written = true; });
  EXPECT_EQ(answer.verdict, Verdict::kWinnable);
  EXPECT_FALSE(written);
}

TEST(SolveWithCertificate, KeepsTheVerdictAtALimit) {
  const SolveOptions search = {.engine = Engine::kSearch};
  for (const Instance& deal : LostDeals()) {
    const uint64_t whole = SolveWithCertificate(deal, search, {}, Discard).statistics.work;
    EXPECT_EQ(SolveWithCertificate(deal, search, {.work = whole}, Discard).limit, Limit::kNone);
    const Answer tired = SolveWithCertificate(deal, search, {.work = whole - 1}, Discard);
    EXPECT_EQ(tired.verdict, Verdict::kUnwinnable);
    EXPECT_EQ(tired.limit, Limit::kWork);

    const Answer full =
        SolveWithCertificate(deal, search, {}, [](std::string_view) { return false; });
    EXPECT_EQ(full.verdict, Verdict::kUnwinnable);
    EXPECT_EQ(full.limit, Limit::kMemory);
  }
}

TEST(SolveWithCertificate, StopsWhileItWrites) {
  StopSignal stop;
  int pieces = 0;
  const Answer answer =
      SolveWithCertificate(NumberedDeal(1, {.hand = 4}), {.engine = Engine::kSearch},
                           {.stop = &stop}, [&](std::string_view) {
                             stop.Raise(Limit::kTime);
                             return ++pieces > 0;
                           });
  EXPECT_EQ(answer.verdict, Verdict::kUnwinnable);
  EXPECT_EQ(answer.limit, Limit::kTime);
  EXPECT_EQ(pieces, 1);
}

TEST(CertificateMemory, WhatCanBeWrittenCanBeCheckedInAsMuch) {
  for (const Instance& deal : LostDeals()) {
    size_t memory = 1000;
    Written written;
    while ((written = WriteCertificate(deal, {.memory = memory})).verdict == Verdict::kUndecided) {
      memory += memory / 4;
    }
    EXPECT_GT(memory, 10'000);
    EXPECT_TRUE(CheckCertificate(deal, written.bytes, {.memory = memory}).proves_loss);
    EXPECT_THROW(CheckCertificate(deal, written.bytes, {.memory = memory / 20}), InputError);
  }
}

// Gives the beginning, and then the same numbers for ever.
CertificateSource Endless(std::string beginning, std::string again) {
  return [begun = false, beginning = std::move(beginning), again = std::move(again)]() mutable {
    return std::string_view(std::exchange(begun, true) ? again : beginning);
  };
}

TEST(CertificateMemory, EndlessListsAreCutOff) {
  const Instance golf = PresetDeal("all-in-a-row", 1);
  const CheckLimits limits = {.memory = 1 << 20};
  const std::string header = Header(Game::kGolf);
  EXPECT_THROW(CheckCertificate(golf, Endless(header, Numbers({1, 0})), limits), InputError);
  EXPECT_THROW(CheckCertificate(golf, Endless(header + Numbers({0, 0}), Numbers({1, 3})), limits),
               InputError);
  const auto stop = [] { throw std::runtime_error("stopped"); };
  EXPECT_THROW(CheckCertificate(golf, Endless(header, Numbers({1})), {.poll = stop}),
               std::runtime_error);
}

}  // namespace
}  // namespace dealproof::testing
