// DIMACS out, models in, and proofs.
#include "solver/sat/exchange.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>
#include <sstream>

#include "encoder/encodings.h"
#include "games/reductions/problems.h"
#include "games/replay/replay.h"
#include "solver/sat/cadical_solver.h"
#include "tests/support/exhaustive.h"
#include "tests/support/proofs.h"
#include "tests/support/random_instances.h"

namespace dealproof {
namespace {

using ::testing::HasSubstr;
using testing::PresetDeal;
using ::testing::ThrowsMessage;

TextSink AppendTo(std::string& text) {
  return [&text](std::string_view chunk) {
    EXPECT_LE(chunk.size(), size_t{256} << 10);
    text += chunk;
    return true;
  };
}

// The clauses of a CNF, or those that a proof adds.
std::vector<Literals> ClausesIn(const std::string& text) {
  std::vector<Literals> clauses;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line[0] == 'c' || line[0] == 'p' || line[0] == 'd') continue;
    std::istringstream words(line);
    Literals& clause = clauses.emplace_back();
    for (int code = 0; words >> code && code != 0;) clause.push_back(Literal::FromDimacs(code));
  }
  return clauses;
}

// Stands in for an outside solver: it sees only the text. Empty if there is no model.
std::optional<std::string> LiteralsOfAModel(const std::string& dimacs, const CnfSummary& summary) {
  const std::unique_ptr<SatSolver> solver = NewCadical({});
  const std::vector<Literals> clauses = ClausesIn(dimacs);
  EXPECT_EQ(clauses.size(), summary.clauses);
  for (const Literals& clause : clauses) solver->AddClause(clause);
  if (solver->Solve({}, kNoWorkLimit, [] { return false; }) != SatSolver::Result::kSatisfiable) {
    return std::nullopt;
  }
  const Model model = solver->TakeModel(static_cast<int>(summary.variables));
  std::string literals;
  for (int variable = 1; variable <= summary.variables; ++variable) {
    literals += fmt::format("{} ", model[Literal::FromDimacs(variable)] ? variable : -variable);
  }
  return literals;
}

TEST(Exchange, EveryEncodingMakesTheRoundTrip) {
  for (const Encoding& encoding : Encodings()) {
    int wins = 0;
    for (int seed = 0, tried = 0; tried < 40; ++seed) {
      Random random(seed);
      const Instance instance = encoding.game == Game::kGolf
                                    ? Instance(testing::RandomGolf(random))
                                    : Instance(testing::RandomTheGame(random));
      if (!encoding.Expresses(instance)) continue;
      ++tried;
      const EncodingOptions options = {.encoding = std::string(encoding.name)};
      std::string dimacs;
      const CnfSummary summary = WriteDimacs(instance, options, {}, AppendTo(dimacs));
      EXPECT_THAT(dimacs, HasSubstr(encoding.complete ? "\nc complete" : "\nc restricted"));
      const auto literals = LiteralsOfAModel(dimacs, summary);
      if (!literals) {
        EXPECT_TRUE(!encoding.complete || testing::Exhaust(instance).fewest_cards_left > 0);
        continue;
      }
      ++wins;
      const Answer answer =
          DecodeModel(instance, options, {}, *literals + "0", summary.fingerprint);
      EXPECT_EQ(Replay(instance, answer.moves).outcome, Outcome::kWins);
    }
    EXPECT_GT(wins, 2) << encoding.name;
  }
}

class WonDeal : public ::testing::Test {
 protected:
  Answer Decode(std::string_view output, std::string_view fingerprint = "") const {
    return DecodeModel(instance_, {}, {}, output, fingerprint);
  }
  void ExpectRefusal(std::string_view output, const char* reason) const {
    EXPECT_THAT([&] { Decode(output); }, ThrowsMessage<InputError>(HasSubstr(reason)));
  }

  Instance instance_ = PresetDeal("tripeaks", 1);
  std::string dimacs_;
  CnfSummary summary_ = WriteDimacs(instance_, {}, {}, AppendTo(dimacs_));
  std::string literals_ = LiteralsOfAModel(dimacs_, summary_).value();
};

TEST_F(WonDeal, HeaderHasTheFingerprintAndALegend) {
  EXPECT_TRUE(summary_.complete);
  EXPECT_THAT(dimacs_, HasSubstr("\nc fingerprint " + summary_.fingerprint + "\n"));
  EXPECT_THAT(dimacs_, HasSubstr(" lands on stock card 1 "));
  EXPECT_THAT(dimacs_,
              HasSubstr(fmt::format("\np cnf {} {}\n", summary_.variables, summary_.clauses)));
}

TEST_F(WonDeal, ReadsEachStyleOfModel) {
  for (const std::string& output : {"c solver 1.0\ns SATISFIABLE\nv " + literals_ + "\nv 0\n",
                                    "SAT\r\n" + literals_ + "0\r\n", literals_}) {
    const Answer answer = Decode(output, summary_.fingerprint);
    EXPECT_EQ(answer.verdict, Verdict::kWinnable);
    EXPECT_EQ(Replay(instance_, answer.moves).outcome, Outcome::kWins);
  }
}

TEST_F(WonDeal, TakesNoSolversWordForALoss) {
  for (const char* output : {"s UNSATISFIABLE\n", "UNSAT\n", "s UNKNOWN\n", "c UNKNOWN\n"}) {
    const Answer answer = Decode(output);
    EXPECT_EQ(answer.verdict, Verdict::kUndecided);
    EXPECT_EQ(answer.limit, Limit::kNone);
  }
}

