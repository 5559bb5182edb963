// These loops and those of merging.cc are the solver's innermost. Whether a card can be taken is
// close to a coin toss, so they judge all the ranks of a node at once, without conditional jumps.
// They are many and short, so that the processor works on several nodes at a time.
#include "solver/search/golf/branching.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <span>

#include "solver/fault.h"

namespace dealproof::golf {
namespace {

// The grades of branches run from 0 for the best.
constexpr int kGrades = 128;
constexpr int kPointsPerGrade = 4;
constexpr int kGradesAtOnce = 2 * kVectorBytes;

// The slack of so many tableaus from `first` on.
template <int kWords, typename Instructions>
DEALPROOF_INNER const Slack<kWords>* SlackOf(const Branching<kWords>& task, size_t first,
                                             size_t nodes, Cutter& scratch) {
  if constexpr (Layer<kWords>::kKeepsSlack) return task.layer.slack + first;
  using Chains = Slack<kWords, Instructions>;
  auto* const slack = scratch.Cut<Slack<kWords>>(nodes);
  const std::span table(task.deal.slack_of_four_cards);
  for (size_t i = 0; i < nodes; ++i) {
    const CardSet<kWords>& left = task.layer.left[first + i];
    Chains sum = Chains::All(kNoSlack);
    for (size_t byte = 0; 2 * byte < table.size(); ++byte) {
      sum = sum + (Chains::Load(&table[2 * byte][left.Byte(byte) & 15]) +
                   Chains::Load(&table[2 * byte + 1][left.Byte(byte) >> 4]));
    }
    sum.Store(&slack[i]);
  }
  return slack;
}

// For each node, a bit for each rank that cannot come next. In its plain form, that is
//
//   for (rank : ranks) {
//     draws = the node's for the rank;
//     slack = the node's + that of a card of the rank + stock_slack[draws];
//     barred = draws >= room.too_many_draws || slack < room.least_slack in some lane;
//   }
//
// The stock's slack falls as the draws rise, so each lane of slack just bounds the draws of each
// rank, and the direction has a table of those bounds.
template <int kWords, typename Instructions>
DEALPROOF_INNER void FindBarredRanks(const Branching<kWords>& task, size_t first, size_t nodes,
                                     const Slack<kWords>* slack, Cutter scratch, uint32_t* barred) {
  using Draws = RankLanes<kWords, Instructions>;
  using Chains = Slack<kWords, Instructions>;
  // Offsets into the table count words, since an address can scale by 8 and no more.
  constexpr size_t kWordsPerRow = sizeof(Draws) / sizeof(uint64_t);
  const auto* const table = reinterpret_cast<const uint64_t*>(task.direction.too_many_draws.data());
  auto* const offsets = scratch.Cut<Slack<kWords>>(nodes);
  const RankLanes<kWords>* const draws = task.layer.draws + first;

  const Chains safe = Chains::Load(&task.room.least_slack) + Chains::All(1);
  const Chains most_need = Chains::Load(&task.direction.most_need);
  for (size_t i = 0; i < nodes; ++i) {
    Chains offset = Min(Excess(safe, Chains::Load(&slack[i])), most_need);
    for (size_t times = 1; times < kWordsPerRow; times *= 2) offset = offset + offset;
    offset.Store(&offsets[i]);
  }

  const Draws for_room = Draws::All(task.room.too_many_draws);
  for (size_t i = 0; i < nodes; ++i) {
    const auto bound = [&](size_t lane) {
      return Draws::Load(table + lane * kNeeds * kWordsPerRow + offsets[i][lane]);
    };
    Draws too_many = for_room;
#pragma GCC unroll 32
    for (size_t lane = 0; lane < sizeof(Chains); lane += 2) {
      too_many = Min(too_many, Min(bound(lane), bound(lane + 1)));
    }
    barred[i] = Excess(too_many, Draws::Load(&draws[i])).Zeros();
  }
}

// A node takes the open cards that the room allows, unless their rank is barred or a rival is open.
template <int kWords>
DEALPROOF_INNER size_t ListBranches(const Branching<kWords>& task, size_t first, size_t nodes,
                                    const uint32_t* barred, Cutter scratch, Branch* out) {
  using Cards = CardSet<kWords>;
  auto* const takes = scratch.Cut<Cards>(nodes);
  const PackedDeal<kWords>& deal = task.deal;
  const auto* const cards = task.direction.cards.data();
  const Cards allowed = task.room.cards;
  const Cards with_rivals = task.direction.with_rivals;
  task.direction.FindOpen(task.layer.left + first, nodes, takes);
  for (size_t i = 0; i < nodes; ++i) {
    const Cards open = takes[i] & ~deal.CardsOf(barred[i]);
    Cards kept = open;
    (open & with_rivals).ForEach([&](size_t card) {
      kept = kept ^ cards[card].only.If((open & cards[card].rivals).Any() != 0);
    });
    takes[i] = kept & allowed;
  }
  Branch* end = out;
  for (size_t i = 0; i < nodes; ++i) {
    end = takes[i].List(end, [&](Branch& branch, int card) { branch.SetFrom(first + i, card); });
  }
  return end - out;
}

// Gives the branches their draws, and calls visit(index, branch, draws, the slack just after it).
template <int kWords, typename Instructions, typename Visit>
DEALPROOF_INNER void Follow(const Branching<kWords>& task, size_t first, const Slack<kWords>* slack,
                            std::span<Branch> branches, const Visit& visit) {
  using Chains = Slack<kWords, Instructions>;
  const RankLanes<kWords>* const node_draws = task.layer.draws;
  const auto* const cards = task.direction.cards.data();
  const Slack<kWords>* const stock_slack = task.direction.stock_slack.data();
  for (size_t i = 0; i < branches.size(); ++i) {
    const Branch branch = branches[i];
    const auto& facts = cards[branch.card()];
    const uint8_t draws = node_draws[branch.parent()][facts.lane];
    visit(i, branch, draws,
          Chains::Load(&slack[branch.parent() - first]) + Chains::Load(&facts.slack) +
              Chains::Load(&stock_slack[draws]));
    branches[i].set_draws(draws);
  }
}

template <int kWords, typename Instructions>
DEALPROOF_INNER Thrift<kWords> FindThrift(const Branching<kWords>& task, size_t first,
                                          const Slack<kWords>* slack, std::span<Branch> branches) {
  using Chains = Slack<kWords, Instructions>;
  const CardSet<kWords>* const left = task.layer.left;
  const auto* const cards = task.direction.cards.data();
  CardSet<kWords> left_by_some = {};
  Chains most_slack = Chains::All(0);
  int fewest_draws = UINT8_MAX;
  const auto add = [&](size_t /*index*/, Branch branch, int draws, const Chains& after) {
    left_by_some = left_by_some | (left[branch.parent()] ^ cards[branch.card()].only);
    most_slack = Max(most_slack, after);
    fewest_draws = std::min(fewest_draws, draws);
  };
  Follow<kWords, Instructions>(task, first, slack, branches, add);
  Thrift<kWords> thrift = {.left_by_some = left_by_some, .fewest_draws = fewest_draws};
  most_slack.Store(&thrift.most_slack);
  return thrift;
}

// Returns the best score.
template <int kWords, typename Instructions>
DEALPROOF_INNER int Score(const Branching<kWords>& task, size_t first, const Slack<kWords>* slack,
                          std::span<Branch> branches, int* scores) {
  using Chains = Slack<kWords, Instructions>;
  const int* const node_weights = task.layer.weight;
  const int* const weights = task.beam->weights.data();
  const Chains least = Chains::Load(&task.room.least_slack);
  const Chains wanted = Chains::All(task.beam->taste.slack_wanted);
  const Chains without = Chains::All(task.beam->taste.without_slack);
  const int cost_of_want = task.beam->taste.cost_of_want;
  int best = INT_MIN;
  const auto score = [&](size_t i, Branch branch, int draws, const Chains& after) {
    const Chains spare = after - least;
    const int want = (Excess(wanted, spare) + without.WhereZero(spare)).SmallSum();
    scores[i] = node_weights[branch.parent()] + weights[branch.card()] - Taste::kDrawCost * draws -
                cost_of_want * want;
    best = std::max(best, scores[i]);
  };
  Follow<kWords, Instructions>(task, first, slack, branches, score);
  return best;
}

// By how far the scores fall behind the best, and followed by grades that are never kept. The
// compiler makes vectors of the inner loop.
DEALPROOF_INNER void Grade(int* scores, size_t count, int best, uint8_t* grades) {
  std::fill_n(scores + count, kGradesAtOnce, best);
  for (size_t first = 0; first < count; first += kGradesAtOnce) {
    std::array<uint8_t, kGradesAtOnce> some;
    for (int i = 0; i < kGradesAtOnce; ++i) {
      const auto behind = static_cast<unsigned>(best - scores[first + i]);
      some[i] = std::min<int>(behind / kPointsPerGrade, kGrades - 1);
    }
    std::memcpy(grades + first, some.data(), some.size());
  }
  std::fill_n(grades + count, kGradesAtOnce, kGrades);
}

// Moves the best `width` of the branches to the front. It finds the last grade to keep by
// bisection, and keeps the first branches that have it.
template <typename Instructions>
DEALPROOF_INNER void KeepBest(std::span<Branch> branches, const uint8_t* grades, size_t width) {
  using Grades = Lanes<kGradesAtOnce, Instructions>;
  int last = 0;
  size_t better = 0;
  for (int step = kGrades / 2; step > 0; step /= 2) {
    const Grades bar = Grades::All(last + step);
    size_t count = 0;
    for (size_t first = 0; first < branches.size(); first += kGradesAtOnce) {
      count += Min(Excess(bar, Grades::Load(grades + first)), Grades::All(1)).SmallSum();
    }
    const int fits = -static_cast<int>(count < width);
    last += step & fits;
    better = std::max<size_t>(better, count & fits);
  }
  size_t kept = 0;
  size_t i = 0;
  for (size_t ties = width - better; ties > 0; ++i) {
    const int grade = grades[i];
    branches[kept] = branches[i];
    kept += grade <= last;
    ties -= grade == last;
  }
  for (; i < branches.size(); ++i) {
    const int grade = grades[i];
    branches[kept] = branches[i];
    kept += grade < last;
  }
}

}  // namespace

template <int kWords>
size_t Branching<kWords>::ScratchBytes(size_t nodes) const {
  const size_t to_grade = beam ? sizeof(int) + sizeof(uint8_t) : 0;
  return Cutter::Rounded(nodes) * (2 * sizeof(Slack<kWords>) + sizeof(uint32_t)) +
         Cutter::Rounded(MostWritten(nodes) + kGradesAtOnce) * to_grade;
}

template <int kWords>
auto Branching<kWords>::Find(size_t first, size_t nodes, std::byte* scratch, Branch* out) const
    -> Found {
  Cutter cutter(scratch);
  const Slack<kWords>* slack = nullptr;
  const size_t count = WithBestInstructions([&]<typename Instructions>(Instructions) {
    slack = SlackOf<kWords, Instructions>(*this, first, nodes, cutter);
    auto* const barred = cutter.Cut<uint32_t>(nodes);
    FindBarredRanks<kWords, Instructions>(*this, first, nodes, slack, cutter, barred);
    return ListBranches(*this, first, nodes, barred, cutter, out);
  });
  Ensure(count <= nodes * deal.most_open,
         "no tableau has more open cards than the cover graph has paths");
  const std::span branches(out, count);
  if (!beam) {
    return WithBestInstructions([&]<typename Instructions>(Instructions) {
      return Found{count, true, FindThrift<kWords, Instructions>(*this, first, slack, branches)};
    });
  }
  return WithBestInstructions([&]<typename Instructions>(Instructions) {
    auto* const scores = cutter.Cut<int>(count + kGradesAtOnce);
    auto* const grades = cutter.Cut<uint8_t>(count + kGradesAtOnce);
    const int best = Score<kWords, Instructions>(*this, first, slack, branches, scores);
    const size_t width = (beam->width * nodes - 1) / layer.size + 1;
    if (count <= width) return Found{count, true};
    Grade(scores, count, best, grades);
    KeepBest<Instructions>(branches, grades, width);
    return Found{width, false};
  });
}

template struct Branching<1>;
template struct Branching<kMostWords>;

}  // namespace dealproof::golf
