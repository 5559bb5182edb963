// The calls as plain functions, in a program that has no gRPC.

#include "api/calls.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "games/rules/input_error.h"
#include "proto/play_order_proto.h"
#include "tests/support/messages.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::ElementsAre;

const char* const kWonGolf = R"(instance { preset: "golf" deal: "2" })";
const char* const kLostGolf = R"(instance { preset: "golf" deal: "3" })";

struct CountingHost : api::Host {
  std::unique_ptr<SatSolver> NewSolver(const SatSolver::Setup& setup) override {
    ++solvers;
    return Host::NewSolver(setup);
  }
  api::Spool NewSpool() override {
    return api::Spool(std::tmpfile(), [this](int64_t bytes) {
      disk += bytes;
      if (disk > most_disk) throw api::Overloaded("SPOOL_FULL", "no room");
    });
  }

  int solvers = 0;
  int64_t disk = 0;
  int64_t most_disk = 1 << 30;
};

class PlainCalls : public ::testing::Test {
 protected:
  template <typename Request, typename Response>
  std::vector<Response> Call(void (*function)(const Request&, const api::CallBudget&,
                                              const api::Reply<Response>&),
                             const std::string& request) {
    std::vector<Response> responses;
    function(Parsed<Request>(request), {limits_, host_, stop_, answer_by_},
             [&](const Response& response) { responses.push_back(response); });
    return responses;
  }

  api::Limits limits_;
  CountingHost host_;
  StopSignal stop_;
  Clock::time_point answer_by_ = Clock::time_point::max();
};

TEST_F(PlainCalls, SolveAndVerifyWithTheHostsSolver) {
  const v1::Result won =
      Call(api::Solve, std::string(kWonGolf) + "options { engine: ENGINE_SAT }").at(0).result();
  EXPECT_EQ(won.verdict(), v1::VERDICT_WINNABLE);
  EXPECT_EQ(host_.solvers, 1);
  std::string moves;
  ASSERT_TRUE(google::protobuf::TextFormat::PrintToString(won.play_order(), &moves));
  EXPECT_EQ(Call(api::Verify, kWonGolf + ("play_order {" + moves + "}")).at(0).outcome(),
            v1::OUTCOME_WINS);
  EXPECT_EQ(Call(api::Solve, kLostGolf).at(0).result().verdict(), v1::VERDICT_UNWINNABLE);
}

TEST_F(PlainCalls, VerifyReturnsTheInstanceAsRead) {
  EXPECT_FALSE(Call(api::Verify, kWonGolf).at(0).has_instance());
  const std::string unseen =
      R"(instance { preset: "golf" text: "Talon: 2 unseen\nFoundations: 10h\n: ?? 9s" })";
  const v1::GolfCards read =
      Call(api::Verify, unseen + "with_instance: true").at(0).instance().golf();
  EXPECT_EQ(read.foundation(), "TH");
  EXPECT_THAT(read.stock(), ElementsAre("??", "??"));
  EXPECT_THAT(read.columns().at(0).cards(), ElementsAre("??", "9S"));

  // Moves and certificates are never judged on stand-ins.
  for (const char* rest :
       {"", "with_instance: true play_order {}", R"(with_instance: true certificate: "")"}) {
    EXPECT_THROW(Call(api::Verify, unseen + rest), InputError);
  }
}

TEST_F(PlainCalls, StreamInOrder) {
  const std::vector<Verdict> known = KnownVerdicts("golf");
  int deal = 0;
  for (const v1::SurveyResponse& response :
       Call(api::Survey, R"(instance { preset: "golf" } first_deal: "1" last_deal: "50")")) {
    for (const v1::DealVerdict& judged : response.verdicts()) {
      EXPECT_EQ(judged.verdict(), ToProto(known[deal]));
      EXPECT_EQ(judged.deal(), std::to_string(++deal));
    }
  }
  EXPECT_EQ(deal, 50);
  std::vector<std::string> winnable;
  for (const auto& dealt :
       Call(api::Deal, R"(instance { preset: "golf" } count: 3 winnable: true)")) {
    winnable.push_back(dealt.deal());
  }
  EXPECT_THAT(winnable, ElementsAre("2", "4", "5"));
}

