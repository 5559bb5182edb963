#include "solver/search/golf/packed_deal.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "solver/fault.h"
#include "solver/search/golf/cover_graph.h"

namespace dealproof::golf {
namespace {

// Within these, every count of draws and every slack fits a lane.
constexpr int kLongestStock = 250;
constexpr int kMostChainCards = 64;
constexpr int kMostChainBases = 150;

// A lane of draws holds up to one more than the stock, and UINT8_MAX stands for "does not fit".
static_assert(kLongestStock + 1 < UINT8_MAX);
// A lane of slack holds kNoSlack, plus some of a chain's bases, less some of its cards, and so does
// the least that a line must keep. Neither may wrap around, even with 1 more or less.
static_assert(kNoSlack - kMostChainCards > 0 && kNoSlack + kMostChainBases < UINT8_MAX);

// Longer chains hardly ever prune.
constexpr int kLongestChain = 7;
constexpr int kOneSidedTightness = 8;

// Past the highest rank if there is none. Any set of ranks gives a true bound, since its bases are
// read from the table. Chains are the sets that give the tightest when neighbours fit. A wild card
// is then a base of every chain, and a member of none.
int NextInChain(const GolfInstance& instance, int rank) {
  const int ranks = instance.table().plain_ranks();
  return instance.table().wraps() && rank + 2 > ranks ? rank + 2 - ranks : rank + 2;
}

struct RankChain {
  int looseness;
  int first;
  int length;

  auto operator<=>(const RankChain&) const = default;
};

// Only chains whose ranks all have cards: any other set of ranks has no less slack than a part. Of
// two chains with about the same slack, the shorter runs out sooner.
//
// A chain loses slack when a line passes between one of its outer bases and the rank beyond. Most
// have two such places. One that starts at an end of the ranks has only one, and so has one that
// goes half way round an odd ring, so these run out far sooner.
std::vector<RankChain> TightestChains(const GolfInstance& instance, int stock, size_t most) {
  struct Count {
    int cards = 0;
    int bases = 0;
    int counted_for = 0;  // The first rank of the last chain that counted these bases.
  };
  const int ranks = instance.table().plain_ranks();
  std::vector<Count> counts(instance.ranks() + 1);
  for (int node = 0; node < instance.size(); ++node) {
    ++counts[instance.rank(node)].cards;
    ++counts[instance.rank(node)].bases;
  }
  ++counts[instance.foundation_rank()].bases;
  for (int drawn = 0; drawn < stock; ++drawn) ++counts[instance.stock_rank(drawn)].bases;

  std::vector<RankChain> chains;
  chains.reserve(ranks * kLongestChain);
  for (int first = 1; first <= ranks; ++first) {
    int cards = 0;
    int bases = 0;
    int rank = first;
    for (int length = 1; length <= kLongestChain && counts[rank].cards > 0; ++length) {
      cards += counts[rank].cards;
      for (const int top : instance.table().TopsFor(rank)) {
        if (std::exchange(counts[top].counted_for, first) != first) bases += counts[top].bases;
      }
      if (cards > kMostChainCards || bases > kMostChainBases) break;
      const bool one_sided =
          instance.table().wraps() ? 2 * length + 1 == ranks : first <= 2 || rank + 2 > ranks;
      chains.push_back(
          {2 * (bases - cards) + length - (one_sided ? kOneSidedTightness : 0), first, length});
      rank = NextInChain(instance, rank);
      if (rank > ranks || rank == first) break;
    }
  }
  // Without a stock, the slack of any other chain is about the mean of two that go half way round.
  if (stock == 0 && instance.table().wraps() && ranks % 2 == 1 && ranks / 2 <= kLongestChain)
    most = std::min<size_t>(most, ranks);
  if (chains.size() > most) {
    std::ranges::nth_element(chains, chains.begin() + most);
    chains.resize(most);
  }
  return chains;
}

template <int kWords>
class Packer {
 public:
  Packer(const GolfInstance& instance, PackedDeal<kWords>& deal)
      : instance_(instance), deal_(deal), forward_(deal.forward), backward_(deal.backward) {}

  void Pack() {
    DescribeCards();
    GroupEdges();
    ListRanks();
    FindRivals();
    TabulateDraws();
    TabulateSlack();
    if (kWords > 1) TabulateSubsets();
  }

 private:
  using Cards = CardSet<kWords>;
  using Draws = RankLanes<kWords>;

  void DescribeCards() {
    forward_.cards.resize(deal_.size);
    for (int node = 0; node < deal_.size; ++node) {
      deal_.all_cards.Add(node);
      forward_.cards[node].only.Add(node);
      forward_.cards[node].lane = instance_.rank(node) - 1;
    }
    backward_.cards = forward_.cards;
    const auto block = [](auto& blocker, const auto& blocked) {
      blocker.height = std::max(blocker.height, blocked.height + 1);
    };
    for (int node = 0, mirror = deal_.size - 1; node < deal_.size; ++node, --mirror) {
      for (const int upper : instance_.covered_by(node)) {
        block(backward_.cards[node], backward_.cards[upper]);
      }
      for (const int lower : instance_.covers(mirror)) {
        block(forward_.cards[mirror], forward_.cards[lower]);
      }
    }
  }

