// No request may take the server down or starve the rest.

#include <gmock/gmock.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>
#include <gtest/gtest.h>

#include <csignal>
#include <list>
#include <thread>

#include "tests/support/requests.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;

TEST(Load, QuickRequestsAndHealthPassLongSolves) {
  const ServerProcess server({"--threads=1", kWithMetrics});
  const OpenSolve first(server, EndlessRequest());
  const OpenSolve second(server, EndlessRequest());
  ASSERT_TRUE(server.AwaitLoad(1, 1));
  EXPECT_EQ(VerdictOf(server, DealRequest("golf", 2)), v1::VERDICT_WINNABLE);
  EXPECT_TRUE(server.Healthy());
  const std::string golf = R"(instance { preset: "golf" })";
  EXPECT_EQ(Ask(server, &Stub::Deal, Parsed<v1::DealRequest>(golf + "count: 3")).response.size(),
            3U);
  const auto survey = Parsed<v1::SurveyRequest>(golf + R"(first_deal: "1" last_deal: "3")");
  EXPECT_TRUE(Ask(server, &Stub::Survey, survey).status.ok());
}

TEST(Load, OnlyVerdictsThatAreSentAreCounted) {
  const ServerProcess server({"--threads=2", kWithMetrics});
  const auto two =
      Parsed<v1::DealRequest>(R"(instance { preset: "golf" } count: 2 winnable: true)");
  EXPECT_EQ(Ask(server, &Stub::Deal, two).response.size(), 2U);
  OpenSolve cancelled(server, EndlessRequest());
  ASSERT_TRUE(server.AwaitLoad(1, 0));
  cancelled.Cancel();
  ASSERT_TRUE(server.AwaitLoad(0, 0));
  EXPECT_EQ(server.Metric(R"(dealproof_verdicts_total{engine="search",verdict="winnable"})"), 2);
  EXPECT_EQ(server.Metric(R"(dealproof_verdicts_total{engine="search",verdict="undecided"})"), 0);
  EXPECT_EQ(server.Metric(R"(dealproof_verdicts_total{engine="sat",verdict="undecided"})"), 0);
}

TEST(Load, CancellingStopsRunningAndQueuedWork) {
  const ServerProcess server({"--threads=1", kWithMetrics});
  OpenSolve running(server, EndlessRequest());
  ASSERT_TRUE(server.AwaitLoad(1, 0));
  OpenSolve queued(server, EndlessRequest());
  ASSERT_TRUE(server.AwaitLoad(1, 1));
  queued.Cancel();
  EXPECT_TRUE(server.AwaitLoad(1, 0));
  running.Cancel();
  EXPECT_TRUE(server.AwaitLoad(0, 0));
}

TEST(Load, AKilledClientStopsItsSurvey) {
  const ServerProcess server({"--threads=2", kWithMetrics});
  Process client({Program("dealproof"), "survey", "--preset=the-game", "--hand=5", "--deals=1..100",
                  "--encoding=successor", "--time-limit=600", "--threads=2", "--server",
                  server.address()});
  ASSERT_TRUE(server.AwaitLoad(2, 0));
  EXPECT_EQ(VerdictOf(server, DealRequest("golf", 1)), v1::VERDICT_UNWINNABLE);
  client.Signal(SIGKILL);
  EXPECT_TRUE(server.AwaitLoad(0, 0));
}

TEST(Load, ADeadlineGivesUndecidedEvenInTheQueue) {
  const ServerProcess server({"--threads=1", kWithMetrics});
  const auto limit_within_deadline = [&] {
    grpc::ClientContext context;
    context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(4));
    v1::SolveResponse response;
    EXPECT_TRUE(server.stub().Solve(&context, EndlessRequest(), &response).ok());
    return response.result().limit();
  };
  auto running = std::async(std::launch::async, limit_within_deadline);
  EXPECT_EQ(limit_within_deadline(), v1::LIMIT_TIME);
  EXPECT_EQ(running.get(), v1::LIMIT_TIME);
}

TEST(Load, AnAnalysisWhoseTimeRunsOutInTheQueueListsItsMoves) {
  const ServerProcess server({"--threads=1", kWithMetrics});
  const OpenSolve running(server, EndlessRequest());
  ASSERT_TRUE(server.AwaitLoad(1, 0));
  v1::AnalyzeRequest request;
  *request.mutable_instance() = EndlessRequest().instance();
  *request.mutable_options() = EndlessRequest().options();
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(4));
  v1::AnalyzeResponse hints;
  EXPECT_TRUE(server.stub().Analyze(&context, request, &hints).ok());
  EXPECT_EQ(hints.result().limit(), v1::LIMIT_TIME);
  EXPECT_EQ(hints.moves_size(), 5 * 4);
}

