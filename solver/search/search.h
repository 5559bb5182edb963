// Native search. Play orders are not replayed here; Solve does that.
#pragma once

#include <memory>

#include "solver/engine_run.h"

namespace dealproof {

// "Unwinnable" comes only from an exhaustive search. With `best`, Answer::score is always set, and
// is the best line so far at a limit. Pauses change neither the final answer nor its work.
std::unique_ptr<EngineRun> StartSearch(const GolfInstance& instance, bool best,
                                       const Budget& budget);
std::unique_ptr<EngineRun> StartSearch(const TheGameInstance& instance, bool best,
                                       const Budget& budget);

template <typename Deal>
Answer Search(const Deal& instance, const Budget& budget) {
  return StartSearch(instance, false, budget)->Finish();
}

template <typename Deal>
Answer SearchBest(const Deal& instance, const Budget& budget) {
  return StartSearch(instance, true, budget)->Finish();
}

}  // namespace dealproof
