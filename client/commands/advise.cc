#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/commands/one_deal_command.h"
#include "client/commands/played.h"
#include "client/solving_flags.h"
#include "client/terminal.h"

namespace dealproof {
namespace {

// An estimate is never shown as 0 or 100%, and nor is an exact chance that is not quite that.
std::string ChancePercent(double chance, bool exact) {
  const int digits = exact ? 4 : 1;
  const double least = exact ? 1e-6 : 1e-3;
  if (chance == 0 || chance == 1) return chance == 0 ? "0%" : "100%";
  if (chance < least) return fmt::format("under {:.{}f}%", 100 * least, digits);
  if (chance > 1 - least) return fmt::format("over {:.{}f}%", 100 - 100 * least, digits);
  return fmt::format("{:.{}f}%", 100 * chance, digits);
}

std::string ChanceWords(const v1::Chance& chance) {
  const std::string value = ChancePercent(chance.value(), chance.exact());
  if (chance.exact()) return chance.value() == 0 ? "no chance" : value;
  return fmt::format("{} ({:.1f}% to {:.1f}%)", value, 100 * chance.low(), 100 * chance.high());
}

std::string ChanceLine(const v1::AdviseResponse& response) {
  if (response.won()) return Labelled("Chance", Coloured("the game is won", Verdict::kWinnable));
  if (response.no_chance()) {
    return Labelled(
        "Chance",
        Coloured("no chance", Verdict::kUnwinnable) +
            (response.moves().empty()
                 ? ": no move is left"
                 : ", however the hidden cards lie; the advice is for the fewest cards left"));
  }
  if (response.chance().exact()) {
    return Labelled("Chance",
                    ChanceWords(response.chance()) + ", exact, with the best possible play");
  }
  return Labelled("Chance", ChanceWords(response.chance()) + ", an estimate with its 95% interval");
}

std::string ReviewText(const v1::AdviseResponse& response, const PlayedPosition& now) {
  std::string text =
      Labelled("Review", response.mistakes().empty()
                             ? "no move clearly cost any chance"
                             : "the moves that cost the most, by what could be seen then");
  for (const v1::Mistake& mistake : response.mistakes()) {
    const v1::MoveChance& played = mistake.played();
    text += fmt::format(
        "  {} move {}, {}: {}; better was {}: {}\n", played.move().has_end_turn() ? "after" : "at",
        mistake.number(), now.MoveWords(played.move()), ChanceWords(played.chance()),
        now.MoveWords(mistake.better().move()), ChanceWords(mistake.better().chance()));
  }
  if (response.review_limit() == v1::LIMIT_UNSPECIFIED) return text;
  return text +
         fmt::format("  later moves were not reviewed: {}\n", LimitWords(response.review_limit()));
}

std::string AdviceText(const v1::AdviseResponse& response, const LoadedDeal& deal,
                       const PlayedPosition& now, const v1::AdviseRequest& request) {
  std::string text = HeadingText(deal, false) + ServiceNotes(deal, response.rules()) +
                     Labelled("Now", now.words()) + ChanceLine(response);
  if (!response.estimates_for().empty()) {
    text += Labelled("For", "estimates are for " + response.estimates_for());
    if (request.exact()) text += Labelled("Limit", "not exact: " + LimitWords(response.limit()));
  }
  std::vector<std::string> line;
  for (const v1::Move& move : response.line()) line.push_back(now.MoveWords(move));
  if (!line.empty()) {
    text += Labelled("Play", fmt::format("{}", fmt::join(line, ", "))) +
            Labelled("Moves", Counted(response.moves_size(), "legal move"));
  }
  for (const v1::MoveChance& judged : response.moves()) {
    text += fmt::format(
        "  {:<22}{}{}\n", now.MoveWords(judged.move()), ChanceWords(judged.chance()),
        judged.has_cards_left() ? fmt::format(", about {:.1f} cards left", judged.cards_left())
                                : "");
  }
  if (request.with_review()) text += ReviewText(response, now);
  const v1::Statistics& statistics = response.statistics();
  if (statistics.search().empty()) return text;
  return text + Labelled("Engine", fmt::format("{}: work {}, {:.1f} ms", statistics.search(),
                                               Grouped(statistics.work()),
                                               1000 * statistics.solve_seconds()));
}

std::string AdviceCsv(const v1::AdviseResponse& response, Game game, const PlayedPosition& now) {
  // Rounding must not make a proof of a chance that is merely small, or of one that is nearly 1.
  const auto digits = [](double chance) {
    if (chance > 0 && chance < 1e-3) return fmt::format("{:.6e}", chance);
    return fmt::format("{:.7f}", chance < 1 ? std::min(chance, 1 - 1e-7) : 1);
  };
  std::string csv = CsvHeader(game) + ",chance,low,high\n";
  for (const v1::MoveChance& judged : response.moves()) {
    const v1::Chance& chance = judged.chance();
    csv += fmt::format("{},{},{},{}\n", now.MoveRow(judged.move()), digits(chance.value()),
                       digits(chance.low()), digits(chance.high()));
  }
  return csv;
}

class AdviseCommand final : public OneDealCommand {
 public:
  void Declare(Flags& flags) override {
    DeclarePlayedFlag(flags, played_path_);
    flags.Switch("--exact", "Insist on exact chances; exit with 3 if the limits do not allow them",
                 exact_);
    flags.Switch("--no-review", "Do not judge the moves of --played", no_review_);
    flags.Text("--csv", "OUT", "Write the chance after each legal move", csv_path_);
    DeclareBudgetFlags(flags, options_,
                       "Work for each position (4000000); the same on any machine");
    instance_.AllowUnseenCards();
    DeclareShared(flags);
  }

  ExitCode Run() override {
    const LoadedDeal deal = Load();
    const ReadMoves played = ReadPlayed(played_path_, deal);
    OutputFile csv(csv_path_);
    auto request = RequestFor<v1::AdviseRequest>(deal);
    *request.mutable_played() = ToProto(played.moves);
    request.set_turn_ended(played.turn_ended);
    request.set_exact(exact_);
    request.set_with_review(request.played().ByteSizeLong() > 0 && !no_review_);
    v1::AdviseResponse response = Connect().Call(&Service::Stub::Advise, request);
    deal.AddNotes(*response.mutable_rules());
    const PlayedPosition now(deal, played);
    csv.Commit(AdviceCsv(response, deal.game(), now));
    PrintSummary(json_ ? ToJson(response) : AdviceText(response, deal, now, request));
    return exact_ && response.limit() != v1::LIMIT_UNSPECIFIED ? ExitCode::kUndecided
                                                               : ExitCode::kYes;
  }

 private:
  std::string played_path_;
  std::string csv_path_;
  bool exact_ = false;
  bool no_review_ = false;
};

}  // namespace

const CommandEntry kAdviseCommand = {
    "advise", "Give each move's chance and the best one, without looking at hidden cards",
    "dealproof advise --preset golf --deal 2\n"
    "dealproof advise table.txt --played so-far.csv --exact --csv chances.csv",
    MakeCommand<AdviseCommand>};

}  // namespace dealproof
