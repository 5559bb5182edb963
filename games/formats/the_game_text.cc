// The Game as a bare list of numbers, or as keyed lines. A skipped rule would change the game in
// silence, so a line that may be a rule is never taken for a title.

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <utility>

#include "games/formats/card_words.h"
#include "games/formats/csv.h"
#include "games/formats/odd_deals.h"
#include "games/formats/readers.h"
#include "games/formats/rule_text.h"
#include "games/formats/rule_values.h"

namespace dealproof {
namespace {

using TheGameRule = Rule<TheGameOptions>;

std::string KeyOf(const TheGameRule& rule) {
  return rule.name == "endgame_minimum" ? "endgame" : PlainName(rule.name);
}

const TheGameRule* RuleOfKey(std::string_view key) {
  for (const TheGameRule& rule : RuleTable<TheGameOptions>()) {
    if (!rule.help.empty() && KeyOf(rule) == key) return &rule;
  }
  return nullptr;
}

const std::vector<std::string>& TheGameKeys() {
  static const std::vector<std::string> all = [] {
    std::vector<std::string> keys;
    for (const TheGameRule& rule : RuleTable<TheGameOptions>()) {
      if (!rule.help.empty()) keys.push_back(KeyOf(rule));
    }
    keys.insert(keys.end(), {"tops", "holds", "played", "deck", "gone"});
    return keys;
  }();
  return all;
}

// Whether the text holds a number, a range or a pile. A date is none of these.
bool HoldsRuleValue(std::string_view text) {
  for (Words words(text); const auto word = words.Next();) {
    const std::string name = PlainName(word->substr(0, 24));
    const bool numeric = IsDigits(name.substr(0, 1)) && std::ranges::count(name, ' ') <= 1;
    if (numeric || name == "up" || name == "down") return true;
  }
  return false;
}

// The value without the quotes and empty cells that a spreadsheet puts around it.
std::string_view BareValue(std::string_view value) {
  constexpr std::string_view kAround = " \t,;\"'[]";
  value.remove_prefix(std::min(value.find_first_not_of(kAround), value.size()));
  return value.substr(0, value.find_last_not_of(kAround) + 1);
}

// Several cards, and not a count or the kinds of piles.
bool ListsCards(std::string_view value) {
  int count = 0;
  for (Words words(value); const auto word = words.Next(); ++count) {
    if (!ParseWhole(*word) && !IsNoCard(*word) && !IsUnseenMark(*word)) return false;
  }
  return count > 1 && !ParseWhole(BareValue(value));
}

// One of TheGameKeys(), or nothing.
std::string KeyOf(const KeyedLine& line) {
  const bool bare = !HasWords(line.value);
  if (bare && (line.key == "card" || line.key == "cards")) return "deck";  // A heading.
  if (line.key == "hand size") return "hand";
  if (line.key == "endgame minimum") return "endgame";
  if (line.key == "hand" && ListsCards(line.value)) return "holds";
  if (line.key == "piles" && ListsCards(line.value)) return "tops";
  if (std::ranges::count(TheGameKeys(), line.key) == 0) return "";
  const bool may_be_title = !line.marked || line.key == "played";
  return !may_be_title || bare || HoldsRuleValue(line.value) || ListsCards(line.value) ? line.key
                                                                                       : "";
}

// "Hnad: 3" and "Backwards: 5" are, but "Deal: 7" and "Dealt by: Ann" are not.
bool MayBeRule(const KeyedLine& line) {
  static constexpr std::array<std::string_view, 15> kLabels = {
      "deal", "deal number", "game", "the game", "seed",    "id",     "title", "name",
      "date", "time",        "note", "exported", "created", "source", "played"};
  if (std::ranges::count(kLabels, line.key) > 0) return false;
  const bool near = IsNearKey(line.key, TheGameKeys());
  if (!line.marked) return (near || line.key == "first") && HoldsRuleValue(line.value);
  const bool plain_key =
      std::ranges::none_of(line.key, [](char c) { return c >= '0' && c <= '9'; });
  return near || (plain_key && HoldsRuleValue(line.value));
}

class TheGameReader {
 public:
  TheGameReader(const Draft& given, const InstanceLimits& limits, UnseenCards unseen)
      : preset_(given.preset),
        given_(given.the_game()),
        options_(given_),
        limits_(limits),
        takes_unseen_(unseen == UnseenCards::kAllowed) {}

