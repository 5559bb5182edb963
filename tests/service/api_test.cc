// Each call, against a real server process.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <thread>

#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"
#include "proto/play_order_proto.h"
#include "tests/support/requests.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// The field of a BadRequest detail.
std::string FieldAtFault(const grpc::Status& status) {
  google::rpc::Status details;
  details.ParseFromString(status.error_details());
  for (const auto& detail : details.details()) {
    google::rpc::BadRequest bad;
    if (status.error_code() == grpc::INVALID_ARGUMENT && detail.UnpackTo(&bad))
      return bad.field_violations(0).field();
  }
  return "no field: " + status.error_message();
}

class Api : public ::testing::Test {
 protected:
  template <typename Method, typename Request>
  auto Call(Method method, const Request& request) {
    return Ask(server_, method, request);
  }

  v1::Result Solved(const std::string& request) {
    return Call(&Stub::Solve, Parsed<v1::SolveRequest>(request)).response.result();
  }

  ServerProcess server_{{"--threads=2", "--max-cards=1000", "--max-deals=5000"}};
};

TEST_F(Api, SolvesAndVerifiesEveryPresetByEitherEngine) {
  const v1::DescribeResponse described = Call(&Stub::Describe, v1::DescribeRequest()).response;
  EXPECT_EQ(described.presets_size(), 12);
  EXPECT_EQ(described.limits().cards(), 1000);
  int wins = 0;
  for (const v1::Preset& preset : described.presets()) {
    v1::SolveRequest request = DealRequest(preset.name(), 2);
    const bool by_sat = preset.name() == "golf" || preset.name() == "the-game";
    request.mutable_options()->set_engine(by_sat ? v1::ENGINE_SAT : v1::ENGINE_SEARCH);
    request.mutable_options()->set_work_limit(3'000'000);
    const v1::Result result = Call(&Stub::Solve, request).response.result();
    EXPECT_EQ(result.rules().DebugString(), preset.rules().DebugString());
    EXPECT_EQ(result.statistics().engine(), request.options().engine());
    EXPECT_EQ(result.statistics().clauses() > 0, by_sat);
    if (result.verdict() != v1::VERDICT_WINNABLE) continue;
    ++wins;
    v1::VerifyRequest verify;
    *verify.mutable_instance() = request.instance();
    *verify.mutable_play_order() = result.play_order();
    EXPECT_EQ(Call(&Stub::Verify, verify).response.outcome(), v1::OUTCOME_WINS) << preset.name();
    verify.mutable_instance()->set_deal("3");
    EXPECT_EQ(Call(&Stub::Verify, verify).response.outcome(), v1::OUTCOME_ILLEGAL);
  }
  EXPECT_GE(wins, 7);
}

TEST_F(Api, UndecidedNamesItsLimit) {
  v1::SolveRequest request = EndlessRequest();
  request.mutable_options()->set_time_limit_seconds(0.05);
  EXPECT_EQ(Call(&Stub::Solve, request).response.result().limit(), v1::LIMIT_TIME);
  EXPECT_EQ(
      Solved(R"(instance { preset: "the-game" deal: "1" } options { work_limit: 1 })").limit(),
      v1::LIMIT_WORK);
  const std::string lost =
      R"(instance { text: "Hand: 1\nPlay: 1\nPiles: up\nJump: 0\nDeck: 2 1" })";
  EXPECT_EQ(Solved(lost).verdict(), v1::VERDICT_UNWINNABLE);
  const v1::Result restricted = Solved(lost + R"(options { encoding: "holding" })");
  EXPECT_EQ(restricted.verdict(), v1::VERDICT_UNDECIDED);
  EXPECT_EQ(restricted.limit(), v1::LIMIT_RESTRICTED_ENCODING);
}

TEST_F(Api, BadInputNamesTheField) {
  const std::string golf = R"(instance { preset: "golf" deal: "1" })";
  const std::map<std::string, std::string> cases = {
      {"", "instance"},
      {R"(instance { preset: "gofl" deal: "1" })", "instance.preset"},
      {R"(instance { preset: "golf" deal: "0" })", "instance.deal"},
      {R"(instance { preset: "golf" deal: "1" golf_rules { ranks: 251 } })",
       "instance.golf_rules.ranks"},
      {R"(instance { golf { columns { cards: ["7H", "7h"] } } })",
       "instance.golf.columns[0].cards[1]"},
      {R"(instance { preset: "golf" text: "Foundations: 7H\n7X 8H" })", "instance.text"},
      {R"(instance { the_game { deck: 1 } the_game_rules { piles {} } })",
       "instance.the_game_rules.piles[0].kind"},
      {golf + R"(options { encoding: "holding" })", "options.encoding"},
      {golf + R"(options { sat_options { key: "quiet" } })", "options.sat_options"},
      {golf + R"(options { encoding: "successor" engine: ENGINE_SEARCH })", "options.engine"},
      {golf + "options { time_limit_seconds: 601 }", "options.time_limit_seconds"},
      {golf + "options { time_limit_seconds: nan }", "options.time_limit_seconds"},
      {golf + "options { work_limit: 0 }", "options.work_limit"}};
  for (const auto& [request, field] : cases) {
    EXPECT_EQ(FieldAtFault(Call(&Stub::Solve, Parsed<v1::SolveRequest>(request)).status), field);
  }
  const auto too_many =
      Parsed<v1::SurveyRequest>(R"(instance { preset: "golf" } first_deal: "1" last_deal: "5001")");
  EXPECT_EQ(FieldAtFault(Call(&Stub::Survey, too_many).status), "last_deal");
  const auto illegal = Parsed<v1::AnalyzeRequest>(golf + R"(played { golf { card: "AS" } })");
  EXPECT_EQ(FieldAtFault(Call(&Stub::Analyze, illegal).status), "played");
}

