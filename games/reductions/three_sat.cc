// The ranks, for n variables and m clauses, with the paper's colours:
//
//   5i-4 .. 5i        variable i: true, choice, false, false again, spacer
//   5n+1, 5n+2        the starters, all in the stock, and the openers, which lead to the clauses
//   5n+3 .. 5n+m+2    the clauses, longest first (green)
//   .. 6n+m+2         the target and the ranks above it (red)
//   6n+m+3 ..         a rank in the stock, and the padding that it clears
//
// Since a player draws only when stuck, clearing up must leave no playable card behind at any draw.
// A run that meets several cards of a rank therefore zigzags over two ranks at a time, and every
// count below is the same for both ranks of such a pair.
#include "games/reductions/three_sat.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "games/rules/input_error.h"

namespace dealproof {
namespace {

using Ranks = std::vector<int>;

constexpr int kRows = 6;
constexpr int kOpenersUnderRed = 3;

// Adds clauses on new variables, which are satisfied when those are false, until n and m are even
// and the layout has room, and puts the longest clauses first. There are 3n - 2m long clauses.
Formula Padded(Formula formula, const InstanceLimits& limits) {
  const auto long_clauses = [&] { return 3 * formula.variables - 2 * std::ssize(formula.clauses); };
  if ((formula.variables + formula.clauses.size()) % 2 != 0) {
    const int first = ++formula.variables;
    const int second = ++formula.variables;
    formula.clauses.insert(formula.clauses.end(),
                           {{first, -second}, {-first, second}, {-first, -second}});
  }
  while (formula.variables < 4 || formula.variables % 2 != 0 || long_clauses() < 2) {
    const int variable = ++formula.variables;
    formula.clauses.push_back({variable, -variable, -variable});
  }
  RequireReducedSize("cards", int64_t{30} * formula.variables + 8, limits.cards);
  Formula sorted = {.variables = formula.variables};
  for (const size_t length : {3, 2}) {
    for (const std::vector<int>& clause : formula.clauses) {
      if (clause.size() == length) sorted.clauses.push_back(clause);
    }
  }
  return sorted;
}

// low, low + 1, low, low + 1, ...
void Zigzag(int low, int times, Ranks& run) {
  for (int i = 0; i < times; ++i) run.insert(run.end(), {low, low + 1});
}

// The deal and the way to win it, both in ranks.
class GolfPlan {
 public:
  explicit GolfPlan(const Formula& formula)
      : formula_(formula),
        n_(formula.variables),
        m_(static_cast<int>(formula.clauses.size())),
        long_clauses_(3 * n_ - 2 * m_),
        early_spares_(std::min(m_ - long_clauses_, n_ - 4)),
        padding_ranks_(long_clauses_ / 2 - 1) {}

  static int True(int variable) { return 5 * variable - 4; }
  static int Choice(int variable) { return 5 * variable - 3; }
  static int False(int variable) { return 5 * variable - 2; }
  static int Spacer(int variable) { return 5 * variable; }
  int Starter() const { return 5 * n_ + 1; }
  int Opener() const { return 5 * n_ + 2; }
  int Clause(int index) const { return 5 * n_ + 3 + index; }
  int Target() const { return Clause(m_); }
  int PaddingStarter() const { return Target() + n_; }
  int HighestRank() const { return PaddingStarter() + padding_ranks_; }

  // Each column from its exposed card down.
  std::vector<Ranks> Columns() const {
    Ranks late_boxes = LastClauseRun();
    Ranks early_boxes;
    for (int i = 0; i < early_spares_; ++i) early_boxes.push_back(Clause(long_clauses_ + i));
    for (int i = 0; i < kSuits * padding_ranks_; ++i) {
      Ranks& boxes = std::ssize(late_boxes) < 2 * n_ ? late_boxes : early_boxes;
      boxes.push_back(PaddingStarter() + 1 + i / kSuits);
    }
    std::vector<Ranks> columns = VariableColumns(late_boxes);
    AddConjunctionColumns(early_boxes, columns);
    return columns;
  }

