// What both programs do to their process before anything else.
#pragma once

namespace dealproof {

// The first call of main(). In a copy of the program that was started as a SAT worker, it does that
// work and exits.
void PrepareProcess(const char* program_name);

}  // namespace dealproof
