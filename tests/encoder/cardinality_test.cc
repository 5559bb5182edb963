// The building blocks, on every assignment of a few inputs.
#include "encoder/cardinality.h"

#include <gtest/gtest.h>

#include <bit>

#include "encoder/acyclic.h"
#include "games/rules/random.h"
#include "solver/budget.h"
#include "solver/sat/cadical_solver.h"

namespace dealproof {
namespace {

class Gadget {
 public:
  explicit Gadget(int inputs, AtMostOne at_most_one = AtMostOne::kDefault)
      : cnf_(*solver_, at_most_one) {
    for (int i = 0; i < inputs; ++i) inputs_.push_back(cnf_.Auxiliary());
  }

  Cnf& cnf() { return cnf_; }
  const Literals& inputs() const { return inputs_; }

  // Whether there is a model in which the inputs are these bits, and `also` holds.
  bool Allows(unsigned bits, Literal also = kTrue) {
    Literals assumptions = {also};
    for (size_t i = 0; i < inputs_.size(); ++i) {
      assumptions.push_back((bits >> i) % 2 == 1 ? inputs_[i] : ~inputs_[i]);
    }
    return solver_->Solve(assumptions, kNoWorkLimit, [] { return false; }) ==
           SatSolver::Result::kSatisfiable;
  }

 private:
  std::unique_ptr<SatSolver> solver_ = NewCadical({});
  Cnf cnf_;
  Literals inputs_;
};

TEST(AtMostOneEncodings, AllowOneAndForbidEveryPair) {
  for (const AtMostOne kind : {AtMostOne::kDefault, AtMostOne::kPairwise, AtMostOne::kSequential,
                               AtMostOne::kCommander, AtMostOne::kProduct}) {
    for (int size = 0; size <= 28; ++size) {
      Gadget gadget(size, kind);
      AddAtMostOne(gadget.cnf(), gadget.inputs());
      EXPECT_TRUE(gadget.Allows(0));
      for (int i = 0; i < size; ++i) {
        for (int j = 0; j <= i; ++j) EXPECT_EQ(gadget.Allows(1U << i | 1U << j), i == j) << size;
      }
    }
  }
}

TEST(Totalizer, CountsUpToItsCap) {
  constexpr int kInputs = 7;
  for (const Count::Kind kind : {Count::Kind::kExact, Count::Kind::kUpperBound}) {
    for (int cap = 1; cap <= kInputs + 1; ++cap) {
      Gadget gadget(kInputs);
      const Count count = Count::Of(gadget.cnf(), gadget.inputs(), cap, kind);
      for (unsigned bits = 0; bits < 1U << kInputs; ++bits) {
        for (int k = 0; k <= cap; ++k) {
          const bool reached = std::popcount(bits) >= k;
          EXPECT_EQ(gadget.Allows(bits, ~count.AtLeast(k)), !reached);
          EXPECT_TRUE(kind != Count::Kind::kExact ||
                      gadget.Allows(bits, count.AtLeast(k)) == reached);
        }
      }
    }
  }
}

TEST(VertexElimination, ForbidsExactlyTheCycles) {
  constexpr int kVertices = 5;
  constexpr int kArcs = 8;
  Random random(1);
  int cyclic = 0;
  for (int graph = 0; graph < 30; ++graph) {
    Gadget gadget(kArcs);
    std::vector<Arc> arcs;
    for (const Literal chosen : gadget.inputs()) {
      const int from = random.Below(kVertices);
      arcs.push_back({from, (from + random.Between(1, kVertices - 1)) % kVertices, chosen});
    }
    ForbidCycles(gadget.cnf(), kVertices, arcs);
    for (unsigned bits = 0; bits < 1U << kArcs; ++bits) {
      // Only with a cycle is there a walk of as many arcs as there are vertices.
      unsigned walk_ends = (1U << kVertices) - 1;
      for (int step = 0; step < kVertices; ++step) {
        unsigned next = 0;
        for (int a = 0; a < kArcs; ++a) {
          next |= ((bits >> a) & (walk_ends >> arcs[a].from) & 1) << arcs[a].to;
        }
        walk_ends = next;
      }
      cyclic += walk_ends != 0;
      EXPECT_EQ(gadget.Allows(bits), walk_ends == 0);
    }
  }
  EXPECT_GT(cyclic, 1000);
}

}  // namespace
}  // namespace dealproof
