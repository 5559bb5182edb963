// encode and decode, for outside SAT solvers.

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "client/commands/one_deal_command.h"
#include "client/input.h"
#include "client/laboratory/cnf_file.h"
#include "client/laboratory/suite.h"
#include "client/solving_flags.h"
#include "client/terminal.h"

namespace dealproof {
namespace {

void DeclareCnfChoice(Flags& flags, v1::Options& options) {
  DeclareEncodingFlag(flags, options);
  DeclareCnfFlags(flags, options);
  DeclareBudgetFlags(flags, options);
}

class EncodeCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--output", "OUT", "Write the DIMACS here, and print a summary of it", output_path_);
    flags.Switch("--json", "Print that summary as JSON", json_);
    flags.Text("--suite", "FOLDER",
               "Write a CNF for each instance and encoding, and their answers in answers.csv",
               suite_folder_);
    flags.Text("--encodings", "E,F", "Those of the suite, with settings as in compare (all)",
               encodings_);
    DeclareCnfChoice(flags, options_);
    entrant_flags_.Declare(flags);
    service_flags_.Declare(flags);
  }

  ExitCode Run() override {
    if (suite_folder_.empty()) {
      EncodeOne();
    } else {
      EncodeSuite();
    }
    return ExitCode::kYes;
  }

 private:
  void EncodeOne() {
    const bool to_file = output_path_ != "-";
    if (json_ && !to_file) throw InputError("--json", "prints the summary, so it needs --output");
    if (!encodings_.empty()) throw InputError("--encodings", "needs --suite FOLDER");
    const std::vector<Entrants> families = entrant_flags_.Load();
    if (families.size() > 1 || families[0].count > 1) {
      throw InputError("", "several instances need --suite FOLDER");
    }
    const Entrant entrant = families[0].make(0);
    const LoadedDeal& deal = entrant.deal;
    RequireKnownRules(service_flags_, deal.message);
    OutputFile dimacs(output_path_);
    Service service(service_flags_, entrant_flags_.limits());
    v1::EncodeResponse first;
    v1::CnfSummary& summary = *first.mutable_summary() =
        FetchCnf(service, entrant, options_, [&](std::string_view text) { dimacs.Write(text); });
    dimacs.Commit();
    if (!summary.complete()) {
      Note(summary.encoding() + " is a restricted encoding: 'unsatisfiable' proves no loss");
    }
    if (!to_file) return deal.PrintNotes();
    deal.AddNotes(*summary.mutable_rules());
    const std::string words =
        fmt::format("encoding {}: {}, {}, fingerprint {}", summary.encoding(),
                    Counted(summary.variables(), "variable"), Counted(summary.clauses(), "clause"),
                    summary.fingerprint());
    Print(json_ ? ToJson(first) : HeadingText(deal, false) + Labelled("CNF", words));
  }

  void EncodeSuite() {
    if (json_ || output_path_ != "-") throw InputError("--suite", "takes no --output or --json");
    if (!options_.encoding().empty()) {
      if (!encodings_.empty()) throw InputError("--encoding", "does not go with --encodings");
      encodings_ = options_.encoding();
      options_.clear_encoding();
    }
    const std::vector<Entrants> families = entrant_flags_.Load();
    if (encodings_.empty()) encodings_ = "all";
    WriteSuite(suite_folder_, families, absl::StrSplit(encodings_, ','), options_, service_flags_,
               entrant_flags_.limits());
  }

  std::string output_path_ = "-";
  bool json_ = false;
  std::string suite_folder_;
  std::string encodings_;
  v1::Options options_;
  EntrantFlags entrant_flags_;
  ServiceFlags service_flags_;
};

class DecodeCommand final : public OneDealCommand {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--model", "IN", "What the solver printed, or - (required)", model_path_);
    flags.Text("--fingerprint", "HEX", "Fail unless the CNF is the one with this header line",
               fingerprint_);
    flags.Text("--moves", "OUT", "Write the play order as CSV", moves_path_);
    DeclareCnfChoice(flags, options_);
    DeclareShared(flags);
  }

  ExitCode Run() override {
    if (model_path_.empty()) throw InputError("", "--model is required");
    const LoadedDeal deal = Load();
    auto request = RequestFor<v1::DecodeRequest>(deal);
    request.set_model(absl::StrReplaceAll(ReadText(model_path_), {{"\r\n", "\n"}, {"\r", "\n"}}));
    request.set_fingerprint(fingerprint_);
    OutputFile moves(moves_path_);
    v1::DecodeResponse response = Connect().Call(&Service::Stub::Decode, request);
    return Conclude(deal, response, moves);
  }

 private:
  std::string model_path_;
  std::string fingerprint_;
  std::string moves_path_;
};

}  // namespace

const CommandEntry kEncodeCommand = {
    "encode", "Print a deal's CNF in DIMACS, or write a suite of them, for outside solvers",
    "dealproof encode --preset golf --deal 2 --encoding time-indexed > deal.cnf\n"
    "dealproof encode --preset golf --deals 1..20 --suite golf-cnfs",
    MakeCommand<EncodeCommand>};

const CommandEntry kDecodeCommand = {
    "decode", "Turn an outside solver's model into a replayed play order",
    "dealproof encode --preset golf --deal 2 | cadical > model.txt\n"
    "dealproof decode --preset golf --deal 2 --model model.txt",
    MakeCommand<DecodeCommand>};

}  // namespace dealproof
