// The Game as a bare list of numbers, or as keyed lines. A skipped rule would change the game in
// silence, so a line that may be a rule is never taken for a title.

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "games/formats/csv.h"
#include "games/formats/readers.h"

namespace dealproof {
namespace {

// In the order of RuleKeys() and kRuleFields.
enum RuleKey { kCards, kHand, kPlay, kPiles, kJump, kPlayers, kEndgame, kDeck, kNoKey };

const std::vector<std::string>& RuleKeys() {
  static const std::vector<std::string> keys = {"cards", "hand",    "play",    "piles",
                                                "jump",  "players", "endgame", "deck"};
  return keys;
}

// How validation names what each key sets.
constexpr std::array<std::string_view, kNoKey> kRuleFields = {
    "the_game_rules.cards",           "the_game_rules.hand", "the_game_rules.play",
    "the_game_rules.piles",           "the_game_rules.jump", "the_game_rules.players",
    "the_game_rules.endgame_minimum", "the_game.deck"};

// Whether the text holds a number, a range or a pile. A date is none of these.
bool HoldsRuleValue(std::string_view text) {
  for (Words words(text); const auto word = words.Next();) {
    const std::string name = PlainName(word->substr(0, 24));
    const bool numeric = IsDigits(name.substr(0, 1)) && std::ranges::count(name, ' ') <= 1;
    if (numeric || name == "up" || name == "down") return true;
  }
  return false;
}

RuleKey KeyOf(const KeyedLine& line) {
  if (!HasWords(line.value) && (line.key == "card" || line.key == "cards"))
    return kDeck;  // A heading.
  if (line.key == "hand size") return kHand;
  if (line.key == "endgame minimum") return kEndgame;
  const auto key =
      static_cast<RuleKey>(std::ranges::find(RuleKeys(), line.key) - RuleKeys().begin());
  if (key == kNoKey) return kNoKey;
  return line.marked || !HasWords(line.value) || HoldsRuleValue(line.value) ? key : kNoKey;
}

// "Hnad: 3" and "Backwards: 5" are, but "Deal: 7" and "Dealt by: Ann" are not.
bool MayBeRule(const KeyedLine& line) {
  static constexpr std::array<std::string_view, 14> kLabels = {
      "deal", "deal number", "game", "the game", "seed",     "id",      "title",
      "name", "date",        "time", "note",     "exported", "created", "source"};
  if (std::ranges::count(kLabels, line.key) > 0) return false;
  const bool near = IsNearKey(line.key, RuleKeys());
  if (!line.marked) return near && HoldsRuleValue(line.value);
  const bool plain_key =
      std::ranges::none_of(line.key, [](char c) { return c >= '0' && c <= '9'; });
  return near || (plain_key && HoldsRuleValue(line.value));
}

// The value without the quotes and empty cells that a spreadsheet puts around it.
std::string_view BareValue(std::string_view value) {
  constexpr std::string_view kAround = " \t,;\"'[]";
  value.remove_prefix(std::min(value.find_first_not_of(kAround), value.size()));
  return value.substr(0, value.find_last_not_of(kAround) + 1);
}

int ParseCount(std::string_view text) {
  const std::optional<int> count = ParseWhole(text);
  if (!count) throw InputError("", Quoted(text) + " is not a whole number");
  return *count;
}

class TheGameReader {
 public:
  TheGameReader(const Draft& given, const InstanceLimits& limits)
      : given_(given), limits_(limits) {}

  ReadDeal Read(std::string_view text) && {
    for (Lines lines(text); const auto line = lines.Next();) {
      if (!started_ && IsDeckTableHeader(line->text)) {
        TakeTable(text, *line);
        break;
      }
      if (HasWords(line->text)) Take(*line);
    }
    if (deck_.empty())
      throw InputError("", started_ ? "there is no deck in it" : "there are no cards in it");
    std::vector<std::string> notes;
    titles_.Note(notes);
    Draft draft = Merged();
    if (draft.preset.empty()) {
      draft.preset = "the-game";
      notes.emplace_back("assumed the preset the-game");
    }
    Instance instance = Validated(draft);
    const CardRange cards = std::get<TheGameInstance>(instance).rules().cards;
    if (!draft.the_game.cards && cards != kBoxedCards) {
      notes.push_back(fmt::format("assumed the cards {}..{}", cards.lowest, cards.highest));
    }
    return {std::move(instance), draft.preset, Format::kTheGame, std::move(notes)};
  }

