// Bugs that the solver finds in itself. They end the call, and are never a verdict.
#pragma once

#include <stdexcept>
#include <string>

namespace dealproof {

// An engine contradicts the checker, another engine, or an invariant of its own.
class EngineFault : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

// An assertion that stays on in every build, so it belongs outside the innermost loops. A loss is
// checked only if its certificate is asked for, so these guard what losses rest on.
inline void Ensure(bool holds, const char* invariant) {
  if (!holds) throw EngineFault(std::string("it must hold that ") + invariant);
}

}  // namespace dealproof