TEST_F(PlainCalls, OnlyAdviseAndSimulateTakeUnseenCards) {
  // Of the 48 unseen cards, three 6s and three 8s win.
  const std::string table = R"({ golf { columns { cards: "7H" } foundation: "2S" stock: "??"
                                        gone: "6H" gone: "8H" } })";
  const v1::AdviseResponse advice = Call(api::Advise, "instance" + table).at(0);
  EXPECT_TRUE(advice.chance().exact());
  EXPECT_NEAR(advice.chance().value(), 6.0 / 48, 1e-6);
  EXPECT_EQ(advice.line(0).golf().card(), "??");

  uint64_t games = 0;
  const auto parts = Call(api::Simulate, "games: 4000 instances" + table);
  for (const v1::SimulateResponse& part : parts) {
    for (const v1::DealGames& deal : part.deals()) games += deal.games();
  }
  EXPECT_EQ(games, 4000);
  EXPECT_LT(parts.back().total().low(), 6.0 / 48);
  EXPECT_GT(parts.back().total().high(), 6.0 / 48);

  EXPECT_THROW(Call(api::Solve, "instance" + table), InputError);
  EXPECT_THROW(Call(api::Analyze, "instance" + table), InputError);
  EXPECT_THROW(Call(api::Verify, "instance" + table), InputError);
  EXPECT_THROW(Call(api::Encode, "instance" + table), InputError);
  EXPECT_THROW(Call(api::Prove, "instance" + table), InputError);
}

TEST_F(PlainCalls, ASimulationRefusesWhatItCannotDo) {
  const std::string deal = R"(instances { preset: "golf" deal: "1" })";
  for (const auto& [request, field] : std::map<std::string, std::string>{
           {"", "instances"},
           {deal + "games: 0", "games"},
           {deal + "games: 4000000000", "games"},
           {deal + "player: 9", "player"},
           {deal + "options { engine: ENGINE_SAT }", "options"},
           {deal + R"(instances { preset: "golf" deal: "0" })", "instances[1].deal"}}) {
    try {
      Call(api::Simulate, request);
      ADD_FAILURE() << "accepted " << request;
    } catch (const InputError& error) {
      EXPECT_EQ(error.where(), field);
    }
  }
}

TEST_F(PlainCalls, AFailureNamesItsField) {
  const v1::SolveBatchResponse response =
      Call(api::SolveBatch, R"(id: "x" instance { preset: "golf" deal: "0" })").at(0);
  EXPECT_EQ(response.id(), "x");
  EXPECT_EQ(response.error().code(), static_cast<int>(api::Code::kInvalidArgument));
  EXPECT_EQ(response.error().field(), "instance.deal");
}

TEST_F(PlainCalls, ACancelledCallGivesNoHalfAnswer) {
  stop_.Raise(Limit::kCancelled);
  const std::string hard =
      R"(instance { preset: "the-game" deal: "1" the_game_rules { hand: 5 } })";
  EXPECT_THROW(Call(api::Solve, hard), api::Cancelled);
  EXPECT_THROW(Call(api::Solve, hard + "options { best: true }"), api::Cancelled);
  EXPECT_THROW(Call(api::SolveBatch, hard), api::Cancelled);
  EXPECT_THROW(Call(api::Analyze, hard), api::Cancelled);
  EXPECT_THROW(Call(api::Decode, hard), api::Cancelled);
  EXPECT_THROW(Call(api::Encode, hard), api::Cancelled);
  EXPECT_THROW(Call(api::Prove, hard), api::Cancelled);
  EXPECT_THROW(Call(api::Certify, hard), api::Cancelled);
  EXPECT_THROW(Call(api::Deal, hard + "winnable: true"), api::Cancelled);
  EXPECT_THROW(Call(api::Advise, hard), api::Cancelled);
  EXPECT_THROW(Call(api::Simulate, R"(instances { preset: "golf" deal: "1" } player: PLAYER_BEST)"),
               api::Cancelled);
}

