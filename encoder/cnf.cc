#include "encoder/cnf.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace dealproof {

Literal Cnf::Auxiliary() {
  Step();
  seen_.push_back(0);
  return Literal::FromDimacs(static_cast<int>(++size_.variables));
}

// Leaves each literal in clause_ once. False if the clause always holds.
bool Cnf::Collect(std::span<const Literal> some, std::span<const Literal> more) {
  clause_.clear();
  const auto take = [&](Literal literal) {
    if (literal.constant()) return literal == kFalse;
    const int8_t sign = literal.dimacs() > 0 ? 1 : -1;
    int8_t& seen = seen_[std::abs(literal.dimacs())];
    if (seen != 0) return seen == sign;
    seen = sign;
    clause_.push_back(literal);
    return true;
  };
  const bool open = std::ranges::all_of(some, take) && std::ranges::all_of(more, take);
  for (const Literal literal : clause_) seen_[std::abs(literal.dimacs())] = 0;
  return open;
}

void Cnf::Add(std::initializer_list<Literal> some, std::span<const Literal> more) {
  Step();
  if (!Collect(some, more)) return;
  if (clause_.empty()) {
    // drat-trim exits with a failure on a CNF that holds the empty clause, whatever the proof.
    const Literal any = size_.variables > 0 ? Literal::FromDimacs(1) : Auxiliary();
    Add({any});
    Add({~any});
    return;
  }
  ++size_.clauses;
  size_.literals += std::ssize(clause_);
  sink_.AddClause(clause_);
}

Literal Cnf::AnyOf(std::span<const Literal> literals) {
  if (!Collect(literals, {})) return kTrue;
  if (clause_.size() <= 1) return clause_.empty() ? kFalse : clause_.front();
  const Literal any = Auxiliary();
  for (const Literal literal : literals) Add({~literal, any});
  Add({~any}, literals);
  return any;
}

Literal Cnf::Both(Literal a, Literal b) { return ~AnyOf(std::array{~a, ~b}); }

void Cnf::Expect(int64_t clauses) const {
  if (watch_) watch_({size_.variables, size_.clauses + clauses, size_.literals});
}

Row::Row(Cnf& cnf, int first, int last, std::string_view meaning, int shown_as_zero)
    : first_(first), last_(last), variable_(static_cast<int>(cnf.size().variables) + 1) {
  for (int index = first; index <= last; ++index) {
    cnf.Variable("{} {}", meaning, index + shown_as_zero);
  }
}

Ladder::Ladder(Cnf& cnf, int first, int last, bool optional, std::string_view meaning,
               int shown_as_zero)
    : steps_(cnf, first, optional ? last : last - 1, meaning, shown_as_zero),
      last_(last),
      ever_(optional ? steps_[last] : Literal::Constant(first <= last)) {
  if (!optional) cnf.Add({ever_});
  for (int time = first; time < last; ++time) cnf.Add({~By(time), By(time + 1)});
}

int Ladder::When(const Model& model) const {
  int time = std::min(first(), last_ + 1);
  while (time <= last_ && !model[By(time)]) ++time;
  return time;
}

}  // namespace dealproof
