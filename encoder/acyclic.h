// "The chosen arcs form no cycle", by vertex elimination (Rankooh and Rintanen). A vertex is taken
// out by joining each arc into it with each arc out of it, which shortens every cycle through it
// until a cycle of two arcs is left, and that is forbidden. Taking the cheapest vertex first keeps
// a sparse graph far below the cubic cost of a transitive order, and a DAG costs nothing.
#pragma once

#include <span>
#include <vector>

#include "encoder/cnf.h"

namespace dealproof {

struct Arc {
  int from = 0;
  int to = 0;  // Never `from`.
  Literal chosen;
};

void ForbidCycles(Cnf& cnf, int vertices, std::span<const Arc> arcs);

}  // namespace dealproof
