#include <fmt/format.h>
#include <grpcpp/server_builder.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "tests/laboratory/fixture.h"

namespace dealproof::testing {
namespace {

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

TEST_F(Laboratory, EachFamilyIsRunWithTheEncodingsOfItsGameAndReportedApart) {
  ASSERT_EQ(Dealproof("compare --family 3sat:3 --family swap-or-not,hamiltonian-path --sizes 6 "
                      "--degree 3 --count 1 --answer yes --encodings stock-indexed,holding,search "
                      "--csv runs.csv --plots plot --html page --json"),
            0)
      << File("err");
  EXPECT_THAT(Cells("runs.csv", {"family", "size", "method", "verdict"}),
              ElementsAre("3sat|3|stock-indexed|winnable", "3sat|3|search|winnable",
                          "swap-or-not|6|holding|undecided", "swap-or-not|6|search|winnable",
                          "hamiltonian-path --degree 3|6|holding|undecided",
                          "hamiltonian-path --degree 3|6|search|winnable"));
  EXPECT_EQ(nlohmann::json::parse(File("out"))["families"][1]["sizeUnit"], "elements");
  EXPECT_THAT(File("page"), HasSubstr(File("plot-3sat-cactus.svg")));
  EXPECT_THAT(File("page"), HasSubstr(File("plot-swap-or-not-cactus.svg")));
  ASSERT_EQ(Dealproof("compare --report runs.csv"), 0);
  EXPECT_THAT(File("out"), ContainsRegex("^3sat\n.*\nswap-or-not\n.*\nhamiltonian-path --degree"));

  const std::string two = "compare --family 3sat,swap-or-not --sizes 4 ";
  ExpectBadInput(two + "--encodings stock-indexed", "swap-or-not is The Game, and none of them");
  ExpectBadInput(two + "--degree 3", "--degree: does not apply");
  ExpectBadInput(two + "--family 3sat:5", "3sat is given twice");
}

TEST_F(Laboratory, CompareTakesAFileWithADealToALine) {
  Write("decks", "Three decks\n2 3 4 5\n5 4 3 2\n3 2 5 4\n");
  const std::string compare =
      "compare decks --preset the-game --hand 2 --piles up --encodings search --csv runs.csv";
  ASSERT_EQ(Dealproof(compare), 0) << File("err");
  EXPECT_THAT(Cells("runs.csv", {"verdict"}), ElementsAre("winnable", "unwinnable", "winnable"));
  ASSERT_EQ(Dealproof(compare + " --deals 3,1"), 0);
  EXPECT_THAT(Cells("runs.csv", {"instance"}), ElementsAre("decks, deal 3", "decks, deal 1"));
  ExpectBadInput(compare + " --deals 4", "decks: has no deal 4");
  Write("decks", "2 3 4 5\n5 4 3 2\n3 3 5 4\n");
  ExpectBadInput(compare, "decks: line 3: ");
  Write("decks", "2 3 4 5\n");
  ExpectBadInput(compare + " --deals 1", "holds one deal");
}

TEST_F(Laboratory, AMethodSetsOptionsOfTheLinkedSolver) {
  const std::string golf = "compare --preset golf --deals 2 --csv runs.csv --encodings successor,";
  ExpectBadInput(golf + "successor:elimm=0", "--encodings: successor:elimm=0: ");
  ExpectBadInput(golf + "sat:elim=7", "--encodings: sat:elim=7: ");
  EXPECT_FALSE(std::filesystem::exists(Path("runs.csv")));

  ASSERT_EQ(Dealproof(golf + "successor:phase=0:restart=0 --solver m=minisat"), 0) << File("err");
  EXPECT_THAT(Cells("runs.csv", {"method", "verdict"}),
              ElementsAre("successor|winnable", "successor:phase=0:restart=0|winnable",
                          "successor@m|winnable"));
  EXPECT_NE(Rows("runs.csv")[0]["work"], Rows("runs.csv")[1]["work"]);
}

TEST_F(Laboratory, AServerThatWouldPassOverSatOptionsIsRefused) {
  const QuarrellingService service;
  EXPECT_EQ(Dealproof("compare --preset golf --deals 1 --encodings sunny:elim=0" + service.Flag()),
            4);
  EXPECT_THAT(File("err"), HasSubstr("the server does not take options for its SAT solver"));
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
  ExpectBadInput(golf + "--encodings sat:elim=no", "in 'elim=no', 'no' is not a whole number");
  ExpectBadInput(golf + "--encodings search:elim=0", "search has no SAT solver");
  ExpectBadInput("compare --preset golf --deals 1..5,4", "--deals: 4 is given twice");
  ExpectBadInput("compare --preset golf --deals 1..1,050", "write each in plain digits");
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
