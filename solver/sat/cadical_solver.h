// The one wrapper of CaDiCaL, for versions 1.5 to 3.0.
#pragma once

#include <memory>
#include <string>

#include "solver/sat/sat_solver.h"

namespace dealproof {

// CaDiCaL reads the CADICAL* variables of the environment, which are the program's to keep or drop.
std::unique_ptr<SatSolver> NewCadical(const SatSolver::Setup& setup);

// Throws InputError unless each is an option that only tunes the search, with a value in its range.
void CheckCadicalOptions(const SatSolver::Options& options);

std::string CadicalVersion();

}  // namespace dealproof
