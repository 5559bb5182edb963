#include "client/instance_flags.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/files.h"
#include "client/input.h"
#include "games/formats/deal_text.h"

namespace dealproof {

void LoadedDeal::AddNotes(v1::Rules& rules) const {
  for (const std::string& note : resolved.notes) rules.add_notes(note);
}

DealRange ParseDealRange(std::string_view text) {
  const size_t dots = text.find("..");
  const DealNumber first = ParseDealNumber(text.substr(0, dots));
  const DealNumber last =
      dots == std::string::npos ? first : ParseDealNumber(text.substr(dots + 2));
  if (last < first) throw InputError("", Quoted(text) + " ends before it starts");
  return {first, last};
}

void InstanceFlags::Declare(Flags& flags) {
  flags.Group("The deal");
  flags.Text("FILE", "", "A deal in any format, or - for standard input", file_);
  flags.Value("--deal", "N", "A deal number from 1 to 10^20, with --preset, instead of a file",
              [this](const std::string& text) { deal_ = ParseDealNumber(text); });
  DeclareFormat(flags);
  DeclareRules(flags);
}

void InstanceFlags::DeclareFormat(Flags& flags) {
  flags.Value("--format", fmt::format("{}", fmt::join(FormatNames(), "|")),
              "The file's format; by default told from its content",
              [this](const std::string& name) { format_ = ToString(ParseFormat(name)); });
}

void InstanceFlags::DeclareRules(Flags& flags) {
  flags.Group("The deal");
  flags.Value(
      "--preset", "NAME", "The game, such as golf or the-game; 'describe' lists them",
      [this](const std::string& name) { rules_.set_preset(std::string(FindPreset(name).name)); });
  DeclareGolfRules(flags);
  DeclareTheGameRules(flags);
  flags.Group("Limits (a server applies its own too)");
  flags.Number("--max-cards", "Cards in an instance (50000)", 1,
               [this](int n) { limits_.cards = n; });
  flags.Number("--max-piles", "Piles (1000)", 1, [this](int n) { limits_.piles = n; });
  flags.Number("--max-edges", "Graph edges (2000000)", 0, [this](int n) { limits_.edges = n; });
  flags.Number("--max-players", "Players (16)", 1, [this](int n) {
    RequireInRange("", n, 1, kMostPlayers);
    limits_.players = n;
  });
}

void InstanceFlags::DeclareGolfRules(Flags& flags) {
  const auto golf = [this] { return rules_.mutable_golf_rules(); };
  flags.Group("Rules of Golf");
  flags.Toggle("--wrap", "Ace and king touch", [=](bool on) { golf()->set_wrap(on); });
  flags.Toggle("--dead-king", "Nothing goes on a king",
               [=](bool on) { golf()->set_dead_king(on); });
  flags.Choice<v1::DrawRule>(
      "--draw", "draw rule", "When the stock may be drawn from",
      {{"any-time", v1::DRAW_RULE_ANY_TIME}, {"when-stuck", v1::DRAW_RULE_WHEN_STUCK}},
      [=](v1::DrawRule rule) { golf()->set_draw(rule); });
  flags.Number("--ranks", "Ranks in a suit", 1, [=](int n) { golf()->set_ranks(n); });
  flags.Number("--decks", "Decks shuffled together", 1, [=](int n) { golf()->set_decks(n); });
  flags.Number("--columns", "Columns of a numbered deal", 1,
               [=](int n) { golf()->set_columns(n); });
  flags.Number("--rows", "Cards in each of those columns", 1, [=](int n) { golf()->set_rows(n); });
}

void InstanceFlags::DeclareTheGameRules(Flags& flags) {
  const auto game = [this] { return rules_.mutable_the_game_rules(); };
  flags.Group("Rules of The Game");
  flags.Number("--hand", "Hand size", 1, [=](int n) { game()->set_hand(n); });
  flags.Value("--play", "N", "Cards in a turn: 2 for at least 2, or 'exactly 2'",
              [=](const std::string& text) {
                const auto [play, rule] = ParsePlay(text);
                game()->set_play(play);
                game()->set_play_rule(rule == PlayRule::kExactly ? v1::PLAY_RULE_EXACTLY
                                                                 : v1::PLAY_RULE_AT_LEAST);
              });
  flags.Number("--endgame-minimum", "The least cards in a turn once the deck is empty (1)", 1,
               [=](int n) { game()->set_endgame_minimum(n); });
  flags.Number("--players", "Players", 1, [=](int n) { game()->set_players(n); });
  flags.Value("--cards", "A..B", "The cards of the deck", [=](const std::string& text) {
    const CardRange cards = ParseCardRange(text);
    game()->mutable_cards()->set_lowest(cards.lowest);
    game()->mutable_cards()->set_highest(cards.highest);
  });
  flags.Value("--piles", "LIST", "Such as up,up,down; or a count, of which half ascend",
              [=](const std::string& text) {
                // The instance's limit applies later, when --max-piles is known.
                for (const PileOptions& pile : ParsePiles(text, {.piles = 1'000'000})) {
                  game()->add_piles()->set_kind(ToProto(pile.kind));
                }
              });
  flags.Number("--jump", "The step back that a pile allows; 0 for none", 0,
               [=](int n) { game()->set_jump(n); });
}

LoadedDeal InstanceFlags::Load() const {
  if (file_.empty() == (deal_ == 0)) {
    throw InputError("", file_.empty() ? "give a FILE, or --preset and --deal"
                                       : "give a FILE or --deal, not both");
  }
  return file_.empty() ? LoadDeal(deal_) : LoadFile(file_);
}

LoadedDeal InstanceFlags::LoadFile(const std::string& path) const {
  const std::string text = ReadText(path);
  Resolved resolved = InFile(path, [&] {
    v1::Instance message = rules_;
    message.set_text(text);
    message.set_format(format_);
    return ResolveInstance(message, limits_);
  });
  v1::Instance message = ToProto(resolved.instance, resolved.preset);
  return {InputName(path), std::move(resolved), std::move(message)};
}

LoadedDeal InstanceFlags::LoadDeal(DealNumber number) const {
  if (rules_.preset().empty()) throw InputError("--preset", "a deal number needs a preset");
  v1::Instance message = rules_;
  message.set_deal(ToDecimal(number));
  return {fmt::format("{}, deal {}", rules_.preset(), number), ResolveInstance(message, limits_),
          message};
}

}  // namespace dealproof
