#include "client/laboratory/suite.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "client/files.h"
#include "client/laboratory/cnf_file.h"
#include "client/laboratory/file_names.h"
#include "client/laboratory/methods.h"
#include "client/terminal.h"
#include "games/formats/csv.h"
#include "proto/play_order_proto.h"

namespace dealproof {
namespace {

constexpr std::string_view kAnswersHeader =
    "file,answer,rests_on,family,instance,verdict,encoding,kind,variables,clauses,fingerprint\n";

// Whether a deal or a CNF holds a win, and what that rests on.
struct KnownAnswer {
  Verdict verdict = Verdict::kUndecided;
  std::string rests_on;
};

std::string CnfAnswerName(Verdict verdict) {
  if (verdict == Verdict::kUndecided) return "unknown";
  return verdict == Verdict::kWinnable ? "satisfiable" : "unsatisfiable";
}

// With a restricted encoding in `options`, the answer is about its CNF alone.
KnownAnswer SolvedAnswer(Service& service, const Entrant& entrant, const v1::Options& options) {
  v1::SolveRequest request;
  *request.mutable_instance() = entrant.deal.message;
  *request.mutable_options() = options;
  const v1::Result result = service.Call(&Service::Stub::Solve, request).result();
  if (result.verdict() == v1::VERDICT_WINNABLE) return {Verdict::kWinnable, "replayed-win"};
  if (result.verdict() != v1::VERDICT_UNWINNABLE &&
      result.limit() != v1::LIMIT_RESTRICTED_ENCODING) {
    return {};
  }
  return {Verdict::kUnwinnable,
          result.statistics().engine() == v1::ENGINE_SEARCH ? "search" : "sat"};
}

// Returns the path of its table.
std::string MakeSuiteFolder(const std::string& folder) {
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (failure) throw FileError(folder, "cannot make the folder: " + failure.message());
  if (!std::filesystem::is_empty(folder, failure)) {
    throw FileError(folder, "is not empty, and a suite needs a folder of its own");
  }
  return std::filesystem::path(folder) / "answers.csv";
}

// Each row follows its CNF at once, so a suite that is cut short is whole as far as it goes.
class SuiteWriter {
 public:
  SuiteWriter(const std::string& folder, Service& service, v1::Limits limits, v1::Options options)
      : folder_(folder),
        service_(service),
        limits_(std::move(limits)),
        options_(std::move(options)),
        table_(MakeSuiteFolder(folder), OutputFile::Kind::kGrowing) {}

  void Add(const std::string& family, const Entrant& entrant, const std::vector<Method>& methods) {
    const KnownAnswer deal = entrant.planted == Verdict::kUndecided
                                 ? SolvedAnswer(service_, entrant, options_)
                                 : KnownAnswer{entrant.planted, "planted"};
    const std::string stem = names_.Fresh(entrant.deal.title);
    for (const Method& method : methods) {
      const std::string name =
          fmt::format("{}.{}.cnf", stem, absl::StrReplaceAll(method.name, {{":", "."}}));
      OutputFile file(folder_ / name);
      v1::CnfSummary cnf;
      try {
        cnf = FetchCnf(service_, entrant, CnfOptions(method.options, limits_),
                       [&](std::string_view text) { file.Write(text); });
      } catch (const EncodingRefused& refusal) {
        Note(fmt::format("{} refused {}: {}", method.name, entrant.deal.title,
                         RefusalWords(refusal)));
        ++refused_;
        continue;
      }
      // Any model is a win, so a lost deal has none. But a restricted CNF may lack a deal's wins.
      const KnownAnswer own = cnf.complete() || deal.verdict == Verdict::kUnwinnable
                                  ? deal
                                  : SolvedAnswer(service_, entrant, method.options);
      file.Commit();
      if (written_++ == 0) table_.Write(kAnswersHeader);
      ++answers_[own.verdict];
      table_.Commit(
          fmt::format("{},{},{},{},{},{},{},{},{},{},{}\n", name, CnfAnswerName(own.verdict),
                      own.rests_on, CsvText(family), CsvText(entrant.deal.title),
                      ToString(own.verdict == Verdict::kWinnable ? own.verdict : deal.verdict),
                      method.name, cnf.complete() ? "complete" : "restricted", cnf.variables(),
                      cnf.clauses(), cnf.fingerprint()));
    }
  }

  std::string Summary() {
    if (written_ == 0) throw InputError("", "no CNF was written, since every one was refused");
    return fmt::format("{} lists {}: {} satisfiable, {} unsatisfiable, {} unknown{}\n",
                       table_.path(), Counted(written_, "CNF"), answers_[Verdict::kWinnable],
                       answers_[Verdict::kUnwinnable], answers_[Verdict::kUndecided],
                       refused_ > 0 ? fmt::format("; {} more refused", refused_) : "");
  }

 private:
  std::filesystem::path folder_;
  Service& service_;
  v1::Limits limits_;
  v1::Options options_;
  OutputFile table_;
  FileNames names_;
  std::map<Verdict, int64_t> answers_;
  int64_t written_ = 0;
  int64_t refused_ = 0;
};

}  // namespace

void WriteSuite(const std::string& folder, const std::vector<Entrants>& families,
                const std::vector<std::string>& encodings, const v1::Options& options,
                const ServiceFlags& service_flags, const InstanceLimits& limits) {
  Service service(service_flags, limits);
  const v1::DescribeResponse offer = service.Call(&Service::Stub::Describe, {});
  const std::vector<std::vector<Method>> methods =
      ParseMethods(encodings, families, offer, options);
  uint64_t total = 0;
  for (size_t f = 0; f < families.size(); ++f) {
    total += families[f].count;
    for (const Method& method : methods[f]) {
      if (!method.options.encoding().empty() && method.options.sat_options().empty()) continue;
      throw InputError("--encodings",
                       method.name + " is a way to solve, and a suite takes only CNFs");
    }
  }
  SuiteWriter suite(folder, service, offer.limits(), options);
  {
    ProgressBar progress("instances", total);
    uint64_t done = 0;
    for (size_t f = 0; f < families.size(); ++f) {
      for (int index = 0; index < families[f].count; ++index) {
        const Entrant entrant = families[f].make(index);
        RequireKnownRules(service_flags, entrant.deal.message);
        suite.Add(families[f].family, entrant, methods[f]);
        progress.Show(++done);
      }
    }
  }
  Print(suite.Summary());
}

}  // namespace dealproof
