#include "solver/budget.h"

namespace dealproof {

std::string_view ToString(Limit limit) {
  switch (limit) {
    case Limit::kNone:
      return "none";
    case Limit::kTime:
      return "time";
    case Limit::kWork:
      return "work";
    case Limit::kMemory:
      return "memory";
    case Limit::kCancelled:
      return "cancelled";
    case Limit::kRestrictedEncoding:
      return "restricted-encoding";
    case Limit::kHiddenHands:
      return "hidden-hands";
  }
  return "";
}

void StopSignal::Raise(Limit reason) {
  Limit none = Limit::kNone;
  reason_.compare_exchange_strong(none, reason);
}

Limit StopSignal::Check() const {
  Clock::time_point deadline = Clock::time_point::max();
  for (const StopSignal* signal = this; signal; signal = signal->parent_) {
    if (const Limit reason = signal->reason_.load(); reason != Limit::kNone) return reason;
    deadline = std::min(deadline, signal->deadline_);
  }
  return deadline != Clock::time_point::max() && Clock::now() >= deadline ? Limit::kTime
                                                                          : Limit::kNone;
}

}  // namespace dealproof
