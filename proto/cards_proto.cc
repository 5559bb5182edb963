#include "proto/cards_proto.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "games/rules/overlap.h"
#include "proto/play_order_proto.h"

namespace dealproof {
namespace {

std::vector<ScreenPlace> PlacesOf(const v1::GolfCards& message) {
  const double width = message.has_card_width() ? message.card_width() : 1;
  const double height = message.has_card_height() ? message.card_height() : 1;
  if (message.has_card_width() != message.has_card_height()) {
    throw InputError(message.has_card_width() ? "golf.card_height" : "golf.card_width",
                     "is missing; a card's size is its width and its height");
  }
  for (const auto& [field, size] :
       {std::pair("golf.card_width", width), {"golf.card_height", height}}) {
    if (!std::isfinite(size) || size <= 0) throw InputError(field, "must be above 0");
  }
  const auto is_placed = [](auto& slot) {
    return slot.has_x() || slot.has_y() || slot.has_layer();
  };
  if (std::ranges::none_of(message.slots(), is_placed)) return {};
  const bool layered = std::ranges::any_of(message.slots(), &v1::GolfSlot::has_layer);
  std::vector<ScreenPlace> places;
  for (const v1::GolfSlot& slot : message.slots()) {
    if (!slot.has_x() || !slot.has_y() || slot.has_layer() != layered) {
      const char* const name = !slot.has_x() ? "x" : !slot.has_y() ? "y" : "layer";
      throw InputError(fmt::format("golf.slots[{}].{}", places.size(), name),
                       "is missing; every slot has x and y or none has, and so with layers");
    }
    places.push_back({slot.x() / width, slot.y() / height,
                      layered ? std::optional(slot.layer()) : std::nullopt});
  }
  CheckPlaces(places);
  return places;
}

class GolfCardsReader {
 public:
  explicit GolfCardsReader(UnseenCards unseen) : unseen_(unseen) {}

  GolfCards Read(const v1::GolfCards& message, const GolfPreset& preset) && {
    for (const v1::GolfColumn& column : message.columns()) TakeColumn(column);
    for (const v1::GolfSlot& slot : message.slots()) TakeSlot(slot);
    cards_.places = PlacesOf(message);
    // As in text, a card in angle brackets says that the others lie face up.
    const bool by_default = preset.face_down() && !bracketed_;
    for (int s = 0; by_default && states_faces_ && s < message.slots_size(); ++s) {
      if (!message.slots(s).has_face_down() && cards_.slots[s].card) face_down_.insert({s + 1});
    }
    if (states_faces_ || !face_down_.empty()) cards_.face_down = std::move(face_down_);
    if (!message.foundation().empty()) {
      cards_.foundation = CardOf(message.foundation(), "golf.foundation");
    }
    for (const std::string& text : message.stock()) {
      cards_.stock.push_back(CardOf(text, "golf.stock[{}]", cards_.stock.size()));
    }
    for (const std::string& text : message.gone()) {
      cards_.gone.push_back(CardOf(text, "golf.gone[{}]", cards_.gone.size()));
    }
    return std::move(cards_);
  }

 private:
  template <typename... Indices>
  Card CardOf(std::string_view text, fmt::format_string<Indices...> field,
              Indices&&... indices) const {
    if (unseen_ == UnseenCards::kAllowed && IsOneUnseenCard(text)) return kUnseenCard;
    return CardInField(text, field, std::forward<Indices>(indices)...);
  }

  std::string_view WithoutBrackets(std::string_view text, Spot spot) {
    if (text.size() < 3 || !text.starts_with('<') || !text.ends_with('>')) return text;
    bracketed_ = true;
    face_down_.insert(spot);
    return text.substr(1, text.size() - 2);
  }

  void TakeColumn(const v1::GolfColumn& message) {
    const int c = static_cast<int>(cards_.columns.size());
    std::vector<Card>& column = cards_.columns.emplace_back();
    for (int i = 0; i < message.cards_size(); ++i) {
      column.push_back(CardOf(WithoutBrackets(message.cards(i), {c + 1, i}),
                              "golf.columns[{}].cards[{}]", c, i));
    }
    for (const int number : message.face_down()) {
      RequireInRange(fmt::format("golf.columns[{}].face_down", c), number, 1, message.cards_size());
      face_down_.insert({c + 1, number - 1});
    }
  }

