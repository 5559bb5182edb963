// Deals, rules and results as people read them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/command.h"
#include "client/instance_flags.h"

namespace dealproof {

// "Label:   text", with its newline.
std::string Labelled(std::string_view label, std::string_view text);

// The lines that name the deal, its rules and what was assumed.
std::string HeadingText(const LoadedDeal& deal, bool with_cards);

std::string RulesLine(const LoadedDeal& deal);

// The notes that the service added to the heading's.
std::string ServiceNotes(const LoadedDeal& deal, const v1::Rules& rules);

// The line of the verdict, and ServiceNotes below it.
std::string VerdictText(const LoadedDeal& deal, const v1::Result& result,
                        std::string_view after = "");

// "turn 3 with 1 played; player 1 holds ...", or the like for Golf.
std::string PositionWords(const GolfInstance& golf);
std::string PositionWords(const TheGameInstance& game, bool one_hand = false);

// "time", "work" and so on; empty for none.
std::string LimitName(v1::Limit limit);
// "the time limit was reached".
std::string LimitWords(v1::Limit limit);

// "winnable", or "undecided (the time limit was reached)".
std::string VerdictWords(const v1::Result& result);
std::string ScoreWords(const v1::Result& result);

// Runs for Golf, turns for The Game. `instance` is the position that the moves start from.
std::string MovesText(const Instance& instance, const PlayOrder& moves);

// Who answered, and at what cost.
std::string EngineLine(const v1::Statistics& statistics);

// The heading, the verdict, any score and moves, and the engine.
std::string ResultText(const LoadedDeal& deal, const v1::Result& result);

// "medium (the player good wins 31.0% of 200 games; 95% interval 25.0% to 37.7%)".
std::string GoodRatingWords(const v1::Difficulty& difficulty);
// "medium (a simulated player wins 12.5% of 200 games)".
std::string DifficultyWords(const v1::Difficulty& difficulty);
std::string BandName(v1::Band band);

ExitCode ExitCodeOf(v1::Verdict verdict);

}  // namespace dealproof
