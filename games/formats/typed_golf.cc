#include "games/formats/typed_golf.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "games/formats/card_words.h"
#include "games/formats/lines.h"
#include "games/formats/odd_deals.h"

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
  std::ranges::for_each(typed.gone, add);
  for (std::vector<TypedCard>& column : typed.columns) std::ranges::for_each(column, add);
  for (std::optional<TypedCard>& slot : typed.slots) {
    if (slot) add(*slot);
  }
  std::vector<TypedCard*> all;
  all.reserve(by_line.size());
  for (const auto& [line, card] : by_line) all.push_back(card);
  return all;
}

int CountWilds(const std::vector<TypedCard*>& cards) {
  return static_cast<int>(std::ranges::count(cards, kWildCard, &TypedCard::card));
}

// Those of the full deck, where a text shows so many.
int WildsOf(const Draft& given, int shown) {
  return given.golf().wilds.value_or(std::max(shown, FindGolfPreset(given.preset).rules.wilds));
}

// Which cards of the deck a text holds, and so which it repeats and which it lacks.
class DeckTally {
 public:
  DeckTally(std::vector<TypedCard*> cards, int ranks, int decks, int wilds)
      : cards_(std::move(cards)),
        ranks_(ranks),
        decks_(decks),
        wilds_(wilds),
        copies_(kSuits * ranks) {
    for (const TypedCard* typed : cards_) {
      has_unseen_ |= typed->card == kUnseenCard;
      if (typed->card.rank > ranks || typed->card == kWildCard) continue;
      if (typed->card.suit != Suit::kNone) ++copies_[Index(typed->card)];
    }
  }

  int64_t whole_deck() const { return int64_t{kSuits} * ranks_ * decks_ + wilds_; }
  int64_t absent() const { return whole_deck() - std::ssize(cards_); }
  bool Lacks(Card card) const { return copies_[Index(card)] < decks_; }

