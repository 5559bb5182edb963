// A benchmark suite: a folder of CNFs, and answers.csv with what is known of each.
#pragma once

#include <string>
#include <vector>

#include "client/laboratory/entrants.h"
#include "client/service.h"

namespace dealproof {

// Writes a CNF for each instance and each encoding of its game, named as ParseMethods takes them,
// and prints a summary. The folder must be new or empty. The limits in `options` are for finding
// each answer.
void WriteSuite(const std::string& folder, const std::vector<Entrants>& families,
                const std::vector<std::string>& encodings, const v1::Options& options,
                const ServiceFlags& service_flags, const InstanceLimits& limits);

}  // namespace dealproof