  // The foundation card and then the stock, each with the run that a win plays on it.
  std::vector<Ranks> Runs(const Assignment& assignment) const {
    const auto yellow = [](int i, bool value) {
      return value ? Ranks{True(i)} : Ranks{False(i), False(i) + 1};
    };
    std::vector<Ranks> runs;
    const auto add = [&](Ranks start, const Ranks& rest) {
      start.insert(start.end(), rest.begin(), rest.end());
      runs.push_back(std::move(start));
    };
    for (int i = 1; i <= n_; ++i) add({Choice(i)}, yellow(i, assignment[i - 1]));
    add({Starter(), Opener()}, ConjunctionRun());
    for (int i = 1; i <= n_; ++i) add({True(i), Choice(i)}, yellow(i, !assignment[i - 1]));
    add({Starter(), Opener()}, SecondClauseRun());
    add({Starter(), Opener()}, {});
    for (int i = 1; i <= n_; ++i) {
      for (int white = 0; white < 3; ++white) {
        add({Spacer(i), False(i) + 1, False(i)}, white < 2 ? Ranks{Choice(i), True(i)} : Ranks{});
      }
    }
    add({Starter(), Opener()}, LastClauseRun());
    for (int i = 1; i <= n_; ++i) add({Spacer(i)}, {});
    for (int suit = 0; suit < kSuits; ++suit) add({PaddingStarter()}, PaddingRun(suit));
    return runs;
  }

 private:
  // The third column of each variable ends in two boxes, which are cleared a row at a time.
  std::vector<Ranks> VariableColumns(const Ranks& boxes) const {
    std::vector<int> positive(n_ + 1);
    std::vector<Ranks> negative(n_ + 1);
    for (int c = 0; c < m_; ++c) {
      for (const int literal : formula_.clauses[c]) {
        if (literal > 0) {
          positive[literal] = Clause(c);
        } else {
          negative[-literal].push_back(Clause(c));
        }
      }
    }
    std::vector<Ranks> columns;
    for (int i = 1; i <= n_; ++i) {
      const int low = False(i);
      columns.push_back({True(i), positive[i], low + 1, low, Choice(i), True(i)});
      columns.push_back({low, negative[i][0], low + 1, low, Choice(i), True(i)});
      columns.push_back({low + 1, negative[i][1], low + 1, low, boxes[i - 1], boxes[n_ + i - 1]});
    }
    return columns;
  }

  // Four red cards lie on each blue card. The lower rank of a red pair is always on top, so the
  // first red card played is the target.
  void AddConjunctionColumns(const Ranks& boxes, std::vector<Ranks>& columns) const {
    for (int i = 0; i < n_; ++i) {
      Ranks& column = columns.emplace_back();
      if (i == n_ - 1) column.push_back(Opener());
      Zigzag(Target() + i / 2 * 2, 2, column);
      column.push_back(Choice(i + 1));
      if (std::ssize(column) == kRows) continue;
      column.push_back(i < kOpenersUnderRed ? Opener() : boxes[i - kOpenersUnderRed]);
    }
  }

  Ranks ConjunctionRun() const {
    Ranks run;
    for (int c = 0; c < m_; ++c) run.push_back(Clause(c));
    for (int red = 0; red < n_; red += 2) Zigzag(Target() + red, kSuits, run);
    return run;
  }

  // Of a clause's four cards, the conjunction takes one. A long clause then has two left in the
  // second row. A short one has one there, and may have a spare under the red cards.
  int SecondRunCards(int clause) const { return clause < long_clauses_ + early_spares_ ? 2 : 1; }

  Ranks SecondClauseRun() const {
    return ClauseRun([&](int clause) { return SecondRunCards(clause); });
  }

  Ranks LastClauseRun() const {
    return ClauseRun([&](int clause) { return kSuits - 1 - SecondRunCards(clause); });
  }

  template <typename Count>
  Ranks ClauseRun(const Count& cards_of) const {
    Ranks run;
    for (int c = 0; c < m_; c += 2) Zigzag(Clause(c), cards_of(c), run);
    return run;
  }

