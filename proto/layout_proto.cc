#include "proto/layout_proto.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "games/formats/layout_text.h"
#include "games/formats/text.h"
#include "games/rules/overlap.h"
#include "proto/cards_proto.h"
#include "proto/instance_json.h"

namespace dealproof {
namespace {

ReadShape ShapeOfCards(v1::GolfCards message, const Draft& draft, const InstanceLimits& limits) {
  if (std::ranges::all_of(message.slots(), [](auto& slot) { return slot.card().empty(); })) {
    for (v1::GolfSlot& slot : *message.mutable_slots()) slot.set_card(ToString(kUnseenCard));
  }
  const GolfPreset& preset = FindGolfPreset(draft.preset);
  ReadShape shape = {FromProto(message, preset, UnseenCards::kAllowed),
                     !message.foundation().empty(), std::string(preset.name)};
  shape.notes = SettleSlots(shape.cards, draft, limits);
  if (draft.preset.empty() && message.slots().empty()) {
    shape.notes.push_back("assumed the preset " + shape.preset);
  }
  return shape;
}

// `file` has the text, and the rules that override the text's. It is left with the rules of both.
ReadShape ShapeOfText(v1::Instance& file, const InstanceLimits& limits, bool within_json = false) {
  const Draft given = DraftOf(file);
  const std::string text = CleanText(file.text());
  const Format format = file.format().empty() ? Format::kAuto : ParseFormat(file.format());
  if ((format == Format::kAuto ? DetectFormat(text, given) : format) != Format::kJson) {
    return ReadLayoutText(text, format, given, limits, OrderOf(file.order()));
  }
  if (within_json) throw InputError("text", "the text of a JSON instance cannot be JSON again");
  v1::Instance inner = ParseInstanceJson(text);
  if (inner.has_layout()) {
    throw InputError("", "a layout is written as a deal is, with the key 'golf' and not 'layout'");
  }
  OverrideRules(file, inner);
  if (file.has_order()) inner.mutable_order()->MergeFrom(file.order());
  file = std::move(inner);
  if (file.has_text()) return ShapeOfText(file, limits, true);
  if (file.has_deal()) file = ToProto(ResolveInstance(file, limits).instance, file.preset());
  if (!file.has_golf()) throw InputError("", "this is no deal of Golf, as a layout is");
  return ShapeOfCards(file.golf(), DraftOf(file), limits);
}

// What of a deal's cards does not carry over to its layout.
void NoteCardsOf(const GolfCards& cards, std::vector<std::string>& notes) {
  std::vector<Card> all = cards.stock;
  for (const std::vector<Card>& column : cards.columns) {
    all.insert(all.end(), column.begin(), column.end());
  }
  int empty = 0;
  for (const GolfSlot& slot : cards.slots) slot.card ? all.push_back(*slot.card) : void(++empty);
  if (cards.foundation) all.push_back(*cards.foundation);
  const auto unseen = std::ranges::count(all, kUnseenCard);
  if (unseen > 0 && unseen < std::ssize(all)) {
    notes.emplace_back("a layout fixes no card, so those that it names are dealt anew too");
  }
  if (empty > 0) {
    notes.push_back(fmt::format("no card is dealt to the {} of {} slots that have none", empty,
                                cards.slots.size()));
  }
}

Layout LayoutOf(ReadShape& shape, std::optional<int> stock, const InstanceLimits& limits) {
  const GolfPreset& preset = FindGolfPreset(shape.preset);
  GolfCards& cards = shape.cards;
  NoteCardsOf(cards, shape.notes);
  const bool as_stated = shape.foundation_stated || !cards.stock.empty();
  const bool foundation =
      as_stated ? cards.foundation.has_value() : preset.layout != GolfLayout::kAllInARow;
  if (!foundation && preset.layout != GolfLayout::kAllInARow) {
    shape.notes.emplace_back("the foundation is empty, so any exposed card may start");
  }
  if (!stock && (!cards.stock.empty() || !preset.has_stock())) stock = cards.stock.size();
  if (!stock)
    shape.notes.emplace_back("the layout lists no stock, so that is the rest of the deck");
  cards.foundation.reset();
  cards.stock.clear();
  cards.gone.clear();

  // Any cards show what is wrong with the shape.
  GolfCards filled = cards;
  const Card any = {1, Suit::kClubs};
  for (std::vector<Card>& column : filled.columns) std::ranges::fill(column, any);
  for (GolfSlot& slot : filled.slots) {
    if (slot.card) slot.card = any;
  }
  if (GolfInstance({.decks = limits.cards}, std::move(filled), limits).size() == 0) {
    throw InputError("golf", "the tableau has no place for a card");
  }
  return {std::move(cards), foundation, stock};
}

// A fault in the shape, by its path within the instance.
InputError WithinLayout(const InputError& error, const v1::Layout& layout) {
  const std::string& where = error.where();
  if (where.starts_with("golf_rules") || where == "format" || where.starts_with("order")) {
    return error;
  }
  if (layout.has_text()) return {"layout.text", error.what()};
  return where.starts_with("golf") ? InputError("layout." + where, error.cause()) : error;
}

}  // namespace

Dealing::Dealing(const v1::Instance& message, const InstanceLimits& limits)
    : limits_(limits), draft_(DraftOf(message)) {
  if (!message.has_layout()) return;
  const v1::Layout& layout = message.layout();
  const bool has_shape = layout.shape_case() != v1::Layout::SHAPE_NOT_SET;
  if (draft_.preset.empty() ? draft_.states_the_game()
                            : FindPreset(draft_.preset).game == Game::kTheGame) {
    throw InputError(has_shape ? "layout" : "layout.stock", "applies only to Golf");
  }
  RequireInRange("layout.stock", layout.stock(), 0, limits.cards);
  const auto stock = layout.has_stock() ? std::optional(layout.stock()) : std::nullopt;
  if (!has_shape) {
    if (stock) layout_ = {.stock = stock};
    return;
  }
  try {
    v1::Instance file = message;
    file.set_text(layout.text());
    ReadShape shape =
        layout.has_text() ? ShapeOfText(file, limits) : ShapeOfCards(layout.golf(), draft_, limits);
    GolfOptions options = DraftOf(file).golf();
    const GolfRules rules = CompleteRules({shape.preset, options}, shape.cards, limits);
    options.ranks = rules.ranks;
    options.wilds = rules.wilds;
    options.columns = draft_.golf().columns;
    options.rows = draft_.golf().rows;
    draft_ = {shape.preset, options};
    layout_ = LayoutOf(shape, stock, limits);
    notes_ = std::move(shape.notes);
  } catch (const InputError& error) {
    throw WithinLayout(error, layout);
  }
}

Resolved Dealing::Deal(DealNumber number) const {
  return {DealInstance(draft_, number, limits_, layout_), draft_.preset, notes_};
}

}  // namespace dealproof