  ReadDeal Read(std::string_view text) && {
    Lines lines(text);
    while (const auto line = lines.Next()) {
      if (!started_ && IsDeckTableHeader(line->text)) {
        TakeTable(text, *line);
        break;
      }
      if (HasWords(line->text) || HasEmptyBrackets(line->text)) Take(*line);
    }
    const bool whole = std::ssize(deck_) >= options_.cards.value_or(kBoxedCards).size();
    if (!whole) lines.RefuseDoubtfulComment();
    CheckParts();
    const Draft draft = {preset_.empty() ? "the-game" : preset_, options_};
    ReadDeal read = Validated(draft);
    const auto& game = std::get<TheGameInstance>(read.instance);
    titles_.Note(read.notes);
    if (preset_.empty()) read.notes.emplace_back("assumed the preset the-game");
    if (const CardRange cards = game.rules().cards; !options_.cards && cards != kBoxedCards) {
      read.notes.push_back(fmt::format("assumed the cards {}..{}", cards.lowest, cards.highest));
    }
    std::ranges::move(NotesOnShape(game, draft), std::back_inserter(read.notes));
    if (game.start() && deck_.size() == 1 && read.stand_ins.empty()) {
      read.warnings.push_back(
          fmt::format("read the deck as the one card {}, not as a count of cards", deck_[0]));
    }
    return read;
  }

 private:
  void Take(const TextLine& line) {
    const KeyedLine keyed = SplitKey(line.text);
    if (const std::string key = KeyOf(keyed); !key.empty()) {
      TakeKey(key, keyed.value, line.number);
      holds_as_hand_ |= key == "holds" && keyed.key == "hand";
    } else if (!started_ && !MayBeRule(keyed) && IsTitle(line.text)) {
      titles_.Add(line);
      return;
    } else if (keyed.marked || MayBeRule(keyed)) {
      throw LineError(line.number, UnknownName("key", keyed.key, TheGameKeys()));
    } else {
      if (last_key_ != "deck" && loose_line_ == 0) loose_line_ = line.number;
      TakeDeck(line.text, line.number);
    }
    started_ = true;
  }

  void TakeKey(const std::string& key, std::string_view value, int line) {
    last_key_ = key;
    if (const auto [first, is_new] = key_lines_.emplace(key, line);
        !is_new && key != "holds" && key != "gone") {
      throw LineError(
          line, fmt::format("'{}' is given twice, lines {} and {}; a file holds one deal", key,
                            first->second, line));
    }
    if (key == "deck") return TakeDeck(value, line);
    if (key == "holds") return TakeHand(value, line);
    if (key == "gone") return TakeCards(value, line, gone_);
    if (key == "tops") {
      for (Words words(value); const auto word = words.Next();) {
        start_.tops.push_back(IsNoCard(*word) || *word == "0" ? kEmptyPile
                                                              : SeenCardOf(*word, line));
        if (std::ssize(start_.tops) > limits_.piles) break;
      }
      return;
    }
    try {
      if (key == "played") {
        start_.played = ParseCount(BareValue(value));
      } else {
        TakeRule(*RuleOfKey(key), BareValue(value));
      }
    } catch (const InputError& error) {
      throw LineError(line, fmt::format("{}: {}", key, error.cause()));
    }
  }

  // The user's flags override the text, and a line that they override is to blame for nothing.
  void TakeRule(const TheGameRule& rule, std::string_view value) {
    const bool overridden = rule.kind == RuleKind::kCardRange ? given_.cards.has_value()
                            : rule.kind == RuleKind::kPiles
                                ? !given_.piles.empty()
                                : rule.number.stated(given_).has_value();
    TheGameOptions stated = overridden ? TheGameOptions() : options_;
    ParseRule(rule, value, stated, limits_);
    const std::optional<PlayRule> play_rule =
        options_.play_rule ? options_.play_rule : stated.play_rule;
    if (!overridden) {
      options_ = std::move(stated);
      rule_lines_[std::string(rule.name)] = last_key_;
    }
    options_.play_rule = play_rule;
  }

