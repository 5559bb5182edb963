// A loss at Golf, checked from both ends of the game.
//
// Count the foundation's first card, or its empty place, as the first card of the stock. In a win,
// every tableau card then lies on a base of its own: the tableau card before it, or a card of the
// stock that is later than any used before. That reads the same from the end, so there are two
// sequences of layers. A forward position is how a win may begin, and a backward one how it may
// end: the cards that have been taken, the one of them that was taken last in that direction, and
// how many cards have been used or passed over from that end of the stock.
//
// Call a forward and a backward position linked if they share no card of the tableau or the stock,
// and the tableau cards that neither has taken can be played between them, with only the stock
// cards that neither has used. If the deal can be won, the two starts are linked. Each layer keeps
// it true that some position of the newest forward layer is linked to some position of the newest
// backward one; that is what "a win goes through" means here. So the deal is lost if either layer
// is empty, or if the two have taken every card between them and no pair is linked.
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <array>
#include <climits>
#include <optional>
#include <utility>
#include <vector>

#include "games/replay/certificate_layers.h"
#include "games/replay/move_rules.h"

namespace dealproof::checker {
namespace {

constexpr int kNoCard = -1;
constexpr int kEmptyPlace = 0;  // As a rank: the foundation before its first card.

// The family of a position: the cards that its end has taken, by number.
struct Taken {
  absl::InlinedVector<uint64_t, 2> words;

  explicit Taken(size_t cards) : words(cards / 64 + 1) {}
  bool Has(size_t card) const { return (words[card / 64] >> card % 64 & 1) != 0; }
  void Add(size_t card) { words[card / 64] |= uint64_t{1} << card % 64; }
  size_t HeapBytes() const { return HeapBytesOf(words); }

  bool operator==(const Taken&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Taken& taken) {
    return Hash::combine(std::move(hash), taken.words);
  }
};

// The detail of a position.
struct Progress {
  int last = kNoCard;  // The rank of the card taken last.
  int used = 0;        // Of the stock.

  static size_t HeapBytes() { return 0; }
};

using GolfLayer = Layer<Taken, Progress>;

// The instance, with its tableau cards numbered from 0 in the order in which it lists them.
struct Deal {
  GolfRules rules;
  std::vector<int> ranks;
  std::vector<std::pair<int, int>> covers;  // The first card lies on the second.
  std::vector<int> stock;                   // Ranks.

  explicit Deal(const GolfInstance& instance) : rules(instance.rules()) {
    const GolfCards& cards = instance.cards();
    for (const std::vector<Card>& column : cards.columns) {
      for (size_t row = 0; row < column.size(); ++row) {
        if (row > 0) covers.emplace_back(size(), size() - 1);
        ranks.push_back(Rank(column[row]));
      }
    }
    std::vector<int> card_in_slot;
    for (const GolfSlot& slot : cards.slots) {
      card_in_slot.push_back(slot.card ? size() : kNoCard);
      if (slot.card) ranks.push_back(Rank(*slot.card));
    }
    for (size_t slot = 0; slot < cards.slots.size(); ++slot) {
      for (const int number : cards.slots[slot].covered_by) {
        const int upper = card_in_slot[number - 1];
        const int lower = card_in_slot[slot];
        if (upper != kNoCard && lower != kNoCard) covers.emplace_back(upper, lower);
      }
    }
    stock.push_back(cards.foundation ? Rank(*cards.foundation) : kEmptyPlace);
    for (const Card card : cards.stock) stock.push_back(Rank(card));
  }

  int size() const { return static_cast<int>(ranks.size()); }

  // Wild cards are counted as a rank of their own.
  int wild() const { return rules.ranks + 1; }
  int Rank(Card card) const { return card == kWildCard ? wild() : card.rank; }

