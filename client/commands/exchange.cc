// encode and decode, for outside SAT solvers.

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "client/commands/one_deal_command.h"
#include "client/input.h"
#include "client/solving_flags.h"
#include "client/terminal.h"

namespace dealproof {
namespace {

void DeclareCnfChoice(Flags& flags, v1::Options& options) {
  DeclareEncodingFlag(flags, options);
  DeclareCnfFlags(flags, options);
  DeclareBudgetFlags(flags, options);
}

class EncodeCommand final : public OneDealCommand {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--output", "OUT", "Write the DIMACS here, and print a summary of it", output_path_);
    DeclareCnfChoice(flags, options_);
    DeclareShared(flags);
  }

  ExitCode Run() override {
    const bool to_file = output_path_ != "-";
    if (json_ && !to_file) throw InputError("--json", "prints the summary, so it needs --output");
    const LoadedDeal deal = Load();
    OutputFile dimacs(output_path_);
    v1::EncodeResponse first;
    Connect().Stream(&Service::Stub::Encode, RequestFor<v1::EncodeRequest>(deal),
                     [&](const v1::EncodeResponse& part) {
                       if (part.has_summary()) first = part;
                       dimacs.Write(part.dimacs());
                     });
    dimacs.Commit();
    const v1::CnfSummary& summary = first.summary();
    if (!summary.complete()) {
      Note(summary.encoding() + " is a restricted encoding: 'unsatisfiable' proves no loss");
    }
    if (!to_file) {
      deal.PrintNotes();
      return ExitCode::kYes;
    }
    deal.AddNotes(*first.mutable_summary()->mutable_rules());
    const std::string words =
        fmt::format("encoding {}: {}, {}, fingerprint {}", summary.encoding(),
                    Counted(summary.variables(), "variable"), Counted(summary.clauses(), "clause"),
                    summary.fingerprint());
    Print(json_ ? ToJson(first) : HeadingText(deal, false) + Labelled("CNF", words));
    return ExitCode::kYes;
  }

 private:
  std::string output_path_ = "-";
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
    "encode", "Print a deal's CNF in DIMACS, for an outside solver",
    "dealproof encode --preset golf --deal 2 --encoding time-indexed > deal.cnf",
    MakeCommand<EncodeCommand>};

const CommandEntry kDecodeCommand = {
    "decode", "Turn an outside solver's model into a replayed play order",
    "dealproof encode --preset golf --deal 2 | cadical > model.txt\n"
    "dealproof decode --preset golf --deal 2 --model model.txt",
    MakeCommand<DecodeCommand>};

}  // namespace dealproof