TEST(Load, OneCallerCannotKeepAnotherOutOfTheQueue) {
  const ServerProcess server({"--threads=1", "--max-waiting=3", kWithMetrics});
  std::list<OpenSolve> calls;
  for (int waiting = 0; waiting <= 3; ++waiting) {
    calls.emplace_back(server, EndlessRequest());
    ASSERT_TRUE(server.AwaitLoad(1, waiting));
  }
  EXPECT_EQ(Dealproof({"hint", "--preset=golf", "--deal=2", "--server", server.address()}).code, 0);
  EXPECT_EQ(calls.back().Wait().code(), grpc::RESOURCE_EXHAUSTED);
}

TEST(Load, AFullQueueRefusesWithARetryHint) {
  const ServerProcess server({"--threads=1", "--max-waiting=1", "--max-streams=0", kWithMetrics});
  const OpenSolve running(server, EndlessRequest());
  ASSERT_TRUE(server.AwaitLoad(1, 0));
  const OpenSolve queued(server, EndlessRequest());
  ASSERT_TRUE(server.AwaitLoad(1, 1));
  grpc::ClientContext context;
  v1::SolveResponse unused;
  const grpc::Status refused = server.stub().Solve(&context, DealRequest("golf", 1), &unused);
  EXPECT_TRUE(context.GetServerTrailingMetadata().contains("grpc-retry-pushback-ms"));
  EXPECT_EQ(refused.error_code(), grpc::RESOURCE_EXHAUSTED);
  EXPECT_THAT(refused.error_details(), HasSubstr("google.rpc.RetryInfo"));
  EXPECT_THAT(Ask(server, &Stub::Deal, v1::DealRequest()).status.error_details(),
              HasSubstr("TOO_MANY_STREAMS"));
}

TEST(Load, AReaderThatStopsPausesItsStream) {
  const ServerProcess server({"--threads=1", kWithMetrics});
  const auto request = Parsed<v1::DealRequest>(R"(
      instance { preset: "golf" golf_rules { columns: 1 rows: 1 } }
      winnable: true count: 100000000)");
  grpc::ClientContext context;
  // A fixed, small window, so that the buffers on the way fill soon.
  grpc::ChannelArguments small_window;
  small_window.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  const auto stub = v1::DealproofService::NewStub(grpc::CreateCustomChannel(
      server.address(), grpc::InsecureChannelCredentials(), small_window));
  const auto reader = stub->Deal(&context, request);
  v1::DealResponse response;
  ASSERT_TRUE(reader->Read(&response));
  const std::string won = R"(dealproof_verdicts_total{engine="search",verdict="winnable"})";
  double paused_at = 0;
  EXPECT_TRUE(Eventually([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    const double now = server.Metric(won);
    return std::exchange(paused_at, now) == now;
  }));
  EXPECT_GT(paused_at, 0);
  EXPECT_TRUE(server.AwaitLoad(0, 0));
  EXPECT_TRUE(Eventually([&] {
    for (int i = 0; i < 20; ++i) reader->Read(&response);
    return server.Metric(won) > paused_at;
  }));
  context.TryCancel();
}

TEST(Load, ARequestThatSwellsIsRefusedWhileItIsParsed) {
  const ServerProcess server({"--server-memory-mib=128"});
  v1::SolveRequest request;
  for (int i = 0; i < 1'000'000; ++i)
    request.mutable_instance()->mutable_the_game_rules()->add_piles();
  EXPECT_THAT(Ask(server, &Stub::Solve, request).status.error_details(), HasSubstr("MEMORY_FULL"));
  EXPECT_EQ(VerdictOf(server, DealRequest("golf", 2)), v1::VERDICT_WINNABLE);
}

TEST(Load, ACnfTooLargeIsRefusedAndAutoAnswersWithoutIt) {
  const ServerProcess server({"--instance-memory-mib=4"});
  const grpc::Status refused = Ask(server, &Stub::Solve, EndlessRequest()).status;
  EXPECT_EQ(refused.error_code(), grpc::INVALID_ARGUMENT);
  EXPECT_THAT(refused.error_details(), HasSubstr("CNF_TOO_LARGE"));
  EXPECT_EQ(VerdictOf(server, DealRequest("the-game", 1)), v1::VERDICT_WINNABLE);
}

}  // namespace
}  // namespace dealproof::testing
