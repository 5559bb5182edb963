#include <fmt/format.h>

#include "client/commands/one_deal_command.h"
#include "client/terminal.h"

namespace dealproof {
namespace {

class VerifyCommand final : public OneDealCommand {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--moves", "IN", "The play order as CSV or a list of cards (required)", moves_path_);
    DeclareShared(flags);
  }

  ExitCode Run() override {
    if (moves_path_.empty()) throw InputError("", "--moves is required");
    const LoadedDeal deal = Load();
    const ReadMoves read = ReadMovesFile(moves_path_, deal, false);
    v1::VerifyRequest request;
    *request.mutable_instance() = deal.message;
    *request.mutable_play_order() = ToProto(read.moves);
    v1::VerifyResponse response = Connect().Call(&Service::Stub::Verify, request);
    deal.AddNotes(*response.mutable_rules());
    const bool wins = response.outcome() == v1::OUTCOME_WINS;
    const std::string words =
        Coloured(OutcomeWords(response, read), wins ? Verdict::kWinnable : Verdict::kUnwinnable);
    Print(json_ ? ToJson(response) : HeadingText(deal, false) + Labelled("Outcome", words));
    return wins ? ExitCode::kYes : ExitCode::kNo;
  }

 private:
  static std::string OutcomeWords(const v1::VerifyResponse& response, const ReadMoves& read) {
    if (response.outcome() == v1::OUTCOME_WINS)
      return "wins in " + Counted(read.lines.size(), "move");
    if (response.outcome() == v1::OUTCOME_UNFINISHED) {
      return fmt::format("unfinished: every move is legal, with {} left",
                         Counted(response.cards_left(), "card"));
    }
    return fmt::format("illegal at move {} (line {}): {}", response.illegal_move(),
                       read.lines.at(response.illegal_move() - 1), response.reason());
  }

  std::string moves_path_;
};

}  // namespace

const CommandEntry kVerifyCommand = {
    "verify", "Replay a play order, and name its first illegal move",
    "dealproof verify --preset golf --deal 2 --moves moves.csv", MakeCommand<VerifyCommand>};

}  // namespace dealproof
