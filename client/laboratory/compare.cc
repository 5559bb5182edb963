#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <set>

#include "client/commands/commands.h"
#include "client/laboratory/contest.h"
#include "client/laboratory/outside_solver.h"
#include "client/laboratory/report_files.h"
#include "client/solving_flags.h"

namespace dealproof {
namespace {

constexpr int kMostRepeats = 1000;

// Throws ServiceError if verdicts disagree, or else if an outside solver was at fault.
void RequireSoundRuns(const std::vector<Comparison>& families) {
  size_t disagreements = 0;
  size_t faults = 0;
  std::set<std::string> culprits;
  for (const Comparison& family : families) {
    disagreements += family.disagreements.size();
    for (const Trial& trial : family.trials) {
      if (!trial.faulty()) continue;
      ++faults;
      culprits.insert(family.methods[trial.method].solver_name());
    }
  }
  if (disagreements > 0) {
    throw ServiceError(fmt::format("A VERDICT IS WRONG: {}. Please report it, with what was saved",
                                   Counted(disagreements, "disagreement")));
  }
  if (faults == 0) return;
  throw ServiceError(fmt::format("an outside solver was at fault in {}: {}", Counted(faults, "run"),
                                 fmt::join(culprits, ", ")));
}

class CompareCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    NotingFlags for_runs(flags, run_flags_);
    for_runs.Text(
        "--encodings", "E,F",
        "Encodings, or search, sat or auto; settings and CaDiCaL's options may follow, as "
        "in time-indexed:pairwise:no-symmetry or successor:elim=0 (all)",
        names_);
    flags.Switch("--search", "Also run search", search_);
    for_runs.Repeated("--solver", "NAME=COMMAND",
                      "Also run this SAT solver on each encoding; repeatable. The CNF's path goes "
                      "last, or at {cnf}; {result} and {seed} are filled in too",
                      [this](const std::string& text) { AddSolver(text); });
    for_runs.Number("--repeats", "Runs of each instance, with seeds counting up from --seed (1)", 1,
                    [this](int repeats) {
                      RequireInRange("", repeats, 1, kMostRepeats);
                      repeats_ = repeats;
                    });
    flags.Switch("--cpu-time", "Measure and limit CPU time, for a busy machine; without --server",
                 cpu_time_);
    for_runs.Text("--csv", "OUT", "Write a row for each run, as it ends", csv_path_);
    flags.Switch("--resume", "Keep the rows of the CSV file, and make the other runs", resume_);
    report_flags_.Declare(flags);
    flags.Repeated("--report", "IN", "Run nothing, and report on these saved rows; repeatable",
                   [this](const std::string& path) { saved_paths_.push_back(path); });
    entrant_flags_.Declare(for_runs);
    DeclareBudgetFlags(for_runs, options_);
    DeclareCnfFlags(for_runs, options_);
    service_flags_.DeclareThreads(for_runs, "Cores that auto may use, without --server (all)");
    service_flags_.Declare(for_runs);
  }

  ExitCode Run() override {
    if (saved_paths_.empty()) {
      RunAndReport();
    } else {
      ReportSaved();
    }
    return ExitCode::kYes;
  }

 private:
  void AddSolver(const std::string& definition) {
    const std::string name = solvers_.emplace_back(definition).name();
    if (std::ranges::count(solvers_, name, &OutsideSolver::name) == 1) return;
    throw InputError("", "two solvers are named " + name);
  }

  void ReportSaved() const {
    for (const GivenFlag& flag : run_flags_) {
      if (flag[0] != "--time-limit") throw InputError(flag[0], "does not go with --report");
    }
    if (search_ || cpu_time_ || resume_ || entrant_flags_.has_files()) {
      throw InputError(
          "--report",
          "names one file each time, and takes no FILE, --search, --cpu-time or --resume");
    }
    std::optional<double> time_limit;
    if (options_.has_time_limit_seconds()) time_limit = FiniteTimeLimit();
    const std::vector<Comparison> families = ReadComparisons(saved_paths_, time_limit);
    ReportFiles(report_flags_).Write(families);
    for (const Comparison& family : families) {
      for (const std::string& what : family.disagreements) Note("DISAGREEMENT " + what);
    }
    RequireSoundRuns(families);
  }