  void TakeSlot(const v1::GolfSlot& message) {
    const int s = static_cast<int>(cards_.slots.size());
    GolfSlot& slot = cards_.slots.emplace_back();
    slot.covered_by.assign(message.covered_by().begin(), message.covered_by().end());
    if (message.card().empty()) return;
    slot.card = CardOf(WithoutBrackets(message.card(), {s + 1}), "golf.slots[{}].card", s);
    states_faces_ |= message.has_face_down();
    if (message.face_down()) face_down_.insert({s + 1});
  }

  UnseenCards unseen_;
  GolfCards cards_;
  std::set<Spot> face_down_;
  bool states_faces_ = false;
  bool bracketed_ = false;
};

}  // namespace

GolfCards FromProto(const v1::GolfCards& message, const GolfPreset& preset, UnseenCards unseen) {
  return GolfCardsReader(unseen).Read(message, preset);
}

std::pair<TheGameStart, TheGameDeck> FromProto(const v1::TheGameCards& message,
                                               UnseenCards unseen) {
  const auto copied = [&](const auto& cards, const std::string& field) {
    const auto zero = std::ranges::find(cards, kUnseenNumber);
    if (zero != cards.end() && unseen == UnseenCards::kRefused) {
      throw UnseenCard(fmt::format("{}[{}]", field, zero - cards.begin()), "0");
    }
    return std::vector<int>(cards.begin(), cards.end());
  };
  TheGameStart start = {{message.tops().begin(), message.tops().end()}, {}, message.played()};
  for (const v1::TheGameHand& hand : message.hands()) {
    start.hands.push_back(
        copied(hand.cards(), fmt::format("the_game.hands[{}].cards", start.hands.size())));
  }
  return {std::move(start), copied(message.deck(), "the_game.deck")};
}

v1::GolfCards ToProto(const GolfCards& cards) {
  v1::GolfCards message;
  for (int c = 0; c < std::ssize(cards.columns); ++c) {
    v1::GolfColumn& column = *message.add_columns();
    for (int i = 0; i < std::ssize(cards.columns[c]); ++i) {
      column.add_cards(ToString(cards.columns[c][i]));
      if (cards.face_down && cards.face_down->contains({c + 1, i})) column.add_face_down(i + 1);
    }
  }
  for (const GolfSlot& slot : cards.slots) {
    v1::GolfSlot& written = *message.add_slots();
    written.mutable_covered_by()->Add(slot.covered_by.begin(), slot.covered_by.end());
    if (!cards.places.empty()) {
      const ScreenPlace& place = cards.places[message.slots_size() - 1];
      written.set_x(place.x);
      written.set_y(place.y);
      if (place.layer) written.set_layer(*place.layer);
    }
    if (!slot.card) continue;
    written.set_card(ToString(*slot.card));
    if (cards.face_down) written.set_face_down(cards.face_down->contains({message.slots_size()}));
  }
  if (cards.foundation) message.set_foundation(ToString(*cards.foundation));
  for (const Card card : cards.stock) message.add_stock(ToString(card));
  for (const Card card : cards.gone) message.add_gone(ToString(card));
  return message;
}

v1::TheGameCards CardsToProto(const TheGameInstance& instance, const StandIns& stand_ins) {
  const CardRange range = instance.rules().cards;
  std::vector<bool> gone(range.size(), !stand_ins.empty());
  for (const int card : stand_ins.cards) gone[card - range.lowest] = false;
  const auto stated = [&](int card) {
    if (card != kEmptyPile) gone[card - range.lowest] = false;
    return std::ranges::binary_search(stand_ins.cards, card) ? kUnseenNumber : card;
  };
  v1::TheGameCards message;
  for (const int card : instance.deck()) message.add_deck(stated(card));
  if (!instance.start()) return message;
  const TheGameStart& start = *instance.start();
  for (const int top : start.tops) message.add_tops(stated(top));
  for (const std::vector<int>& hand : start.hands) {
    v1::TheGameHand& written = *message.add_hands();
    for (const int card : hand) written.add_cards(stated(card));
  }
  message.set_played(start.played);
  for (int i = 0; i < range.size(); ++i) {
    if (gone[i]) message.add_gone(range.lowest + i);
  }
  return message;
}

}  // namespace dealproof
