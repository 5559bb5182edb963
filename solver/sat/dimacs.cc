#include "solver/sat/dimacs.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "solver/sat/job.h"

namespace dealproof {
namespace {

class ModelReader {
 public:
  explicit ModelReader(int variables) : values_(variables + 1), given_(variables + 1) {}

  void ReadLine(absl::string_view line) {
    ++line_;
    if (absl::StartsWith(line, "c UNKNOWN")) says_none_ = true;  // CaDiCaL at a limit.
    bool first = true;
    for (const absl::string_view word :
         absl::StrSplit(line, absl::ByAnyChar(" \t\r"), absl::SkipEmpty())) {
      if (std::exchange(first, false)) {
        if (word.front() == 'c') return;
        if (word == "s" || word == "v") continue;
      }
      ReadWord({word.data(), word.size()});
    }
  }

  std::optional<Model> Finish() && {
    if (says_none_ && has_values_)
      throw InputError("model", "it says there is none, yet has values");
    if (says_none_) return std::nullopt;
    if (!has_values_) throw InputError("model", "it has no values and no verdict of a solver");
    return Model(std::move(values_));
  }

 private:
  void ReadWord(std::string_view word) {
    constexpr std::array<std::string_view, 5> kNoModel = {"UNSATISFIABLE", "UNSAT", "UNKNOWN",
                                                          "INDET", "INDETERMINATE"};
    if (word == "SATISFIABLE" || word == "SAT") return;
    if (std::ranges::find(kNoModel, word) != kNoModel.end()) {
      says_none_ = true;
      return;
    }
    int32_t literal = 0;
    if (!absl::SimpleAtoi({word.data(), word.size()}, &literal)) {
      Refuse(Quoted(word) + " is not a literal");
    }
    const int64_t variable = std::abs(int64_t{literal});
    if (variable >= std::ssize(values_)) {
      Refuse(fmt::format("there is no variable {}: the CNF has {}", variable, values_.size() - 1));
    }
    if (given_[variable] && values_[variable] != (literal > 0)) {
      Refuse(fmt::format("variable {} is both true and false", variable));
    }
    has_values_ = given_[variable] = true;
    values_[variable] = literal > 0;
  }

  [[noreturn]] void Refuse(std::string_view cause) const {
    throw InputError("model", fmt::format("line {}: {}", line_, cause));
  }

  std::vector<bool> values_;
  std::vector<bool> given_;
  int line_ = 0;
  bool has_values_ = false;
  bool says_none_ = false;
};

}  // namespace

void Fingerprint::AddClause(std::span<const Literal> clause) {
  constexpr uint64_t kPrime = 0x100000001B3;
  for (const Literal literal : clause) {
    hash_ = (hash_ ^ static_cast<uint32_t>(literal.dimacs())) * kPrime;
  }
  hash_ *= kPrime;
}

std::string Fingerprint::Hex() const { return fmt::format("{:016x}", hash_); }

void DimacsWriter::Comment(std::string_view text) { Write(fmt::format("c {}\n", text)); }

void DimacsWriter::Header(const CnfSize& size) {
  Write(fmt::format("p cnf {} {}\n", size.variables, size.clauses));
  in_legend_ = false;
}

void DimacsWriter::AddClause(std::span<const Literal> clause) {
  if (in_legend_) return;
  for (const Literal literal : clause) {
    const fmt::format_int number(literal.dimacs());
    Write({number.data(), number.size()});
    Write(" ");
  }
  Write("0\n");
}

void DimacsWriter::AddLegend(int variable, std::string_view meaning) {
  Write(fmt::format("c {}: {}\n", variable, meaning));
}

void DimacsWriter::Write(std::string_view text) {
  if (chunk_.size() + text.size() > kChunkBytes) Flush();
  chunk_ += text;
}

void DimacsWriter::Flush() {
  if (!chunk_.empty() && !sink_(chunk_)) throw Stopped{Limit::kCancelled};
  chunk_.clear();
}

std::optional<Model> ReadModel(std::string_view solver_output, int variables) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (solver_output.starts_with(kByteOrderMark)) solver_output.remove_prefix(kByteOrderMark.size());
  ModelReader reader(variables);
  const absl::string_view text(solver_output.data(), solver_output.size());
  for (const absl::string_view line : absl::StrSplit(text, '\n')) reader.ReadLine(line);
  return std::move(reader).Finish();
}

}  // namespace dealproof
