// Runs the program, in a folder of its own.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <grpcpp/server_builder.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class Laboratory : public ::testing::Test {
 protected:
  // Returns the exit code. The output goes to the files "out" and "err".
  int Dealproof(const std::string& arguments) const {
    const std::string command = R"(cd "$1" && "$0" )" + arguments + " > out 2> err";
    return Process({"sh", "-c", command, Program("dealproof"), folder_.Path("")}).Wait().code;
  }

  std::string Path(const std::string& name) const { return folder_.Path(name); }
  std::string File(const std::string& name) const { return ReadWhole(Path(name)); }
  void Write(const std::string& name, const std::string& text) const { folder_.Write(name, text); }

  void ExpectBadInput(const std::string& arguments, const std::string& message) const {
    EXPECT_EQ(Dealproof(arguments), 2) << arguments;
    EXPECT_THAT(File("err"), HasSubstr(message));
  }

 private:
  ScratchFolder folder_;
};

// Says that everything is winnable, but for its encoding "gloomy". "picky" refuses.
class QuarrellingService final : public v1::DealproofService::Service {
 public:
  QuarrellingService() {
    grpc::ServerBuilder builder;
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port_);
    server_ = builder.RegisterService(this).BuildAndStart();
  }

  std::string Flag() const { return fmt::format(" --server 127.0.0.1:{}", port_); }

  grpc::Status Describe(grpc::ServerContext* /*context*/, const v1::DescribeRequest* /*request*/,
                        v1::DescribeResponse* response) override {
    response->mutable_limits()->set_default_time_seconds(5);
    for (const char* name : {"sunny", "gloomy", "picky"}) {
      v1::Encoding& encoding = *response->add_encodings();
      encoding.set_name(name);
      encoding.set_game(v1::GAME_GOLF);
    }
    return grpc::Status::OK;
  }

  grpc::Status Solve(grpc::ServerContext* /*context*/, const v1::SolveRequest* request,
                     v1::SolveResponse* response) override {
    const std::string& encoding = request->options().encoding();
    if (encoding == "picky") return {grpc::INVALID_ARGUMENT, "not this one"};
    if (request->instance().deal() == "9") return {grpc::INTERNAL, "out of order"};
    response->mutable_result()->set_verdict(encoding == "gloomy" ? v1::VERDICT_UNWINNABLE
                                                                 : v1::VERDICT_WINNABLE);
    response->mutable_result()->mutable_statistics()->set_work(request->options().at_most_one());
    return grpc::Status::OK;
  }

 private:
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

TEST_F(Laboratory, ReducedProblemsAreSolvedAndMappedBothWays) {
  for (const std::string problem : {"3sat", "hamiltonian-path", "swap-or-not", "dag-path-cover"}) {
    SCOPED_TRACE(problem);
    const std::string reduce = "reduce " + problem;
    const std::string random =
        reduce + (problem == "dag-path-cover" ? " --random 9" : " --random 4");
    ASSERT_EQ(Dealproof(random + " --source problem --solution planted --output deal"), 0);
    ASSERT_EQ(Dealproof("solve deal --moves found.csv"), 0) << File("err");
    ASSERT_EQ(Dealproof(reduce + " problem --back found.csv --output found"), 0) << File("err");
    for (const std::string solution : {"found", "planted"}) {
      ASSERT_EQ(
          Dealproof(fmt::format("{} problem --forward {} --output again.csv", reduce, solution)),
          0);
      EXPECT_EQ(Dealproof("verify deal --moves again.csv"), 0);
    }
    ASSERT_EQ(Dealproof(random + " --answer no --output deal"), 0);
    EXPECT_EQ(Dealproof("solve deal"), 1);
  }
}

TEST_F(Laboratory, ReduceTakesEndsAndDirection) {
  Write("line", "p edge 3 2\ne 1 2\ne 2 3\n");
  ASSERT_EQ(Dealproof("reduce hamiltonian-path line --from 3 --to 1 --output deal"), 0);
  EXPECT_EQ(Dealproof("solve deal"), 0);
  ASSERT_EQ(Dealproof("reduce hamiltonian-path line --from 3 --to 1 --directed --output deal"), 0);
  EXPECT_EQ(Dealproof("solve deal"), 1);

  Write("path", "1 3 2");
  ExpectBadInput("reduce hamiltonian-path line --to 2 --forward path", "path: solution: the graph");
  ExpectBadInput("reduce hamiltonian-path line --to 4", "to: must be from 1 to 3");
  ExpectBadInput("reduce 3sat line", "line: line 1: expected 'p cnf");
  ExpectBadInput("reduce 3sat", "give a FILE or --random");
  ExpectBadInput("reduce sat3 line", "unknown problem");
}

