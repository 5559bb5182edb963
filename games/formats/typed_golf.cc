#include "games/formats/typed_golf.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "games/formats/lines.h"

namespace dealproof {
namespace {

constexpr Card kAceOfSpades = {1, Suit::kSpades};
constexpr int kUsualDeck = kSuits * kUsualRanks;
constexpr std::array kSuitsToGive = {Suit::kSpades, Suit::kHearts, Suit::kDiamonds, Suit::kClubs};

// Every card, in the order of the lines.
std::vector<TypedCard*> AllCards(TypedGolf& typed) {
  std::multimap<int, TypedCard*> by_line;
  const auto add = [&](TypedCard& card) { by_line.emplace(card.line, &card); };
  if (typed.foundation) add(*typed.foundation);
  std::ranges::for_each(typed.stock, add);
  for (std::vector<TypedCard>& column : typed.columns) std::ranges::for_each(column, add);
  for (std::optional<TypedCard>& slot : typed.slots) {
    if (slot) add(*slot);
  }
  std::vector<TypedCard*> all;
  all.reserve(by_line.size());
  for (const auto& [line, card] : by_line) all.push_back(card);
  return all;
}

// Which cards of the deck a text holds, and so which it repeats and which it lacks.
class DeckTally {
 public:
  DeckTally(std::vector<TypedCard*> cards, int ranks, int decks)
      : cards_(std::move(cards)), ranks_(ranks), decks_(decks), copies_(kSuits * ranks) {
    for (const TypedCard* typed : cards_) {
      if (typed->card.rank > ranks) continue;
      if (typed->card.suit != Suit::kNone) ++copies_[Index(typed->card)];
    }
  }

  int64_t whole_deck() const { return int64_t{kSuits} * ranks_ * decks_; }
  int64_t absent() const { return whole_deck() - std::ssize(cards_); }
  bool Lacks(Card card) const { return copies_[Index(card)] < decks_; }

  // Returns how many cards had none. One whose rank has no suit to spare keeps none.
  int GiveSuits() {
    int given = 0;
    for (TypedCard* typed : cards_) {
      Card& card = typed->card;
      if (card.suit != Suit::kNone || card.rank > ranks_) continue;
      const Suit rarest = std::ranges::min(
          kSuitsToGive, {}, [&](Suit suit) { return copies_[Index({card.rank, suit})]; });
      if (!Lacks({card.rank, rarest})) continue;
      card.suit = rarest;
      ++copies_[Index(card)];
      ++given;
    }
    return given;
  }

  void Check(std::string_view advice_on_ranks) const {
    std::vector<int> seen(copies_.size());
    for (const TypedCard* typed : cards_) {
      const Card card = typed->card;
      if (card.rank > ranks_) {
        throw LineError(typed->line,
                        fmt::format("{} is not in a deck of {} ranks{}{}", ToString(card), ranks_,
                                    Missing(), advice_on_ranks));
      }
      if (card.suit == Suit::kNone || ++seen[Index(card)] > decks_) {
        throw LineError(typed->line, Repetition(card) + Missing());
      }
    }
  }

  // "; 7D is missing". Nothing when so many are that the deal must be in mid-game.
  std::string Missing() const {
    constexpr size_t kMostNamed = 4;
    std::vector<std::string> missing;
    for (int rank = 1; rank <= ranks_; ++rank) {
      for (const Suit suit : kSuitsToGive) {
        if (Lacks({rank, suit})) missing.push_back(ToString(Card{rank, suit}));
      }
      if (missing.size() > kMostNamed) return "";
    }
    if (missing.empty()) return "";
    return fmt::format("; {} {} missing", fmt::join(missing, ", "),
                       missing.size() == 1 ? "is" : "are");
  }

 private:
  static int Index(Card card) { return (card.rank - 1) * kSuits + static_cast<int>(card.suit) - 1; }