TEST_F(Api, ABatchAnswersEachIdOnceAndABadInstanceFailsAlone) {
  const std::vector<Verdict> known = KnownVerdicts("golf");
  grpc::ClientContext context;
  const auto stream = server_.stub().SolveBatch(&context);
  const std::jthread writer([&] {
    for (int deal = 0; deal <= 300; ++deal) {
      v1::SolveBatchRequest request;
      request.set_id(std::to_string(deal));
      *request.mutable_instance() = DealRequest("golf", deal).instance();
      stream->Write(request);
    }
    stream->WritesDone();
  });
  std::map<int, v1::SolveBatchResponse> responses;
  for (v1::SolveBatchResponse response; stream->Read(&response);) {
    EXPECT_TRUE(responses.emplace(std::stoi(response.id()), response).second);
  }
  EXPECT_TRUE(stream->Finish().ok());
  ASSERT_EQ(responses.size(), 301U);
  EXPECT_EQ(responses[0].error().field(), "instance.deal");
  for (int deal = 1; deal <= 300; ++deal) {
    EXPECT_EQ(responses[deal].result().verdict(), ToProto(known[deal - 1]));
  }
}

TEST_F(Api, ASurveyComesInOrder) {
  const std::vector<Verdict> known = KnownVerdicts("golf");
  const auto reply =
      Call(&Stub::Survey, Parsed<v1::SurveyRequest>(
                              R"(instance { preset: "golf" } first_deal: "101" last_deal: "900")"));
  ASSERT_TRUE(reply.status.ok());
  EXPECT_EQ(reply.response.front().rules().preset(), "golf");
  int deal = 100;
  for (const v1::SurveyResponse& response : reply.response) {
    for (const v1::DealVerdict& verdict : response.verdicts()) {
      ASSERT_EQ(verdict.verdict(), ToProto(known[deal]));
      ASSERT_EQ(verdict.deal(), std::to_string(++deal));
    }
  }
  EXPECT_EQ(deal, 900);
}

TEST_F(Api, DealCountsWinnableDealsAndReportsTheRest) {
  const auto dealt = [&](const std::string& request) {
    std::vector<std::string> deals;
    for (const v1::DealResponse& deal :
         Call(&Stub::Deal, Parsed<v1::DealRequest>(request)).response) {
      deals.push_back((deal.gave_up()        ? "gave up at "
                       : deal.has_instance() ? ""
                                             : "skipped ") +
                      deal.deal());
    }
    return deals;
  };
  EXPECT_THAT(dealt(R"(instance { preset: "golf" deal: "7" } count: 2)"), ElementsAre("7", "8"));
  EXPECT_THAT(dealt(R"(instance { preset: "golf" } count: 3 winnable: true)"),
              ElementsAre("2", "4", "5"));
  EXPECT_THAT(
      dealt(
          R"(instance { preset: "the-game" } winnable: true patience: 200 options { work_limit: 1 })"),
      ElementsAre("skipped 1", "skipped 2", "gave up at 2"));
  EXPECT_THAT(dealt(R"(instance { preset: "golf" deal: "100000000000000000000" } count: 2)"),
              ElementsAre("100000000000000000000", "gave up at 100000000000000000000"));
  const auto hard = Call(
      &Stub::Deal, Parsed<v1::DealRequest>(
                       R"(instance { preset: "golf" } count: 2 winnable: true band: BAND_HARD)"));
  ASSERT_EQ(hard.response.size(), 2U);
  EXPECT_EQ(hard.response[1].difficulty().band(), v1::BAND_HARD);
}

TEST_F(Api, DecodeTakesNoSolversWordAndChecksTheFingerprint) {
  const std::string instance = R"(instance { preset: "golf" deal: "2" })";
  const auto encoded = Call(&Stub::Encode, Parsed<v1::EncodeRequest>(instance)).response;
  ASSERT_GE(encoded.size(), 2U);
  EXPECT_TRUE(encoded[0].summary().complete());
  EXPECT_THAT(encoded[1].dimacs(), HasSubstr(encoded[0].summary().fingerprint()));
  auto decode = Parsed<v1::DecodeRequest>(instance + R"(model: "s UNSATISFIABLE")");
  decode.set_fingerprint(encoded[0].summary().fingerprint());
  EXPECT_EQ(Call(&Stub::Decode, decode).response.result().limit(), v1::LIMIT_NO_MODEL);
  decode.mutable_instance()->set_deal("3");
  EXPECT_EQ(Call(&Stub::Decode, decode).code(), grpc::INVALID_ARGUMENT);
}

}  // namespace
}  // namespace dealproof::testing
