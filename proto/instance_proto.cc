#include "proto/instance_proto.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "games/formats/odd_deals.h"
#include "games/formats/text.h"
#include "games/rules/input_error.h"
#include "games/rules/overlap.h"
#include "proto/cards_proto.h"
#include "proto/instance_json.h"
#include "proto/layout_proto.h"

namespace dealproof {
namespace {

// Refuses what is too large while it is still compact. The instance checks the exact limits.
void CheckCountsBeforeCopying(const v1::Instance& message, const InstanceLimits& limits) {
  const auto require = [](const char* field, int64_t count, int limit, std::string_view what) {
    if (count <= limit) return;
    throw InputError(field, fmt::format("{} {} are past the limit of {}", count, what, limit));
  };
  require("golf.columns", message.golf().columns_size(), limits.cards, "columns");
  require("golf.slots", message.golf().slots_size(), limits.cards, "slots");
  require("layout.golf.columns", message.layout().golf().columns_size(), limits.cards, "columns");
  require("layout.golf.slots", message.layout().golf().slots_size(), limits.cards, "slots");
  require("the_game.deck", message.the_game().deck_size(), limits.cards, "cards");
  require("golf.gone", message.golf().gone_size(), limits.cards, "cards");
  require("the_game.tops", message.the_game().tops_size(), limits.piles, "piles");
  require("the_game.hands", message.the_game().hands_size(), limits.players, "players");
  for (const v1::TheGameHand& hand : message.the_game().hands()) {
    require("the_game.hands", hand.cards_size(), limits.cards, "cards");
  }
  require("the_game_rules.piles", message.the_game_rules().piles_size(), limits.piles, "piles");
  int64_t edges = 0;
  for (const v1::Pile& pile : message.the_game_rules().piles()) {
    for (const v1::PileEdges& from_top : pile.edges()) edges += from_top.accepts_size();
  }
  require("the_game_rules.piles", edges, limits.edges, "graph edges");
}

void RefuseOptionsOfText(const v1::Instance& message) {
  if (!message.format().empty()) throw InputError("format", "applies only to a deal given as text");
  if (OrderOf(message.order()) != TextOrder()) {
    throw InputError("order", "the order can be stated only for cards that are typed as text");
  }
}

Resolved ResolveText(const v1::Instance& message, const InstanceLimits& limits,
                     UnseenCards unseen) {
  const Draft given = DraftOf(message);
  const std::string text = CleanText(message.text());
  const Format format = message.format().empty() ? Format::kAuto : ParseFormat(message.format());
  if ((format == Format::kAuto ? DetectFormat(text, given) : format) != Format::kJson) {
    ReadDeal read = ReadDealText(text, format, given, limits, OrderOf(message.order()), unseen);
    read.notes.insert(read.notes.end(), read.warnings.begin(), read.warnings.end());
    return {std::move(read.instance), std::move(read.preset), std::move(read.notes),
            std::move(read.warnings), std::move(read.stand_ins)};
  }
  v1::Instance inner = ParseInstanceJson(text);
  if (message.cards_case() == inner.cards_case() &&
      (inner.format() == "json" || DetectFormat(CleanText(inner.text()), given) == Format::kJson)) {
    throw InputError("text", "the text of a JSON instance cannot be JSON again");
  }
  OverrideRules(message, inner);
  if (message.has_order()) inner.mutable_order()->MergeFrom(message.order());
  return ResolveInstance(inner, limits, unseen);
}

void Write(const GolfInstance& instance, const StandIns& stand_ins, v1::Instance& message) {
  v1::GolfRules& rules = *message.mutable_golf_rules() = ToProto(instance.rules());
  const bool states_wilds = rules.wilds() > 0 || FindGolfPreset(message.preset()).rules.wilds > 0;
  if (!states_wilds) rules.clear_wilds();  // Release 1 can then read it.
  *message.mutable_golf() = ToProto(WithoutStandIns(instance.cards(), stand_ins));
}

void Write(const TheGameInstance& instance, const StandIns& stand_ins, v1::Instance& message) {
  v1::TheGameRules& rules = *message.mutable_the_game_rules();
  rules = ToProto(instance.rules());
  if (rules.first_player() == 1) rules.clear_first_player();  // Release 1 can then read it.
  for (int p = 0; p < rules.piles_size(); ++p) {
    v1::PileEdges* from_top = nullptr;
    for (const Edge edge : instance.rules().piles[p].edges) {
      if (!from_top || from_top->top() != edge.from) from_top = rules.mutable_piles(p)->add_edges();
      from_top->set_top(edge.from);
      from_top->add_accepts(edge.to);
    }
  }
  *message.mutable_the_game() = CardsToProto(instance, stand_ins);
}

void Write(const GolfInstance& golf, Verdict /*verdict*/, v1::Rules& rules) {
  rules.set_cards(golf.card_count());
  v1::GolfRules& written = *rules.mutable_golf() = ToProto(golf.rules());
  for (const std::vector<Card>& column : golf.cards().columns) {
    written.set_columns(written.columns() + 1);
    written.set_rows(std::max(written.rows(), static_cast<int>(column.size())));
  }
}

void Write(const TheGameInstance& game, Verdict verdict, v1::Rules& rules) {
  rules.set_cards(game.start() ? CardsInPlay(game) : game.card_count());
  *rules.mutable_the_game() = ToProto(game.rules());
  if (game.start()) return rules.mutable_the_game()->clear_first_player();
  const int first = game.rules().first_player;
  if (verdict != Verdict::kUnwinnable || game.rules().players == 1 || first == kAnyPlayer) return;
  rules.add_notes(
      fmt::format("player {} starts here; by the rulebook the players "
                  "choose, which is --first-player any",
                  first));
}

template <typename Deal>
Resolved WithNotes(Deal deal, StandIns stand_ins, const Draft& draft,
                   std::string_view assumed_preset) {
  std::vector<std::string> notes = NotesOnShape(deal, draft);
  return {std::move(deal),
          draft.preset.empty() ? std::string(assumed_preset) : draft.preset,
          std::move(notes),
          {},
          std::move(stand_ins)};
}

Resolved ResolveCards(const v1::GolfCards& message, const Draft& draft,
                      const InstanceLimits& limits, UnseenCards unseen) {
  GolfCards cards = FromProto(message, FindGolfPreset(draft.preset), unseen);
  const std::vector<std::string> notes = SettleSlots(cards, draft, limits);
  StandIns stand_ins = PutStandIns(draft, cards, limits);
  Resolved resolved =
      WithNotes(Complete(draft, std::move(cards), limits), std::move(stand_ins), draft, "golf");
  resolved.notes.insert(resolved.notes.begin(), notes.begin(), notes.end());
  return resolved;
}

Resolved ResolveCards(const v1::TheGameCards& message, const Draft& draft,
                      const InstanceLimits& limits, UnseenCards unseen) {
  auto [start, deck] = FromProto(message, unseen);
  const bool is_deal = start == TheGameStart();
  if (!is_deal && start.hands.empty()) {
    throw InputError("the_game.hands", "a position needs a hand for each player");
  }
  StandIns stand_ins =
      PutStandIns(draft, start, deck,
                  {message.gone().data(), message.gone().data() + message.gone_size()}, limits);
  return WithNotes(is_deal ? Complete(draft, std::move(deck), limits)
                           : Complete(draft, std::move(start), std::move(deck), limits),
                   std::move(stand_ins), draft, "the-game");
}

}  // namespace

TextOrder OrderOf(const v1::TextOrder& message) {
  if (!v1::TableauOrder_IsValid(message.tableau()) || !v1::StockTop_IsValid(message.stock_top()) ||
      !v1::StockAt_IsValid(message.stock_at())) {
    throw InputError("order", "unknown value");
  }
  TextOrder order;
  if (message.tableau() != 0) order.tableau = static_cast<TableauOrder>(message.tableau() - 1);
  if (message.stock_top() != 0) order.stock_top_last = message.stock_top() == v1::STOCK_TOP_LAST;
  if (message.stock_at() != 0) order.stock_at_start = message.stock_at() == v1::STOCK_AT_START;
  return order;
}

PartialDeal Resolved::partial() const {
  return {instance, stand_ins,
          GameOf(instance) == Game::kGolf && FindGolfPreset(preset).face_down()};
}

Resolved ResolveInstance(const v1::Instance& message, const InstanceLimits& limits,
                         UnseenCards unseen) {
  CheckCountsBeforeCopying(message, limits);
  if (message.has_layout() && !message.has_deal()) {
    throw InputError("layout", "applies only to a deal number; other cards keep their own shape");
  }
  if (message.has_text()) return ResolveText(message, limits, unseen);
  if (!message.layout().has_text()) RefuseOptionsOfText(message);
  if (message.has_deal()) return Dealing(message, limits).Deal(ParseDealNumber(message.deal()));
  const Draft draft = DraftOf(message);
  if (message.has_golf()) return ResolveCards(message.golf(), draft, limits, unseen);
  if (message.has_the_game()) return ResolveCards(message.the_game(), draft, limits, unseen);
  throw InputError("", "no cards: give the cards, their text, or a preset and a deal number");
}

v1::Instance ToProto(const Instance& instance, const std::string& preset,
                     const StandIns& stand_ins) {
  v1::Instance message;
  message.set_preset(preset);
  std::visit([&](const auto& deal) { Write(deal, stand_ins, message); }, instance);
  return message;
}

v1::Rules RulesOf(const Resolved& resolved, Verdict verdict) {
  v1::Rules rules;
  rules.set_game(ToProto(GameOf(resolved.instance)));
  rules.set_preset(resolved.preset);
  for (const std::string& note : resolved.notes) rules.add_notes(note);
  std::visit([&](const auto& deal) { Write(deal, verdict, rules); }, resolved.instance);
  return rules;
}

v1::Game ToProto(Game game) { return game == Game::kGolf ? v1::GAME_GOLF : v1::GAME_THE_GAME; }

}  // namespace dealproof
