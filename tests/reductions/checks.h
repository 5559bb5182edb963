// What the tests of all reductions ask.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "games/replay/replay.h"
#include "tests/support/exhaustive.h"

namespace dealproof::testing {

template <typename Action>
void ExpectRefusal(const Action& action, std::string_view message) {
  try {
    action();
    ADD_FAILURE() << "accepted, but expected: " << message;
  } catch (const InputError& error) {
    EXPECT_THAT(error.what(), ::testing::HasSubstr(std::string(message)));
  }
}

// Holds a reduction against the solution that brute force found, or did not find.
class Faithfulness {
 public:
  template <typename Reduction, typename Solution>
  void Check(const Reduction& reduction, const std::optional<Solution>& solution) {
    ++(solution ? yes_ : no_);
    ASSERT_EQ(Exhaust(reduction.instance()).verdict(),
              solution ? Verdict::kWinnable : Verdict::kUnwinnable);
    if (!solution) return;
    const auto moves = reduction.Forward(*solution);
    const ReplayResult replay = Replay(reduction.instance(), moves);
    ASSERT_EQ(replay.outcome, Outcome::kWins) << replay.reason;
    // Forward refuses anything but a solution.
    EXPECT_EQ(reduction.Forward(reduction.Backward(moves)), moves);
  }

  void ExpectBothAnswers(int at_least) const {
    EXPECT_GE(yes_, at_least);
    EXPECT_GE(no_, at_least);
  }

 private:
  int yes_ = 0;
  int no_ = 0;
};

}  // namespace dealproof::testing
