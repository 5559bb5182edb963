// A Golf deal between its text and its instance: each card still knows its line and may lack its
// suit. Every Golf format is read into this, so that all refuse and assume alike.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/formats/deal_text.h"

namespace dealproof {

struct TypedCard {
  Card card;
  int line = 0;
  bool face_down = false;
};

struct TypedGolf {
  std::string preset;  // What the format implies, if anything. The user's preset overrides it.
  std::vector<std::vector<TypedCard>> columns;  // The last card of a column is exposed.
  std::vector<std::optional<TypedCard>> slots;  // Of the preset's layout.
  std::optional<TypedCard> foundation;
  bool foundation_stated = false;  // As a card, or as empty.
  std::vector<TypedCard> stock;    // First drawn first.
  std::vector<TypedCard> gone;
  bool needs_whole_deck = false;  // Cards are placed by counting, so none may be left out.
  bool ace_is_14 = false;
  bool has_our_keys = false;  // "Talon:" and "Foundations:", as every release writes them.
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

// Parses a text's cards one by one, and refuses the first that is past the limit.
class CardReader {
 public:
  explicit CardReader(const InstanceLimits& limits, UnseenCards unseen = UnseenCards::kRefused)
      : limit_(limits.cards), takes_unseen_(unseen == UnseenCards::kAllowed) {}

  TypedCard Read(std::string_view word, int line);
  TypedCard ReadUnseen(std::string_view mark, int line);  // One of a stated number.
  void CountPlace(int line);                              // A column, or an empty slot.

  // Settles the spellings that only a whole deck makes certain: 0 for the ten, and 14 for the ace.
  void Finish(const Draft& given, TypedGolf& typed) const;

  int cards() const { return cards_; }
  int suitless() const { return suitless_; }
  // The size of the deck that the cards so far come from.
  int64_t WholeDeck(const Draft& given) const;

 private:
  bool AceIs14(const Draft& given) const;

  int limit_;
  bool takes_unseen_;
  int unseen_ = 0;
  int cards_ = 0;
  int places_ = 0;
  int highest_ = kUsualRanks;
  int suitless_ = 0;
  int aces_ = 0;
  int tens_ = 0;
  int wilds_ = 0;
  int zeros_ = 0;
  int first_zero_line_ = 0;
};

// The cards as they stand, in the slots of the preset if they fill slots.
GolfCards WithoutLines(const TypedGolf& typed, const GolfPreset& preset);

// The preset that a tableau of columns stands for when the user names none; or null.
const GolfPreset* PresetOfShape(size_t columns, bool has_stock);

// Assumes a preset and suits where need be, and validates the deal.
ReadDeal CompleteTypedGolf(TypedGolf typed, Format format, const Draft& given,
                           const InstanceLimits& limits);

}  // namespace dealproof