  bool GoesOn(int rank, int base) const {
    if (base == kEmptyPlace || base == wild()) return true;
    const auto [below, above] = RanksBeside(rules, base);
    return !IsDeadKing(rules, base) && (rank == below || rank == above || rank == wild());
  }
};

// Some ranks that the certificate chose, which are never the wild one, and the ranks that any of
// them goes on. Neither list has a rank twice.
struct RankSet {
  std::vector<int> ranks;
  std::vector<int> bases;
};

std::vector<RankSet> ReadRankSets(const Deal& deal, Reader& reader) {
  const GolfRules& rules = deal.rules;
  std::vector<RankSet> sets;
  while (uint64_t rank = reader.Number()) {
    std::vector<bool> chosen(rules.ranks + 1);
    for (; rank != 0; rank = reader.Number()) {
      if (rank >= chosen.size()) throw Refusal("it counts a rank that this deal does not have");
      chosen[rank] = true;
    }
    RankSet& set = sets.emplace_back(RankSet{.bases = {kEmptyPlace, deal.wild()}});
    for (int base = 1; base <= rules.ranks; ++base) {
      const auto [below, above] = RanksBeside(rules, base);
      if (chosen[base]) set.ranks.push_back(base);
      if (!IsDeadKing(rules, base) && (chosen[below] || chosen[above])) set.bases.push_back(base);
    }
    reader.Exert(rules.ranks);
    reader.Hold(5 * sizeof(RankSet) + 2 * sizeof(int) * (set.ranks.size() + set.bases.size()));
  }
  return sets;
}

// One end of the game: its newest layer, and its moves. A move is the number of a card.
class End {
 public:
  End(const Deal& deal, const std::vector<RankSet>& sets, bool forwards, Reader& reader)
      : deal_(deal),
        sets_(sets),
        forwards_(forwards),
        reader_(reader),
        blockers_(deal.size()),
        stock_(deal.stock),
        layer_(Taken(deal.size()), {}) {
    for (const auto& [upper, lower] : deal.covers) {
      blockers_[forwards ? lower : upper].push_back(forwards ? upper : lower);
    }
    if (!forwards) std::ranges::reverse(stock_);
    whole_slack_ = Slack(layer_.family(0), layer_.detail(0));
    Summarize();
  }

  const GolfLayer& layer() const { return layer_; }

  void Advance(const End& other) {
    other_ = &other;
    layer_.Advance(*this, reader_);
    Summarize();
  }

  // When drawing needs being stuck, the player draws only until some card fits, so only the cards
  // that need the fewest draws may come next.
  template <typename Visit>
  void ForEachMove(const Taken& taken, Progress from, const Visit& visit) const {
    absl::InlinedVector<std::pair<int, int>, 32> moves;
    int fewest = INT_MAX;
    reader_.Exert(deal_.size() + deal_.covers.size());
    for (int card = 0; card < deal_.size(); ++card) {
      const auto is_taken = [&](int blocker) { return taken.Has(blocker); };
      if (taken.Has(card) || !std::ranges::all_of(blockers_[card], is_taken)) continue;
      if (const std::optional<int> used = UsedAfter(from, deal_.ranks[card])) {
        moves.emplace_back(card, *used);
        fewest = std::min(fewest, *used);
      }
    }
    for (const auto& [card, used] : moves) {
      if (used == fewest || deal_.rules.draw == DrawRule::kAnyTime) visit(card);
    }
  }

  std::pair<Taken, Progress> After(Taken taken, Progress from, uint64_t card) const {
    reader_.Exert(taken.words.size());
    taken.Add(card);
    return {std::move(taken), Progress{deal_.ranks[card], *UsedAfter(from, deal_.ranks[card])}};
  }

  // Of two positions that have taken the same cards, and the same rank last, the one that has used
  // less of the stock can pass over the difference whenever the other next draws. So whatever is
  // linked to the other is linked to it. That needs drawing at any time. When drawing needs being
  // stuck, a position dominates only its equal.
  auto Dominating(const Taken& /*taken*/, Progress progress) const {
    return [this, progress](Progress rival) {
      reader_.Exert(1);
      if (rival.last != progress.last) return false;
      return deal_.rules.draw == DrawRule::kAnyTime ? rival.used <= progress.used
                                                    : rival.used == progress.used;
    };
  }

  // A position is dead if it has spent so much of something that no position of the other end can
  // be linked to it. There are three such things.
  //
  // A tableau card: linked positions share none, so it is dead if it has taken a card that every
  // position of the other end has taken too.
  //
  // The stock: it is dead if it has used so much that not even the thriftiest position of the other
  // end fits in the rest.
  //
  // The slack of a set of ranks, which is the number of cards that can still be a base for one of
  // those ranks, less the number of cards of those ranks that still need a base. Say that four
  // kings are left, and three queens are their only bases. The slack is -1, and one king must stay.
  // Two linked positions have dealt with different cards and spent different bases, so the slack of
  // what lies between them is the whole slack, less what the one has lost, less what the other has
  // lost. Every card between them has a base of its own, so that cannot be negative.
  bool IsDead(const Taken& taken, Progress progress) const {
    for (size_t word = 0; word < taken.words.size(); ++word) {
      if ((taken.words[word] & other_->taken_by_all_.words[word]) != 0) return true;
    }
    if (progress.used + other_->least_used_ > std::ssize(stock_)) return true;
    const std::vector<int> slack = Slack(taken, progress);
    for (size_t set = 0; set < sets_.size(); ++set) {
      if (slack[set] + other_->most_slack_[set] < whole_slack_[set]) return true;
    }
    return false;
  }

