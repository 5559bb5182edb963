// Certificates of a loss, which games/replay/certificate.h checks.
#pragma once

#include <functional>
#include <string_view>

#include "solver/solve.h"

namespace dealproof {

// Takes the next bytes of a certificate. False: it has no room for them.
using CertificateSink = std::function<bool(std::string_view)>;

// Solves as Solve does, and throws as it does. For a loss, whichever method found it, a search of
// its own then writes a certificate with what is left of the budget. If that reaches a limit, the
// verdict stays, Answer::limit is set, and what was written is of no use. A sink without room is
// Limit::kMemory.
Answer SolveWithCertificate(const Instance& instance, const SolveOptions& options,
                            const Budget& budget, const CertificateSink& sink);

}  // namespace dealproof