  // Of the card, or of its whole rank if it has no suit.
  std::string Repetition(Card card) const {
    const bool by_rank = card.suit == Suit::kNone;
    std::vector<int> lines;
    for (const TypedCard* typed : cards_) {
      if (by_rank ? typed->card.rank == card.rank : typed->card == card) {
        lines.push_back(typed->line);
      }
    }
    const bool doubled = decks_ == 1 && std::ssize(cards_) == 2 * whole_deck();
    return fmt::format("{}{} appears {}, {}{}", by_rank ? "the rank " : "", ToString(card),
                       lines.size() == 2 ? "twice" : fmt::format("{} times", lines.size()),
                       ListOfLines(lines),
                       doubled ? "; for two decks give --preset double-golf" : "");
  }

  std::vector<TypedCard*> cards_;
  int ranks_;
  int decks_;
  std::vector<int> copies_;
};

const Preset& ChoosePreset(TypedGolf& typed, const Draft& given) {
  if (!given.preset.empty()) return FindPreset(given.preset);
  const Preset* preset = typed.preset.empty()
                             ? PresetOfShape(typed.columns.size(), !typed.stock.empty())
                             : &FindPreset(typed.preset);
  if (!preset) {
    throw InputError("", fmt::format("{} and no stock could be of several games; give --preset",
                                     typed.columns.size() == 1
                                         ? "1 column"
                                         : fmt::format("{} columns", typed.columns.size())));
  }
  typed.notes.push_back(fmt::format("assumed the preset {}", preset->name));
  return *preset;
}

// A usual deck with one card above the king holds a slip such as 77H, and is no deck of 77 ranks.
bool HasStrayRank(const std::vector<TypedCard*>& cards, int decks) {
  const auto high = std::ranges::count_if(
      cards, [](const TypedCard* typed) { return typed->card.rank > kUsualRanks; });
  const int64_t absent = int64_t{kUsualDeck} * decks - std::ssize(cards);
  return high == 1 && absent >= 0 && absent <= 1;
}

int RanksOf(const std::vector<TypedCard*>& cards, int decks, const InstanceLimits& limits) {
  if (HasStrayRank(cards, decks)) return kUsualRanks;
  int ranks = kUsualRanks;
  for (const TypedCard* typed : cards) {
    if (typed->card.rank > std::max(limits.cards, kUsualRanks)) {
      throw LineError(typed->line, fmt::format("the rank of {} is past the limit of {}",
                                               ToString(typed->card), limits.cards));
    }
    ranks = std::max(ranks, typed->card.rank);
  }
  return ranks;
}

GolfCards WithoutLines(const TypedGolf& typed, const Preset& preset) {
  const auto cards_of = [](const std::vector<TypedCard>& pile) {
    std::vector<Card> cards(pile.size());
    std::ranges::transform(pile, cards.begin(), &TypedCard::card);
    return cards;
  };
  GolfCards cards = {.stock = cards_of(typed.stock)};
  for (const auto& column : typed.columns) cards.columns.push_back(cards_of(column));
  if (!typed.slots.empty()) cards.slots = EmptySlots(preset.layout);
  for (size_t s = 0; s < cards.slots.size(); ++s) {
    if (typed.slots[s]) cards.slots[s].card = typed.slots[s]->card;
  }
  if (typed.foundation) cards.foundation = typed.foundation->card;
  return cards;
}

// The foundation of a text that names none. A forgotten line must not pass for an empty foundation,
// on which any card may start.
std::optional<Card> UnstatedFoundation(const DeckTally& tally, const Preset& preset,
                                       bool some_lack_suits, std::vector<std::string>& notes) {
  if (tally.absent() == 1 && preset.layout == GolfLayout::kBlackHole) {
    for (const Suit suit : kSuitsToGive) {
      const Card ace = {1, suit};
      if (!tally.Lacks(ace) || (ace != kAceOfSpades && !some_lack_suits)) continue;
      notes.push_back(fmt::format("no foundation is given; assumed {}", ToString(ace)));
      return ace;
    }
  }
  if (tally.absent() == 1) {
    throw InputError("", fmt::format("no foundation is given{}; name its card, or '-' for none",
                                     tally.Missing()));
  }
  if (preset.layout != GolfLayout::kAllInARow) {
    notes.emplace_back("no foundation is given, so any exposed card may start");
  }
  return std::nullopt;
}

}  // namespace

TypedCard CardReader::Read(std::string_view word, int line) {
  const bool face_down = word.size() > 2 && word.starts_with('<') && word.ends_with('>');
  std::optional<Card> card = ParseCard(face_down ? word.substr(1, word.size() - 2) : word);
  if (!card && ParseWhole(word) > 0) card = Card{*ParseWhole(word)};
  if (!card) throw LineError(line, Quoted(word) + " is not a card such as 7H, TS or 10s");
  if (++cards_ > limit_) {
    throw LineError(line, fmt::format("the deal is past the limit of {} cards", limit_));
  }
  highest_ = std::max(highest_, card->rank);
  some_lack_suits_ = some_lack_suits_ || card->suit == Suit::kNone;
  return {*card, line};
}

void CardReader::CountPlace(int line) {
  if (++places_ > limit_) {
    throw LineError(line, fmt::format("the deal is past the limit of {} columns or slots", limit_));
  }
}

int64_t CardReader::WholeDeck(const Draft& given) const {
  const int usual_decks = given.preset.empty() ? 1 : FindPreset(given.preset).golf.decks;
  // CompleteTypedGolf refuses counts outside these bounds.
  const auto bounded = [&](int count) { return std::clamp(count, 1, kHighestCardNumber); };
  return int64_t{kSuits} * bounded(given.golf.ranks.value_or(highest_)) *
         bounded(given.golf.decks.value_or(usual_decks));
}

const Preset* PresetOfShape(size_t columns, bool has_stock) {
  if (has_stock) return &FindPreset("golf");
  for (const std::string_view name : {"black-hole", "all-in-a-row"}) {
    if (std::cmp_equal(FindPreset(name).columns, columns)) return &FindPreset(name);
  }
  return nullptr;
}

ReadDeal CompleteTypedGolf(TypedGolf typed, Format format, const Draft& given,
                           const InstanceLimits& limits) {
  const Preset& preset = ChoosePreset(typed, given);
  std::vector<std::string> notes = std::move(typed.notes);
  const std::vector<TypedCard*> all = AllCards(typed);
  const int decks = given.golf.decks.value_or(preset.golf.decks);
  RequireInRange("golf_rules.decks", decks, 1, limits.cards);
  const int ranks = given.golf.ranks ? *given.golf.ranks : RanksOf(all, decks, limits);
  RequireInRange("golf_rules.ranks", ranks, 1, std::max(limits.cards, kUsualRanks));
  if (!given.golf.ranks && ranks != kUsualRanks) {
    notes.push_back(fmt::format("assumed {} ranks, as many as the highest card", ranks));
  }

  DeckTally tally(all, ranks, decks);
  const int suitless = tally.GiveSuits();
  tally.Check(given.golf.ranks ? "" : "; give --ranks if it is meant");
  if (typed.needs_whole_deck && tally.absent() > 0) {
    throw InputError("", fmt::format("the list has {} of the {} cards{}", all.size(),
                                     tally.whole_deck(), tally.Missing()));
  }
  if (suitless > 0) {
    notes.push_back(suitless == 1
                        ? "gave an unused suit to 1 card that had none"
                        : fmt::format("gave unused suits to {} cards that had none", suitless));
  }

  GolfCards cards = WithoutLines(typed, preset);
  if (!typed.foundation_stated) {
    cards.foundation = UnstatedFoundation(tally, preset, suitless > 0, notes);
  } else if (const std::string missing = tally.Missing(); !missing.empty()) {
    notes.push_back("read a partial deck" + missing);
  }
  Draft draft = given;
  draft.preset = preset.name;
  draft.cards = std::move(cards);
  return {Complete(std::move(draft), limits), std::string(preset.name), format, std::move(notes)};
}

}  // namespace dealproof