  void TakeHand(std::string_view text, int line) {
    if (std::ssize(start_.hands) == limits_.players) {
      throw LineError(line,
                      fmt::format("the hands are past the limit of {} players", limits_.players));
    }
    hand_lines_.push_back(line);
    TakeCards(text, line, start_.hands.emplace_back());
  }

  void TakeCards(std::string_view text, int line, std::vector<int>& cards) {
    if (IsNoCard(BareValue(text))) return;
    for (Words words(text); const auto word = words.Next();) {
      const std::optional<int> count = UnseenCount(*word, Words(words).Next().value_or(""));
      const std::string_view card = count ? *words.Next() : *word;
      for (int n = count.value_or(1); n > 0; --n) {
        cards.push_back(&cards == &gone_ ? SeenCardOf(card, line)
                                         : CardOf(count && takes_unseen_ ? "??" : card, line));
      }
    }
  }

  void TakeDeck(std::string_view text, int line) {
    if (deck_.empty() && (text == "[]" || IsNoCard(BareValue(text)))) return;
    if (HasEmptyBrackets(text)) throw UnseenCard(fmt::format("line {}", line), "[]");
    if (IsNoCard(BareValue(text))) CardOf(BareValue(text), line);  // A gap is no card.
    TakeCards(text, line, deck_);
    card_lines_.resize(deck_.size(), line);
  }

  void TakeTable(std::string_view text, const TextLine& header) {
    // Blank lines stand in for those above the header, so that the rows keep their numbers.
    const size_t start = text.rfind('\n', header.text.data() - text.data()) + 1;
    std::istringstream table(std::string(header.number - 1, '\n').append(text.substr(start)));
    CsvReader csv(table, {"card"});
    const std::optional<size_t> card = csv.Find("card");
    if (!card) return;
    while (const auto row = csv.Next())
      TakeDeckCard(row->cells[*card], static_cast<int>(row->line));
  }

  void TakeDeckCard(std::string_view word, int line) {
    deck_.push_back(CardOf(word, line));
    card_lines_.push_back(line);
  }

  int SeenCardOf(std::string_view word, int line) {
    if (IsUnseenMark(word))
      throw LineError(line, "only cards of the deck and the hands can be unseen");
    return CardOf(word, line);
  }

  int CardOf(std::string_view word, int line) {
    const bool unseen = IsUnseenMark(word);
    if (unseen && !takes_unseen_) throw UnseenCard(fmt::format("line {}", line), word);
    if (unseen && !IsOneUnseenCard(word)) throw UncountedCards(line, word);
    const std::optional<int> card = unseen ? kUnseenNumber : ParseWhole(word);
    if (!card) throw LineError(line, Quoted(word) + " is not a card; The Game's are whole numbers");
    if (++cards_ > int64_t{limits_.cards}) {
      throw LineError(line, fmt::format("the deck is past the limit of {} cards", limits_.cards));
    }
    return *card;
  }

  // In a position, cards that are left out count as played. So no part may be left to a default.
  void CheckParts() const {
    if (start_.hands.empty()) {
      if (key_lines_.contains("tops") || key_lines_.contains("played")) {
        throw InputError("", "a position needs a line 'Holds:' for each player");
      }
      if (!deck_.empty()) return;
      throw InputError("", started_ ? "there is no deck in it" : "there are no cards in it");
    }
    if (!key_lines_.contains("deck")) {
      throw InputError("",
                       "a position needs its deck: in order, or for 'advise' as in 'Deck: 40 "
                       "unseen'; write 'Deck: -' once it is empty");
    }
    if (loose_line_ != 0) {
      throw LineError(loose_line_, "in a position, only the deck may go on below its key");
    }
    if (holds_as_hand_ && key_lines_.contains("hand") && deck_.empty()) {
      throw LineError(
          key_lines_.at("hand"),
          "this could be the hand size or a player's last card; list cards by 'Holds:'");
    }
  }

  ReadDeal Validated(const Draft& draft) {
    try {
      StandIns stand_ins = takes_unseen_ || !gone_.empty()
                               ? PutStandIns(draft, start_, deck_, gone_, limits_)
                               : StandIns();
      return {start_.hands.empty() ? Complete(draft, deck_, limits_)
                                   : Complete(draft, start_, deck_, limits_),
              draft.preset,
              Format::kTheGame,
              {},
              {},
              std::move(stand_ins)};
    } catch (const InputError& error) {
      throw ByLine(error);
    }
  }

