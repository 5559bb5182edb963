// Runs go one at a time, so that they do not slow each other, and their times are the service's
// own, without the queue or the network.
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <cmath>
#include <exception>
#include <filesystem>
#include <map>
#include <span>

#include "client/commands/commands.h"
#include "client/files.h"
#include "client/laboratory/entrants.h"
#include "client/laboratory/methods.h"
#include "client/laboratory/trial.h"
#include "client/reports/comparison_plots.h"
#include "client/reports/comparison_report.h"
#include "client/service.h"
#include "client/solving_flags.h"
#include "client/terminal.h"
#include "proto/instance_json.h"

namespace dealproof {
namespace {

constexpr int kMostRepeats = 1000;

// Who says what, if the runs of one instance contradict each other or its planted answer.
std::optional<std::string> Contradiction(std::span<const Trial> trials, Verdict planted,
                                         const std::vector<std::string>& methods) {
  std::map<Verdict, std::string> witness;
  for (const Trial& trial : trials) {
    if (!trial.decided()) continue;
    witness.emplace(trial.verdict, fmt::format("{} (seed {})", methods[trial.method], trial.seed));
  }
  if (planted != Verdict::kUndecided) witness.emplace(planted, "its generator");
  if (witness.size() < 2) return std::nullopt;
  return fmt::format("{} says winnable, but {} says unwinnable", witness[Verdict::kWinnable],
                     witness[Verdict::kUnwinnable]);
}

// Returns the name of a new file in the current folder.
std::string SaveDisputed(const LoadedDeal& deal) {
  std::string path;
  for (int number = 1; path.empty() || std::filesystem::exists(path); ++number) {
    path = fmt::format("disagreement-{}.json", number);
  }
  OutputFile(path).Commit(ToJson(ToProto(deal.instance(), deal.resolved.preset)));
  return path;
}

class CompareCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--encodings", "E,F",
               "Encodings, or search, sat or auto; a setting may follow, as in "
               "time-indexed:pairwise or time-indexed:no-symmetry (all)",
               names_);
    flags.Switch("--search", "Also run search", search_);
    flags.Number("--repeats", "Runs of each instance, with seeds counting up from --seed (1)", 1,
                 [this](int repeats) {
                   RequireInRange("", repeats, 1, kMostRepeats);
                   repeats_ = repeats;
                 });
    flags.Switch("--cpu-time", "Measure and limit CPU time, for a busy machine; without --server",
                 cpu_time_);
    flags.Text("--csv", "OUT", "Write a row for each run", csv_path_);
    flags.Text("--html", "OUT", "Write one page with the tables and plots", html_path_);
    flags.Text("--plots", "PREFIX", "Write the plots as PREFIX-cactus.svg and so on",
               plots_prefix_);
    flags.Switch("--json", "Print the summary as JSON", json_);
    entrant_flags_.Declare(flags);
    DeclareBudgetFlags(flags, options_);
    DeclareCnfFlags(flags, options_);
    service_flags_.DeclareThreads(flags, "Cores that auto may use, without --server (all)");
    service_flags_.Declare(flags);
  }

  ExitCode Run() override {
    if (cpu_time_ && !service_flags_.server.empty()) {
      throw InputError("--cpu-time", "only the in-process service's CPU time can be measured");
    }
    service_flags_.sat_workers = !cpu_time_;  // Their CPU time is not this process's.
    const Entrants entrants = entrant_flags_.Load();
    OutputFile csv(csv_path_);
    OutputFile html(html_path_);
    if (!plots_prefix_.empty()) const OutputFile can_be_written(PlotPath("cactus"));
    Service service(service_flags_, entrant_flags_.limits());
    Prepare(service, entrants);

    const DeferredInterrupt interrupt;
    std::exception_ptr failure;
    try {
      RunAll(service, entrants);
    } catch (const ServiceError&) {
      failure = std::current_exception();
    }
    if (!comparison_.trials.empty()) Report(entrants, csv, html);
    if (failure) std::rethrow_exception(failure);
    if (comparison_.disagreements.empty()) return ExitCode::kYes;
    throw ServiceError(fmt::format("A VERDICT IS WRONG: {}. Please report it, with what was saved",
                                   Counted(comparison_.disagreements.size(), "disagreement")));
  }

 private:
  void Prepare(Service& service, const Entrants& entrants) {
    const v1::DescribeResponse offer = service.Call(&Service::Stub::Describe, {});
    if (!options_.has_time_limit_seconds()) {
      options_.set_time_limit_seconds(offer.limits().default_time_seconds());
    }
    const double limit = options_.time_limit_seconds();
    if (!std::isfinite(limit)) throw InputError("--time-limit", "PAR-2 needs a finite limit");
    if (offer.limits().has_max_time_seconds() && limit > offer.limits().max_time_seconds()) {
      throw InputError("--time-limit", fmt::format("the server allows at most {:g} s",
                                                   offer.limits().max_time_seconds()));
    }
    std::vector<std::string> names = absl::StrSplit(names_, ',');
    if (search_) names.emplace_back("search");
    methods_ = ParseMethods(names, entrants.game, offer, options_);
    comparison_ = {
        .subject = entrants.subject,
        .setting = fmt::format("{} time. dealproof {}, {}", cpu_time_ ? "CPU" : "Elapsed",
                               offer.version(), offer.sat_solver()),
        .size_unit = entrants.size_unit,
        .time_limit = limit};
    for (const Method& method : methods_) comparison_.methods.push_back(method.name);
  }

  void RunAll(Service& service, const Entrants& entrants) {
    ProgressBar progress("runs", methods_.size() * repeats_ * entrants.count);
    for (int index = 0; index < entrants.count; ++index) {
      const Entrant entrant = entrants.make(index);
      RequireKnownRules(service_flags_, entrant.deal.message);
      v1::SolveRequest request;
      *request.mutable_instance() = entrant.deal.message;
      std::vector<Trial> trials;
      for (size_t run = 0; run < methods_.size() * repeats_; ++run) {
        if (DeferredInterrupt::Noted()) return;
        const int method = static_cast<int>(run % methods_.size());
        *request.mutable_options() = methods_[method].options;
        request.mutable_options()->set_seed(options_.seed() + run / methods_.size());
        trials.push_back(cpu_time_ ? RunTrialByCpuTime(service, request)
                                   : RunTrial(service, request));
        trials.back().instance = index;
        trials.back().method = method;
        progress.Show(comparison_.trials.size() + trials.size());
      }
      Record(entrant, trials);
    }
  }

  void Record(const Entrant& entrant, const std::vector<Trial>& trials) {
    comparison_.instances.push_back({entrant.deal.title, entrant.size});
    comparison_.trials.insert(comparison_.trials.end(), trials.begin(), trials.end());
    const auto contradiction = Contradiction(trials, entrant.planted, comparison_.methods);
    if (!contradiction) return;
    const std::string what = fmt::format("on {}, {}", entrant.deal.title, *contradiction);
    Note("DISAGREEMENT " + what);
    const std::string saved = "the instance is saved as " + SaveDisputed(entrant.deal);
    Note(saved);
    comparison_.disagreements.push_back(what + "; " + saved);
  }

  void Report(const Entrants& entrants, OutputFile& csv, OutputFile& html) {
    if (std::ssize(comparison_.instances) < entrants.count) {
      comparison_.subject +=
          fmt::format(" (stopped after {} of {})", comparison_.instances.size(), entrants.count);
    }
    if (csv.wanted()) csv.Commit(ComparisonCsv(comparison_));
    if (html.wanted()) html.Commit(ComparisonPage(comparison_));
    if (!plots_prefix_.empty()) {
      for (const NamedPlot& plot : ComparisonPlots(comparison_)) {
        OutputFile(PlotPath(plot.name)).Commit(plot.svg);
      }
    }
    PrintSummary(json_ ? ComparisonJson(comparison_) : ComparisonText(comparison_));
  }

  std::string PlotPath(std::string_view name) const {
    return fmt::format("{}-{}.svg", plots_prefix_, name);
  }

  std::string names_ = "all";
  bool search_ = false;
  int repeats_ = 1;
  bool cpu_time_ = false;
  std::string csv_path_;
  std::string html_path_;
  std::string plots_prefix_;
  bool json_ = false;
  EntrantFlags entrant_flags_;
  ServiceFlags service_flags_;
  v1::Options options_;
  std::vector<Method> methods_;
  Comparison comparison_;
};

}  // namespace

const CommandEntry kCompareCommand = {
    "compare", "Time encodings and search on the same instances",
    "dealproof compare --preset golf --deals 1..10 --search --time-limit 2 --html report.html\n"
    "dealproof compare --preset the-game --deals 1..3 --sizes 98,196,392 --encodings sat,search\n"
    "dealproof compare --family swap-or-not --sizes 4,6,8 --time-limit 2 --csv runs.csv",
    MakeCommand<CompareCommand>};

}  // namespace dealproof
