// The instances of a comparison or a suite: files, numbered deals, or families of reduced random
// problems.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "client/instance_flags.h"
#include "client/laboratory/given_flags.h"
#include "games/reductions/problems.h"

namespace dealproof {

struct Entrant {
  LoadedDeal deal;
  int size = 0;
  // What makes `encode` take just this one. With "-" first, it must be given the deal's message.
  std::vector<std::string> arguments;
  Verdict planted = Verdict::kUndecided;  // The answer that a generator built in, if any.
};

// One family. They are made one at a time, so that memory does not grow with their number.
struct Entrants {
  std::string subject;
  std::string family;  // The preset, the problem or "files", and the flags that shape them all.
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
  bool has_files() const { return !files_.empty(); }

  // Reads every file and tries every size, so that bad input shows before any solving. The result
  // must not outlive this object. Throws InputError.
  std::vector<Entrants> Load() const;

 private:
  using Sizes = std::set<int>;

  void ParseDeals(const std::string& text);
  void ParseFamilies(const std::string& text);
  Entrants FromFiles() const;
  std::vector<std::function<Entrant()>> MakersOfFile(const std::string& path) const;
  Entrant FileEntrant(LoadedDeal deal, const std::string& path, size_t number) const;
  Entrants FromDeals() const;
  Entrant SizedDeal(DealNumber number, int size) const;
  Entrants FromFamily(const std::string& problem, const Sizes& own_sizes) const;
  ProblemOptions FamilyOptions(const std::string& problem) const;
  bool GoesTo(const std::string& problem, const std::string& flag) const;
  // The words, and then the given flags, or those of them that `keep` takes.
  std::vector<std::string> WithGiven(
      std::vector<std::string> words,
      const std::function<bool(const std::string& flag)>& keep = nullptr) const;

  InstanceFlags instance_;
  std::vector<GivenFlag> given_;  // Those of instance_ and shape_.
  std::vector<std::string> files_;
  std::string deals_text_;
  std::vector<DealNumber> deals_;
  Sizes sizes_;
  std::vector<std::pair<std::string, Sizes>> families_;
  std::optional<int> count_;
  std::vector<Plant> plants_;
  ProblemOptions shape_;
};

}  // namespace dealproof
