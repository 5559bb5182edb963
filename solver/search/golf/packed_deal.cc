#include "solver/search/golf/packed_deal.h"

#include <algorithm>
#include <span>

namespace dealproof::golf {
namespace {

// With no more cards than this, every slack and every count of draws fits a lane.
constexpr int kMostCardsInAll = 150;
constexpr int kSlackLanes = 2 * kLanes;

// Bit r stands for rank r, and bit 0 for the empty foundation.
using RankSet = uint32_t;
template <typename T>
using PerRank = std::array<T, kLanes + 1>;

struct FitTable {
  explicit FitTable(const GolfInstance& instance) {
    const int ranks = instance.rules().ranks;
    for (int rank = 1; rank <= ranks; ++rank) {
      for (const int top : {kEmptyFoundation, rank == 1 ? ranks : rank - 1, rank % ranks + 1}) {
        if (!instance.Fits(rank, top)) continue;
        bases[rank] |= RankSet{1} << top;
        on_top[top][rank - 1] = UINT8_MAX;
        if (top != kEmptyFoundation) beneath[rank][top - 1] = UINT8_MAX;
      }
    }
  }

  PerRank<RankSet> bases = {};
  PerRank<Lanes> on_top = {};  // Masks of the ranks that fit on a rank, and that it fits on.
  PerRank<Lanes> beneath = {};
};

// Per rank: 1 in the lanes whose set has the rank, and in those whose set can land on it.
struct SlackTerms {
  PerRank<WideLanes> card = {};
  PerRank<WideLanes> base = {};
};

struct RankChain {
  RankSet ranks = 0;
  RankSet bases = 0;
  int slack = 0;
};

// Every chain of ranks two apart that all have cards. Other sets have no less slack than a part.
std::vector<RankChain> RankChains(const GolfInstance& instance, int stock, const FitTable& fits) {
  PerRank<int> cards = {};
  for (int node = 0; node < instance.size(); ++node) ++cards[instance.rank(node)];
  PerRank<int> bases = cards;
  ++bases[instance.foundation_rank()];
  for (const Card card : instance.stock().first(stock)) ++bases[card.rank];

  const int ranks = instance.rules().ranks;
  std::vector<RankChain> chains;
  chains.reserve(ranks * ranks);
  for (int first = 1; first <= ranks; ++first) {
    RankChain chain;
    for (int rank = first; rank <= ranks && cards[rank] > 0 && !(chain.ranks >> rank & 1);) {
      for (RankSet fresh = fits.bases[rank] & ~chain.bases; fresh != 0; fresh &= fresh - 1) {
        chain.slack += bases[std::countr_zero(fresh)];
      }
      chain.slack -= cards[rank];
      chain.ranks |= RankSet{1} << rank;
      chain.bases |= fits.bases[rank];
      chains.push_back(chain);
      rank += instance.rules().wrap && rank + 2 > ranks ? 2 - ranks : 2;
    }
  }
  return chains;
}

SlackTerms TightestChains(const GolfInstance& instance, int stock, const FitTable& fits) {
  const std::vector<RankChain> chains = RankChains(instance, stock, fits);
  constexpr int kIndices = kLanes * kLanes;
  std::vector<int> order(chains.size());
  for (int i = 0; i < std::ssize(chains); ++i) order[i] = chains[i].slack * kIndices + i;
  if (order.size() > kSlackLanes) {
    std::ranges::nth_element(order, order.begin() + kSlackLanes);
    order.resize(kSlackLanes);
  }
  SlackTerms terms;
  for (int lane = 0; lane < std::ssize(order); ++lane) {
    const auto mark = [lane](PerRank<WideLanes>& term, RankSet ranks) {
      for (; ranks != 0; ranks &= ranks - 1) {
        WideLanes& lanes = term[std::countr_zero(ranks)];
        (lane < kLanes ? lanes.low : lanes.high)[lane % kLanes] = 1;
      }
    };
    const RankChain& chain = chains[order[lane] & (kIndices - 1)];
    mark(terms.card, chain.ranks);
    mark(terms.base, chain.bases);
  }
  return terms;
}

// Splits the cover graph into chains, of which each has at most one open card.
int ChainCount(const GolfInstance& instance) {
  int chains = instance.size();
  CardSet continued = 0;
  for (int node = 0; node < instance.size(); ++node) {
    for (const int upper : instance.covered_by(node)) {
      if (continued & Only(upper)) continue;
      continued |= Only(upper);
      --chains;
      break;
    }
  }
  return chains;
}

void GroupEdges(const GolfInstance& instance, Direction& forward, Direction& backward) {
  std::array<CardSet, kMostPackedCards> uppers = {};
  for (int node = 0; node < instance.size(); ++node) {
    for (const int lower : instance.covers(node)) uppers[lower - node] |= Only(node);
  }
  for (int distance = 1; distance < instance.size(); ++distance) {
    if (uppers[distance] == 0) continue;
    forward.edge_groups.push_back({uppers[distance], distance});
    backward.edge_groups.push_back({uppers[distance] << distance, kMostPackedCards - distance});
  }
}

// Two open cards of one rank can swap places in a line if the earlier one blocks nothing. Both
// directions must keep the same line, so both swap towards one order of the cards: first those that
// only cover, last those that are only covered, and otherwise by node.
void FindRivals(const GolfInstance& instance, Direction& forward, Direction& backward) {
  PerRank<CardSet> of_rank = {};
  CardSet tops = 0;
  CardSet bottoms = 0;
  for (int node = 0; node < instance.size(); ++node) {
    of_rank[instance.rank(node)] |= Only(node);
    if (instance.covered_by(node).empty()) tops |= Only(node);
    if (instance.covers(node).empty()) bottoms |= Only(node);
  }
  const CardSet first = tops & ~bottoms;
  const CardSet last = bottoms & ~tops;
  for (int node = 0; node < instance.size(); ++node) {
    const CardSet card = Only(node);
    const CardSet same = of_rank[instance.rank(node)] & ~card;
    CardSet earlier = first | ((card - 1) & ~last);
    if (card & first) earlier = first & (card - 1);
    if (card & last) earlier = ~last | (card - 1);
    const size_t lane = instance.rank(node) - 1;
    forward.cards[node] = {card, card & bottoms ? same & earlier : 0, lane};
    backward.cards[node] = {card, card & tops ? same & ~earlier : 0, lane};
  }
}

void MeasureHeights(const GolfInstance& instance, CardWeights& beneath, CardWeights& above) {
  for (int node = 0; node < instance.size(); ++node) {
    for (const int upper : instance.covered_by(node)) {
      above[node] = std::max(above[node], above[upper] + 1);
    }
  }
  for (int node = instance.size() - 1; node >= 0; --node) {
    for (const int lower : instance.covers(node)) {
      beneath[node] = std::max(beneath[node], beneath[lower] + 1);
    }
  }
}

// Forwards, the next card picks the first stock card that it fits on.
void TabulateForwardDraws(const GolfInstance& instance, int stock, const FitTable& fits,
                          Direction& forward) {
  forward.draws_after.resize(stock + 1);
  Lanes from_stock = Splat(stock + 1);
  for (int drawn = stock; drawn >= 0; --drawn) {
    for (int rank = 1; rank <= kLanes; ++rank) {
      forward.draws_after[drawn][rank - 1] = Min(from_stock, Splat(drawn) | ~fits.on_top[rank]);
    }
    const int top = drawn > 0 ? instance.stock()[drawn - 1].rank : instance.foundation_rank();
    from_stock = Min(from_stock, Splat(drawn) | ~fits.on_top[top]);
  }
  forward.first_draws = from_stock;
}

// Backwards, draws count from the end of the stock, and a card that does not fit on the one before
// it picks the last stock card that it fits on.
void TabulateBackwardDraws(const GolfInstance& instance, int stock, const FitTable& fits,
                           Direction& backward) {
  backward.draws_after.resize(stock + 1);
  Lanes from_stock = Splat(stock + 1);
  for (int drawn = stock; drawn >= 0; --drawn) {
    for (int rank = 1; rank <= kLanes; ++rank) {
      backward.draws_after[drawn][rank - 1] =
          Min(Splat(from_stock[rank - 1]), Splat(drawn) | ~fits.beneath[rank]);
    }
    if (drawn == 0) break;
    from_stock = Min(from_stock, Splat(drawn) | ~fits.on_top[instance.stock()[stock - drawn].rank]);
  }
  backward.first_draws = Lanes{};
}

}  // namespace

bool CanPack(const GolfInstance& instance) {
  return instance.rules().draw == DrawRule::kAnyTime && instance.rules().ranks <= kLanes &&
         instance.size() > 0 && instance.size() <= kMostPackedCards &&
         instance.card_count() <= kMostCardsInAll;
}

PackedDeal::PackedDeal(const GolfInstance& instance, int stock_size)
    : size(instance.size()),
      stock(stock_size),
      all_cards(~CardSet{0} >> (kMostPackedCards - size)),
      tableau_slack(WideLanes::All(kNoSlack)),
      most_open(ChainCount(instance)) {
  GroupEdges(instance, forward, backward);
  FindRivals(instance, forward, backward);
  MeasureHeights(instance, forward.heights, backward.heights);
  const FitTable fits(instance);
  TabulateForwardDraws(instance, stock, fits, forward);
  TabulateBackwardDraws(instance, stock, fits, backward);

  // Forwards, the card just taken is still a base. Backwards, it still needs one.
  const SlackTerms terms = TightestChains(instance, stock, fits);
  for (int node = 0; node < size; ++node) {
    const int rank = instance.rank(node);
    const WideLanes removal = terms.card[rank] - terms.base[rank];
    forward.cards[node].removal_slack = backward.cards[node].removal_slack = removal;
    forward.cards[node].slack = terms.card[rank];
    backward.cards[node].slack = WideLanes{} - terms.base[rank];
    tableau_slack = tableau_slack - removal;
  }
  forward.stock_slack.resize(stock + 1);
  backward.stock_slack.resize(stock + 1, terms.base[instance.foundation_rank()]);
  for (int drawn = stock - 1; drawn >= 0; --drawn) {
    forward.stock_slack[drawn] =
        forward.stock_slack[drawn + 1] + terms.base[instance.stock()[drawn].rank];
    backward.stock_slack[drawn] =
        backward.stock_slack[drawn + 1] + terms.base[instance.stock()[stock - 1 - drawn].rank];
  }
}

}  // namespace dealproof::golf
