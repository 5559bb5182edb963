#include "games/reductions/formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "games/reductions/source_text.h"
#include "games/rules/input_error.h"
#include "games/rules/random.h"

namespace dealproof {
namespace {

using Clauses = std::vector<std::vector<int>>;

// Shuffles that may be spent on keeping a variable from occurring twice in one random clause.
constexpr int kShufflesForDistinctVariables = 100;

bool RepeatsVariable(const std::vector<int>& clause) {
  for (size_t i = 0; i < clause.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (std::abs(clause[i]) == std::abs(clause[j])) return true;
    }
  }
  return false;
}

// Deals the literals into `count` clauses, each of which gets one of `first` before any other.
Clauses DealIntoClauses(const std::vector<int>& first, const std::vector<int>& others, int count,
                        Random& random) {
  Clauses clauses;
  for (int tries = 0; tries < kShufflesForDistinctVariables; ++tries) {
    std::vector<int> leaders = first;
    random.Shuffle(leaders);
    std::vector<int> rest = others;
    rest.insert(rest.end(), leaders.begin() + count, leaders.end());
    random.Shuffle(rest);
    clauses.assign(count, {});
    for (int c = 0; c < count; ++c) clauses[c].push_back(leaders[c]);
    for (size_t i = 0; i < rest.size(); ++i) clauses[i % count].push_back(rest[i]);
    if (std::ranges::none_of(clauses, RepeatsVariable)) break;
  }
  return clauses;
}

// With no `planted` assignment, any literal may lead a clause.
Clauses RandomClauses(int variables, const std::optional<Assignment>& planted, Random& random) {
  std::vector<int> leaders;
  std::vector<int> others;
  for (int v = 1; v <= variables; ++v) {
    for (const int literal : {v, -v, -v}) {
      (!planted || IsTrue(literal, *planted) ? leaders : others).push_back(literal);
    }
  }
  const int count = std::min(4 * variables / 3, static_cast<int>(leaders.size()));
  return DealIntoClauses(leaders, others, count, random);
}

// Starts from the smallest contradiction in restricted form, and replaces clauses by others that
// imply them. The occurrences that this leaves unused make clauses of their own.
Clauses UnsatisfiableClauses(int variables, Random& random) {
  // 1 implies both 2 and its negation, and so does 3 with 4; but 1 or 3 is true.
  Clauses clauses = {{1, 3}, {-1, 2}, {-1, -2}, {-3, 4}, {-3, -4}};
  std::vector<int> unused = {-2, -4};
  for (int v = 5; v <= variables; ++v) {
    int c = random.Below(static_cast<int>(clauses.size()));
    while (clauses[c].size() != 2) c = (c + 1) % static_cast<int>(clauses.size());
    if (v < variables && random.OneIn(2)) {
      clauses[c].push_back(v);  // A literal that cannot be true.
      clauses.push_back({-v, v + 1});
      clauses.push_back({-v, -(v + 1)});
      ++v;
    } else {
      const int moved = std::exchange(clauses[c][random.Below(2)], v);
      clauses.push_back({-v, moved});
    }
    unused.push_back(-v);
  }
  const int count = (static_cast<int>(unused.size()) + 2) / 3;
  const Clauses rest = DealIntoClauses(unused, {}, count, random);
  clauses.insert(clauses.end(), rest.begin(), rest.end());

  std::vector<int> names = OneTo(variables);
  random.Shuffle(names);
  for (std::vector<int>& clause : clauses) {
    for (int& literal : clause) literal = literal > 0 ? names[literal - 1] : -names[-literal - 1];
  }
  return clauses;
}

}  // namespace

Formula ReadFormula(std::string_view utf8, const InstanceLimits& limits) {
  SourceText text(utf8);
  text.RequireProblemLine("cnf", "p cnf VARIABLES CLAUSES");
  Formula formula = {.variables = text.Number("a number of variables", 0, limits.cards)};
  const int promised = text.Number("a number of clauses", 0, limits.cards);
  text.RequireLineEnd();
  std::vector<int> clause;
  int literals = 0;
  while (text.NextWordOnAnyLine() && !text.Take("%")) {
    const int literal = text.Number("a literal", -formula.variables, formula.variables);
    if (std::ssize(formula.clauses) == promised) {
      if (literal == 0) continue;  // A trailer without its "%".
      text.Fail("more clauses than the 'p' line promises");
    }
    if (literal == 0) {
      formula.clauses.push_back(std::exchange(clause, {}));
    } else if (++literals <= limits.cards) {
      clause.push_back(literal);
    } else {
      text.Fail(fmt::format("the formula needs more than the limit of {} cards", limits.cards));
    }
  }
  if (!clause.empty()) formula.clauses.push_back(std::move(clause));
  text.RequireCount("clauses", formula.clauses.size(), promised);
  return formula;
}

std::string WriteFormula(const Formula& formula) {
  std::string text = fmt::format("p cnf {} {}\n", formula.variables, formula.clauses.size());
  for (const std::vector<int>& clause : formula.clauses) {
    for (const int literal : clause) text += fmt::format("{} ", literal);
    text += "0\n";
  }
  return text;
}

Assignment ReadAssignment(std::string_view utf8, const Formula& formula) {
  SourceText text(utf8);
  Assignment assignment(formula.variables);
  std::vector<bool> given(formula.variables);
  while (text.NextWordOnAnyLine()) {
    if (text.Take("v") || text.Take("s") || text.Take("SAT") || text.Take("SATISFIABLE")) continue;
    const int literal = text.Number("a literal", -formula.variables, formula.variables);
    if (literal == 0) continue;
    const int index = std::abs(literal) - 1;
    if (given[index] && !IsTrue(literal, assignment)) {
      text.Fail(fmt::format("variable {} is both true and false", index + 1));
    }
    given[index] = true;
    assignment[index] = literal > 0;
  }
  return assignment;
}

