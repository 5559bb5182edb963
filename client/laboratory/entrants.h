// The instances of a comparison: files, numbered deals, or a family of reduced random problems.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/instance_flags.h"
#include "games/reductions/problems.h"

namespace dealproof {

struct Entrant {
  LoadedDeal deal;
  int size = 0;
  Verdict planted = Verdict::kUndecided;  // The answer that a generator built in, if any.
};

// They are made one at a time, so that memory does not grow with their number.
struct Entrants {
  std::string subject;
  std::string size_unit = "cards";
  Game game = Game::kGolf;
  int count = 0;
  std::function<Entrant(int index)> make;
};

// --degree, --swaps and --paths.
void DeclareShapeFlags(Flags& flags, ProblemOptions& options);

class EntrantFlags {
 public:
  void Declare(Flags& flags);
  const InstanceLimits& limits() const { return instance_.limits(); }

  // Reads every file and tries every size, so that bad input shows before any solving. The result
  // must not outlive this object. Throws InputError.
  Entrants Load() const;

 private:
  Entrants FromFiles() const;
  Entrants FromDeals() const;
  Entrants FromFamily() const;
  Entrant SizedDeal(DealNumber number, int size) const;
  ProblemOptions FamilyOptions() const;

  InstanceFlags instance_;
  std::vector<std::string> files_;
  DealRange deals_;
  std::vector<int> sizes_;
  std::string family_;
  std::optional<int> count_;
  std::vector<Plant> plants_;
  ProblemOptions shape_;
};

}  // namespace dealproof