TEST_F(WonDeal, RefusesWhatIsNotAModelOfThisCnf) {
  ExpectRefusal("", "no values");
  ExpectRefusal("s SATISFIABLE\nv 1 two 0\n", "line 2: 'two' is not a literal");
  ExpectRefusal("1 -1 0", "both true and false");
  ExpectRefusal("-2147483648 0", "there is no variable");
  ExpectRefusal(literals_.substr(0, literals_.find(' ', literals_.size() / 2)), "does not satisfy");
  EXPECT_THAT([&] { Decode(literals_, "0123456789abcdef"); },
              ThrowsMessage<InputError>(HasSubstr("another CNF")));
}

TEST_F(WonDeal, StopsWhenTheReaderDoes) {
  int chunks = 0;
  const auto refuse = [&](std::string_view) { return ++chunks < 0; };
  EXPECT_EQ(WriteDimacs(instance_, {}, {}, refuse).limit, Limit::kCancelled);
  EXPECT_EQ(chunks, 1);
}

TEST_F(WonDeal, HasNoProof) {
  std::string text;
  const Answer answer = testing::ProveAsText(instance_, {}, {}, text, text);
  EXPECT_EQ(Replay(instance_, answer.moves).outcome, Outcome::kWins);
  EXPECT_EQ(text, "");
}

// Whether unit propagation alone refutes the negation of the lemma.
bool FollowsByPropagation(const std::vector<Literals>& clauses, const Literals& lemma,
                          int64_t variables) {
  std::vector<bool> is_false(2 * variables + 1);
  const auto falsified = [&](Literal literal) { return is_false[variables + literal.dimacs()]; };
  for (const Literal literal : lemma) falsified(literal) = true;
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Literals& clause : clauses) {
      const auto open = std::ranges::find_if_not(clause, falsified);
      if (open == clause.end()) return true;
      const auto spent = [&](Literal other) { return other == *open || falsified(other); };
      if (!falsified(~*open) && std::ranges::all_of(clause, spent)) {
        falsified(~*open) = changed = true;
      }
    }
  }
  return false;
}

// Returns whether the CNF needs any of the lemmas.
bool ExpectRefutation(const std::string& cnf, const std::string& proof, int64_t variables) {
  std::vector<Literals> clauses = ClausesIn(cnf);
  const bool needs_lemmas = !FollowsByPropagation(clauses, {}, variables);
  for (const Literals& lemma : ClausesIn(proof)) {
    EXPECT_TRUE(FollowsByPropagation(clauses, lemma, variables));
    clauses.push_back(lemma);
  }
  EXPECT_TRUE(clauses.back().empty());
  return needs_lemmas;
}

TEST(Proof, RefutesTheCnfThatComesWithIt) {
  int with_lemmas = 0;
  for (int seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Instance instance = seed % 2 == 0 ? Instance(testing::RandomGolf(random))
                                            : Instance(testing::RandomTheGame(random));
    std::string cnf;
    std::string proof;
    const Answer answer = testing::ProveAsText(instance, {}, {}, cnf, proof);
    ASSERT_EQ(answer.verdict, testing::Exhaust(instance).verdict());
    if (answer.verdict == Verdict::kWinnable) continue;
    with_lemmas += ExpectRefutation(cnf, proof, answer.statistics.variables);
  }
  EXPECT_GT(with_lemmas, 3);
}

TEST(Proof, ComesWithEveryClauseThatRefinementAdded) {
  const Instance instance = Reduce("hamiltonian-path", RandomSource{40, Plant::kNo}).instance;
  std::string cnf;
  std::string proof;
  const Answer answer = testing::ProveAsText(instance, {}, {}, cnf, proof);
  ASSERT_EQ(answer.verdict, Verdict::kUnwinnable);
  EXPECT_THAT(cnf, HasSubstr("c encoding lazy-successor\nc relaxed to the clauses needed"));
  ExpectRefutation(cnf, proof, answer.statistics.variables);
}

TEST(Proof, IsOfTheFirstHorizonThatNoLineReaches) {
  // The pile takes 13 cards, and then no more.
  std::vector<int> deck(24);
  std::iota(deck.begin(), deck.end(), 1);
  std::swap(deck[12], deck[23]);
  const TheGameInstance instance({.cards = {1, 24}, .hand = 1, .play = 1, .piles = {{}}}, deck);
  std::string cnf;
  std::string proof;
  const Answer answer = testing::ProveAsText(instance, {}, {}, cnf, proof);
  ASSERT_EQ(answer.verdict, Verdict::kUnwinnable);
  EXPECT_THAT(cnf, HasSubstr("c relaxed to the first 15 moves"));
  ExpectRefutation(cnf, proof, answer.statistics.variables);
}

TEST(Proof, IsUndecidedPastItsLimit) {
  std::string text;
  const Answer answer = testing::ProveAsText(PresetDeal("golf", 3), {}, {}, text, text, 1000);
  EXPECT_EQ(answer.verdict, Verdict::kUndecided);
  EXPECT_EQ(answer.limit, Limit::kMemory);
  EXPECT_EQ(text, "");
}

TEST(Proof, NeedsACompleteEncoding) {
  EXPECT_THAT([] { Prove(PresetDeal("the-game", 1), {.encoding = "holding"}, {}, {}, {}); },
              ThrowsMessage<InputError>(HasSubstr("restricted")));
}

}  // namespace
}  // namespace dealproof