TEST_F(Laboratory, CompareRunsEveryEncodingAndSearch) {
  ASSERT_EQ(Dealproof("compare --preset golf --deals 1..3 --sizes 4,5 --search --repeats 2 "
                      "--csv runs.csv --html report.html --plots plot"),
            0)
      << File("err");
  EXPECT_THAT(File("out"), ContainsRegex("\ntime-indexed +12/12 "));
  EXPECT_THAT(File("out"), ContainsRegex("\nsearch +5 +6/6 "));
  EXPECT_THAT(File("runs.csv"), HasSubstr("\"golf, deal 3, size 5\",5,search,1,"));
  EXPECT_THAT(File("report.html"), HasSubstr(File("plot-growth.svg")));

  ASSERT_EQ(Dealproof("compare --family swap-or-not --sizes 4 --count 2 --encodings sat --json"),
            0);
  EXPECT_THAT(File("out"), ContainsRegex("\"winnable\": 2,\n *\"unwinnable\": 2,"));
}

TEST_F(Laboratory, ARunCutShortByCpuTimeIsUndecidedAndKeepsItsSize) {
  // The CNF is large enough for a SAT worker. The kernel would end one whose time went uncounted.
  const Ended ended =
      Process({"prlimit", "--cpu=10", Program("dealproof"), "compare", "--preset=the-game",
               "--deals=1", "--hand=4", "--encodings=time-indexed", "--cpu-time", "--time-limit=1",
               "--csv=" + Path("runs.csv")})
          .Wait();
  ASSERT_EQ(ended.code, 0) << ended.err;
  EXPECT_THAT(File("runs.csv"), ContainsRegex("time-indexed,0,undecided,time,[1-9][0-9]+,[1-9]"));
  ASSERT_EQ(Dealproof("compare --preset golf --deals 1..4 --encodings search --cpu-time"), 0);
  EXPECT_THAT(File("out"), ContainsRegex("\nsearch +4/4 +2 +2 "));
}

TEST_F(Laboratory, CompareRefusesBadInputBeforeSolving) {
  const std::string golf = "compare --preset golf --deals 1 ";
  ExpectBadInput("compare", "give FILEs");
  ExpectBadInput(golf + "--encodings time-index", "did you mean 'time-indexed'?");
  ExpectBadInput(golf + "--encodings sat:pairs", "unknown setting");
  ExpectBadInput(golf + "--sizes 13,20000", "past the limit");
  ExpectBadInput(golf + "--html no/such/folder/report.html", "no/such/folder");
  ExpectBadInput("compare --preset golf --deals 1..99999999999999999999", "at most 1000000");
  ExpectBadInput("compare --family 3sat --sizes 4 --wrap", "takes no preset");
}

TEST_F(Laboratory, ADisagreementIsLoudAndSavesTheInstance) {
  const QuarrellingService service;
  EXPECT_EQ(Dealproof("compare --preset golf --deals 2 --html report.html" + service.Flag()), 4);
  EXPECT_THAT(File("err"), HasSubstr("DISAGREEMENT on golf, deal 2, sunny (seed 0) says winnable, "
                                     "but gloomy (seed 0) says unwinnable"));
  EXPECT_THAT(File("report.html"), HasSubstr("saved as disagreement-1.json"));
  ASSERT_EQ(Dealproof("convert --preset golf --deal 2"), 0);
  EXPECT_EQ(File("disagreement-1.json"), File("out"));

  EXPECT_EQ(
      Dealproof("compare --family 3sat --sizes 4 --count 1 --encodings sunny" + service.Flag()), 4);
  EXPECT_THAT(File("err"), HasSubstr("but its generator says unwinnable"));
  EXPECT_THAT(File("err"), HasSubstr("disagreement-2.json"));
}

TEST_F(Laboratory, ARefusalIsUndecidedAndAFailureKeepsWhatWasDone) {
  const QuarrellingService service;
  const std::string compare =
      "compare --preset golf --encodings sunny:product,picky --csv runs.csv";
  EXPECT_EQ(Dealproof(compare + " --deals 1..2" + service.Flag()), 0);
  EXPECT_THAT(File("out"), ContainsRegex("\npicky +0/2 .* refused +10.0 s\n"));
  EXPECT_THAT(File("out"), HasSubstr("picky refused golf, deal 1: not this one\n"));
  EXPECT_THAT(File("runs.csv"), HasSubstr(fmt::format("sunny:product,0,winnable,,0,0,{},",
                                                      +v1::AT_MOST_ONE_PRODUCT)));

  EXPECT_EQ(Dealproof(compare + " --deals 6..10" + service.Flag()), 4);
  EXPECT_THAT(File("out"), HasSubstr("(stopped after 3 of 5)"));
  EXPECT_THAT(File("err"), HasSubstr("out of order"));
  EXPECT_EQ(std::ranges::count(File("runs.csv"), '\n'), 1 + 3 * 2);
}

}  // namespace
}  // namespace dealproof::testing