TEST_F(PlainCalls, ALateCallStillHasWhatTheProtoPromises) {
  answer_by_ = Clock::now();
  const std::string hard =
      R"(instance { preset: "the-game" deal: "1" the_game_rules { hand: 5 } })";
  const v1::AnalyzeResponse hints = Call(api::Analyze, hard).at(0);
  EXPECT_EQ(hints.result().limit(), v1::LIMIT_TIME);
  EXPECT_EQ(hints.moves_size(), 5 * 4);
  const v1::Result best = Call(api::Solve, hard + "options { best: true }").at(0).result();
  EXPECT_EQ(best.limit(), v1::LIMIT_TIME);
  EXPECT_TRUE(best.has_score());
  const v1::AdviseResponse advice = Call(api::Advise, hard).at(0);
  EXPECT_EQ(advice.limit(), v1::LIMIT_TIME);
  EXPECT_EQ(advice.moves_size(), 5 * 4);
  EXPECT_FALSE(advice.no_chance());
}

TEST_F(PlainCalls, AProofIsOnDiskOnceAndWithinTheAllowance) {
  int64_t streamed = 0;
  for (const v1::ProveResponse& part : Call(api::Prove, kLostGolf)) {
    streamed += std::ssize(part.cnf()) + std::ssize(part.proof());
  }
  EXPECT_GT(streamed, 100'000);
  EXPECT_EQ(host_.disk, streamed);

  host_.most_disk = host_.disk + 1000;
  EXPECT_THROW(Call(api::Prove, kLostGolf), api::CallError);
}

TEST_F(PlainCalls, ACertificateFollowsItsResultAndVerifyChecksIt) {
  const std::string lost =
      R"(instance { preset: "the-game" deal: "1" the_game_rules { hand: 3 } })";
  const std::vector<v1::CertifyResponse> parts = Call(api::Certify, lost);
  EXPECT_EQ(parts.at(0).result().verdict(), v1::VERDICT_UNWINNABLE);
  EXPECT_EQ(parts.at(0).result().limit(), v1::LIMIT_UNSPECIFIED);
  v1::VerifyRequest request;
  for (const v1::CertifyResponse& part : parts)
    *request.mutable_certificate() += part.certificate();
  EXPECT_EQ(host_.disk, std::ssize(request.certificate()));
  std::string certificate;
  ASSERT_TRUE(google::protobuf::TextFormat::PrintToString(request, &certificate));

  EXPECT_EQ(Call(api::Verify, lost + certificate).at(0).outcome(), v1::OUTCOME_LOSS_PROVED);
  const v1::VerifyResponse empty = Call(api::Verify, lost + R"(certificate: "")").at(0);
  EXPECT_EQ(empty.outcome(), v1::OUTCOME_LOSS_NOT_PROVED);
  EXPECT_EQ(empty.reason(), "it is cut short");
  EXPECT_THROW(Call(api::Verify, lost + certificate + "play_order {}"), InputError);

  limits_.instance_memory_bytes = 1000;
  EXPECT_THROW(Call(api::Verify, lost + certificate), InputError);
  limits_ = {};
  answer_by_ = Clock::now();
  EXPECT_THROW(Call(api::Verify, lost + certificate), api::CallError);
  stop_.Raise(Limit::kCancelled);
  EXPECT_THROW(Call(api::Verify, lost + certificate), api::Cancelled);
}

TEST_F(PlainCalls, WithoutACertificateThereIsOnlyTheResult) {
  const std::vector<v1::CertifyResponse> won = Call(api::Certify, kWonGolf);
  ASSERT_EQ(won.size(), 1);
  EXPECT_EQ(won[0].result().verdict(), v1::VERDICT_WINNABLE);

  limits_.proof_bytes = 10;
  const std::vector<v1::CertifyResponse> lost = Call(api::Certify, kLostGolf);
  ASSERT_EQ(lost.size(), 1);
  EXPECT_EQ(lost[0].result().verdict(), v1::VERDICT_UNWINNABLE);
  EXPECT_EQ(lost[0].result().limit(), v1::LIMIT_CERTIFICATE_SIZE);
}

}  // namespace
}  // namespace dealproof::testing