 private:
  void Take(const TextLine& line) {
    const KeyedLine keyed = SplitKey(line.text);
    const RuleKey key = KeyOf(keyed);
    if (key != kNoKey) {
      TakeKey(key, keyed.value, line.number);
    } else if (!started_ && !MayBeRule(keyed) && IsTitle(line.text)) {
      titles_.Add(line);
      return;
    } else if (keyed.marked || MayBeRule(keyed)) {
      throw LineError(line.number, UnknownName("key", keyed.key, RuleKeys()));
    } else {
      TakeCards(line.text, line.number);
    }
    started_ = true;
  }

  void TakeKey(RuleKey key, std::string_view value, int line) {
    if (key_lines_[key] != 0) {
      throw LineError(line,
                      fmt::format("'{}' is given twice, lines {} and {}; a file holds one deal",
                                  RuleKeys()[key], key_lines_[key], line));
    }
    key_lines_[key] = line;
    if (key == kDeck) return TakeCards(value, line);
    try {
      TakeRule(key, BareValue(value));
    } catch (const InputError& error) {
      throw LineError(line, fmt::format("{}: {}", RuleKeys()[key], error.cause()));
    }
  }

  void TakeRule(RuleKey key, std::string_view value) {
    if (key == kCards) stated_.cards = ParseCardRange(value);
    if (key == kHand) stated_.hand = ParseCount(value);
    if (key == kPiles) stated_.piles = ParsePiles(value, limits_);
    if (key == kJump) stated_.jump = PlainName(value) == "none" ? 0 : ParseCount(value);
    if (key == kPlayers) stated_.players = ParseCount(value);
    if (key == kEndgame) stated_.endgame_minimum = ParseCount(value);
    if (key == kPlay) {
      const PlayNumber number = ParsePlay(value);
      stated_.play = number.play;
      stated_.play_rule = number.rule;
    }
  }

  void TakeCards(std::string_view text, int line) {
    for (Words words(text); const auto word = words.Next();) TakeCard(*word, line);
  }

  void TakeTable(std::string_view text, const TextLine& header) {
    // Blank lines stand in for those above the header, so that the rows keep their numbers.
    const size_t start = text.rfind('\n', header.text.data() - text.data()) + 1;
    std::istringstream table(std::string(header.number - 1, '\n').append(text.substr(start)));
    CsvReader csv(table, {"card"});
    const std::optional<size_t> card = csv.Find("card");
    if (!card) return;
    while (const auto row = csv.Next()) TakeCard(row->cells[*card], static_cast<int>(row->line));
  }

  void TakeCard(std::string_view word, int line) {
    const std::optional<int> card = ParseWhole(word);
    if (!card) throw LineError(line, Quoted(word) + " is not a card; The Game's are whole numbers");
    if (std::ssize(deck_) >= limits_.cards) {
      throw LineError(line, fmt::format("the deck is past the limit of {} cards", limits_.cards));
    }
    deck_.push_back(*card);
    card_lines_.push_back(line);
  }

  // The user's flags over the text. A line that they override is no longer to blame for anything.
  Draft Merged() {
    Draft draft = given_;
    TheGameOptions& options = draft.the_game;
    const auto merge = [&](RuleKey key, auto& flag, const auto& stated) {
      if (flag) {
        key_lines_[key] = 0;
      } else {
        flag = stated;
      }
    };
    merge(kCards, options.cards, stated_.cards);
    merge(kHand, options.hand, stated_.hand);
    merge(kPlay, options.play, stated_.play);
    merge(kJump, options.jump, stated_.jump);
    merge(kPlayers, options.players, stated_.players);
    merge(kEndgame, options.endgame_minimum, stated_.endgame_minimum);
    if (!options.play_rule) options.play_rule = stated_.play_rule;
    if (options.piles.empty()) {
      options.piles = stated_.piles;
    } else {
      key_lines_[kPiles] = 0;
    }
    draft.cards = deck_;
    return draft;
  }

