#include "client/printing.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "client/terminal.h"
#include "games/formats/rule_text.h"
#include "games/rules/the_game_position.h"
#include "proto/play_order_proto.h"

namespace dealproof {
namespace {

constexpr int kMostCardsShown = 300;
constexpr int kMostPilesNamed = 12;
constexpr size_t kLineWidth = 96;

// "LIMIT_RESTRICTED_ENCODING" as "restricted-encoding".
std::string EnumWord(std::string_view name) {
  const std::string word = absl::AsciiStrToLower(std::string(name.substr(name.find('_') + 1)));
  return word == "unspecified" ? "" : absl::StrReplaceAll(word, {{"_", "-"}});
}

// The words after the lead, continued under the first of them when a line is full.
std::string Wrapped(const std::string& lead, const std::vector<std::string>& words) {
  std::string text = lead;
  size_t width = lead.size();
  for (const std::string& word : words) {
    if (width > lead.size() && width + 1 + word.size() > kLineWidth) {
      text += '\n' + std::string(lead.size(), ' ');
      width = lead.size();
    }
    text += ' ' + word;
    width += 1 + word.size();
  }
  return text + '\n';
}

std::vector<std::string> NumberWords(const std::vector<int>& cards) {
  std::vector<std::string> words(cards.size());
  std::ranges::transform(cards, words.begin(),
                         [](int card) { return card == kEmptyPile ? "-" : std::to_string(card); });
  return words;
}

std::string CardsText(const TheGameInstance& instance) {
  std::string text;
  if (const std::optional<TheGameStart>& start = instance.start()) {
    text = Wrapped("  Tops:", NumberWords(start->tops));
    for (const std::vector<int>& hand : start->hands)
      text += Wrapped("  Holds:", NumberWords(hand));
    text += fmt::format("  Played: {}\n", start->played);
  }
  return text + Wrapped("  Deck:", NumberWords(instance.deck()));
}

std::string CardsText(const GolfInstance& instance) {
  const GolfCards& cards = instance.cards();
  const auto spelled = [](const std::vector<Card>& some) {
    std::vector<std::string> words(some.size());
    std::ranges::transform(some, words.begin(), [](Card card) { return ToString(card); });
    return words;
  };
  std::string text =
      fmt::format("  Foundation: {}\n", cards.foundation ? ToString(*cards.foundation) : "empty");
  if (!cards.stock.empty()) text += Wrapped("  Stock:     ", spelled(cards.stock));
  for (size_t c = 0; c < cards.columns.size(); ++c) {
    text += Wrapped(fmt::format("  {:<11}", fmt::format("Column {}:", c + 1)),
                    spelled(cards.columns[c]));
  }
  std::vector<std::string> slots;
  slots.reserve(cards.slots.size());
  for (const GolfSlot& slot : cards.slots) {
    slots.push_back(
        fmt::format("{}({})", slot.card ? ToString(*slot.card) : "--", slots.size() + 1));
  }
  return slots.empty() ? text : text + Wrapped("  Slots:     ", slots);
}

std::string MovesOf(const GolfInstance& instance, const GolfPlayOrder& moves) {
  std::string text = Labelled(
      "Moves", fmt::format("{}, one run a line, each card with its {}", Grouped(moves.size()),
                           instance.cards().slots.empty() ? "column" : "slot"));
  const std::optional<Card> foundation = instance.cards().foundation;
  std::string lead = foundation ? "on " + ToString(*foundation) : "start";
  std::vector<std::string> run;
  for (size_t i = 0; i < moves.size(); ++i) {
    if (moves[i].from == kFromStock) {
      lead = "draw " + ToString(moves[i].card);
    } else {
      run.push_back(fmt::format("{}({})", ToString(moves[i].card), moves[i].from));
    }
    if (i + 1 < moves.size() && moves[i + 1].from != kFromStock) continue;
    text += Wrapped(fmt::format("  {:<{}}", lead, run.empty() ? 0 : 9), run);
    run.clear();
  }
  return text;
}

std::string MovesOf(const TheGameInstance& instance, const TheGamePlayOrder& moves) {
  std::string text = Labelled("Moves", Grouped(moves.size()) + ", one turn a line");
  std::vector<int> tops = TheGamePosition(instance).tops();
  std::vector<std::string> turn;
  for (size_t i = 0; i < moves.size(); ++i) {
    const TheGameMove& move = moves[i];
    const PileKind kind = instance.rules().piles[move.pile - 1].kind;
    const int top = std::exchange(tops[move.pile - 1], move.card);
    const bool jump = top != kEmptyPile && kind != PileKind::kGraph &&
                      (move.card < top) == (kind == PileKind::kAscending);
    const bool last = i + 1 == moves.size() || moves[i + 1].turn != move.turn;
    turn.push_back(fmt::format("{:>2} on pile {}{}{}", move.card, move.pile, jump ? " (jump)" : "",
                               last ? "" : ","));
    if (!last) continue;
    const std::string player =
        instance.rules().players > 1 ? fmt::format(", player {}", move.player) : "";
    text += Wrapped(fmt::format("  turn {:>2}{}: ", move.turn, player), turn);
    turn.clear();
  }
  return text;
}

}  // namespace

std::string Labelled(std::string_view label, std::string_view text) {
  return fmt::format("{:<8} {}\n", std::string(label) + ':', text);
}

std::string RulesLine(const LoadedDeal& deal) {
  return Labelled("Rules", fmt::format("{}: {}", deal.resolved.preset,
                                       fmt::join(RuleWords(deal.instance()), ", ")));
}

std::string HeadingText(const LoadedDeal& deal, bool with_cards) {
  const int cards = RulesOf(deal.resolved).cards();
  std::string text = Labelled("Deal", fmt::format("{} ({})", deal.title, Counted(cards, "card")));
  if (with_cards && cards <= kMostCardsShown) {
    text += std::visit([](const auto& instance) { return CardsText(instance); }, deal.instance());
  }
  text += RulesLine(deal);
  for (const std::string& note : deal.resolved.notes) text += Labelled("Note", note);
  return text;
}

std::string ServiceNotes(const LoadedDeal& deal, const v1::Rules& rules) {
  std::string text;
  for (const std::string& note : rules.notes()) {
    if (std::ranges::count(deal.resolved.notes, note) == 0) text += Labelled("Note", note);
  }
  return text;
}

std::string VerdictText(const LoadedDeal& deal, const v1::Result& result, std::string_view after) {
  return Labelled("Verdict",
                  Coloured(VerdictWords(result), FromProto(result.verdict())).append(after)) +
         ServiceNotes(deal, result.rules());
}

std::string PositionWords(const GolfInstance& golf) {
  const std::optional<Card> top = golf.cards().foundation;
  return fmt::format("foundation {}, {} in the tableau, {} in the stock",
                     top ? ToString(*top) : "empty", Counted(golf.size(), "card"),
                     golf.stock().size());
}

std::string PositionWords(const TheGameInstance& game, bool one_hand) {
  const TheGamePosition position(game);
  std::string words =
      fmt::format("turn {} with {} played", position.turn(), position.played_this_turn());
  for (const int player : one_hand ? std::vector{position.player()} : position.Movers()) {
    words +=
        fmt::format("; player {} holds {}", player + 1, fmt::join(position.hands()[player], " "));
  }
  return fmt::format("{}; piles show {}", words, fmt::join(NumberWords(position.tops()), " "));
}

std::string LimitName(v1::Limit limit) { return EnumWord(v1::Limit_Name(limit)); }

std::string LimitWords(v1::Limit limit) {
  if (limit == v1::LIMIT_RESTRICTED_ENCODING) {
    return "this restricted encoding holds no win, which proves nothing";
  }
  if (limit == v1::LIMIT_NO_MODEL) return "there is no model, and a solver's word is not a proof";
  if (limit == v1::LIMIT_HIDDEN_HANDS)
    return "players who cannot see each other's cards have no one best play";
  if (limit == v1::LIMIT_CERTIFICATE_SIZE) return "the limit on a certificate's size was reached";
  return fmt::format("the {} limit was reached", LimitName(limit));
}

std::string VerdictWords(const v1::Result& result) {
  const std::string word(ToString(FromProto(result.verdict())));
  const bool undecided = result.verdict() == v1::VERDICT_UNDECIDED;
  return undecided ? fmt::format("{} ({})", word, LimitWords(result.limit())) : word;
}

std::string ScoreWords(const v1::Result& result) {
  const v1::Score& score = result.score();
  const bool counts_draws = score.cards_left() == 0 && result.rules().has_golf();
  std::string words = Counted(score.cards_left(), "card") + " left";
  if (counts_draws) words += ", " + Counted(score.draws(), "draw");
  if (score.optimal()) return words + "; proved optimal";
  return fmt::format("{}; not proved optimal: the bound is {}, and {}", words,
                     counts_draws ? Counted(score.draws_bound(), "draw")
                                  : Counted(score.cards_left_bound(), "card"),
                     LimitWords(result.limit()));
}

std::string MovesText(const Instance& instance, const PlayOrder& moves) {
  return WithMoves(instance, moves, [](const auto& deal, const auto& order) {
    return order.empty() ? "" : MovesOf(deal, order);
  });
}

std::string EngineLine(const v1::Statistics& statistics) {
  const double ms = 1000 * (statistics.encode_seconds() + statistics.solve_seconds());
  if (statistics.engine() == v1::ENGINE_UNSPECIFIED) return "";
  if (statistics.engine() == v1::ENGINE_SEARCH) {
    return Labelled("Engine", fmt::format("search, {}: {}, {:.1f} ms", statistics.search(),
                                          Counted(statistics.work(), "node"), ms));
  }
  return Labelled("Engine",
                  fmt::format("sat, encoding {}: {}, {}, {}, {:.1f} ms", statistics.encoding(),
                              Counted(statistics.variables(), "variable"),
                              Counted(statistics.clauses(), "clause"),
                              Counted(statistics.work(), "conflict"), ms));
}

std::string ResultText(const LoadedDeal& deal, const v1::Result& result) {
  const Verdict verdict = FromProto(result.verdict());
  std::string text = HeadingText(deal, true);
  text += VerdictText(deal, result,
                      verdict == Verdict::kWinnable ? " (the play order was replayed)" : "");
  if (result.has_score()) text += Labelled("Best", ScoreWords(result));
  text += MovesText(deal.instance(), FromProto(result.play_order(), deal.game()));
  return text + EngineLine(result.statistics());
}

std::string DifficultyWords(const v1::Difficulty& difficulty) {
  const std::string rate =
      fmt::format("a simulated player wins {:.1f}% of {}", 100 * difficulty.win_rate(),
                  Counted(difficulty.games(), "game"));
  const std::string band = BandName(difficulty.band());
  return band.empty() ? rate : fmt::format("{} ({})", band, rate);
}

std::string GoodRatingWords(const v1::Difficulty& difficulty) {
  const v1::WinRate& good = difficulty.good();
  const std::string rate = fmt::format(
      "the player good wins {:.1f}% of {}; 95% interval {:.1f}% to {:.1f}%", 100 * good.win_rate(),
      Counted(good.games(), "game"), 100 * good.low(), 100 * good.high());
  const std::string band = BandName(difficulty.good_band());
  return band.empty() ? rate : fmt::format("{} ({})", band, rate);
}

std::string BandName(v1::Band band) { return EnumWord(v1::Band_Name(band)); }

ExitCode ExitCodeOf(v1::Verdict verdict) {
  if (verdict == v1::VERDICT_WINNABLE) return ExitCode::kYes;
  return verdict == v1::VERDICT_UNWINNABLE ? ExitCode::kNo : ExitCode::kUndecided;
}

}  // namespace dealproof
