// The flags that say how to solve.
#pragma once

#include "client/command.h"
#include "dealproof/v1/dealproof.pb.h"

namespace dealproof {

// --engine, and both of the groups below.
void DeclareSolvingFlags(Flags& flags, v1::Options& options);

// --time-limit, --work-limit and --seed.
void DeclareBudgetFlags(
    Flags& flags, v1::Options& options,
    const std::string& work_help = "Search nodes or SAT conflicts; the same on any machine",
    const std::string& time_help = "For one instance (60)");

void DeclarePlayerFlag(Flags& flags, const std::string& help, std::function<void(v1::Player)> take);
std::string PlayerName(v1::Player player);

// --at-most-one and --symmetry-breaking.
void DeclareCnfFlags(Flags& flags, v1::Options& options);

void DeclareEncodingFlag(Flags& flags, v1::Options& options);

}  // namespace dealproof