  // Validation names fields of the API; the user wrote lines.
  Instance Validated(const Draft& draft) const {
    try {
      return Complete(draft, limits_);
    } catch (const InputError& error) {
      const std::string& field = error.where();
      if (field.starts_with(kRuleFields[kDeck])) throw InDeck(error);
      for (int key = 0; key < kDeck; ++key) {
        const bool named =
            field == kRuleFields[key] || (key == kCards && field.starts_with(kRuleFields[key]));
        if (!named || key_lines_[key] == 0) continue;
        throw LineError(key_lines_[key], fmt::format("{}: {}", RuleKeys()[key], error.cause()));
      }
      if (field == kRuleFields[kPlay] && key_lines_[kHand] != 0 && !given_.the_game.play) {
        throw LineError(key_lines_[kHand], error.cause());
      }
      if (field.starts_with(kRuleFields[kCards]) && !draft.the_game.cards) {
        const size_t highest = std::ranges::max_element(deck_) - deck_.begin();
        throw LineError(card_lines_[highest], error.cause());
      }
      throw;
    }
  }

  // `error` names "the_game.deck" or "the_game.deck[7]".
  InputError InDeck(const InputError& error) const {
    const std::string_view field = error.where();
    if (!field.ends_with(']')) return {"", error.cause()};
    const size_t open = field.find('[');
    const int index = *ParseWhole(field.substr(open + 1, field.size() - open - 2));
    const int first = std::ranges::find(deck_, deck_[index]) - deck_.begin();
    std::string cause = error.cause();
    if (first < index) {
      cause.insert(std::min(cause.find(';'), cause.size()),
                   ", " + ListOfLines(std::array{card_lines_[first], card_lines_[index]}));
    }
    return LineError(card_lines_[index], std::move(cause));
  }

  const Draft& given_;
  const InstanceLimits& limits_;
  TheGameOptions stated_;
  std::array<int, kNoKey> key_lines_ = {};
  std::vector<int> deck_;
  std::vector<int> card_lines_;
  bool started_ = false;
  SkippedTitles titles_;
};

}  // namespace

bool IsDeckTableHeader(std::string_view line) {
  if (line.find_first_of(",;\t") == std::string_view::npos || !IsTitle(line)) return false;
  std::vector<std::string> names;
  const std::vector<std::string> cells = absl::StrSplit(std::string(line), absl::ByAnyChar(",;\t"));
  for (const std::string& cell : cells) {
    if (HasWords(cell)) names.push_back(PlainName(cell));
  }
  const auto has = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  return names.size() > 1 && has("card") && !has("pile") && !has("from");
}

bool IsTheGameKey(const KeyedLine& line) { return KeyOf(line) != kNoKey && HasWords(line.value); }

ReadDeal ReadTheGame(std::string_view text, const Draft& given, const InstanceLimits& limits) {
  return TheGameReader(given, limits).Read(text);
}

std::string WriteTheGame(const TheGameInstance& instance) {
  const TheGameRules& rules = instance.rules();
  std::string piles;
  for (const Pile& pile : rules.piles) piles += pile.kind == PileKind::kAscending ? " up" : " down";
  return fmt::format(
      "Cards: {}..{}\nHand: {}\nPlay: {} {}\nPiles:{}\nJump: {}\nPlayers: {}\n{}Deck: {}\n",
      rules.cards.lowest, rules.cards.highest, rules.hand,
      rules.play_rule == PlayRule::kExactly ? "exactly" : "at least", rules.play, piles,
      rules.piles[0].jump, rules.players,
      rules.endgame_minimum == 1 ? "" : fmt::format("Endgame: {}\n", rules.endgame_minimum),
      fmt::join(instance.deck(), " "));
}

}  // namespace dealproof
