// The largest requests against a server with little memory. DEALPROOF_TRIAL_CGROUP may name an
// empty cgroup of version 2, so that the kernel enforces the cap.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "tests/support/requests.h"
#include "tests/support/shared_files.h"
#include "tests/trials/trials.h"

namespace dealproof::testing {
namespace {

v1::Instance GraphInstance(int cards, int piles, int edges) {
  v1::Instance instance;
  for (int card = 1; card <= cards; ++card) instance.mutable_the_game()->add_deck(card);
  for (int p = 0; p < piles; ++p) {
    v1::Pile* pile = instance.mutable_the_game_rules()->add_piles();
    pile->set_kind(v1::PILE_KIND_GRAPH);
    for (int e = 0; e < edges / piles + (p < edges % piles); ++e) {
      if (e % 40 == 0) pile->add_edges()->set_top(e / 40 % cards);
      pile->mutable_edges()->rbegin()->add_accepts(1 + (p + e / 40 + e % 40) % cards);
    }
  }
  return instance;
}

v1::Instance NumberedDeal(const std::string& text) {
  return Parsed<v1::Instance>(text + R"( deal: "1")");
}

void SendTheLargestRequests(const ServerProcess& server, const v1::Limits& limits) {
  v1::Instance oversize;
  oversize.set_text(std::string(limits.request_bytes(), '7'));
  struct Case {
    v1::Instance instance;
    bool allowed;
  };
  const std::vector<Case> cases = {
      {NumberedDeal(R"(preset: "golf" golf_rules { ranks: 12500 columns: 6000 rows: 5 })"), true},
      {NumberedDeal(R"(preset: "black-hole" golf_rules { ranks: 5 decks: 2500 })"), true},
      {NumberedDeal(R"(preset: "golf" golf_rules { ranks: 13 decks: 4 columns: 18 rows: 7 })"),
       true},
      {NumberedDeal(R"(preset: "the-game" the_game_rules { cards { lowest: 1 highest: 50000 } })"),
       true},
      {NumberedDeal(
           R"(preset: "the-game" the_game_rules { cards { lowest: 1 highest: 50000 } hand: 50000 players: 16 })"),
       true},
      {NumberedDeal(R"(preset: "the-game" the_game_rules { hand: 5 })"), true},
      {GraphInstance(50'000, 1'000, 2'000'000), true},
      {GraphInstance(50'000, 1, 2'000'000), true},
      {NumberedDeal(R"(preset: "golf" golf_rules { ranks: 12501 })"), false},
      {GraphInstance(50'001, 1, 1), false},
      {GraphInstance(100, 1'001, 1), false},
      {GraphInstance(50'000, 1, 2'000'001), false},
      {oversize, false}};
  std::atomic<int> answered = 0;
  const int calls = 3 * static_cast<int>(cases.size());
  InParallel(4, 0, calls, [&](int i) {
    v1::SolveRequest request;
    *request.mutable_instance() = cases[i / 3].instance;
    request.mutable_options()->set_engine(static_cast<v1::Engine>(v1::ENGINE_AUTO + i % 3));
    request.mutable_options()->set_time_limit_seconds(Sized(500, 10'000) / 1000.0);
    const grpc::Status status = Ask(server, &Stub::Solve, request).status;
    const bool busy = status.error_code() == grpc::RESOURCE_EXHAUSTED;
    const bool cnf_too_large = status.error_details().find("CNF_TOO_LARGE") != std::string::npos;
    answered += status.ok();
    EXPECT_TRUE(busy || (cases[i / 3].allowed ? status.ok() || cnf_too_large
                                              : status.error_code() == grpc::INVALID_ARGUMENT))
        << i << ": " << status.error_message();
  });
  EXPECT_GE(answered, 12);
  fmt::print("{} of {} answered, the rest refused\n", answered.load(), calls);
}

// Each of the two CNFs is allowed, but the solvers outgrow the server together.
void OutgrowTheBudget(const ServerProcess& server) {
  v1::SolveRequest request = EndlessRequest();
  request.mutable_instance()->mutable_the_game_rules()->MergeFrom(
      Parsed<v1::TheGameRules>("cards { lowest: 2 highest: 248 } hand: 8"));
  request.mutable_options()->set_encoding("time-indexed");
  std::array<grpc::ClientContext, 2> contexts;
  std::atomic<int> out_of_memory = 0;
  InParallel(2, 0, 2, [&](int i) {
    v1::SolveResponse response;
    const grpc::Status status = server.stub().Solve(&contexts[i], request, &response);
    contexts[1 - i].TryCancel();
    EXPECT_TRUE(status.ok() || status.error_code() == grpc::CANCELLED) << status.error_message();
    out_of_memory += response.result().limit() == v1::LIMIT_MEMORY;
  });
  EXPECT_GE(out_of_memory, 1);
}

constexpr int64_t kCapMib = 768;

// In a cgroup the server must find its budget by itself. Otherwise it is given the same.
ServerProcess CappedServer(const char* cgroup) {
  if (!cgroup)
    return ServerProcess({"--threads=2", fmt::format("--server-memory-mib={}", kCapMib / 4 * 3)});
  std::ofstream(fmt::format("{}/memory.max", cgroup)) << (kCapMib << 20);
  std::ofstream(fmt::format("{}/cpu.max", cgroup)) << "200000 100000";
  return ServerProcess({}, {"sh", "-c", R"(echo $$ > "$0/cgroup.procs" && exec "$@")", cgroup});
}

TEST(Trials, TheLargestRequestsUnderAMemoryCap) {
  const char* const cgroup = std::getenv("DEALPROOF_TRIAL_CGROUP");
  const ServerProcess server = CappedServer(cgroup);
  const v1::Limits limits = Ask(server, &Stub::Describe, v1::DescribeRequest()).response.limits();
  ASSERT_EQ(limits.server_memory_bytes() >> 20, kCapMib / 4 * 3);
  ASSERT_EQ(limits.threads(), 2);
  std::atomic<int64_t> peak = 0;
  const std::jthread sampler([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
      peak = std::max<int64_t>(peak, server.ResidentMib());
    }
  });
  SendTheLargestRequests(server, limits);
  OutgrowTheBudget(server);
  EXPECT_EQ(VerdictOf(server, DealRequest("golf", 2)), v1::VERDICT_WINNABLE);
  if (cgroup) {
    peak = std::stoll(ReadWhole(fmt::format("{}/memory.peak", cgroup))) >> 20;
    EXPECT_NE(ReadWhole(fmt::format("{}/memory.events", cgroup)).find("oom_kill 0\n"),
              std::string::npos);
  }
  fmt::print("peak {} MiB under a cap of {}\n", peak.load(), kCapMib);
  EXPECT_TRUE(!kMeasuresMemory || peak < kCapMib);
}

}  // namespace
}  // namespace dealproof::testing