  void GroupEdges() {
    std::vector<Cards> uppers(deal_.size);
    for (int node = 0; node < deal_.size; ++node) {
      for (const int lower : instance_.covers(node)) uppers[lower - node].Add(node);
    }
    for (int distance = 1; distance < deal_.size; ++distance) {
      if (uppers[distance].Any() == 0) continue;
      forward_.edge_groups.push_back({uppers[distance], distance});
      backward_.edge_groups.push_back(
          {uppers[distance].Rotated(distance), Cards::kMostCards - distance});
    }
  }

  void ListRanks() {
    std::array<Cards, sizeof(Draws)> of_lane = {};
    for (const auto& card : forward_.cards) of_lane[card.lane] = of_lane[card.lane] | card.only;
    for (size_t lane = 0; lane < of_lane.size(); ++lane) {
      std::array<Cards, 256>& cards = deal_.of_eight_ranks[lane / 8];
      const size_t bit = size_t{1} << lane % 8;
      cards[0] = {};
      for (size_t lower = 0; lower < bit; ++lower)
        cards[bit + lower] = cards[lower] | of_lane[lane];
    }
  }

  // A card's rivals are cards of its rank, and it is not taken while one of them is open.
  //
  // Say that a win takes 5H while 5S is exposed too, and takes 5S later. If 5H covers nothing, the
  // two can trade places. The foundation shows the same ranks throughout, so every card still fits
  // and every draw stays. Nothing was waiting for 5H, and what lies under 5S is only free sooner.
  // Read from the end, the same holds for a card that nothing covers: it can trade places with an
  // earlier card of its rank, if all that the earlier one covers is played after both.
  //
  // That either direction keeps some win is not enough. The two frontiers must meet on one win, so
  // one win must obey both rules. If 5H and 5S both lie alone, and each direction made 5H wait,
  // then 5S would have to be both the first of the two and the last. So both rules trade towards
  // one order of all the cards: first those that only cover, last those that are only covered, and
  // otherwise by node. Forwards a card waits for rivals that are earlier in that order, and
  // backwards for those that are later. Either trade puts an earlier card before a later one, which
  // lowers the number of pairs that the win has out of order. Hence trading comes to an end, at a
  // win that neither rule objects to.
  void FindRivals() {
    Cards tops = {};
    Cards bottoms = {};
    for (int node = 0; node < deal_.size; ++node) {
      if (instance_.covered_by(node).empty()) tops.Add(node);
      if (instance_.covers(node).empty()) bottoms.Add(node);
    }
    const Cards first = tops & ~bottoms;
    const Cards last = bottoms & ~tops;
    Cards lower_nodes = {};
    for (int node = 0; node < deal_.size; lower_nodes.Add(node++)) {
      const Cards same =
          deal_.CardsOf(uint32_t{1} << forward_.cards[node].lane) ^ forward_.cards[node].only;
      Cards earlier = first | (lower_nodes & ~last);
      if (first.Has(node)) earlier = first & lower_nodes;
      if (last.Has(node)) earlier = ~last | lower_nodes;
      if (bottoms.Has(node)) forward_.cards[node].rivals = same & earlier;
      if (tops.Has(node)) backward_.cards[node].rivals = same & ~earlier;
      for (Direction<kWords>* direction : {&forward_, &backward_}) {
        if (direction->cards[node].rivals.Any() != 0) direction->with_rivals.Add(node);
      }
    }
  }

  // Forwards, the next card picks the first stock card that it fits on. Backwards, draws count from
  // the end of the stock, and a card that does not fit on the one before it picks the last.
  void TabulateDraws() {
    const int ranks = instance_.ranks();
    const int stock = deal_.stock;
    // Per rank: 0 for the ranks that fit on it, and for those that it fits on.
    std::vector<Draws> on_top(ranks + 1, Draws::All(UINT8_MAX));
    std::vector<Draws> beneath = on_top;
    for (int rank = 1; rank <= ranks; ++rank) {
      for (const int top : instance_.table().TopsFor(rank)) {
        on_top[top][rank - 1] = 0;
        if (top != kEmptyFoundation) beneath[rank][top - 1] = 0;
      }
    }
    forward_.draws_after.resize(forward_.Row(stock + 1, 0));
    backward_.draws_after.resize(backward_.Row(stock + 1, 0));
    Draws from_start = Draws::All(stock + 1);
    Draws from_end = from_start;
    for (int drawn = stock; drawn >= 0; --drawn) {
      const Draws now = Draws::All(drawn);
      for (int rank = 1; rank <= ranks; ++rank) {
        const size_t row = forward_.Row(drawn, rank - 1);
        forward_.draws_after[row] = Min(from_start, Max(now, on_top[rank]));
        backward_.draws_after[row] = Min(Draws::All(from_end[rank - 1]), Max(now, beneath[rank]));
      }
      if (drawn == 0) break;
      from_start = Min(from_start, Max(now, on_top[instance_.stock_rank(drawn - 1)]));
      from_end = Min(from_end, Max(now, on_top[instance_.stock_rank(stock - drawn)]));
    }
    forward_.first_draws = Min(from_start, on_top[instance_.foundation_rank()]);
    backward_.first_draws = Draws::All(0);
  }

