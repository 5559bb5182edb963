// How a command that has failed says so.
#pragma once

#include <exception>

#include "client/command.h"

namespace dealproof {

// Writes a line to standard error and, with `json`, one of JSON where the result would have gone.
ExitCode ReportFailure(const std::exception& error, bool json);

}  // namespace dealproof
