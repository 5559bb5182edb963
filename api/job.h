// Requests validated into the solver's types.
#pragma once

#include <functional>

#include "api/failure.h"
#include "api/host.h"
#include "proto/instance_proto.h"
#include "solver/analysis/hints.h"
#include "solver/odds/simulation.h"
#include "solver/solve.h"

namespace dealproof::api {

enum class JobKind {
  kOneInstance,  // May ask for the best score, and use a spare core.
  kAnalysis,     // May use a spare core.
  kOneOfMany,    // Keeps to one thread, and is not cut to end by CallBudget::answer_by.
  kSatOnly,
};

// The validated options of a request.
class Job {
 public:
  // Throws InputError naming a field of "options".
  Job(const v1::Options& options, Game game, JobKind kind, const CallBudget& call);

  const SolveOptions& options() const { return options_; }

  // Calls work(budget) with the time limit counted from now.
  template <typename Work>
  auto Within(const StopSignal& stop, const Work& work) const {
    const StopSignal timed(&stop, std::min(answer_by_, SecondsFromNow(seconds_)));
    return work(Budget{&timed, budget_.work, budget_.memory, budget_.seed});
  }

  // The same for work that answers. Throws Cancelled.
  Answer Decide(const StopSignal& stop, const std::function<Answer(const Budget&)>& work) const;
  Answer Solve(const Instance& instance, const StopSignal& stop) const;

 private:
  SolveOptions options_;
  double seconds_;
  Clock::time_point answer_by_;
  Budget budget_;  // Without its stop signal.
};

// Resolves an instance, and tells the host what it holds. Throws InputError naming a field of
// `field`, or CallError.
Resolved ReadInstance(const v1::Instance& message, const CallBudget& call,
                      UnseenCards unseen = UnseenCards::kRefused,
                      const std::string& field = "instance");

// For the calls of simulated players. The first two throw InputError. The last is the failure of
// their games at a limit, and throws Cancelled.
void RefuseEngineOptions(v1::Options options);
odds::Player ReadPlayer(v1::Player player);
CallError FailureAt(Limit limit, const StopSignal& stop);

// From the fields "played" and "turn_ended". Throws InputError.
Position ReadPosition(const v1::PlayOrder& played, bool turn_ended, Game game);

// From the field "good_games"; 0 if it is not set. Throws InputError.
template <typename Request>
int ReadGoodGames(const Request& request) {
  constexpr int kMostGames = 1'000'000;
  if (request.has_good_games()) RequireInRange("good_games", request.good_games(), 1, kMostGames);
  return static_cast<int>(request.good_games());
}

}  // namespace dealproof::api