  // The first run takes all the padding, but for three cards when its ranks do not pair up.
  Ranks PaddingRun(int suit) const {
    const int odd = padding_ranks_ % 2;
    Ranks run(odd, PaddingStarter() + 1);
    for (int rank = PaddingStarter() + 1 + odd; suit == 0 && rank < HighestRank(); rank += 2) {
      Zigzag(rank, kSuits, run);
    }
    return run;
  }

  const Formula& formula_;
  int n_;
  int m_;
  int long_clauses_;
  int early_spares_;
  int padding_ranks_;
};

GolfInstance DealOut(const Formula& formula, const InstanceLimits& limits) {
  const GolfPlan plan(formula);
  std::vector<int> dealt(plan.HighestRank() + 1);
  const auto next_card = [&](int rank) {
    return Card{rank, static_cast<Suit>(kSuits - dealt[rank]++)};
  };
  GolfCards cards;
  for (const Ranks& ranks : plan.Columns()) {
    std::vector<Card>& column = cards.columns.emplace_back();
    for (const int rank : ranks) column.push_back(next_card(rank));
    std::ranges::reverse(column);
  }
  for (const Ranks& run : plan.Runs(Assignment(formula.variables))) {
    cards.stock.push_back(next_card(run.front()));
  }
  cards.foundation = cards.stock.front();
  cards.stock.erase(cards.stock.begin());
  return {{.ranks = plan.HighestRank(), .draw = DrawRule::kWhenStuck}, std::move(cards), limits};
}

// Where a rank is exposed in several columns, the runs mean the highest, and then the leftmost.
GolfPlayOrder PlayRuns(const GolfInstance& instance, const std::vector<Ranks>& runs) {
  std::vector<std::vector<Card>> columns = instance.cards().columns;
  std::vector<std::vector<int>> columns_of_rank(instance.rules().ranks + 1);
  for (int node = 0; node < instance.size(); ++node) {
    columns_of_rank[instance.rank(node)].push_back(instance.place(node) - 1);
  }
  GolfPlayOrder moves;
  int cards_left = instance.size();
  for (size_t r = 0; cards_left > 0; ++r) {
    if (r > 0) moves.push_back({instance.stock()[r - 1], kFromStock});
    for (const int rank : std::span(runs[r]).subspan(1)) {
      const auto height = [&](int c) {
        return !columns[c].empty() && columns[c].back().rank == rank ? columns[c].size() : 0;
      };
      const int best = std::ranges::max(columns_of_rank[rank], {}, height);
      if (height(best) == 0)
        throw std::logic_error("the 3SAT layout hides a card that a win needs");
      moves.push_back({columns[best].back(), best + 1});
      columns[best].pop_back();
      --cards_left;
    }
  }
  return moves;
}

}  // namespace

ThreeSatReduction::ThreeSatReduction(Formula formula, const InstanceLimits& limits)
    : source_(std::move(formula)),
      restriction_(source_),
      padded_(Padded(restriction_.formula(), limits)),
      instance_(DealOut(padded_, limits)) {}

GolfPlayOrder ThreeSatReduction::Forward(const Assignment& assignment) const {
  if (std::ssize(assignment) != source_.variables) {
    throw InputError("solution", fmt::format("there must be {} values, not {}", source_.variables,
                                             assignment.size()));
  }
  if (const auto clause = FalseClause(source_, assignment)) {
    throw InputError("solution", fmt::format("the assignment leaves clause {} false", *clause + 1));
  }
  Assignment padded = restriction_.Forward(assignment);
  padded.resize(padded_.variables);
  return PlayRuns(instance_, GolfPlan(padded_).Runs(padded));
}

Assignment ThreeSatReduction::Backward(const GolfPlayOrder& moves) const {
  RequireWin(instance_, moves);
  Assignment padded(padded_.variables);
  int variable = 1;
  for (size_t i = 0; variable <= padded_.variables; ++i) {
    if (moves[i].from == kFromStock) {
      ++variable;
    } else if (moves[i].card.rank == GolfPlan::True(variable)) {
      padded[variable - 1] = true;
    }
  }
  return restriction_.Backward(padded);
}

}  // namespace dealproof