  // Forwards, the card just taken is still a base. Backwards, it still needs one.
  void TabulateSlack() {
    // Per rank: 1 in the lanes whose chain has the rank, and in those whose chain can land on it.
    std::vector<Slack<kWords>> card(instance_.ranks() + 1);
    std::vector<Slack<kWords>> base = card;
    const int stock = deal_.stock;
    for (int lane = 0; RankChain chain : TightestChains(instance_, stock, sizeof(Slack<kWords>))) {
      for (int rank = chain.first; chain.length-- > 0; rank = NextInChain(instance_, rank)) {
        card[rank][lane] = 1;
        for (const int top : instance_.table().TopsFor(rank)) base[top][lane] = 1;
      }
      ++lane;
    }
    deal_.tableau_slack = Slack<kWords>::All(kNoSlack);
    for (int node = 0; node < deal_.size; ++node) {
      const int rank = instance_.rank(node);
      const Slack<kWords> removal = card[rank] - base[rank];
      forward_.cards[node].removal_slack = backward_.cards[node].removal_slack = removal;
      forward_.cards[node].slack = card[rank];
      backward_.cards[node].slack = removal - card[rank];
      deal_.tableau_slack = deal_.tableau_slack - removal;
    }
    forward_.stock_slack.resize(stock + 1);
    backward_.stock_slack.resize(stock + 1, base[instance_.foundation_rank()]);
    for (int drawn = stock - 1; drawn >= 0; --drawn) {
      forward_.stock_slack[drawn] =
          forward_.stock_slack[drawn + 1] + base[instance_.stock_rank(drawn)];
      backward_.stock_slack[drawn] =
          backward_.stock_slack[drawn + 1] + base[instance_.stock_rank(stock - 1 - drawn)];
    }
    TabulateNeeds(forward_, card, 1);
    TabulateNeeds(backward_, base, -1);
  }

  // A card of a marked rank adds `gain` to the lane's slack, and any other adds nothing. With a
  // need of 3 and a card that adds nothing, for example, the stock must add 2, so the card must be
  // taken while two of the chain's bases are still in it.
  void TabulateNeeds(Direction<kWords>& direction, const std::vector<Slack<kWords>>& marked,
                     int gain) {
    for (size_t lane = 0; lane < sizeof(Slack<kWords>); ++lane) {
      // By what the stock must add: the fewest draws after which it adds less.
      std::array<uint8_t, kNeeds> lasts = {};
      for (int drawn = 0; drawn <= deal_.stock; ++drawn) {
        lasts[std::min<int>(direction.stock_slack[drawn][lane], kNeeds - 1)] = drawn + 1;
      }
      lasts[0] = deal_.stock + 1;
      Draws unmarked = Draws::All(0);
      for (int rank = 1; rank <= instance_.ranks(); ++rank)
        unmarked[rank - 1] = marked[rank][lane] == 0;
      const int most_need = std::min(direction.stock_slack[0][lane] + 3, kNeeds - 1);
      direction.most_need[lane] = most_need;
      for (int need = 0; need <= most_need; ++need) {
        const Draws plain = Draws::All(lasts[std::max(0, need - 1)]);
        const Draws with_gain = Draws::All(lasts[std::max(0, need - 1 - gain)]);
        direction.too_many_draws[lane * kNeeds + need] =
            plain + (with_gain - plain).WhereZero(unmarked);
      }
    }
  }

  void TabulateSubsets() {
    deal_.slack_of_four_cards.resize((deal_.size + 7) / 8 * 2);
    for (int card = 0; card < deal_.size; ++card) {
      std::array<Slack<kWords>, 16>& subsets = deal_.slack_of_four_cards[card / 4];
      const int bit = 1 << card % 4;
      for (int lower = 0; lower < bit; ++lower) {
        subsets[bit + lower] = subsets[lower] - forward_.cards[card].removal_slack;
      }
    }
  }

  const GolfInstance& instance_;
  PackedDeal<kWords>& deal_;
  Direction<kWords>& forward_;
  Direction<kWords>& backward_;
};

}  // namespace

int WordsToPack(const GolfInstance& instance) {
  if (instance.rules().draw != DrawRule::kAnyTime || instance.size() == 0 ||
      instance.stock().size() > kLongestStock) {
    return 0;
  }
  for (const int words : {1, kMostWords}) {
    if (instance.size() <= 64 * words && instance.ranks() <= kVectorBytes * words) {
      return words;
    }
  }
  return 0;
}

template <int kWords>
PackedDeal<kWords>::PackedDeal(const GolfInstance& instance, int stock_size)
    : size(instance.size()), stock(stock_size), most_open(SplitIntoChains(instance).count()) {
  const int words = WordsToPack(instance);
  Ensure(words > 0 && words <= kWords, "a packed deal fits its lanes, and draws at any time");
  Packer<kWords>(instance, *this).Pack();
}

template struct PackedDeal<1>;
template struct PackedDeal<kMostWords>;

}  // namespace dealproof::golf
