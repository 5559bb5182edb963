// Native search. Play orders are not replayed here; Solve does that.
#pragma once

#include <memory>

#include "solver/engine_run.h"
#include "solver/spare_core.h"

namespace dealproof {

// The method of a loss that was proved without going through the positions.
inline constexpr char kByRelaxation[] = "relaxation";

// "Unwinnable" comes only from a complete method. With `best`, Answer::score is always set, and
// is the best line so far at a limit. Pauses and spare cores change neither the final answer nor
// its work.
std::unique_ptr<EngineRun> StartSearch(const GolfInstance& instance, bool best,
                                       const Budget& budget, const SpareCore& spare_core = {});
std::unique_ptr<EngineRun> StartSearch(const TheGameInstance& instance, bool best,
                                       const Budget& budget, const SpareCore& spare_core = {});

// Whether the search has work for them.
bool UsesSpareCores(const TheGameInstance& instance, bool best);

template <typename Deal>
Answer Search(const Deal& instance, const Budget& budget) {
  return StartSearch(instance, false, budget)->Finish();
}

template <typename Deal>
Answer SearchBest(const Deal& instance, const Budget& budget) {
  return StartSearch(instance, true, budget)->Finish();
}

}  // namespace dealproof
