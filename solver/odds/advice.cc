#include "solver/odds/advice.h"

#include <fmt/format.h>

#include <algorithm>

#include "games/replay/replay.h"
#include "solver/analysis/moves.h"
#include "solver/fault.h"
#include "solver/odds/tables.h"

namespace dealproof::odds {
namespace {

constexpr size_t kMostMistakes = 5;

Move ToMove(const GolfView& view, int step) {
  if (step == kDrawStep) return GolfMove{kUnseenCard, kFromStock};
  return GolfMove{view.card(step), view.place(step)};
}

Move ToMove(const TheGameView& view, TheGameStep step) {
  if (step == kEndOfTurn) return EndTurn{};
  return TheGameMove{view.turn, step.card, step.pile + 1, view.player + 1};
}

// The step of a legal move.
int ToStep(GolfTable& table, const GolfMove& move) {
  const GolfView& view = table.view();
  for (int node = 0; move.from != kFromStock && node < view.size(); ++node) {
    if (view.place(node) == move.from && !view.played(node)) return node;
  }
  return kDrawStep;
}

// Where the players choose who starts, the first card says who did.
TheGameStep ToStep(TheGameTable& table, const std::optional<TheGameMove>& move) {
  if (!move) return kEndOfTurn;
  for (int player = 0; !table.view().Holds(move->card); ++player) table.PassTo(player);
  return {move->card, move->pile - 1};
}

// What the player sees but the deal leaves unseen, in words; or nothing.
std::string StandInShown(const GolfInstance& deal, const StandIns& stand_ins,
                         const GolfView& view) {
  for (int node = 0; node < view.size(); ++node) {
    if (view.covering(node) != 0 || !stand_ins.spots.contains(deal.spot(node))) continue;
    return fmt::format("the card of {} {} is exposed",
                       deal.cards().slots.empty() ? "column" : "slot", view.place(node));
  }
  return "";
}

std::string StandInShown(const TheGameInstance& /*deal*/, const StandIns& stand_ins,
                         const TheGameView& view) {
  const auto unseen = [&](int card) { return std::ranges::binary_search(stand_ins.cards, card); };
  if (std::ranges::none_of(view.hand, unseen)) return "";
  return fmt::format("player {} is to move, and so sees the whole hand", view.player + 1);
}

void RefuseIfHuge(const GolfView& /*view*/) {}
void RefuseIfHuge(const TheGameView& view) {
  if (view.hand.size() * view.tops.size() <= TheGameMoves::kMostLegalMoves) return;
  throw InputError("instance", fmt::format("the hand times the piles is past the limit of {}",
                                           TheGameMoves::kMostLegalMoves));
}

// An estimate is to blame only if it lies clearly below the better one.
bool IsClear(const Mistake& mistake) {
  const Chance& played = mistake.played.chance;
  const Chance& better = mistake.better.chance;
  const double doubt =
      std::max(better.value - better.interval.low, played.interval.high - played.value);
  return mistake.cost() > (played.exact && better.exact ? 1e-6 : std::max(0.002, doubt / 2));
}

template <typename Moves>
class Adviser {
 public:
  using Deal = Moves::Deal;
  using Line = Moves::Line;
  using Table = decltype(TableOf(std::declval<Deal>(), std::declval<PartialDeal>()));
  using View = Table::View;
  using Step = Table::Step;

  Adviser(const PartialDeal& deal, const AdviceOptions& options, const Budget& budget)
      : deal_(deal), cards_(std::get<Deal>(deal.instance)), options_(options), effort_(budget) {}

  Advice Run(const Line& line, bool turn_ended) {
    // A stand-in can make a move look illegal, so the legal ones are followed first.
    const ReplayResult replay = Replay(cards_, line);
    const bool illegal = replay.outcome == Outcome::kIllegal;
    const Line legal(line.begin(), illegal ? line.begin() + replay.illegal_move - 1 : line.end());
    const bool ends = illegal ? EndsTurnBefore(legal, line[legal.size()]) : turn_ended;
    const std::vector<typename Moves::Step> played = Moves::Played(cards_, legal, ends);
    Table table = TableOf(cards_, deal_);
    Line moves;
    for (const auto& move : played) {
      const Step step = ToStep(table, move);
      RefuseStandIn(table.view(), moves.size());
      Record(table, step, moves);
    }
    RefuseStandIn(table.view(), moves.size());
    if (illegal) Moves::Played(cards_, line, turn_ended);  // It names the move.

    JudgeNow(table, moves);
    if (options_.review) Review(played);
    return std::move(advice_);
  }

 private:
  bool EndsTurnBefore(const Line& legal, const Line::value_type& move) const {
    if constexpr (requires { move.turn; }) {
      return !legal.empty() && move.turn != legal.back().turn &&
             Replay(cards_.After(legal, true), {}).outcome != Outcome::kIllegal;
    }
    return false;
  }

