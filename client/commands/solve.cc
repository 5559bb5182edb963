#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/commands/one_deal_command.h"
#include "client/reports/replay_page.h"
#include "client/solving_flags.h"
#include "client/terminal.h"
#include "games/formats/rule_text.h"

namespace dealproof {
namespace {

class SolveCommand final : public OneDealCommand {
 public:
  void Declare(Flags& flags) override {
    flags.Switch("--best", "Find the fewest cards left, and for a won Golf deal the fewest draws",
                 best_);
    flags.Text("--moves", "OUT", "Write the play order as CSV", moves_path_);
    flags.Text("--html", "OUT", "Write a page that steps through the play order", html_path_);
    flags.Text("--proof", "OUT", "For a loss, write a DRAT proof here and its CNF to OUT.cnf",
               proof_path_);
    flags.Text("--certificate", "OUT", "For a loss, write a certificate that verify can check",
               certificate_path_);
    DeclareSolvingFlags(flags, options_);
    service_.DeclareThreads(flags, "Cores that auto may use, without --server (all)");
    DeclareShared(flags);
  }

  ExitCode Run() override {
    if (best_ && !proof_path_.empty())
      throw InputError("", "--best and --proof do not go together");
    if (!certificate_path_.empty() && (best_ || !proof_path_.empty())) {
      throw InputError(
          "", fmt::format("{} and --certificate do not go together", best_ ? "--best" : "--proof"));
    }
    options_.set_best(best_);
    const LoadedDeal deal = Load();
    OutputFile moves(moves_path_);
    OutputFile html(html_path_);
    v1::SolveResponse response = !proof_path_.empty()         ? Prove(deal)
                                 : !certificate_path_.empty() ? Certify(deal)
                                                              : Solve(deal);
    if (html.wanted()) {
      v1::Result& result = *response.mutable_result();
      deal.AddNotes(*result.mutable_rules());
      std::string notes;
      for (const std::string& note : result.rules().notes()) notes += " Note: " + note + '.';
      const std::string score = result.has_score() ? "; " + ScoreWords(result) : "";
      html.Commit(ReplayPage(deal.instance(), FromProto(result.play_order(), deal.game()),
                             deal.title,
                             fmt::format("{}{}. Rules: {}.{}", VerdictWords(result), score,
                                         fmt::join(RuleWords(deal.instance()), ", "), notes)));
    }
    // Text after a certificate on standard output would spoil it.
    return Conclude(deal, response, moves, certificate_path_.empty() ? Print : PrintSummary);
  }

 private:
  v1::SolveResponse Solve(const LoadedDeal& deal) const {
    return Connect().Call(&Service::Stub::Solve, RequestFor<v1::SolveRequest>(deal));
  }

  v1::SolveResponse Prove(const LoadedDeal& deal) const {
    const std::string cnf_path = proof_path_ + ".cnf";
    OutputFile proof(proof_path_);
    OutputFile cnf(cnf_path);
    v1::SolveResponse response;
    Connect().Stream(&Service::Stub::Prove, RequestFor<v1::ProveRequest>(deal),
                     [&](const v1::ProveResponse& part) {
                       if (part.has_result()) *response.mutable_result() = part.result();
                       cnf.Write(part.cnf());
                       proof.Write(part.proof());
                     });
    if (response.result().verdict() != v1::VERDICT_UNWINNABLE) {
      Note("no proof was written: " + WhyNoProof(response.result()));
      return response;
    }
    cnf.Commit();
    proof.Commit();
    Note(fmt::format("check the proof with: drat-trim {} {}", cnf_path, proof_path_));
    return response;
  }

  v1::SolveResponse Certify(const LoadedDeal& deal) const {
    OutputFile certificate(certificate_path_);
    v1::SolveResponse response;
    Connect().Stream(&Service::Stub::Certify, RequestFor<v1::CertifyRequest>(deal),
                     [&](const v1::CertifyResponse& part) {
                       if (part.has_result()) *response.mutable_result() = part.result();
                       certificate.Write(part.certificate());
                     });
    const v1::Result& result = response.result();
    if (result.verdict() == v1::VERDICT_UNWINNABLE && result.limit() == v1::LIMIT_UNSPECIFIED) {
      certificate.Commit();
    } else {
      Note("no certificate was written: " + WhyNone(result));
    }
    return response;
  }

  static std::string WhyNone(const v1::Result& result) {
    if (result.verdict() == v1::VERDICT_WINNABLE) return "only a loss has one";
    const std::string limit = LimitWords(result.limit());
    if (result.verdict() == v1::VERDICT_UNWINNABLE) return "the loss is proved, but then " + limit;
    return "the deal is undecided, because " + limit;
  }

  // Prove has one word for both of these limits.
  static std::string WhyNoProof(const v1::Result& result) {
    return WhyNone(result) +
           (result.limit() == v1::LIMIT_MEMORY ? ", or the limit on the size of a proof" : "");
  }

  bool best_ = false;
  std::string moves_path_;
  std::string html_path_;
  std::string proof_path_;
  std::string certificate_path_;
};

}  // namespace

const CommandEntry kSolveCommand = {
    "solve", "Decide a deal, and print a play order that wins it",
    "dealproof solve --preset golf --deal 2\n"
    "dealproof solve --preset the-game --deal 1 --players 3 --moves moves.csv\n"
    "dealproof solve --preset golf --deal 1 --certificate loss.cert\n"
    "dealproof solve board.txt --best --html replay.html",
    MakeCommand<SolveCommand>};

}  // namespace dealproof
