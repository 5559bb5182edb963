#include "games/formats/deal_text.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "games/formats/board_lines.h"
#include "games/formats/card_words.h"
#include "games/formats/json_text.h"
#include "games/formats/readers.h"
#include "games/formats/rule_text.h"

namespace dealproof {
namespace {

// What the first lines and words of a text hold.
struct Signs {
  std::optional<Format> constraint_format;
  bool board_key = false;
  bool the_game_key = false;
  int numbers = 0;
  int highest_number = 0;
  int lettered_cards = 0;
};

Signs SignsOf(std::string_view text) {
  constexpr int kEnough = 1000;
  Signs signs;
  int lines_seen = 0;
  for (Lines lines(text); const auto line = lines.Next();) {
    if (line->text.empty()) continue;
    if (++lines_seen > kEnough) break;
    signs.constraint_format = ConstraintFormatOf(line->text);
    if (signs.constraint_format || signs.numbers + signs.lettered_cards > kEnough) break;
    const KeyedLine keyed = SplitKey(line->text);
    signs.board_key = signs.board_key || IsBoardKey(keyed);
    signs.the_game_key = signs.the_game_key || IsTheGameKey(keyed) || IsDeckTableHeader(line->text);
    if (IsTitle(line->text)) continue;
    for (Words words(line->text); const auto word = words.Next();) {
      const std::optional<int> number = ParseWhole(*word);
      signs.numbers += number ? 1 : 0;
      signs.highest_number = std::max(signs.highest_number, number.value_or(0));
      const bool lettered = !number && (ParseTypedCard(*word) || !SplitRanks(*word).empty() ||
                                        !SplitSuitedCards(*word).empty());
      signs.lettered_cards += lettered ? 1 : 0;
      if (signs.numbers + signs.lettered_cards > kEnough) break;
    }
  }
  return signs;
}

// Numbers are The Game's cards, but also ranks without suits; the user's word tips the scale. A few
// slips such as 7S for 75 do not.
bool IsTheGame(const Signs& signs, const Draft& given) {
  constexpr int kNearlyBoxed = 90;
  if (signs.board_key) return false;
  const bool named = !given.preset.empty();
  const bool said_golf = named && FindPreset(given.preset).game == Game::kGolf;
  if (signs.the_game_key || (named ? !said_golf : given.states_the_game())) {
    return signs.numbers >= signs.lettered_cards;
  }
  if (said_golf) {
    return signs.lettered_cards == 0 && signs.numbers >= kNearlyBoxed &&
           signs.highest_number >= kNearlyBoxed;
  }
  return signs.numbers > 8 * signs.lettered_cards;
}

// These two say what a format cannot hold, or nothing.
std::string_view Obstacle(const GolfInstance& golf, Format format) {
  const bool has_slots = !golf.cards().slots.empty();
  if (format == Format::kTheGame) return "a deal of Golf";
  if (format == Format::kTriPeaks) {
    return PresetOfSlots(golf.cards().slots) ? "" : "a tableau but that of TriPeaks or Escalator";
  }
  if (has_slots) return "a tableau of slots";
  if (format != Format::kSolvitaire) return "";
  return golf.rules().wilds > 0             ? "wild cards"
         : golf.rules().ranks > kUsualRanks ? "over 13 ranks"
                                            : "";
}

std::string_view Obstacle(const TheGameInstance& deal, Format format) {
  if (format != Format::kTheGame) return "a deal of The Game";
  if (!deal.history().empty()) return "moves already played";
  for (const Pile& pile : deal.rules().piles) {
    if (pile.kind == PileKind::kGraph) return "a pile with a transition graph";
    if (pile.jump != deal.rules().piles[0].jump) return "piles with different jumps";
  }
  return "";
}

std::string_view Obstacle(const Instance& instance, Format format) {
  return std::visit([&](const auto& deal) { return Obstacle(deal, format); }, instance);
}

std::string Written(const TheGameInstance& deal, Format /*format*/) { return WriteTheGame(deal); }

std::string Written(const GolfInstance& golf, Format format) {
  if (format == Format::kTriPeaks) return WriteTriPeaks(golf);
  return format == Format::kBoard ? WriteBoard(golf.cards()) : WriteSolvitaire(golf.cards());
}

std::vector<std::string> FlagsFor(const GolfRules& rules, const GolfPreset& preset) {
  std::vector<std::string> flags = RuleFlags(rules, preset.rules);
  flags.insert(flags.begin(), fmt::format("--preset {}", preset.name));
  return flags;
}

// The fewest flags that give the rules back, with the preset of the same shape if that needs no
// more.
std::vector<std::string> ShortestFlags(const GolfInstance& golf) {
  if (const GolfPreset* preset = PresetOfSlots(golf.cards().slots))
    return FlagsFor(golf.rules(), *preset);
  const auto cost = [&](const GolfPreset& preset) {
    return std::pair(preset.columns == 0 ? SIZE_MAX : FlagsFor(golf.rules(), preset).size(),
                     preset.columns != std::ssize(golf.cards().columns));
  };
  return FlagsFor(golf.rules(), *std::ranges::min_element(GolfPresets(), {}, cost));
}

bool ReadsBackUnaided(const GolfInstance& golf, const std::string& text) {
  try {
    const ReadDeal read = ReadDealText(text, Format::kAuto, {}, {.cards = INT_MAX / kSuits});
    const auto* back = std::get_if<GolfInstance>(&read.instance);
    if (!back || back->rules() != golf.rules()) return false;
    GolfCards cards = back->cards();
    cards.face_down = golf.cards().face_down;
    cards.gone = golf.cards().gone;
    cards.places = golf.cards().places;
    return cards == golf.cards();
  } catch (const InputError&) {
    return false;
  }
}

// Text says that the other cards lie face up by marking some as face down.
bool HoldsSight(const GolfCards& cards, Format format) {
  if (format == Format::kSolvitaire) return !cards.face_down && cards.gone.empty();
  return format == Format::kBoard || !cards.face_down || !cards.face_down->empty();
}

ReadDeal ReadFormat(std::string_view text, Format forced, const Draft& given,
                    const InstanceLimits& limits, const TextOrder& order, UnseenCards unseen) {
  using enum Format;
  const Format format = forced == kAuto ? DetectFormat(text, given) : forced;
  if (format == kJson) throw InputError("", "this is an instance in JSON, not a deal's text");
  const bool typed = format == kBoard || format == kTriPeaks;
  if (!typed && order != TextOrder()) {
    throw InputError("order",
                     fmt::format("the {} format has an order of its own, which cannot be stated",
                                 ToString(format)));
  }
  if (format == kTheGame) {
    FindTheGamePreset(given.preset);
    return ReadTheGame(text, given, limits, unseen);
  }
  FindGolfPreset(given.preset);
  return CompleteTypedGolf(typed ? ReadBoard(text, forced, given, limits, order, unseen)
                           : format == kSolvitaire ? ReadSolvitaire(text, given, limits, unseen)
                                                   : ReadConstraintData(text, format),
                           format, given, limits);
}

}  // namespace

std::span<const std::string> FormatNames() {
  static const std::vector<std::string> names = {"board",    "solvitaire", "minizinc", "csplib",
                                                 "tripeaks", "the-game",   "json"};
  return names;
}

std::string_view ToString(Format format) {
  if (format == Format::kAuto) return "auto";
  return FormatNames()[static_cast<int>(format) - 1];
}

Format ParseFormat(std::string_view name) {
  const std::string lower = absl::AsciiStrToLower(std::string(name));
  if (lower == "auto") return Format::kAuto;
  const auto found = std::ranges::find(FormatNames(), lower);
  if (found == FormatNames().end()) {
    throw InputError("format", UnknownName("format", name, FormatNames()));
  }
  return static_cast<Format>(found - FormatNames().begin() + 1);
}

Format DetectFormat(std::string_view clean_text, const Draft& given) {
  if (const auto keys = OuterJsonKeys(clean_text)) {
    return std::ranges::any_of(*keys, IsSolvitaireKey) ? Format::kSolvitaire : Format::kJson;
  }
  const Signs signs = SignsOf(clean_text);
  if (signs.constraint_format) return *signs.constraint_format;
  if (IsTheGame(signs, given)) return Format::kTheGame;
  const bool has_slots = std::ranges::any_of(GolfPresets(), [&](const GolfPreset& preset) {
    return preset.name == given.preset && preset.has_slots();
  });
  return has_slots ? Format::kTriPeaks : Format::kBoard;
}

ReadDeal ReadDealText(std::string_view clean_text, Format forced, const Draft& given,
                      const InstanceLimits& limits, const TextOrder& order, UnseenCards unseen) {
  try {
    return ReadFormat(clean_text, forced, given, limits, order, UnseenCards::kRefused);
  } catch (const InputError&) {
    // Only now can "0" and "##" be unseen cards: in a whole deal they are a ten and a comment.
    if (unseen == UnseenCards::kRefused) throw;
    const bool is_json = OuterJsonKeys(clean_text).has_value();
    return ReadFormat(is_json ? std::string(clean_text) : WithPlainUnseenMarks(clean_text), forced,
                      given, limits, order, unseen);
  }
}

std::string WriteDealText(const Instance& instance, Format format) {
  using enum Format;
  if (format != kBoard && format != kSolvitaire && format != kTriPeaks && format != kTheGame) {
    throw InputError("format",
                     fmt::format("cannot write {} text; the choices are board, solvitaire, "
                                 "tripeaks, the-game and json",
                                 ToString(format)));
  }
  if (const std::string_view obstacle = Obstacle(instance, format); !obstacle.empty()) {
    throw InputError(
        "", fmt::format("the {} format cannot hold {}; json can", ToString(format), obstacle));
  }
  return std::visit([&](const auto& deal) { return Written(deal, format); }, instance);
}

std::optional<Format> UsualFormat(const Instance& instance) {
  const auto* golf = std::get_if<GolfInstance>(&instance);
  if (golf && !golf->cards().places.empty()) return std::nullopt;
  for (const Format format : {Format::kBoard, Format::kTriPeaks, Format::kTheGame}) {
    if (Obstacle(instance, format).empty()) return format;
  }
  return std::nullopt;
}

std::string RulesNotHeld(const Instance& instance, Format format) {
  const auto* golf = std::get_if<GolfInstance>(&instance);
  if (!golf || format == Format::kJson) return "";
  std::vector<std::string> lacks;
  if (!ReadsBackUnaided(*golf, WriteDealText(instance, format))) {
    lacks.push_back(fmt::format("holds the cards but not the rules; read it back with {}",
                                fmt::join(ShortestFlags(*golf), " ")));
  }
  if (!HoldsSight(golf->cards(), format)) {
    lacks.emplace_back("cannot say which of these cards are face down or gone; json can");
  }
  if (!golf->cards().places.empty()) {
    lacks.emplace_back("cannot hold the places on the screen; json can");
  }
  if (lacks.empty()) return "";
  return fmt::format("the {} format {}", ToString(format), fmt::join(lacks, "; and it "));
}

}  // namespace dealproof
