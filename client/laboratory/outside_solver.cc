#include "client/laboratory/outside_solver.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>
#include <system_error>

#include "client/laboratory/checksum.h"
#include "client/laboratory/shell_words.h"
#include "games/formats/lines.h"

namespace dealproof {
namespace {

constexpr const char* kCnfMark = "{cnf}";
constexpr const char* kResultMark = "{result}";
constexpr const char* kSeedMark = "{seed}";

constexpr ProcessLimits kVersionLimits = {.seconds = 5, .bytes = int64_t{1} << 30};
constexpr size_t kLongestSolverWords = 120;
constexpr int kUnsatisfiableExit = 20;  // By the rules of the SAT competition.

bool Mentions(const std::vector<std::string>& words, std::string_view mark) {
  return std::ranges::any_of(
      words, [&](const std::string& word) { return word.find(mark) != std::string::npos; });
}

// Without the "c" of a comment.
std::string FirstWords(const ScratchFile& file) {
  std::ifstream lines(file.path());
  for (std::string line; std::getline(lines, line);) {
    const std::string_view words = Trimmed(line).substr(line.starts_with("c ") ? 1 : 0);
    if (HasWords(words)) return Printable(Trimmed(words), kLongestSolverWords);
  }
  return "";
}

// What a solver wrote, in the competition's form or in MiniSat's.
struct SolverWords {
  // A result file has bare literals. In standard output, only "v" lines are a model's.
  void Read(const ScratchFile& file, bool is_result_file) {
    std::ifstream lines(file.path());
    for (std::string line; std::getline(lines, line);) {
      const bool marked = line.starts_with("s ");
      const std::string_view word = Trimmed(std::string_view(line).substr(marked ? 2 : 0));
      if (word == "SATISFIABLE" || word == "SAT") {
        satisfiable = true;
        as_minisat = !marked;
      } else if (word == "UNSATISFIABLE" || word == "UNSAT") {
        unsatisfiable = true;
      } else if (word == "UNKNOWN" || word == "c UNKNOWN" || word.starts_with("INDET")) {
        gave_up = true;
      } else if (line.starts_with("v ") || (is_result_file && HasWords(line) && line[0] != 'c')) {
        model += line + '\n';
      }
    }
  }

  bool satisfiable = false;
  bool unsatisfiable = false;
  bool gave_up = false;
  bool as_minisat = false;
  std::string model;
};

SolverReply ReplyOf(const ProcessEnd& end, SolverWords said, const std::string& complaint) {
  using Cause = ProcessEnd::Cause;
  using Kind = SolverReply::Kind;
  const auto fault = [&](const std::string& what) {
    return SolverReply{Kind::kFault, complaint.empty() ? what : what + "; it said: " + complaint};
  };
  switch (end.cause) {
    case Cause::kTime:
      return {Kind::kTime};
    case Cause::kMemory:
      return {Kind::kMemory};
    case Cause::kOutput:
      return fault("it printed more than the memory limit");
    case Cause::kNotStarted:
      return fault("it did not start: " + std::generic_category().message(end.number));
    case Cause::kSignal:
      return fault(
          fmt::format("it was ended by signal {} ({})", end.number, strsignal(end.number)));
    case Cause::kExit:
      break;
  }
  if (said.unsatisfiable) {
    if (said.satisfiable || !said.model.empty()) return fault("it gave both answers");
    if (end.number == 0 || end.number == kUnsatisfiableExit) return {Kind::kUnsatisfiable};
    return fault(fmt::format("it said unsatisfiable, but ended with exit code {}", end.number));
  }
  if (said.gave_up && !said.satisfiable) return {Kind::kGaveUp};
  if (!said.model.empty()) return {Kind::kModel, std::move(said.model)};
  if (said.satisfiable) return fault("it said satisfiable, but gave no 'v' lines and no {result}");
  return fault(fmt::format("it ended with exit code {} and no answer", end.number));
}

}  // namespace

OutsideSolver::OutsideSolver(const std::string& definition) {
  const size_t equals = definition.find('=');
  name_ = definition.substr(0, equals);
  const auto suits_a_name = [](char byte) {
    return absl::ascii_isalnum(byte) || std::string_view("+-._").find(byte) != std::string::npos;
  };
  if (equals == std::string::npos || name_.empty() || !std::ranges::all_of(name_, suits_a_name)) {
    throw InputError("", Quoted(definition) +
                             " is not NAME=COMMAND, such as m=minisat; a name has letters, digits "
                             "and + - . _");
  }
  words_ = SplitCommand(definition.substr(equals + 1));
  if (words_.empty()) throw InputError("", name_ + " has no command");
  try {
    program_ = FindProgram(words_[0]);
  } catch (const InputError& error) {
    throw InputError("", name_ + ": " + error.cause());
  }
}

std::string OutsideSolver::command() const { return JoinCommand(words_); }

std::string OutsideSolver::AskVersion() const {
  std::ostringstream bytes;
  bytes << std::ifstream(program_).rdbuf();
  const std::string checksum = "SHA-256 " + Checksum(bytes.view());

  // The solver may come after a launcher, so the whole command is asked first. But CaDiCaL takes
  // --version only alone.
  std::vector<std::vector<std::string>> questions = {words_};
  std::erase_if(questions[0], [](const std::string& word) {
    return Mentions({word}, kCnfMark) || Mentions({word}, kResultMark) ||
           Mentions({word}, kSeedMark);
  });
  if (questions[0].size() != 1) questions.push_back({words_[0]});
  for (std::vector<std::string>& words : questions) {
    words.emplace_back("--version");
    const ScratchFile out(".out"), err(".err");
    const ProcessEnd end = RunWithin(kVersionLimits, program_, words, out, err);
    if (end.cause == ProcessEnd::Cause::kNotStarted) {
      throw InputError("--solver", fmt::format("{}: '{}' does not start: {}", name_, program_,
                                               std::generic_category().message(end.number)));
    }
    const std::string version = FirstWords(out);
    if (end.cause == ProcessEnd::Cause::kExit && end.number == 0 &&
        std::ranges::any_of(version, absl::ascii_isdigit)) {
      return fmt::format("{} ({})", version, checksum);
    }
  }
  return fmt::format("no version given ({})", checksum);
}

SolverReply OutsideSolver::Solve(const std::string& cnf_path, uint64_t seed,
                                 const ProcessLimits& limits) {
  const ScratchFile out(".out"), err(".err"), result(".result");
  std::vector<std::string> words = words_;
  if (!Mentions(words, kCnfMark)) words.emplace_back(kCnfMark);
  if (needs_result_file_) words.emplace_back(kResultMark);
  const bool has_result_file = Mentions(words, kResultMark);
  for (std::string& word : words) {
    absl::StrReplaceAll(
        {{kCnfMark, cnf_path}, {kResultMark, result.path()}, {kSeedMark, std::to_string(seed)}},
        &word);
  }
  const ProcessEnd end = RunWithin(limits, program_, words, out, err);
  SolverWords said;
  if (end.cause == ProcessEnd::Cause::kExit) {
    said.Read(out, false);
    said.Read(result, true);
  }
  // To CaDiCaL and CryptoMiniSat a second path means a proof, which would slow them. So only a
  // solver that has answered as MiniSat does is given one.
  if (said.as_minisat && said.model.empty() && !has_result_file) {
    needs_result_file_ = true;
    return Solve(cnf_path, seed, limits);
  }
  SolverReply reply = ReplyOf(end, std::move(said), FirstWords(err));
  reply.seconds = end.seconds;
  return reply;
}

}  // namespace dealproof
