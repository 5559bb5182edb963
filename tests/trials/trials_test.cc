// The service under load and faults.

#include "tests/trials/trials.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>

#include "proto/play_order_proto.h"
#include "tests/support/requests.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using Clock = std::chrono::steady_clock;

double MillisecondsSince(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

// One in 20 is malformed, one in 20 cancelled, one in 20 of The Game and one in 400 by SAT.
void SendMixedRequest(const ServerProcess& server, const std::vector<Verdict>& golf, int i) {
  const int deal = 1 + i % 1999;
  const int kind = i % 20;
  v1::SolveRequest request = DealRequest(kind == 2 ? "the-game" : "golf", deal);
  if (kind == 0) request.mutable_instance()->set_text("Talon: 7H 7H\n\x01");
  if (i % 400 == 3) request.mutable_options()->set_engine(v1::ENGINE_SAT);
  if (i % 400 == 1) request = EndlessRequest();
  grpc::ClientContext context;
  context.AddMetadata("x-request-id", std::to_string(i));
  std::jthread canceller;
  if (kind == 1) {
    canceller = std::jthread([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(i % 23));
      context.TryCancel();
    });
  }
  v1::SolveResponse response;
  const grpc::StatusCode code = server.stub().Solve(&context, request, &response).error_code();
  if (kind == 1 && code == grpc::CANCELLED) return;
  ASSERT_EQ(code, kind == 0 ? grpc::INVALID_ARGUMENT : grpc::OK) << i;
  if (kind == 0) return;
  ASSERT_EQ(response.result().verdict(), kind == 2 ? v1::VERDICT_WINNABLE : ToProto(golf[deal - 1]))
      << i;
}

TEST(Trials, ManyClientsWithMixedRequests) {
  const int requests = Sized(4'000, 100'000);
  const std::vector<Verdict> golf = KnownVerdicts("golf");
  ServerProcess server({"--threads=2", kWithMetrics});
  std::vector<int64_t> resident;
  for (int quarter = 0; quarter < 4; ++quarter) {
    InParallel(64, quarter * requests / 4, (quarter + 1) * requests / 4,
               [&](int i) { SendMixedRequest(server, golf, i); });
    ASSERT_TRUE(server.AwaitLoad(0, 0));
    resident.push_back(server.ResidentMib());
  }
  std::multiset<int> logged;
  server.Signal(SIGTERM);
  std::istringstream words(server.Wait().err);
  for (std::string word; words >> word;) {
    if (word.starts_with("id=")) logged.insert(std::stoi(word.substr(3)));
  }
  for (int i = 0; i < requests; ++i) {
    // A cancelled request may never have reached the server.
    ASSERT_TRUE(logged.count(i) == 1 || (i % 20 == 1 && !logged.contains(i))) << i;
  }
  fmt::print("{} requests; resident MiB after each quarter: {}\n", requests,
             fmt::join(resident, ", "));
  EXPECT_TRUE(!kMeasuresMemory || resident.back() < resident.front() + 100);
}

TEST(Trials, TenTimesTheCapacity) {
  const int waiting = Sized(6, 60);
  const int capacity = 2 * 4 + waiting;  // The seats of the four lanes, and the queue.
  const ServerProcess server(
      {"--threads=2", fmt::format("--max-waiting={}", waiting), kWithMetrics});
  std::mutex mutex;
  std::vector<double> refusals;
  std::vector<grpc::ClientContext> contexts(10 * capacity);
  std::jthread flood([&] {
    InParallel(10 * capacity, 0, 10 * capacity, [&](int i) {
      const Clock::time_point start = Clock::now();
      v1::SolveResponse response;
      const grpc::StatusCode code =
          server.stub().Solve(&contexts[i], EndlessRequest(), &response).error_code();
      if (code == grpc::CANCELLED) return;
      EXPECT_EQ(code, grpc::RESOURCE_EXHAUSTED);
      const std::lock_guard lock(mutex);
      refusals.push_back(MillisecondsSince(start));
    });
  });
  EXPECT_TRUE(Eventually([&] {
    const std::lock_guard lock(mutex);
    return std::ssize(refusals) >= 9 * capacity;
  }));
  const Clock::time_point asked = Clock::now();
  EXPECT_TRUE(server.Healthy());
  const double health_ms = MillisecondsSince(asked);

  const Clock::time_point cancelled = Clock::now();
  for (grpc::ClientContext& context : contexts) context.TryCancel();
  flood.join();
  EXPECT_TRUE(server.AwaitLoad(0, 0));
  const double idle_ms = MillisecondsSince(cancelled);
  EXPECT_EQ(VerdictOf(server, DealRequest("golf", 2)), v1::VERDICT_WINNABLE);
  std::ranges::sort(refusals);
  fmt::print(
      "{} of {} refused, in {:.0f} ms at the median and {:.0f} ms at most; health in {:.0f} ms; "
      "idle {:.0f} ms after cancelling\n",
      refusals.size(), contexts.size(), refusals.at(refusals.size() / 2), refusals.back(),
      health_ms, idle_ms);
}

TEST(Trials, OneOfTwoServersBehindHaproxyIsKilled) {
  const ScratchFolder folder;
  const ServerProcess doomed({"--threads=1"});
  const ServerProcess survivor({"--threads=1"});
  const HaproxyProcess haproxy({doomed.address(), survivor.address()});

  const int deals = Sized(8'000, 100'000);
  const Arguments survey = {"survey", "--preset=golf", fmt::format("--deals=1..{}", deals),
                            "--csv"};
  const std::string spread = folder.Path("spread.csv");
  Process client(
      Joined({Program("dealproof")}, Joined(survey, {spread, "--server", haproxy.address()})));
  ASSERT_TRUE(Eventually([&] {
    return std::filesystem::exists(spread) &&
           std::cmp_greater(std::filesystem::file_size(spread), 2 * deals);
  }));
  doomed.Signal(SIGKILL);
  const auto rows_at_kill = std::ranges::count(ReadWhole(spread), '\n') - 1;
  EXPECT_EQ(client.Wait().err, "");
  EXPECT_NE(doomed.ErrSoFar().find("Survey"), std::string::npos);
  EXPECT_EQ(
      Dealproof(Joined(survey, {folder.Path("single.csv"), "--server", survivor.address()})).code,
      0);
  EXPECT_EQ(std::ranges::count(ReadWhole(spread), '\n'), deals + 1);
  EXPECT_TRUE(ReadWhole(spread) == ReadWhole(folder.Path("single.csv")));
  fmt::print("killed after {} of {} deals; the files are equal\n", rows_at_kill, deals);
}

}  // namespace
}  // namespace dealproof::testing
