// The DIMACS text of a CNF, and the text in which solvers give a model.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "encoder/cnf.h"
#include "solver/sat/exchange.h"

namespace dealproof {

inline constexpr size_t kChunkBytes = size_t{256} << 10;

// Hashes the clauses in order, by FNV-1a over whole literals.
class Fingerprint : public ClauseSink {
 public:
  void AddClause(std::span<const Literal> clause) override;
  std::string Hex() const;

 private:
  uint64_t hash_ = 0xCBF29CE484222325;
};

// Writes the legend or the clauses, whichever it is set to. Throws Stopped if the sink refuses.
class DimacsWriter : public ClauseSink {
 public:
  explicit DimacsWriter(const TextSink& sink) : sink_(sink) {}

  void Comment(std::string_view text);
  // Ends the legend. Clauses are written from here on.
  void Header(const CnfSize& size);
  void Flush();

  void AddClause(std::span<const Literal> clause) override;
  bool WantsLegend() const override { return in_legend_; }
  void AddLegend(int variable, std::string_view meaning) override;

 private:
  void Write(std::string_view text);

  const TextSink& sink_;
  bool in_legend_ = true;
  std::string chunk_;
};

// Empty if the solver says that it has no model. Variables that it leaves out are false. Throws
// InputError.
std::optional<Model> ReadModel(std::string_view solver_output, int variables);

}  // namespace dealproof
