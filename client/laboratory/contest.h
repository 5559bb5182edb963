// The runs of a comparison. They go one at a time, so that they do not slow each other, and their
// times are the service's own, without the queue or the network.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "client/laboratory/comparison_file.h"
#include "client/laboratory/entrants.h"
#include "client/laboratory/methods.h"
#include "client/terminal.h"

namespace dealproof {

// What the families of a comparison share.
struct Arena {
  Service& service;
  const ServiceFlags& service_flags;
  v1::DescribeResponse offer;
  v1::Options options;  // With the time limit, and the first seed.
  int repeats = 1;
  bool cpu_time = false;
  std::map<const OutsideSolver*, std::string> versions;
};

// One family against its methods. The arena and the entrants must outlive it.
class Contest {
 public:
  Contest(const Arena& arena, const Entrants& entrants, std::vector<Method> methods);

  uint64_t runs() const { return methods_.size() * arena_.repeats * entrants_.count; }

  // Tells a file that is being resumed which runs are planned.
  void Announce(ComparisonOutput& csv) const;

  // Makes the runs that the file does not hold, until a deferred Ctrl-C. Throws as a trial does.
  void Run(ComparisonOutput& csv, ProgressBar& progress);

  // Of the instances that are finished.
  Comparison TakeComparison();

 private:
  ComparedMethod Described(const Method& method) const;
  // By seed, then by method.
  std::vector<SavedRun> PlannedRuns(const Entrant& entrant) const;
  Trial RunOne(const Entrant& entrant, const Method& method, uint64_t seed) const;
  void Record(const Entrant& entrant, const ComparedInstance& instance,
              const std::vector<Trial>& trials);

  const Arena& arena_;
  const Entrants& entrants_;
  std::vector<Method> methods_;
  Comparison comparison_;
};

}  // namespace dealproof
