#include "proto/instance_proto.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "games/deals/dealer.h"
#include "games/formats/deal_text.h"
#include "games/formats/text.h"
#include "games/rules/input_error.h"
#include "proto/instance_json.h"
#include "proto/play_order_proto.h"

namespace dealproof {
namespace {

template <typename T>
std::optional<T> IfSet(bool set, T value) {
  return set ? std::optional(value) : std::nullopt;
}

GolfOptions OptionsOf(const v1::GolfRules& rules) {
  if (!v1::DrawRule_IsValid(rules.draw())) throw InputError("golf_rules.draw", "unknown value");
  const bool stuck = rules.draw() == v1::DRAW_RULE_WHEN_STUCK;
  return {.ranks = IfSet(rules.has_ranks(), rules.ranks()),
          .decks = IfSet(rules.has_decks(), rules.decks()),
          .wrap = IfSet(rules.has_wrap(), rules.wrap()),
          .dead_king = IfSet(rules.has_dead_king(), rules.dead_king()),
          .draw = IfSet(rules.draw() != v1::DRAW_RULE_UNSPECIFIED,
                        stuck ? DrawRule::kWhenStuck : DrawRule::kAnyTime),
          .columns = IfSet(rules.has_columns(), rules.columns()),
          .rows = IfSet(rules.has_rows(), rules.rows())};
}

PileOptions OptionsOf(const v1::Pile& pile, size_t index) {
  for (const PileKind kind : {PileKind::kAscending, PileKind::kDescending, PileKind::kGraph}) {
    if (ToProto(kind) != pile.kind()) continue;
    PileOptions options = {kind, IfSet(pile.has_jump(), pile.jump())};
    for (const v1::PileEdges& edges : pile.edges()) {
      for (const int card : edges.accepts()) options.edges.push_back({edges.top(), card});
    }
    return options;
  }
  throw InputError(fmt::format("the_game_rules.piles[{}].kind", index),
                   "must be PILE_KIND_ASCENDING, PILE_KIND_DESCENDING or PILE_KIND_GRAPH");
}

TheGameOptions OptionsOf(const v1::TheGameRules& rules) {
  if (!v1::PlayRule_IsValid(rules.play_rule())) {
    throw InputError("the_game_rules.play_rule", "unknown value");
  }
  const bool exactly = rules.play_rule() == v1::PLAY_RULE_EXACTLY;
  TheGameOptions options = {
      .cards = IfSet(rules.has_cards(), CardRange{rules.cards().lowest(), rules.cards().highest()}),
      .hand = IfSet(rules.has_hand(), rules.hand()),
      .play = IfSet(rules.has_play(), rules.play()),
      .play_rule = IfSet(rules.play_rule() != v1::PLAY_RULE_UNSPECIFIED,
                         exactly ? PlayRule::kExactly : PlayRule::kAtLeast),
      .endgame_minimum = IfSet(rules.has_endgame_minimum(), rules.endgame_minimum()),
      .players = IfSet(rules.has_players(), rules.players()),
      .jump = IfSet(rules.has_jump(), rules.jump())};
  for (const v1::Pile& pile : rules.piles()) {
    options.piles.push_back(OptionsOf(pile, options.piles.size()));
  }
  return options;
}

// Refuses what is too large while it is still compact. The instance checks the exact limits.
void CheckCountsBeforeCopying(const v1::Instance& message, const InstanceLimits& limits) {
  const auto require = [](const char* field, int64_t count, int limit, std::string_view what) {
    if (count <= limit) return;
    throw InputError(field, fmt::format("{} {} are past the limit of {}", count, what, limit));
  };
  require("golf.columns", message.golf().columns_size(), limits.cards, "columns");
  require("golf.slots", message.golf().slots_size(), limits.cards, "slots");
  require("the_game.deck", message.the_game().deck_size(), limits.cards, "cards");
  require("the_game_rules.piles", message.the_game_rules().piles_size(), limits.piles, "piles");
  int64_t edges = 0;
  for (const v1::Pile& pile : message.the_game_rules().piles()) {
    for (const v1::PileEdges& from_top : pile.edges()) edges += from_top.accepts_size();
  }
  require("the_game_rules.piles", edges, limits.edges, "graph edges");
}

GolfCards CardsOf(const v1::GolfCards& message) {
  GolfCards cards;
  for (int c = 0; c < message.columns_size(); ++c) {
    std::vector<Card>& column = cards.columns.emplace_back();
    for (const std::string& text : message.columns(c).cards()) {
      column.push_back(CardInField(text, "golf.columns[{}].cards[{}]", c, column.size()));
    }
  }
  for (const v1::GolfSlot& slot : message.slots()) {
    std::optional<Card> card;
    if (!slot.card().empty())
      card = CardInField(slot.card(), "golf.slots[{}].card", cards.slots.size());
    cards.slots.push_back({card, {slot.covered_by().begin(), slot.covered_by().end()}});
  }
  if (!message.foundation().empty()) {
    cards.foundation = CardInField(message.foundation(), "golf.foundation");
  }
  for (const std::string& text : message.stock()) {
    cards.stock.push_back(CardInField(text, "golf.stock[{}]", cards.stock.size()));
  }
  return cards;
}

Resolved ResolveText(const v1::Instance& message, const InstanceLimits& limits) {
  const Draft given = DraftOf(message);
  const std::string text = CleanText(message.text());
  Format format = message.format().empty() ? Format::kAuto : ParseFormat(message.format());
  if (format == Format::kAuto) format = DetectFormat(text, given);
  if (format != Format::kJson) {
    ReadDeal read = ReadDealText(text, format, given, limits);
    return {std::move(read.instance), std::move(read.preset), std::move(read.notes)};
  }
  v1::Instance inner = ParseInstanceJson(text);
  if (message.cards_case() == inner.cards_case() &&
      (inner.format() == "json" || DetectFormat(CleanText(inner.text()), given) == Format::kJson)) {
    throw InputError("text", "the text of a JSON instance cannot be JSON again");
  }
  OverrideRules(message, inner);
  return ResolveInstance(inner, limits);
}

void WriteRules(const GolfRules& rules, v1::GolfRules& message) {
  message.set_ranks(rules.ranks);
  message.set_decks(rules.decks);
  message.set_wrap(rules.wrap);
  message.set_dead_king(rules.dead_king);
  message.set_draw(rules.draw == DrawRule::kAnyTime ? v1::DRAW_RULE_ANY_TIME
                                                    : v1::DRAW_RULE_WHEN_STUCK);
}

// All but the edges.
void WriteRules(const TheGameRules& rules, v1::TheGameRules& message) {
  message.mutable_cards()->set_lowest(rules.cards.lowest);
  message.mutable_cards()->set_highest(rules.cards.highest);
  message.set_hand(rules.hand);
  message.set_play(rules.play);
  message.set_play_rule(rules.play_rule == PlayRule::kExactly ? v1::PLAY_RULE_EXACTLY
                                                              : v1::PLAY_RULE_AT_LEAST);
  message.set_endgame_minimum(rules.endgame_minimum);
  message.set_players(rules.players);
  for (const Pile& pile : rules.piles) {
    v1::Pile* written = message.add_piles();
    written->set_kind(ToProto(pile.kind));
    if (pile.kind != PileKind::kGraph) written->set_jump(pile.jump);
  }
}

void Write(const GolfInstance& instance, v1::Instance& message) {
  WriteRules(instance.rules(), *message.mutable_golf_rules());
  const GolfCards& cards = instance.cards();
  v1::GolfCards& written = *message.mutable_golf();
  for (const std::vector<Card>& column : cards.columns) {
    v1::GolfColumn* written_column = written.add_columns();
    for (const Card card : column) written_column->add_cards(ToString(card));
  }
  for (const GolfSlot& slot : cards.slots) {
    v1::GolfSlot* written_slot = written.add_slots();
    if (slot.card) written_slot->set_card(ToString(*slot.card));
    written_slot->mutable_covered_by()->Add(slot.covered_by.begin(), slot.covered_by.end());
  }
  if (cards.foundation) written.set_foundation(ToString(*cards.foundation));
  for (const Card card : cards.stock) written.add_stock(ToString(card));
}

void Write(const TheGameInstance& instance, v1::Instance& message) {
  v1::TheGameRules& rules = *message.mutable_the_game_rules();
  WriteRules(instance.rules(), rules);
  for (int p = 0; p < rules.piles_size(); ++p) {
    v1::PileEdges* from_top = nullptr;
    for (const Edge edge : instance.rules().piles[p].edges) {
      if (!from_top || from_top->top() != edge.from) from_top = rules.mutable_piles(p)->add_edges();
      from_top->set_top(edge.from);
      from_top->add_accepts(edge.to);
    }
  }
  message.mutable_the_game()->mutable_deck()->Add(instance.deck().begin(), instance.deck().end());
}

}  // namespace

Resolved ResolveInstance(const v1::Instance& message, const InstanceLimits& limits) {
  CheckCountsBeforeCopying(message, limits);
  if (message.has_text()) return ResolveText(message, limits);
  if (!message.format().empty()) throw InputError("format", "applies only to a deal given as text");
  Draft draft = DraftOf(message);
  if (message.has_deal()) {
    return {DealInstance(std::move(draft), ParseDealNumber(message.deal()), limits),
            message.preset()};
  }
  if (message.has_golf()) draft.cards = CardsOf(message.golf());
  if (message.has_the_game()) {
    draft.cards = TheGameDeck(message.the_game().deck().begin(), message.the_game().deck().end());
  }
  const std::string assumed = message.has_golf() ? "golf" : "the-game";
  return {Complete(std::move(draft), limits),
          message.preset().empty() ? assumed : message.preset()};
}

Draft DraftOf(const v1::Instance& message) {
  return {message.preset(), OptionsOf(message.golf_rules()), OptionsOf(message.the_game_rules())};
}

void OverrideRules(const v1::Instance& overrides, v1::Instance& message) {
  if (!overrides.preset().empty()) message.set_preset(overrides.preset());
  if (overrides.has_golf_rules()) message.mutable_golf_rules()->MergeFrom(overrides.golf_rules());
  if (!overrides.has_the_game_rules()) return;
  const v1::TheGameRules& given = overrides.the_game_rules();
  v1::TheGameRules& rules = *message.mutable_the_game_rules();
  if (given.has_cards()) rules.clear_cards();
  if (given.piles_size() > 0) rules.clear_piles();
  if (given.has_jump()) {
    for (v1::Pile& pile : *rules.mutable_piles()) pile.clear_jump();
  }
  rules.MergeFrom(given);
}

v1::Instance ToProto(const Instance& instance, const std::string& preset) {
  v1::Instance message;
  message.set_preset(preset);
  std::visit([&](const auto& deal) { Write(deal, message); }, instance);
  return message;
}

v1::Rules RulesOf(const Resolved& resolved) {
  v1::Rules rules;
  rules.set_game(ToProto(GameOf(resolved.instance)));
  rules.set_preset(resolved.preset);
  rules.set_cards(CardCount(resolved.instance));
  for (const std::string& note : resolved.notes) rules.add_notes(note);
  const auto* golf = std::get_if<GolfInstance>(&resolved.instance);
  if (!golf) {
    WriteRules(std::get<TheGameInstance>(resolved.instance).rules(), *rules.mutable_the_game());
    return rules;
  }
  v1::GolfRules& written = *rules.mutable_golf();
  WriteRules(golf->rules(), written);
  for (const std::vector<Card>& column : golf->cards().columns) {
    written.set_columns(written.columns() + 1);
    written.set_rows(std::max(written.rows(), static_cast<int>(column.size())));
  }
  return rules;
}

v1::Game ToProto(Game game) { return game == Game::kGolf ? v1::GAME_GOLF : v1::GAME_THE_GAME; }

v1::PileKind ToProto(PileKind kind) {
  if (kind == PileKind::kGraph) return v1::PILE_KIND_GRAPH;
  return kind == PileKind::kAscending ? v1::PILE_KIND_ASCENDING : v1::PILE_KIND_DESCENDING;
}

}  // namespace dealproof