  void RefuseStandIn(const View& view, size_t moves) const {
    if (deal_.stand_ins.empty()) return;
    const std::string shown = StandInShown(cards_, deal_.stand_ins, view);
    if (shown.empty()) return;
    throw InputError("instance",
                     fmt::format("{}{}, but the deal leaves it unseen; write it in",
                                 moves > 0 ? fmt::format("after move {}, ", moves) : "", shown));
  }

  // The estimate comes first, since insisting may take all the time there is.
  Judgment<Step> Judge(const View& view) {
    RefuseIfHuge(view);
    const Budget& budget = effort_.budget();
    Judgment<Step> judgment =
        JudgePosition(view, options_.exact ? Care() : CareOf(budget), effort_);
    if (!options_.exact || judgment.exact()) return judgment;
    Judgment<Step> exact = JudgePosition(view, {.work = budget.work, .exact_only = true}, effort_);
    judgment.limit = exact.limit;
    return exact.exact() ? exact : judgment;
  }

  void JudgeNow(Table table, Line moves) {
    const Clock::time_point start = Clock::now();
    const View view = table.view();
    Judgment<Step> judgment = Judge(view);
    advice_.won = view.cards_left() == 0;
    advice_.chance = Chance::Exact(advice_.won ? 1 : 0);
    std::ranges::stable_sort(judgment.steps, {}, [&](const JudgedStep<Step>& one) {
      return std::pair(one.step != judgment.line[0], Judgment<Step>::Rank(one));
    });
    const bool hopeless = judgment.hopeless();
    for (const JudgedStep<Step>& one : judgment.steps) {
      advice_.moves.push_back(
          {ToMove(view, one.step), one.chance, hopeless ? one.cards_left : std::nullopt});
    }
    if (!judgment.steps.empty()) advice_.chance = judgment.steps[0].chance;
    Ensure(hopeless || !advice_.chance.none(), "a move with no chance is not put before another");
    for (const Step step : judgment.line) {
      advice_.line.push_back(ToMove(table.view(), step));
      Record(table, step, moves);
    }
    Ensure(Replay(cards_, moves).outcome != Outcome::kIllegal, "the recommended line is legal");
    advice_.method = judgment.method;
    if (!judgment.exact()) {
      const Limit stopped = effort_.budget().Check();
      advice_.limit = stopped != Limit::kNone ? stopped : judgment.limit;
      advice_.player = judgment.player;
    }
    advice_.forgotten = view.hidden() > 0 ? view.forgotten() : 0;
    advice_.work = effort_.spent();
    advice_.seconds = SecondsSince(start);
  }

  // Each move is judged by the view that the player had then.
  void Review(const std::vector<typename Moves::Step>& played) {
    Table table = TableOf(cards_, deal_);
    Line moves;
    for (const auto& move : played) {
      const Step step = ToStep(table, move);
      const View& view = table.view();
      RefuseIfHuge(view);
      if (view.LegalSteps().size() > 1) {
        const Judgment<Step> judgment = JudgePosition(view, CareOf(effort_.budget()), effort_);
        advice_.review_limit = effort_.budget().Check();
        if (advice_.review_limit != Limit::kNone || judgment.hopeless()) break;
        const auto judged = [&](Step wanted) {
          const auto found = std::ranges::find(judgment.steps, wanted, &JudgedStep<Step>::step);
          return MoveChance{ToMove(view, wanted), found->chance};
        };
        const bool ends_turn = ToMove(view, step) == Move(EndTurn{});
        const Mistake mistake = {static_cast<int>(moves.size()) + (ends_turn ? 0 : 1), judged(step),
                                 judged(judgment.line[0])};
        if (IsClear(mistake)) advice_.mistakes.push_back(mistake);
      }
      Record(table, step, moves);
    }
    std::ranges::stable_sort(advice_.mistakes, std::greater(), &Mistake::cost);
    advice_.mistakes.resize(std::min(advice_.mistakes.size(), kMostMistakes));
  }

  const PartialDeal& deal_;
  const Deal& cards_;
  const AdviceOptions& options_;
  Effort effort_;
  Advice advice_;
};

}  // namespace

Advice Advise(const PartialDeal& deal, const Position& position, const AdviceOptions& options,
              const Budget& budget) {
  if (const auto* moves = std::get_if<GolfPlayOrder>(&position.played)) {
    const PartialDeal drawn = deal.WithDrawsOf(*moves);
    return Adviser<GolfMoves>(drawn, options, budget).Run(*moves, false);
  }
  return Adviser<TheGameMoves>(deal, options, budget)
      .Run(std::get<TheGamePlayOrder>(position.played), position.turn_ended);
}

}  // namespace dealproof::odds