std::string WriteAssignment(const Assignment& assignment) {
  std::string text = "v ";
  for (int v = 1; v <= std::ssize(assignment); ++v) {
    text += fmt::format("{} ", assignment[v - 1] ? v : -v);
  }
  return text + "0\n";
}

std::optional<size_t> FalseClause(const Formula& formula, const Assignment& assignment) {
  const auto is_true = [&](int literal) { return IsTrue(literal, assignment); };
  for (size_t c = 0; c < formula.clauses.size(); ++c) {
    if (std::ranges::none_of(formula.clauses[c], is_true)) return c;
  }
  return std::nullopt;
}

bool IsRestricted(const Formula& formula) {
  std::vector<int> positive(formula.variables);
  std::vector<int> negative(formula.variables);
  for (const std::vector<int>& clause : formula.clauses) {
    if (clause.size() != 2 && clause.size() != 3) return false;
    for (const int literal : clause) ++(literal > 0 ? positive : negative)[std::abs(literal) - 1];
  }
  return std::ranges::count(positive, 1) == formula.variables &&
         std::ranges::count(negative, 2) == formula.variables;
}

Generated<Formula, Assignment> RandomRestrictedFormula(int variables, Plant plant, uint64_t seed,
                                                       const InstanceLimits& limits) {
  RequireInRange("size", variables, plant == Plant::kNo ? 4 : 1, limits.cards);
  Random random(seed);
  std::optional<Assignment> planted;
  if (plant == Plant::kYes) {
    planted.emplace();
    for (int v = 0; v < variables; ++v) planted->push_back(random.OneIn(2));
  }
  Clauses clauses = plant == Plant::kNo ? UnsatisfiableClauses(variables, random)
                                        : RandomClauses(variables, planted, random);
  random.Shuffle(clauses);
  for (std::vector<int>& clause : clauses) {
    std::ranges::sort(clause, {},
                      [](int literal) { return std::pair(std::abs(literal), literal); });
  }
  return {{variables, std::move(clauses)}, std::move(planted)};
}

Restriction::Restriction(const Formula& source) : source_variables_(source.variables) {
  std::vector<std::vector<int*>> occurrences(ShortenClauses(source));
  for (std::vector<int>& clause : formula_.clauses) {
    for (int& literal : clause) occurrences[std::abs(literal) - 1].push_back(&literal);
  }
  Clauses links;
  for (int v = 1; v <= std::ssize(occurrences); ++v) SplitVariable(v, occurrences[v - 1], links);
  formula_.clauses.insert(formula_.clauses.end(), links.begin(), links.end());
  formula_.variables = static_cast<int>(meaning_.size());
}

// Fills formula_ with clauses of two or three literals, and returns how many variables they use.
int Restriction::ShortenClauses(const Formula& source) {
  const auto disjunction = [&](int a, int b) {
    disjunctions_.emplace_back(a, b);
    return source_variables_ + static_cast<int>(disjunctions_.size());
  };
  for (std::vector<int> clause : source.clauses) {
    for (const int literal : clause) {
      RequireInRange("literal", literal, -source.variables, source.variables);
      if (literal == 0) throw InputError("literal", "0 is not a literal");
    }
    if (clause.empty()) {
      // No assignment satisfies the formula, so the variable's value never matters.
      const int contradiction = disjunction(0, 0);
      formula_.clauses.push_back({-contradiction, -contradiction});
      clause = {contradiction};
    }
    if (clause.size() == 1) clause.push_back(clause[0]);
    while (clause.size() > 3) {
      const int last = clause.back();
      clause.pop_back();
      const int before = clause.back();
      clause.back() = disjunction(before, last);
      formula_.clauses.push_back({-clause.back(), before, last});
    }
    formula_.clauses.push_back(std::move(clause));
  }
  return source_variables_ + static_cast<int>(disjunctions_.size());
}

// Gives each occurrence a variable of its own, signed so that it occurs there negatively. A ring of
// implications keeps them equal, and uses each once more with either sign.
void Restriction::SplitVariable(int variable, const std::vector<int*>& occurrences,
                                Clauses& links) {
  const auto positive = std::ranges::count(occurrences, variable, [](int* at) { return *at; });
  if (occurrences.size() == 3 && (positive == 1 || positive == 2)) {
    meaning_.push_back(positive == 1 ? variable : -variable);
    const int renamed = static_cast<int>(meaning_.size());
    for (int* literal : occurrences) *literal = *literal == meaning_.back() ? renamed : -renamed;
    return;
  }
  std::vector<int> copies;  // Literals that equal the variable.
  for (int* literal : occurrences) {
    meaning_.push_back(-*literal);
    const int copy = static_cast<int>(meaning_.size());
    copies.push_back(*literal > 0 ? -copy : copy);
    *literal = -copy;
  }
  for (size_t i = 0; i < copies.size(); ++i) {
    links.push_back({-copies[i], copies[(i + 1) % copies.size()]});
  }
}

Assignment Restriction::Forward(Assignment source) const {
  for (const auto& [a, b] : disjunctions_) {
    source.push_back(a != 0 && (IsTrue(a, source) || IsTrue(b, source)));
  }
  Assignment restricted;
  for (const int literal : meaning_) restricted.push_back(IsTrue(literal, source));
  return restricted;
}

Assignment Restriction::Backward(const Assignment& restricted) const {
  Assignment source(source_variables_);
  for (size_t v = 0; v < meaning_.size(); ++v) {
    const int variable = std::abs(meaning_[v]);
    if (variable <= source_variables_) source[variable - 1] = restricted[v] == (meaning_[v] > 0);
  }
  return source;
}

}  // namespace dealproof
