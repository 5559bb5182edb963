#include <fmt/format.h>

#include "client/commands/one_deal_command.h"
#include "client/terminal.h"
#include "games/replay/certificate.h"

namespace dealproof {
namespace {

class VerifyCommand final : public OneDealCommand {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--moves", "IN", "The play order as CSV or a list of cards", moves_path_);
    flags.Text("--certificate", "IN", "Or the certificate of a loss, from solve",
               certificate_path_);
    DeclareShared(flags);
  }

  ExitCode Run() override {
    if (moves_path_.empty() && certificate_path_.empty()) {
      throw InputError("", "--moves is required, or --certificate for a loss");
    }
    if (!moves_path_.empty() && !certificate_path_.empty()) {
      throw InputError("", "--moves and --certificate do not go together");
    }
    return moves_path_.empty() ? VerifyCertificate() : VerifyMoves();
  }

 private:
  ExitCode VerifyMoves() const {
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

  // It is checked in this process, so that it may have any size, and so that no server need be
  // trusted with a loss.
  ExitCode VerifyCertificate() const {
    const LoadedDeal deal = instance_.Load();
    CheckLimits limits;
    if (service_.memory_mib > 0) limits.memory = static_cast<size_t>(service_.memory_mib) << 20;
    CertificateCheck check;
    try {
      check = CheckCertificate(deal.instance(), ReadInPieces(certificate_path_), limits);
    } catch (const InputError& error) {
      if (dynamic_cast<const FileError*>(&error)) throw;
      throw FileError(InputName(certificate_path_), error.cause() + "; raise --memory-limit");
    }
    v1::VerifyResponse response;
    response.set_outcome(check.proves_loss ? v1::OUTCOME_LOSS_PROVED : v1::OUTCOME_LOSS_NOT_PROVED);
    response.set_reason(check.reason);
    *response.mutable_rules() =
        RulesOf(deal.resolved, check.proves_loss ? Verdict::kUnwinnable : Verdict::kUndecided);
    const std::string notes = ServiceNotes(deal, response.rules());
    deal.AddNotes(*response.mutable_rules());
    const std::string words =
        check.proves_loss
            ? Coloured("the certificate proves that the deal is unwinnable", Verdict::kWinnable)
            : Coloured("the certificate proves nothing: " + check.reason, Verdict::kUnwinnable);
    Print(json_ ? ToJson(response) : HeadingText(deal, false) + Labelled("Outcome", words) + notes);
    return check.proves_loss ? ExitCode::kYes : ExitCode::kNo;
  }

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
  std::string certificate_path_;
};

}  // namespace

const CommandEntry kVerifyCommand = {
    "verify", "Replay a play order, or check the certificate of a loss",
    "dealproof verify --preset golf --deal 2 --moves moves.csv\n"
    "dealproof verify --preset golf --deal 1 --certificate loss.cert",
    MakeCommand<VerifyCommand>};

}  // namespace dealproof
