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
    DeclareSolvingFlags(flags, options_);
    service_.DeclareThreads(flags, "Cores that auto may use, without --server (all)");
    DeclareShared(flags);
  }

  ExitCode Run() override {
    if (best_ && !proof_path_.empty())
      throw InputError("", "--best and --proof do not go together");
    options_.set_best(best_);
    const LoadedDeal deal = Load();
    OutputFile moves(moves_path_);
    OutputFile html(html_path_);
    v1::SolveResponse response = proof_path_.empty() ? Solve(deal) : Prove(deal);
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
    return Conclude(deal, response, moves);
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
      Note("no proof was written: only a loss has one");
      return response;
    }
    cnf.Commit();
    proof.Commit();
    Note(fmt::format("check the proof with: drat-trim {} {}", cnf_path, proof_path_));
    return response;
  }

  bool best_ = false;
  std::string moves_path_;
  std::string html_path_;
  std::string proof_path_;
};

}  // namespace

const CommandEntry kSolveCommand = {
    "solve", "Decide a deal, and print a play order that wins it",
    "dealproof solve --preset golf --deal 2\n"
    "dealproof solve --preset the-game --deal 1 --players 3 --moves moves.csv\n"
    "dealproof solve board.txt --best --html replay.html",
    MakeCommand<SolveCommand>};

}  // namespace dealproof
