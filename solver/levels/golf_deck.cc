// The places of an arrangement are the model's nodes, the foundation if it has a card, the stock,
// and then the spare cards, which are out of the game. No wild card is ever spare.

#include <algorithm>
#include <numeric>
#include <utility>

#include "games/rules/golf_position.h"
#include "solver/levels/deck.h"

namespace dealproof::levels {
namespace {

constexpr int kPlantingCards = 20'000;  // So many are laid, in all tries, before giving up.
constexpr int kTriesForAPartner = 64;
constexpr int kNoCard = -1;

template <typename Items>
auto AnyOf(const Items& items, Random& random) {
  return items[random.Below(static_cast<int>(items.size()))];
}

class GolfDeck final : public Deck {
 public:
  GolfDeck(const GolfInstance& model, bool keeps_foundation)
      : model_(model),
        keeps_foundation_(keeps_foundation),
        stock_(model.card_count() - static_cast<int>(model.stock().size())),
        spare_(model.card_count()) {
    const GolfRules& rules = model.rules();
    for (int copy = 0; copy < kSuits * rules.decks; ++copy) {
      for (int rank = 1; rank <= rules.ranks; ++rank) {
        cards_.push_back({rank, static_cast<Suit>(copy % kSuits + 1)});
      }
    }
    cards_.resize(rules.deck_size(), kWildCard);
  }

  Instance Deal(const Arrangement& cards) const override {
    GolfCards dealt = model_.cards();
    for (int node = 0; node < model_.size(); ++node) {
      const Spot spot = model_.spot(node);
      (dealt.slots.empty() ? dealt.columns[spot.place - 1][spot.index]
                           : *dealt.slots[spot.place - 1].card) = cards_[cards[node]];
    }
    if (dealt.foundation) dealt.foundation = cards_[cards[model_.size()]];
    for (int place = stock_; place < spare_; ++place) {
      dealt.stock[place - stock_] = cards_[cards[place]];
    }
    return GolfInstance(model_.rules(), std::move(dealt), kNoLimits);
  }

  uint64_t KeyOf(const Arrangement& cards) const override {
    uint64_t key = 0;
    for (int place = 0; place < spare_; ++place) key = Hashed(key, RankOf(cards[place]));
    return key;
  }

  Start Plant(int /*too_hard*/, Random& random) const override {
    for (int laid = 0;; laid += spare_) {
      Planter planter(*this, random);
      const bool planted = planter.Play();
      if (!planted && laid < kPlantingCards) continue;
      Start start = {planter.WithTheRest()};
      if (planted) {
        start.win = ToPlayOrder(std::get<GolfInstance>(Deal(start.cards)), planter.steps());
      }
      return start;
    }
  }

  void Change(Arrangement& cards, Random& random) const override {
    const int place = random.Below(spare_);
    Exchange(cards, place, random, [](int /*rank*/) { return true; });
  }

  // At a moment when the player drew or gave up, an exposed card is made to fit the top one, or the
  // top one, if it came from the stock, to take an exposed card.
  void Ease(Arrangement& cards, const Instance& deal, const PlayOrder& lost,
            Random& random) const override {
    const auto& golf = std::get<GolfInstance>(deal);
    const auto& moves = std::get<GolfPlayOrder>(lost);
    std::vector<size_t> stops = {moves.size()};
    for (size_t m = 0; m < moves.size(); ++m) {
      if (moves[m].from == kFromStock) stops.push_back(m);
    }
    const size_t stop = AnyOf(stops, random);
    GolfPosition position(golf);
    for (const GolfMove& move : std::span(moves).first(stop)) {
      int step = kDrawStep;
      for (const int legal : position.LegalSteps()) {
        if (legal != kDrawStep && golf.place(legal) == move.from) step = legal;
      }
      position.Step(step);
    }
    std::vector<int> exposed;
    for (int node = 0; node < golf.size(); ++node) {
      if (position.exposed(node)) exposed.push_back(node);
    }
    const int node = AnyOf(exposed, random);
    if (stop > 0 && moves[stop - 1].from == kFromStock && random.OneIn(2)) {
      Exchange(cards, stock_ + position.drawn() - 1, random,
               [&](int top) { return golf.Fits(golf.rank(node), top); });
    } else {
      Exchange(cards, node, random, [&](int rank) { return golf.Fits(rank, position.top()); });
    }
  }

 private:
  // Plays a game on places that have no cards yet, and gives each a card that suits when it is
  // used.
  class Planter {
   public:
    Planter(const GolfDeck& deck, Random& random)
        : deck_(deck),
          model_(deck.model_),
          random_(random),
          cards_(deck.spare_, kNoCard),
          of_rank_(model_.ranks() + 1),
          covering_(model_.size()),
          passed_over_(model_.size()) {
      std::vector<int> all(deck.cards_.size());
      std::iota(all.begin(), all.end(), 0);
      random.Shuffle(all);
      for (const int card : all) {
        const bool kept = deck.keeps_foundation_ && cards_[model_.size()] == kNoCard &&
                          deck.cards_[card] == model_.cards().foundation;
        kept ? void(cards_[model_.size()] = card) : of_rank_[deck.RankOf(card)].push_back(card);
      }
      for (int wild = 0; wild < model_.rules().wilds;) {
        int& card = cards_[random.Below(deck.spare_)];
        if (card != kNoCard) continue;
        card = Take(model_.rules().wild_rank());
        ++wild;
      }
      for (int node = 0; node < model_.size(); ++node) {
        covering_[node] = static_cast<int>(model_.covered_by(node).size());
        if (covering_[node] == 0) exposed_.push_back(node);
      }
    }