  // For the forward end, once the two have taken every card between them. A pair is then linked if
  // they share no card, and the card that the backward one took last can come next.
  bool IsLinkedTo(const End& backward) const {
    for (size_t index = 0; index < layer_.size(); ++index) {
      Taken rest(deal_.size());
      for (int card = 0; card < deal_.size(); ++card) {
        if (!layer_.family(index).Has(card)) rest.Add(card);
      }
      reader_.Exert(deal_.size());
      const auto follows = [&](Progress ending) {
        const std::optional<int> used = UsedAfter(layer_.detail(index), ending.last);
        return used && *used + ending.used <= std::ssize(stock_);
      };
      if (backward.layer_.Any(rest, follows)) return true;
    }
    return false;
  }

 private:
  // How much of the stock is used once a card of this rank has come next; nothing if it cannot. The
  // later of the two cards needs a base. It gets the earlier card if it goes on that, and otherwise
  // the nearest card of the stock that it goes on. Any other base would use more of the stock, and
  // so lead to a position that this one dominates.
  std::optional<int> UsedAfter(Progress from, int rank) const {
    const int earlier = forwards_ ? from.last : rank;
    const int later = forwards_ ? rank : from.last;
    reader_.Exert(1);
    if (later == kNoCard || (earlier != kNoCard && deal_.GoesOn(later, earlier))) return from.used;
    for (int used = from.used; used < std::ssize(stock_); ++used) {
      reader_.Exert(1);
      if (deal_.GoesOn(later, stock_[used])) return used + 1;
    }
    return std::nullopt;
  }

  // For each set. A card that is left needs a base, and can be one. The card taken last can still
  // be a base if it was taken forwards, and still needs one if it was taken backwards.
  std::vector<int> Slack(const Taken& taken, Progress progress) const {
    std::vector<int> needy(deal_.wild() + 1);
    for (int card = 0; card < deal_.size(); ++card) {
      needy[deal_.ranks[card]] += taken.Has(card) ? 0 : 1;
    }
    std::vector<int> bases = needy;
    if (progress.last != kNoCard) ++(forwards_ ? bases : needy)[progress.last];
    for (size_t unused = progress.used; unused < stock_.size(); ++unused) ++bases[stock_[unused]];
    reader_.Exert(deal_.size() + stock_.size() + needy.size());

    std::vector<int> slack;
    slack.reserve(sets_.size());
    for (const RankSet& set : sets_) {
      int count = 0;
      for (const int rank : set.bases) count += bases[rank];
      for (const int rank : set.ranks) count -= needy[rank];
      slack.push_back(count);
      reader_.Exert(set.bases.size() + set.ranks.size());
    }
    return slack;
  }

  // Finds the least that the positions of the layer have spent.
  void Summarize() {
    std::ranges::fill(taken_by_all_.words, UINT64_MAX);
    least_used_ = INT_MAX;
    most_slack_.assign(sets_.size(), INT_MIN);
    for (size_t index = 0; index < layer_.size(); ++index) {
      const Taken& taken = layer_.family(index);
      for (size_t word = 0; word < taken.words.size(); ++word) {
        taken_by_all_.words[word] &= taken.words[word];
      }
      least_used_ = std::min(least_used_, layer_.detail(index).used);
      const std::vector<int> slack = Slack(taken, layer_.detail(index));
      for (size_t set = 0; set < sets_.size(); ++set) {
        most_slack_[set] = std::max(most_slack_[set], slack[set]);
      }
    }
  }

  const Deal& deal_;
  const std::vector<RankSet>& sets_;
  bool forwards_;
  Reader& reader_;
  std::vector<std::vector<int>> blockers_;  // By card: those that this end must take before it.
  std::vector<int> stock_;                  // From this end.
  GolfLayer layer_;
  const End* other_ = nullptr;
  std::vector<int> whole_slack_;  // At the start.
  Taken taken_by_all_ = Taken(deal_.size());
  int least_used_ = 0;
  std::vector<int> most_slack_;
};

}  // namespace

void CheckLoss(const GolfInstance& instance, Reader& reader) {
  const Deal deal(instance);
  const std::vector<RankSet> sets = ReadRankSets(deal, reader);
  End forward(deal, sets, true, reader);
  End backward(deal, sets, false, reader);
  while (!forward.layer().empty() && !backward.layer().empty()) {
    if (forward.layer().depth() + backward.layer().depth() == deal.size()) {
      if (forward.IsLinkedTo(backward)) throw Refusal("its layers hold a way through every card");
      return;
    }
    // Whether a player is stuck cannot be told from how the game ends.
    const uint64_t end = reader.Number();
    if (end == 0) {
      forward.Advance(backward);
    } else if (end == 1 && deal.rules.draw == DrawRule::kAnyTime) {
      backward.Advance(forward);
    } else {
      throw Refusal("it has a layer from an end of the game that these rules do not allow");
    }
  }
}

}  // namespace dealproof::checker