  // Validation names fields of the API, such as "the_game.deck[7]"; the user wrote lines.
  InputError ByLine(const InputError& error) const {
    const std::vector<std::string> path =
        absl::StrSplit(error.where(), absl::ByAnyChar(".[]"), absl::SkipEmpty());
    if (path.size() < 2) return error;
    const std::string& field = path[1];
    const int index = path.size() > 2 ? ParseWhole(path[2]).value_or(0) : 0;
    if (path[0] == "the_game") {
      if (field == "deck" && path.size() > 2) return InDeck(error.cause(), index);
      if (field == "hands") return LineError(hand_lines_[index], error.cause());
      if (field == "deck") return {"", error.cause()};
      if (!key_lines_.contains(field)) return {"", error.cause() + "; give a line 'Tops:'"};
      return LineError(key_lines_.at(field), error.cause());
    }
    if (const auto key = rule_lines_.find(field); key != rule_lines_.end()) {
      return LineError(key_lines_.at(key->second), key->second + ": " + error.cause());
    }
    if (field == "play" && rule_lines_.contains("hand") && !given_.play) {
      return LineError(key_lines_.at("hand"), error.cause());
    }
    if (field != "cards" || options_.cards || deck_.empty()) return error;
    return LineError(card_lines_[std::ranges::max_element(deck_) - deck_.begin()], error.cause());
  }

  InputError InDeck(std::string cause, int index) const {
    const int first = std::ranges::find(deck_, deck_[index]) - deck_.begin();
    if (first < index) {
      cause.insert(std::min(cause.find(';'), cause.size()),
                   ", " + ListOfLines(std::array{card_lines_[first], card_lines_[index]}));
    }
    return LineError(card_lines_[index], std::move(cause));
  }

  const std::string& preset_;
  const TheGameOptions given_;
  TheGameOptions options_;
  const InstanceLimits& limits_;
  bool takes_unseen_;
  std::map<std::string, int> key_lines_;
  std::map<std::string, std::string> rule_lines_;  // The key of each rule that the text decides.
  std::string last_key_;
  TheGameStart start_;
  std::vector<int> hand_lines_;
  std::vector<int> deck_;
  std::vector<int> card_lines_;
  std::vector<int> gone_;
  int64_t cards_ = 0;
  int loose_line_ = 0;  // The first line of cards that does not follow the deck's key.
  bool holds_as_hand_ = false;
  bool started_ = false;
  SkippedTitles titles_;
};

std::string CardsLine(std::string_view key, const std::vector<int>& cards) {
  std::string line = fmt::format("{}:{}", key, cards.empty() ? " -" : "");
  for (const int card : cards) line += card == kEmptyPile ? " -" : fmt::format(" {}", card);
  return line + '\n';
}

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

bool IsTheGameKey(const KeyedLine& line) { return !KeyOf(line).empty() && HasWords(line.value); }

ReadDeal ReadTheGame(std::string_view text, const Draft& given, const InstanceLimits& limits,
                     UnseenCards unseen) {
  return TheGameReader(given, limits, unseen).Read(text);
}

std::string WriteTheGame(const TheGameInstance& instance) {
  std::string text;
  for (const TheGameRule& rule : RuleTable<TheGameOptions>()) {
    if (rule.help.empty()) continue;
    std::string key = KeyOf(rule);
    const std::string value = SpellRule(rule, instance.rules());
    if (value == "1" && (key == "endgame" || key == "first player")) continue;
    key[0] = absl::ascii_toupper(key[0]);
    text += fmt::format("{}: {}\n", key, value);
  }
  if (const std::optional<TheGameStart>& start = instance.start()) {
    text += CardsLine("Tops", start->tops);
    for (const std::vector<int>& hand : start->hands) text += CardsLine("Holds", hand);
    if (start->played > 0) text += fmt::format("Played: {}\n", start->played);
  }
  return text + CardsLine("Deck", instance.deck());
}

}  // namespace dealproof
