#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/commands/commands.h"
#include "client/files.h"
#include "client/input.h"
#include "client/laboratory/entrants.h"
#include "client/terminal.h"
#include "games/formats/history.h"
#include "games/formats/text.h"
#include "games/reductions/problems.h"
#include "proto/instance_json.h"

namespace dealproof {
namespace {

class ReduceCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Value("PROBLEM", "", fmt::format("{}", fmt::join(ProblemNames(), ", ")),
                [this](const std::string& name) { problem_ = name; });
    flags.Text("FILE", "", "The problem, or - for standard input", file_);
    flags.Text("--back", "IN", "Print the solution in this winning play order, not the deal",
               back_path_);
    flags.Text("--forward", "IN", "Print the play order of this solution as CSV, not the deal",
               forward_path_);
    flags.Text("--output", "OUT", "Write here, not to standard output", output_path_);
    flags.Switch("--json", "The deal is JSON with or without this", json_);
    DeclareRandomFlags(flags);
    flags.Group("hamiltonian-path");
    DeclareOption(flags, "--from", "The first vertex of the path (1)", options_.from);
    DeclareOption(flags, "--to", "Its last vertex (the highest)", options_.to);
    flags.Switch("--directed", "Each edge leads one way", options_.directed);
    flags.Switch("--cycle", "Ask for a cycle through every vertex, as an HCP file does",
                 options_.cycle);
    DeclareOption(flags, "--deck-size", "Cards (twice the vertices)", options_.deck_size);
    flags.Group("swap-or-not and dag-path-cover");
    DeclareOption(flags, "--hand", "Hand size (one more than --play)", options_.hand);
    DeclareOption(flags, "--play", "The least cards in a turn (1)", options_.play);
  }

  ExitCode Run() override {
    CheckFlags();
    const Reduced reduced = MakeReduced();
    const std::string text = WantedText(reduced);
    OutputFile source(source_path_);
    OutputFile solution(solution_path_);
    OutputFile output(output_path_);
    source.Commit(reduced.source);
    solution.Commit(reduced.planted.value_or(""));
    output.Commit(text);
    for (const std::string& note : reduced.notes) Note(note);
    return ExitCode::kYes;
  }

 private:
  static void DeclareOption(Flags& flags, const std::string& name, const std::string& help,
                            std::optional<int>& option) {
    flags.Number(name, help, 1, [&option](int value) { option = value; });
  }

  void DeclareRandomFlags(Flags& flags) {
    flags.Group("A random problem, instead of a file");
    DeclareOption(flags, "--random", "Its variables, vertices or elements", size_);
    flags.Number<uint64_t>("--seed", "Which one (1)", 0, [this](uint64_t seed) { seed_ = seed; });
    flags.Choice<Plant>("--answer", "answer", "The answer built into it (yes)",
                        {{"yes", Plant::kYes}, {"no", Plant::kNo}, {"any", Plant::kNothing}},
                        [this](Plant plant) { plant_ = plant; });
    DeclareShapeFlags(flags, options_);
    flags.Text("--source", "OUT", "Save the problem", source_path_);
    flags.Text("--solution", "OUT", "Save the solution planted in it", solution_path_);
  }

  void CheckFlags() const {
    if (problem_.empty()) {
      throw InputError("", fmt::format("name a problem: {}", fmt::join(ProblemNames(), ", ")));
    }
    SizeUnit(problem_);  // An unknown name is not the file's fault.
    if (file_.empty() != size_.has_value()) throw InputError("", "give a FILE or --random SIZE");
    if (!size_ && (seed_ || plant_)) throw InputError("", "--seed and --answer need --random");
    if (!solution_path_.empty() && (!size_ || plant_.value_or(Plant::kYes) != Plant::kYes)) {
      throw InputError("--solution", "only --random with --answer yes plants one");
    }
    if (!back_path_.empty() && !forward_path_.empty()) {
      throw InputError("", "--back and --forward do not go together");
    }
    if (json_ && !(back_path_ + forward_path_).empty()) {
      throw InputError("--json", "solutions and play orders are written only as text");
    }
  }

  Reduced MakeReduced() const {
    if (size_) {
      return Reduce(problem_, {*size_, plant_.value_or(Plant::kYes), seed_.value_or(1)}, options_);
    }
    const std::string text = ReadText(file_);
    return InFile(file_, [&] { return Reduce(problem_, text, options_); });
  }

  std::string WantedText(const Reduced& reduced) const {
    const std::string& path = back_path_.empty() ? forward_path_ : back_path_;
    if (path.empty()) return ToJson(ToProto(reduced.instance));
    const std::string text = ReadText(path);
    return InFile(path, [&] {
      if (back_path_.empty()) return WritePlayOrder(reduced.forward(text));
      return reduced.backward(ReadHistory(CleanText(text), reduced.instance, false).moves);
    });
  }

  std::string problem_;
  std::string file_;
  ProblemOptions options_;
  std::optional<int> size_;
  std::optional<uint64_t> seed_;
  std::optional<Plant> plant_;
  std::string back_path_;
  std::string forward_path_;
  std::string source_path_;
  std::string solution_path_;
  std::string output_path_ = "-";
  bool json_ = false;
};

}  // namespace

const CommandEntry kReduceCommand = {
    "reduce", "Turn an NP-complete problem into a deal with the same answer",
    "dealproof reduce 3sat formula.cnf > deal.json\n"
    "dealproof reduce 3sat formula.cnf --back moves.csv\n"
    "dealproof reduce hamiltonian-path graph.hcp --cycle --forward tour.txt\n"
    "dealproof reduce swap-or-not --random 10 --seed 3 --answer no | dealproof solve -",
    MakeCommand<ReduceCommand>};

}  // namespace dealproof