    // False if the cards that are left let the game go no further.
    bool Play() {
      if (deck_.stock_ > model_.size()) Turn(model_.size());
      int next_draw = deck_.stock_;
      for (int left = model_.size(); left > 0;) {
        const int draws = deck_.spare_ - next_draw;
        const bool would_draw = random_.Below(left + draws) < draws && MayDraw();
        if (!would_draw && PlayAny()) {
          --left;
          continue;
        }
        if (draws == 0 || !MayDraw()) return false;
        if (model_.rules().draw == DrawRule::kWhenStuck) {
          for (const int node : exposed_) passed_over_[node].push_back(top_);
        }
        Turn(next_draw++);
        steps_.push_back(kDrawStep);
      }
      return true;
    }

    const std::vector<int>& steps() const { return steps_; }

    Arrangement WithTheRest() {
      std::vector<int> rest;
      for (const std::vector<int>& some : of_rank_)
        rest.insert(rest.end(), some.begin(), some.end());
      random_.Shuffle(rest);
      cards_.resize(deck_.cards_.size(), kNoCard);
      auto next = rest.begin();
      for (int& card : cards_) card = card == kNoCard ? *next++ : card;
      return cards_;
    }

   private:
    int Take(int rank) {
      const int card = of_rank_[rank].back();
      of_rank_[rank].pop_back();
      return card;
    }

    // One of the cards that go on `top` and that the node may hold, each as likely; or kNoCard.
    // Where drawing needs being stuck, it must not have fitted at any draw while it lay exposed.
    int TakeFitting(int top, std::span<const int> passed_over) {
      int chosen = 0;
      int count = 0;
      for (const int rank : model_.table().RanksOn(top)) {
        const auto fitted = [&](int earlier) { return model_.Fits(rank, earlier); };
        const int copies = static_cast<int>(of_rank_[rank].size());
        if (copies == 0 || std::ranges::any_of(passed_over, fitted)) continue;
        count += copies;
        if (random_.Below(count) < copies) chosen = rank;
      }
      return count == 0 ? kNoCard : Take(chosen);
    }

    void Turn(int place) {
      if (cards_[place] == kNoCard) cards_[place] = TakeFitting(kEmptyFoundation, {});
      top_ = deck_.RankOf(cards_[place]);
    }

    bool MayDraw() const {
      const auto fits = [&](int node) {
        return cards_[node] != kNoCard && model_.Fits(deck_.RankOf(cards_[node]), top_);
      };
      return model_.rules().draw == DrawRule::kAnyTime ||
             (top_ != kEmptyFoundation && top_ != model_.rules().wild_rank() &&
              std::ranges::none_of(exposed_, fits));
    }

    bool PlayAny() {
      const int count = static_cast<int>(exposed_.size());
      for (int tried = 0, first = random_.Below(count); tried < count; ++tried) {
        int& entry = exposed_[(first + tried) % count];
        const int node = entry;
        if (cards_[node] == kNoCard) cards_[node] = TakeFitting(top_, passed_over_[node]);
        if (cards_[node] == kNoCard || !model_.Fits(deck_.RankOf(cards_[node]), top_)) continue;
        top_ = deck_.RankOf(cards_[node]);
        steps_.push_back(node);
        entry = exposed_.back();
        exposed_.pop_back();
        for (const int lower : model_.covers(node)) {
          if (--covering_[lower] == 0) exposed_.push_back(lower);
        }
        return true;
      }
      return false;
    }

    const GolfDeck& deck_;
    const GolfInstance& model_;
    Random& random_;
    Arrangement cards_;
    std::vector<std::vector<int>> of_rank_;  // The cards that have no place yet.
    std::vector<int> covering_;
    std::vector<std::vector<int>> passed_over_;  // For each node, the tops that were drawn on.
    std::vector<int> exposed_;
    std::vector<int> steps_;
    int top_ = kEmptyFoundation;
  };

  int RankOf(int card) const { return model_.rules().RankOf(cards_[card]); }

  // Gives the place a card of another rank that suits, if one is soon found. A spare card is tried
  // first, since taking it changes only this place.
  template <typename Suits>
  void Exchange(Arrangement& cards, int place, Random& random, const Suits& suits) const {
    const int size = static_cast<int>(cards.size());
    const auto is_kept = [&](int some) { return keeps_foundation_ && some == model_.size(); };
    const bool has_spare = spare_ < size && cards_[cards[place]] != kWildCard;
    for (int tried = 0; tried < kTriesForAPartner && !is_kept(place); ++tried) {
      const bool from_spare = has_spare && tried < kTriesForAPartner / 8;
      const int other = from_spare ? random.Between(spare_, size - 1) : random.Below(spare_);
      const int rank = RankOf(cards[other]);
      if (is_kept(other) || rank == RankOf(cards[place]) || !suits(rank)) continue;
      return std::swap(cards[place], cards[other]);
    }
  }

  GolfInstance model_;
  bool keeps_foundation_;
  int stock_;  // Its first place.
  int spare_;  // Likewise.
  std::vector<Card> cards_;
};

}  // namespace

std::unique_ptr<Deck> DeckOf(const GolfInstance& model, bool keeps_foundation) {
  return std::make_unique<GolfDeck>(model, keeps_foundation);
}

}  // namespace dealproof::levels
