#include "proto/rules_proto.h"

#include <fmt/format.h>

#include "games/rules/input_error.h"

namespace dealproof {
namespace {

// A rule's field, by its name. An enum's values count from 1, since 0 leaves it unset.
std::optional<int> NumberInField(const google::protobuf::Message& message, std::string_view path,
                                 std::string_view name) {
  const auto* field = message.GetDescriptor()->FindFieldByName(std::string(name));
  const auto& access = *message.GetReflection();
  if (!access.HasField(message, field)) return std::nullopt;
  if (field->type() == field->TYPE_BOOL) return access.GetBool(message, field) ? 1 : 0;
  if (!field->enum_type()) return access.GetInt32(message, field);
  const int value = access.GetEnumValue(message, field);
  if (field->enum_type()->FindValueByNumber(value)) return value - 1;
  throw InputError(fmt::format("{}.{}", path, name), "unknown value");
}

void SetField(google::protobuf::Message& message, std::string_view name, int number) {
  const auto* field = message.GetDescriptor()->FindFieldByName(std::string(name));
  const auto& access = *message.GetReflection();
  if (field->type() == field->TYPE_BOOL) return access.SetBool(&message, field, number != 0);
  if (field->enum_type()) return access.SetEnumValue(&message, field, number + 1);
  access.SetInt32(&message, field, number);
}

template <typename Options>
Options NumbersIn(const google::protobuf::Message& message, std::string_view path) {
  Options options;
  for (const Rule<Options>& rule : RuleTable<Options>()) {
    if (!rule.number.state) continue;
    const std::optional<int> number = NumberInField(message, path, rule.name);
    if (number) rule.number.state(options, *number);
  }
  return options;
}

template <typename Options>
void StateNumbers(const Options& options, google::protobuf::Message& message) {
  for (const Rule<Options>& rule : RuleTable<Options>()) {
    const std::optional<int> number =
        rule.number.stated ? rule.number.stated(options) : std::nullopt;
    if (number) SetField(message, rule.name, *number);
  }
}

template <typename Options>
void WriteNumbers(const typename Options::Rules& rules, google::protobuf::Message& message) {
  for (const Rule<Options>& rule : RuleTable<Options>()) {
    if (rule.number.value) SetField(message, rule.name, rule.number.value(rules));
  }
}

v1::PileKind PileKindToProto(PileKind kind) {
  if (kind == PileKind::kGraph) return v1::PILE_KIND_GRAPH;
  return kind == PileKind::kAscending ? v1::PILE_KIND_ASCENDING : v1::PILE_KIND_DESCENDING;
}

PileOptions OptionsOf(const v1::Pile& pile, size_t index) {
  for (const PileKind kind : {PileKind::kAscending, PileKind::kDescending, PileKind::kGraph}) {
    if (PileKindToProto(kind) != pile.kind()) continue;
    PileOptions options = {kind};
    if (pile.has_jump()) options.jump = pile.jump();
    for (const v1::PileEdges& edges : pile.edges()) {
      for (const int card : edges.accepts()) options.edges.push_back({edges.top(), card});
    }
    return options;
  }
  throw InputError(fmt::format("the_game_rules.piles[{}].kind", index),
                   "must be PILE_KIND_ASCENDING, PILE_KIND_DESCENDING or PILE_KIND_GRAPH");
}

TheGameOptions OptionsOf(const v1::TheGameRules& rules) {
  auto options = NumbersIn<TheGameOptions>(rules, "the_game_rules");
  if (rules.has_cards()) options.cards = {rules.cards().lowest(), rules.cards().highest()};
  for (const v1::Pile& pile : rules.piles()) {
    options.piles.push_back(OptionsOf(pile, options.piles.size()));
  }
  return options;
}

void WriteCardRange(CardRange cards, v1::TheGameRules& message) {
  message.mutable_cards()->set_lowest(cards.lowest);
  message.mutable_cards()->set_highest(cards.highest);
}

}  // namespace

Draft DraftOf(const v1::Instance& message) {
  const auto golf = NumbersIn<GolfOptions>(message.golf_rules(), "golf_rules");
  TheGameOptions the_game = OptionsOf(message.the_game_rules());
  const std::string& preset = message.preset();
  if (the_game == TheGameOptions())
    return golf == GolfOptions() ? Draft{preset} : Draft{preset, golf};
  if (golf == GolfOptions()) return {preset, std::move(the_game)};
  throw OtherGamesRules(message.has_the_game() ? Game::kTheGame
                        : preset.empty()       ? Game::kGolf
                                               : FindPreset(preset).game);
}

void StateRules(const GolfOptions& options, v1::Instance& message) {
  StateNumbers(options, *message.mutable_golf_rules());
}

void StateRules(const TheGameOptions& options, v1::Instance& message) {
  v1::TheGameRules& rules = *message.mutable_the_game_rules();
  StateNumbers(options, rules);
  if (options.cards) WriteCardRange(*options.cards, rules);
  for (const PileOptions& pile : options.piles)
    rules.add_piles()->set_kind(PileKindToProto(pile.kind));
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

v1::GolfRules ToProto(const GolfRules& rules) {
  v1::GolfRules message;
  WriteNumbers<GolfOptions>(rules, message);
  return message;
}

v1::TheGameRules ToProto(const TheGameRules& rules) {
  v1::TheGameRules message;
  WriteNumbers<TheGameOptions>(rules, message);
  WriteCardRange(rules.cards, message);
  for (const Pile& pile : rules.piles) {
    v1::Pile* written = message.add_piles();
    written->set_kind(PileKindToProto(pile.kind));
    if (pile.kind != PileKind::kGraph) written->set_jump(pile.jump);
  }
  return message;
}

}  // namespace dealproof
