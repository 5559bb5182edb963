// Figures that are measured through a real server on loopback:
//   service_bench overhead | stopping | hints | fairness

#include <fmt/format.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <thread>

#include "games/rules/random.h"
#include "tests/support/requests.h"

namespace dealproof::testing {
namespace {

using Clock = std::chrono::steady_clock;

double Milliseconds(Clock::duration time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

void PrintSpread(std::string_view what, std::vector<double> times) {
  if (times.empty()) throw std::runtime_error(fmt::format("{}: nothing was measured", what));
  std::ranges::sort(times);
  fmt::print("{}: {} calls, median {:.2f} ms, 99% within {:.2f} ms, worst {:.2f} ms\n", what,
             times.size(), times.at(times.size() / 2), times[times.size() * 99 / 100],
             times.back());
}

void Overhead() {
  constexpr int kRequests = 50'000;
  constexpr int kClients = 16;
  const ServerProcess server;
  const auto request =
      Parsed<v1::SolveRequest>(R"(instance { golf { columns { cards: "2S" } foundation: "AS" } })");
  std::atomic<int> sent = 0;
  std::atomic<int> won = 0;
  const Clock::time_point start = Clock::now();
  {
    std::vector<std::jthread> clients(kClients);
    for (std::jthread& client : clients) {
      client = std::jthread([&] {
        while (sent++ < kRequests) won += VerdictOf(server, request) == v1::VERDICT_WINNABLE;
      });
    }
  }
  fmt::print("{} of {} trivial requests answered for {} clients: {:.0f} a second\n", won.load(),
             kRequests, kClients, 1000 * kRequests / Milliseconds(Clock::now() - start));
}

using OpenCall = std::function<grpc::Status(Stub&, grpc::ClientContext&)>;

template <typename Request, typename Response>
OpenCall CallOf(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                const std::string& text) {
  return [method, request = Parsed<Request>(text)](Stub& stub, grpc::ClientContext& context) {
    Response response;
    return (stub.*method)(&context, request, &response);
  };
}

template <typename Request, typename Response>
OpenCall CallOf(std::unique_ptr<grpc::ClientReader<Response>> (Stub::*method)(grpc::ClientContext*,
                                                                              const Request&),
                const std::string& text) {
  return [method, request = Parsed<Request>(text)](Stub& stub, grpc::ClientContext& context) {
    const auto reader = (stub.*method)(&context, request);
    for (Response response; reader->Read(&response);) continue;
    return reader->Finish();
  };
}

// Every engine and kind of call, on hard instances from the usual size to the largest allowed.
std::vector<std::pair<std::string, OpenCall>> LongCalls() {
  const std::string golf = R"(preset: "golf" golf_rules )";
  const std::string the_game = R"(preset: "the-game" the_game_rules )";
  std::string piles;
  for (int pair = 0; pair < 500; ++pair) piles += "piles { kind: 1 } piles { kind: 2 } ";
  const std::pair<std::string, std::string> rules[] = {
      {"The Game, 98 cards", the_game + "{ hand: 4 }"},
      {"The Game, 399 cards", the_game + "{ cards { lowest: 2 highest: 400 } }"},
      {"The Game, 50,000 cards", the_game + "{ cards { lowest: 1 highest: 50000 } hand: 2000 }"},
      {"The Game, all in hand",
       the_game + "{ cards { lowest: 1 highest: 50000 } hand: 50000 piles { kind: 1 } }"},
      {"The Game, 1,000 piles", the_game + "{ cards { lowest: 1 highest: 50000 } " + piles + "}"},
      {"Golf, 520 cards", golf + "{ ranks: 130 columns: 70 }"},
      {"Golf, 50,000 cards", golf + "{ ranks: 25 decks: 500 columns: 200 rows: 150 }"}};
  std::vector<std::pair<std::string, OpenCall>> calls;
  for (const auto& [name, rule] : rules) {
    const auto add = [&](const char* call, auto method, const char* rest,
                         const char* deal = R"(deal: "1")") {
      calls.emplace_back(fmt::format("{}: {}", name, call),
                         CallOf(method, fmt::format("instance {{ {} {} }} {}", rule, deal, rest)));
    };
    add("auto", &Stub::Solve, "");
    add("search, best", &Stub::Solve, "options { engine: ENGINE_SEARCH best: true }");
    add("SAT, best", &Stub::Solve, "options { engine: ENGINE_SAT best: true }");
    add("Prove", &Stub::Prove, "");
    add("Certify", &Stub::Certify, "");
    add("Encode", &Stub::Encode, "");
    add("Analyze", &Stub::Analyze, "");
    add("difficulty", &Stub::Analyze, "with_difficulty: true");
    add("Survey", &Stub::Survey, R"(first_deal: "1" last_deal: "1000000")", "");
  }
  return calls;
}

// From cancelling a call until the server logs its end, which it does once the work has stopped
// and its memory is free.
void Stopping() {
  const ServerProcess server;
  std::vector<double> all;
  for (const auto& [name, call] : LongCalls()) {
    std::vector<double> times;
    for (const int after_ms : {10, 30, 100, 300, 1000, 3000, 8000}) {
      const size_t logged = server.ErrSoFar().size();
      grpc::ClientContext context;
      auto status =
          std::async(std::launch::async, call, std::ref(server.stub()), std::ref(context));
      if (status.wait_for(std::chrono::milliseconds(after_ms)) == std::future_status::ready) break;
      const Clock::time_point start = Clock::now();
      context.TryCancel();
      Eventually([&] { return server.ErrSoFar().size() > logged; });
      times.push_back(Milliseconds(Clock::now() - start));
    }
    if (!times.empty()) PrintSpread(name, times);
    all.insert(all.end(), times.begin(), times.end());
  }
  PrintSpread("stopping any of them", all);
}

// Plays whole games, asking at every position. Each move is a random one of those that keep the
// win, or of all legal ones in a lost game.
void HintsAlongGames(const ServerProcess& server, const std::string& preset, int games) {
  Random random(1);
  std::vector<double> times;
  int unsettled = 0;
  for (int deal = 1; deal <= games; ++deal) {
    v1::AnalyzeRequest request;
    *request.mutable_instance() = DealRequest(preset, deal).instance();
    while (true) {
      const Clock::time_point start = Clock::now();
      const v1::AnalyzeResponse hints = Ask(server, &Stub::Analyze, request).response;
      times.push_back(Milliseconds(Clock::now() - start));
      unsettled += hints.result().verdict() == v1::VERDICT_UNDECIDED;
      std::vector<v1::Move> moves;
      for (const v1::MoveVerdict& judged : hints.moves()) {
        if (judged.verdict() == hints.result().verdict()) moves.push_back(judged.move());
      }
      if (moves.empty()) break;
      const v1::Move& move = moves[random.Below(static_cast<int>(moves.size()))];
      if (move.has_golf()) *request.mutable_played()->add_golf() = move.golf();
      if (move.has_the_game()) *request.mutable_played()->add_the_game() = move.the_game();
      request.set_turn_ended(move.has_end_turn());
    }
  }
  PrintSpread(
      fmt::format("hints, {} deals 1..{}, {} positions undecided", preset, games, unsettled),
      times);
}

void Hints() {
  const ServerProcess server({"--threads=1"});
  HintsAlongGames(server, "golf", 100);
  HintsAlongGames(server, "the-game", 10);
}

// Hints from one caller, from just before 200 hard requests arrive until 10 s later.
void HintsBehindHardRequests(const std::string& preset, int threads, int connections) {
  constexpr int kHardRequests = 200;
  const ServerProcess server({fmt::format("--threads={}", threads)});
  grpc::ChannelArguments own_connection;
  own_connection.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  std::vector<std::unique_ptr<Stub>> stubs(connections);
  for (std::unique_ptr<Stub>& stub : stubs) {
    stub = v1::DealproofService::NewStub(grpc::CreateCustomChannel(
        server.address(), grpc::InsecureChannelCredentials(), own_connection));
  }
  const auto hard = Parsed<v1::SolveRequest>(
      R"(instance { preset: "the-game" deal: "1" the_game_rules { cards { lowest: 2 highest: 400 } } })");
  std::vector<grpc::ClientContext> contexts(kHardRequests);
  std::vector<double> times;
  std::jthread hinting([&] {
    v1::AnalyzeRequest request;
    for (const auto end = Clock::now() + std::chrono::seconds(10); Clock::now() < end;) {
      *request.mutable_instance() = DealRequest(preset, 1 + times.size() % 50).instance();
      const Clock::time_point start = Clock::now();
      if (!Ask(server, &Stub::Analyze, request).status.ok()) std::abort();
      times.push_back(Milliseconds(Clock::now() - start));
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  });
  std::vector<std::jthread> callers(kHardRequests);
  for (int i = 0; i < kHardRequests; ++i) {
    callers[i] = std::jthread([&, i] {
      v1::SolveResponse response;
      (void)stubs[i % connections]->Solve(&contexts[i], hard, &response);
    });
  }
  hinting.join();
  for (grpc::ClientContext& context : contexts) context.TryCancel();
  PrintSpread(fmt::format("{} hints, {} threads, {} hard requests by {} connections", preset,
                          threads, kHardRequests, connections),
              times);
}

void Fairness() {
  for (const int connections : {1, 200}) {
    for (const int threads : {1, 2}) {
      for (const char* preset : {"golf", "the-game"})
        HintsBehindHardRequests(preset, threads, connections);
    }
  }
}

}  // namespace
}  // namespace dealproof::testing

int main(int argc, char** argv) try {
  using namespace dealproof::testing;
  const std::map<std::string, void (*)()> benchmarks = {
      {"overhead", Overhead}, {"stopping", Stopping}, {"hints", Hints}, {"fairness", Fairness}};
  if (argc != 2 || !benchmarks.contains(argv[1])) {
    std::fputs("usage: service_bench overhead | stopping | hints | fairness\n", stderr);
    return 2;
  }
  benchmarks.at(argv[1])();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