  // Returns how many cards had none. One whose rank has no suit to spare keeps none.
  int GiveSuits() {
    int given = 0;
    for (TypedCard* typed : cards_) {
      Card& card = typed->card;
      if (card.suit != Suit::kNone || card == kUnseenCard || card.rank > ranks_) continue;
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
    int wilds = 0;
    for (const TypedCard* typed : cards_) {
      const Card card = typed->card;
      if (card == kWildCard && ++wilds > wilds_) throw LineError(typed->line, TooManyWilds(wilds_));
      if (card == kUnseenCard || card == kWildCard) continue;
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
    if (has_unseen_) return "";
    std::vector<std::string> missing;
    for (int rank = 1; rank <= ranks_; ++rank) {
      for (const Suit suit : kSuitsToGive) {
        if (Lacks({rank, suit})) missing.push_back(ToString(Card{rank, suit}));
      }
      if (missing.size() > kMostNamed) return "";
    }
    const int64_t wilds = wilds_ - CountWilds(cards_);
    if (std::cmp_greater(wilds + std::ssize(missing), kMostNamed)) return "";
    missing.resize(missing.size() + std::max<int64_t>(wilds, 0), ToString(kWildCard));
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
    const bool one_suit =
        !by_rank && std::ssize(cards_) > ranks_ &&
        std::ranges::all_of(cards_, [&](auto* typed) { return typed->card.suit == card.suit; });
    const bool doubled = decks_ == 1 && std::ssize(cards_) == 2 * whole_deck();
    return fmt::format("{}{} appears {}, {}{}", by_rank ? "the rank " : "", ToString(card),
                       lines.size() == 2 ? "twice" : fmt::format("{} times", lines.size()),
                       ListOfLines(lines),
                       doubled    ? "; for two decks give --preset double-golf"
                       : one_suit ? "; every card has this suit, so drop the suits"
                                  : "");
  }

  std::vector<TypedCard*> cards_;
  int ranks_;
  int decks_;
  int wilds_;
  std::vector<int> copies_;
  bool has_unseen_ = false;
};

const GolfPreset& ChoosePreset(TypedGolf& typed, const Draft& given) {
  if (!given.preset.empty()) return FindGolfPreset(given.preset);
  const GolfPreset* preset = typed.preset.empty()
                                 ? PresetOfShape(typed.columns.size(), !typed.stock.empty())
                                 : &FindGolfPreset(typed.preset);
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
  const int64_t absent = int64_t{kUsualDeck} * decks + CountWilds(cards) - std::ssize(cards);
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

// Gives a foundation to a text that names none. A forgotten line must not pass for an empty
// foundation, on which any card may start.
void SettleFoundation(GolfCards& cards, const DeckTally& tally, const GolfPreset& preset,
                      bool some_lack_suits, std::vector<std::string>& notes) {
  if (tally.absent() == 1 && preset.layout == GolfLayout::kBlackHole) {
    for (const Suit suit : kSuitsToGive) {
      const Card ace = {1, suit};
      if (!tally.Lacks(ace) || (ace != kAceOfSpades && !some_lack_suits)) continue;
      notes.push_back(fmt::format("no foundation is given; assumed {}", ToString(ace)));
      cards.foundation = ace;
      return;
    }
  }
  if (tally.absent() == 1) {
    throw InputError("", fmt::format("no foundation is given{}; name its card, or '-' for none",
                                     tally.Missing()));
  }
  if (tally.absent() != 0 || preset.layout == GolfLayout::kAllInARow) return;
  // As Aisleriot deals, and as several TriPeaks solvers read a deal.
  if (!preset.has_stock() || tally.whole_deck() - std::ssize(cards.stock) != preset.tableau() ||
      cards.stock.empty()) {
    throw InputError("",
                     "every card of the deck is there, but no foundation; name its card in a "
                     "line 'Foundations:', or write 'Foundations: -' if any card may start");
  }
  cards.foundation = cards.stock.front();
  cards.stock.erase(cards.stock.begin());
  notes.push_back(fmt::format("no foundation is given; turned the first card of the stock, {}",
                              ToString(*cards.foundation)));
}

// In a partial deck with no ace, 14 is the ace or the top of 14 ranks.
void CheckFourteens(const std::vector<TypedCard*>& cards, TypedGolf& typed) {
  if (std::ranges::any_of(cards, [](auto* each) { return each->card.rank == 1; })) return;
  const std::string doubt =
      "there is no ace, so 14 could stand for it; write A for the ace, or "
      "give --ranks 14";
  if (!typed.has_our_keys) throw InputError("", doubt);
  typed.warnings.push_back(doubt);
}

int DecksOf(const Draft& given) {
  // CompleteTypedGolf refuses counts outside these bounds.
  return std::clamp(given.golf().decks.value_or(FindGolfPreset(given.preset).rules.decks), 1,
                    kHighestCardNumber);
}

}  // namespace

TypedCard CardReader::Read(std::string_view word, int line) {
  std::optional<Card> card = word == "0" && !takes_unseen_ ? Card{10} : ParseTypedCard(word);
  if (!card && IsUnseenMark(word)) {
    if (!takes_unseen_) throw UnseenCard(fmt::format("line {}", line), word);
    if (!IsOneUnseenCard(word)) throw UncountedCards(line, word);
    card = kUnseenCard;
    ++unseen_;
  }
  if (!card) throw LineError(line, Quoted(word) + " is not a card such as 7H, TS or 10s");
  if (++cards_ > limit_) {
    throw LineError(line, fmt::format("the deal is past the limit of {} cards", limit_));
  }
  if (word == "0" && zeros_++ == 0) first_zero_line_ = line;
  highest_ = std::max(highest_, card->rank);
  suitless_ += card->suit == Suit::kNone && card != kUnseenCard ? 1 : 0;
  aces_ += card->rank == 1 ? 1 : 0;
  wilds_ += card == kWildCard ? 1 : 0;
  tens_ += card->rank == 10 ? 1 : 0;
  return {*card, line, word.size() > 2 && word.starts_with('<')};
}

TypedCard CardReader::ReadUnseen(std::string_view mark, int line) {
  return Read(takes_unseen_ ? "??" : mark, line);
}

void CardReader::CountPlace(int line) {
  if (++places_ > limit_) {
    throw LineError(line, fmt::format("the deal is past the limit of {} columns or slots", limit_));
  }
}

void CardReader::Finish(const Draft& given, TypedGolf& typed) const {
  typed.ace_is_14 = AceIs14(given);
  if (typed.ace_is_14) typed.notes.emplace_back("read 14 as the ace");
  if (zeros_ == 0) return;
  if (takes_unseen_) {
    if (tens_ == 0 && (unseen_ > zeros_ || zeros_ <= int64_t{kSuits} * DecksOf(given))) {
      throw LineError(first_zero_line_, "0 could be a ten or an unseen card; write T or ??");
    }
    typed.notes.emplace_back("read 0 as an unseen card");
    return;
  }
  if (tens_ != zeros_ || zeros_ != int64_t{kSuits} * DecksOf(given) || cards_ != WholeDeck(given)) {
    throw UnseenCard(fmt::format("line {}", first_zero_line_), "0");
  }
  typed.notes.emplace_back("read 0 as the ten");
}

bool CardReader::AceIs14(const Draft& given) const {
  // Black Hole may leave out the ace that starts it.
  const int64_t absent = int64_t{kUsualDeck} * DecksOf(given) + wilds_ - cards_;
  return highest_ == kUsualRanks + 1 && aces_ == 0 && (absent == 0 || absent == 1) &&
         given.golf().ranks.value_or(kUsualRanks) == kUsualRanks;
}

int64_t CardReader::WholeDeck(const Draft& given) const {
  const int ranks = given.golf().ranks.value_or(AceIs14(given) ? kUsualRanks : highest_);
  return int64_t{kSuits} * std::clamp(ranks, 1, kHighestCardNumber) * DecksOf(given) +
         WildsOf(given, wilds_);
}

GolfCards WithoutLines(const TypedGolf& typed, const GolfPreset& preset) {
  const auto cards_of = [](const std::vector<TypedCard>& pile) {
    std::vector<Card> cards(pile.size());
    std::ranges::transform(pile, cards.begin(), &TypedCard::card);
    return cards;
  };
  GolfCards cards = {.stock = cards_of(typed.stock), .gone = cards_of(typed.gone)};
  std::set<Spot> face_down;
  for (int c = 0; c < std::ssize(typed.columns); ++c) {
    cards.columns.push_back(cards_of(typed.columns[c]));
    for (int i = 0; i < std::ssize(typed.columns[c]); ++i) {
      if (typed.columns[c][i].face_down) face_down.insert({c + 1, i});
    }
  }
  if (!typed.slots.empty()) cards.slots = EmptySlots(preset.layout);
  for (int s = 0; s < std::ssize(cards.slots); ++s) {
    if (!typed.slots[s]) continue;
    cards.slots[s].card = typed.slots[s]->card;
    if (typed.slots[s]->face_down) face_down.insert({s + 1});
  }
  if (!face_down.empty()) cards.face_down = std::move(face_down);
  if (typed.foundation) cards.foundation = typed.foundation->card;
  return cards;
}

const GolfPreset* PresetOfShape(size_t columns, bool has_stock) {
  if (has_stock) return &FindGolfPreset("golf");
  for (const std::string_view name : {"black-hole", "all-in-a-row"}) {
    if (std::cmp_equal(FindGolfPreset(name).columns, columns)) return &FindGolfPreset(name);
  }
  return nullptr;
}

ReadDeal CompleteTypedGolf(TypedGolf typed, Format format, const Draft& given,
                           const InstanceLimits& limits) {
  const GolfPreset& preset = ChoosePreset(typed, given);
  std::vector<std::string> notes = std::move(typed.notes);
  const std::vector<TypedCard*> all = AllCards(typed);
  for (TypedCard* each : all) {
    if (typed.ace_is_14 && each->card.rank > kUsualRanks) each->card.rank = 1;
  }
  const int decks = given.golf().decks.value_or(preset.rules.decks);
  RequireInRange("golf_rules.decks", decks, 1, limits.cards);
  const int ranks = given.golf().ranks ? *given.golf().ranks : RanksOf(all, decks, limits);
  RequireInRange("golf_rules.ranks", ranks, 1, std::max(limits.cards, kUsualRanks));
  if (!given.golf().ranks && ranks != kUsualRanks) {
    if (ranks == kUsualRanks + 1) CheckFourteens(all, typed);
    notes.push_back(fmt::format("assumed {} ranks, as many as the highest card", ranks));
  }

  const int wilds = WildsOf(given, CountWilds(all));
  RequireInRange("golf_rules.wilds", wilds, 0, limits.cards);
  DeckTally tally(all, ranks, decks, wilds);
  const int suitless = tally.GiveSuits();
  tally.Check(given.golf().ranks ? "" : "; give --ranks if it is meant");
  const bool may_lack_ace = preset.layout == GolfLayout::kBlackHole && !typed.foundation_stated;
  if (typed.needs_whole_deck && tally.absent() > (may_lack_ace ? 1 : 0)) {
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
    SettleFoundation(cards, tally, preset, suitless > 0, notes);
  } else if (const std::string missing = tally.Missing(); !missing.empty()) {
    notes.push_back("read a partial deck" + missing);
  }
  const Draft draft = {std::string(preset.name), given.options};
  StandIns stand_ins = PutStandIns(draft, cards, limits);
  GolfInstance golf = Complete(draft, std::move(cards), limits);
  std::ranges::move(NotesOnShape(golf, draft), std::back_inserter(notes));
  return {std::move(golf),           draft.preset,        format, std::move(notes),
          std::move(typed.warnings), std::move(stand_ins)};
}

}  // namespace dealproof
