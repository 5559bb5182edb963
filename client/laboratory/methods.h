// The ways of solving that a comparison sets against each other.
#pragma once

#include <string>
#include <vector>

#include "client/laboratory/entrants.h"
#include "client/service.h"

namespace dealproof {

class OutsideSolver;

struct Method {
  std::string name;
  v1::Options options;
  OutsideSolver* solver = nullptr;  // Null for the service's own engines.
};

// The methods of each family. Each name is an encoding that the service has, or an engine, and then
// any number of settings: "time-indexed:pairwise:no-symmetry:elim=0". "all" stands for every
// encoding. A family takes those of its game. `shared` holds the options that a name does not set.
// Throws InputError.
std::vector<std::vector<Method>> ParseMethods(const std::vector<std::string>& names,
                                              const std::vector<Entrants>& families,
                                              const v1::DescribeResponse& service,
                                              const v1::Options& shared);

// Adds "successor@NAME" for each CNF that the methods choose. Throws InputError if they choose
// none.
void AddOutsideMethods(OutsideSolver& solver, std::vector<Method>& methods);

// Has the service judge the method's options for its SAT solver, on an instance that it takes.
// Throws InputError, or ServiceError if the server would pass over them.
void CheckSatOptions(Service& service, const Method& method, const v1::Instance& instance);

// "pairwise".
std::string AtMostOneName(v1::AtMostOne way);

}  // namespace dealproof