  void RunAndReport() {
    if (cpu_time_ && !service_flags_.server.empty()) {
      throw InputError("--cpu-time", "only the in-process service's CPU time can be measured");
    }
    if (options_.has_work_limit() && !solvers_.empty()) {
      throw InputError("--work-limit", "cannot bind an outside solver; use --time-limit");
    }
    service_flags_.sat_workers = !cpu_time_;  // Their CPU time is not this process's.
    const std::vector<Entrants> entrants = entrant_flags_.Load();
    ComparisonOutput csv(csv_path_);
    ReportFiles reports(report_flags_);
    Service service(service_flags_, entrant_flags_.limits());

    const DeferredInterrupt interrupt;
    const Arena arena = MakeArena(service);
    std::vector<Contest> contests = MakeContests(arena, entrants);
    if (resume_) {
      csv.ReadEarlier();
      for (const Contest& contest : contests) contest.Announce(csv);
      csv.KeepEarlier();
    }
    const std::exception_ptr failure = RunAll(contests, csv);
    std::vector<Comparison> families;
    for (Contest& contest : contests) {
      Comparison family = contest.TakeComparison();
      if (!family.trials.empty()) families.push_back(std::move(family));
    }
    if (!families.empty()) reports.Write(families);
    if ((failure || DeferredInterrupt::Noted()) && csv.can_resume() && csv.rows() > 0) {
      Note(fmt::format("{} holds {}; add --resume to carry on", csv_path_,
                       Counted(csv.rows(), "run")));
    }
    if (failure) std::rethrow_exception(failure);
    RequireSoundRuns(families);
  }

  double FiniteTimeLimit() const {
    if (std::isfinite(options_.time_limit_seconds())) return options_.time_limit_seconds();
    throw InputError("--time-limit", "PAR-2 needs a finite limit");
  }

  Arena MakeArena(Service& service) {
    const v1::DescribeResponse offer = service.Call(&Service::Stub::Describe, {});
    if (!options_.has_time_limit_seconds()) {
      options_.set_time_limit_seconds(offer.limits().default_time_seconds());
    }
    const double limit = FiniteTimeLimit();
    if (offer.limits().has_max_time_seconds() && limit > offer.limits().max_time_seconds()) {
      throw InputError("--time-limit", fmt::format("the server allows at most {:g} s",
                                                   offer.limits().max_time_seconds()));
    }
    Arena arena = {service, service_flags_, offer, options_, repeats_, cpu_time_};
    for (const OutsideSolver& solver : solvers_) arena.versions[&solver] = solver.AskVersion();
    return arena;
  }

  std::vector<Contest> MakeContests(const Arena& arena, const std::vector<Entrants>& entrants) {
    std::vector<std::string> names = absl::StrSplit(names_, ',');
    if (search_) names.emplace_back("search");
    std::vector<std::vector<Method>> methods = ParseMethods(names, entrants, arena.offer, options_);
    std::vector<Contest> contests;
    for (size_t f = 0; f < entrants.size(); ++f) {
      const v1::Instance first = entrants[f].make(0).deal.message;
      for (const Method& method : methods[f]) CheckSatOptions(arena.service, method, first);
      for (OutsideSolver& solver : solvers_) AddOutsideMethods(solver, methods[f]);
      contests.emplace_back(arena, entrants[f], std::move(methods[f]));
    }
    return contests;
  }

  // Returns what stopped them, if anything did, so that the finished instances are still reported.
  static std::exception_ptr RunAll(std::vector<Contest>& contests, ComparisonOutput& csv) {
    uint64_t runs = 0;
    for (const Contest& contest : contests) runs += contest.runs();
    ProgressBar progress("runs", runs, csv.rows());
    try {
      for (Contest& contest : contests) contest.Run(csv, progress);
      csv.Finish();
    } catch (const std::runtime_error&) {
      return std::current_exception();
    }
    return nullptr;
  }

  std::vector<GivenFlag> run_flags_;  // Those that --report does not take.
  std::string names_ = "all";
  bool search_ = false;
  std::vector<OutsideSolver> solvers_;
  int repeats_ = 1;
  bool cpu_time_ = false;
  std::string csv_path_;
  bool resume_ = false;
  std::vector<std::string> saved_paths_;
  ReportFlags report_flags_;
  EntrantFlags entrant_flags_;
  ServiceFlags service_flags_;
  v1::Options options_;
};

}  // namespace

const CommandEntry kCompareCommand = {
    "compare", "Time encodings, search and outside solvers on the same instances",
    "dealproof compare --preset golf --deals 1..10 --search --time-limit 2 --html report.html\n"
    "dealproof compare --preset golf --deals 1..5,9 --solver m=minisat --csv runs.csv --resume\n"
    "dealproof compare --preset the-game --deals 1..3 --sizes 98,196,392 --encodings sat,search\n"
    "dealproof compare --family swap-or-not:4,6,8 --family 3sat:4,8 --time-limit 2\n"
    "dealproof compare --report runs.csv --latex table.tex",
    MakeCommand<CompareCommand>};

}  // namespace dealproof
