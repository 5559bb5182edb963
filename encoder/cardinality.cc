#include "encoder/cardinality.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dealproof {
namespace {

// Up to here, no encoding with auxiliary variables has fewer clauses than the pairwise one.
constexpr size_t kFewLiterals = 4;
// Up to here the default is pairwise, which propagates in one step.
constexpr size_t kMostPairwiseByDefault = 12;

void Pairwise(Cnf& cnf, std::span<const Literal> literals) {
  for (size_t i = 0; i < literals.size(); ++i) {
    for (size_t j = 0; j < i; ++j) cnf.Add({~literals[j], ~literals[i]});
  }
}

// Sinz's counter: `seen` says that one of the literals so far is true.
void Sequential(Cnf& cnf, std::span<const Literal> literals) {
  Literal seen = literals.front();
  for (size_t i = 1; i + 1 < literals.size(); ++i) {
    const Literal next = cnf.Auxiliary();
    cnf.Add({~seen, ~literals[i]});
    cnf.Add({~seen, next});
    cnf.Add({~literals[i], next});
    seen = next;
  }
  cnf.Add({~seen, ~literals.back()});
}

// Klieber and Kwon: groups of three, each with a commander, and at most one commander.
void Commander(Cnf& cnf, Literals literals) {
  constexpr size_t kGroup = 3;
  while (literals.size() > kFewLiterals) {
    Literals commanders;
    for (size_t i = 0; i < literals.size(); i += kGroup) {
      const auto group = std::span(literals).subspan(i, std::min(kGroup, literals.size() - i));
      Pairwise(cnf, group);
      commanders.push_back(cnf.AnyOf(group));
    }
    literals = std::move(commanders);
  }
  Pairwise(cnf, literals);
}

// Chen: the literals fill a square, with at most one row and one column in use.
void Product(Cnf& cnf, std::span<const Literal> literals) {
  if (literals.size() <= kFewLiterals) return Pairwise(cnf, literals);
  const auto width = static_cast<size_t>(std::ceil(std::sqrt(literals.size())));
  Literals columns(width);
  Literals rows((literals.size() + width - 1) / width);
  for (Literal& column : columns) column = cnf.Auxiliary();
  for (Literal& row : rows) row = cnf.Auxiliary();
  for (size_t i = 0; i < literals.size(); ++i) {
    cnf.Add({~literals[i], rows[i / width]});
    cnf.Add({~literals[i], columns[i % width]});
  }
  Product(cnf, rows);
  Product(cnf, columns);
}

}  // namespace

void AddAtMostOne(Cnf& cnf, std::span<const Literal> literals) {
  Literals open(literals.begin(), literals.end());
  std::erase(open, kFalse);
  if (open.size() <= 1) return;
  switch (cnf.at_most_one()) {
    case AtMostOne::kDefault:
      return open.size() <= kMostPairwiseByDefault ? Pairwise(cnf, open) : Sequential(cnf, open);
    case AtMostOne::kPairwise:
      return Pairwise(cnf, open);
    case AtMostOne::kSequential:
      return Sequential(cnf, open);
    case AtMostOne::kCommander:
      return Commander(cnf, std::move(open));
    case AtMostOne::kProduct:
      return Product(cnf, open);
  }
}

void AddExactlyOne(Cnf& cnf, std::span<const Literal> literals) {
  cnf.Add({}, literals);
  AddAtMostOne(cnf, literals);
}

Count Count::Of(Cnf& cnf, std::span<const Literal> literals, int cap, Kind kind) {
  std::vector<Count> terms;
  for (const Literal literal : literals) {
    if (literal != kFalse) terms.emplace_back().at_least_ = {literal};
  }
  return Sum(cnf, std::move(terms), cap, kind);
}

Count Count::Sum(Cnf& cnf, std::vector<Count> terms, int cap, Kind kind) {
  std::erase_if(terms, [](const Count& term) { return term.most() == 0; });
  if (terms.empty()) return {};
  for (size_t stride = 1; stride < terms.size(); stride *= 2) {
    for (size_t i = 0; i + stride < terms.size(); i += 2 * stride) {
      terms[i] = Add(cnf, terms[i], terms[i + stride], cap, kind);
    }
  }
  return std::move(terms.front());
}

void Count::RequireSum(Cnf& cnf, std::vector<Count> terms, const Count& total) {
  std::erase_if(terms, [](const Count& term) { return term.most() == 0; });
  Count a;
  if (!terms.empty()) {
    a = std::move(terms.back());
    terms.pop_back();
  }
  const Count b = Sum(cnf, std::move(terms), total.most() + 1);
  for (int i = 0; i <= a.most(); ++i) {
    for (int j = 0; j <= b.most() && i + j <= total.most() + 1; ++j) {
      cnf.Add({~a.AtLeast(i), ~b.AtLeast(j), total.AtLeast(i + j)});
      cnf.Add({~a.AtMost(i), ~b.AtMost(j), total.AtMost(i + j)});
    }
  }
}

Count Count::Constant(int number) {
  Count constant;
  constant.at_least_.assign(number, kTrue);
  return constant;
}

Count Count::Complement(int literals) const {
  Count others;
  for (int count = 1; count <= literals; ++count)
    others.at_least_.push_back(AtMost(literals - count));
  return others;
}

Count Count::Add(Cnf& cnf, const Count& a, const Count& b, int cap, Kind kind) {
  Count sum;
  sum.at_least_.resize(std::min(a.most() + b.most(), cap));
  for (Literal& digit : sum.at_least_) digit = cnf.Auxiliary();
  for (int i = 0; i <= a.most(); ++i) {
    for (int j = 0; j <= b.most() && i + j <= sum.most(); ++j) {
      cnf.Add({~a.AtLeast(i), ~b.AtLeast(j), sum.AtLeast(i + j)});
      if (kind == Kind::kExact) cnf.Add({~a.AtMost(i), ~b.AtMost(j), sum.AtMost(i + j)});
    }
  }
  return sum;
}

}  // namespace dealproof
