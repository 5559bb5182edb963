// What an encoding writes to. It hands out variables and passes clauses to a sink, and keeps none,
// so the same code feeds a solver, a DIMACS stream, or nothing at all when only the size is wanted.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "encoder/encoding_options.h"
#include "encoder/literal.h"

namespace dealproof {

// The base class discards everything.
class ClauseSink {
 public:
  virtual ~ClauseSink() = default;

  virtual void AddClause(std::span<const Literal> /*clause*/) {
  }  // No constant, and no variable twice.
  virtual bool WantsLegend() const { return false; }
  virtual void AddLegend(int /*variable*/, std::string_view /*meaning*/) {}
};

struct CnfSize {
  int64_t variables = 0;
  int64_t clauses = 0;
  int64_t literals = 0;
};

class Cnf {
 public:
  // Called every few thousand steps with the size reached or expected. It stops the encoding by
  // throwing.
  using Watch = std::function<void(const CnfSize&)>;

  explicit Cnf(ClauseSink& sink, AtMostOne at_most_one = AtMostOne::kDefault, Watch watch = {})
      : sink_(sink),
        legend_(sink.WantsLegend()),
        at_most_one_(at_most_one),
        watch_(std::move(watch)) {}

  const CnfSize& size() const { return size_; }
  AtMostOne at_most_one() const { return at_most_one_; }

  // Variables are numbered in the order of these two calls. The legend leaves auxiliaries out.
  Literal Auxiliary();
  template <typename... Args>
  Literal Variable(fmt::format_string<const Args&...> meaning, const Args&... args) {
    const Literal variable = Auxiliary();
    if (legend_) {
      sink_.AddLegend(variable.dimacs(), fmt::vformat(meaning, fmt::make_format_args(args...)));
    }
    return variable;
  }

  // The clause of the literals in both lists, unless it always holds.
  void Add(std::initializer_list<Literal> some, std::span<const Literal> more = {});

  // A literal that is true exactly when one of these is.
  Literal AnyOf(std::span<const Literal> literals);
  Literal Both(Literal a, Literal b);

  // For work that adds no clauses, so that it can be stopped too.
  void Step() {
    if (++steps_ % kStepsPerWatch == 0) Expect(0);
  }
  // Comes before a table or a loop whose cost is like that of so many more clauses.
  void Expect(int64_t clauses) const;

 private:
  static constexpr uint64_t kStepsPerWatch = 2048;

  bool Collect(std::span<const Literal> some, std::span<const Literal> more);

  ClauseSink& sink_;
  bool legend_;
  AtMostOne at_most_one_;
  Watch watch_;
  CnfSize size_;
  uint64_t steps_ = 0;
  Literals clause_;
  std::vector<int8_t> seen_ = {0};  // By variable: its sign in the clause being collected.
};

// A variable for each index from first to last, and false elsewhere.
class Row {
 public:
  Row() = default;
  // The legend reads "`meaning` index", counting from `shown_as_zero`.
  Row(Cnf& cnf, int first, int last, std::string_view meaning, int shown_as_zero = 1);

  int first() const { return first_; }
  int last() const { return last_; }
  Literal operator[](int index) const {
    return index < first_ || index > last_ ? kFalse
                                           : Literal::FromDimacs(variable_ + index - first_);
  }

 private:
  int first_ = 0;
  int last_ = -1;
  int variable_ = 0;
};

// When something happens, in the order encoding: By(t) implies By(t + 1). It happens from `first`
// to `last` or, if it is `optional`, perhaps never.
class Ladder {
 public:
  Ladder() = default;  // Never.
  Ladder(Cnf& cnf, int first, int last, bool optional, std::string_view meaning,
         int shown_as_zero = 1);

  int first() const { return steps_.first(); }
  int last() const { return last_; }
  Literal By(int time) const {
    if (time < first()) return kFalse;
    return time >= last_ ? ever_ : steps_[time];
  }
  Literal Ever() const { return ever_; }
  // One past last() for never.
  int When(const Model& model) const;

 private:
  Row steps_;
  int last_ = -1;
  Literal ever_ = kFalse;
};

}  // namespace dealproof
