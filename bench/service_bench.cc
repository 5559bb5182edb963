// Figures that are measured through a real server on loopback:
//   service_bench overhead | stopping | hints

#include <fmt/format.h>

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

// From cancelling a call until the server logs its end, which it does once the work has stopped.
void Stopping() {
  const ServerProcess server;
  std::map<std::string, v1::SolveRequest> requests = {{"sat", EndlessRequest()}};
  requests["sat, a large CNF"] = EndlessRequest();
  requests["sat, a large CNF"].mutable_instance()->mutable_the_game_rules()->MergeFrom(
      Parsed<v1::TheGameRules>("cards { lowest: 2 highest: 250 } hand: 8"));
  requests["search"] = Parsed<v1::SolveRequest>(R"(
      instance { preset: "the-game" deal: "1" the_game_rules { hand: 4 } }
      options { engine: ENGINE_SEARCH best: true })");
  requests["auto"] = Parsed<v1::SolveRequest>(R"(
      instance { preset: "golf" deal: "1" golf_rules { ranks: 130 columns: 70 } })");
  for (const auto& [name, request] : requests) {
    std::vector<double> times;
    for (const int after_ms : {10, 30, 100, 300, 1000, 3000, 6000}) {
      const size_t logged = server.ErrSoFar().size();
      OpenSolve call(server, request);
      std::this_thread::sleep_for(std::chrono::milliseconds(after_ms));
      const Clock::time_point start = Clock::now();
      call.Cancel();
      if (call.Wait().code() != grpc::CANCELLED) continue;
      Eventually([&] { return server.ErrSoFar().size() > logged; });
      times.push_back(Milliseconds(Clock::now() - start));
    }
    PrintSpread("stopping " + name, times);
  }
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

}  // namespace
}  // namespace dealproof::testing

int main(int argc, char** argv) try {
  using namespace dealproof::testing;
  const std::map<std::string, void (*)()> benchmarks = {
      {"overhead", Overhead}, {"stopping", Stopping}, {"hints", Hints}};
  if (argc != 2 || !benchmarks.contains(argv[1])) {
    std::fputs("usage: service_bench overhead | stopping | hints\n", stderr);
    return 2;
  }
  benchmarks.at(argv[1])();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
