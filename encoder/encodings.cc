#include "encoder/encodings.h"

#include <algorithm>
#include <array>
#include <vector>

#include "games/rules/input_error.h"

namespace dealproof {

// Defined under golf/ and the_game/.
Encoder<GolfInstance> EncodeGolfTimeIndexed, EncodeGolfTimeIndexedPlain, EncodeGolfSuccessor,
    EncodeGolfStockIndexed, EncodeGolfRankOrder;
Encoder<TheGameInstance> EncodeTheGameTimeIndexed, EncodeTheGameHolding, EncodeTheGameSuccessor,
    EncodeTheGameFreePiles;

namespace {

std::string NeedsNoStock(const GolfInstance& instance) {
  return instance.stock().empty() ? "" : "it has a stock";
}

std::string NeedsMonotonePiles(const TheGameInstance& instance) {
  const std::vector<Pile>& piles = instance.rules().piles;
  const auto graph = std::ranges::find(piles, PileKind::kGraph, &Pile::kind);
  if (graph == piles.end()) return "";
  return fmt::format("pile {} is a graph, not ascending or descending", graph - piles.begin() + 1);
}

std::string NeedsOnePlayer(const TheGameInstance& instance) {
  const int players = instance.rules().players;
  return players == 1 ? "" : fmt::format("it has {} players, not one", players);
}

// Makes a function of one game's instance into one of an Instance that is of that game.
template <auto kFunction>
struct Unwrapped;
template <typename Result, typename Deal, typename... Rest,
          Result (*kFunction)(const Deal&, Rest...)>
struct Unwrapped<kFunction> {
  static Result Call(const Instance& instance, Rest... rest) {
    return kFunction(std::get<Deal>(instance), rest...);
  }
};

}  // namespace

std::span<const Encoding> Encodings() {
  static constexpr auto kList = std::to_array<Encoding>({
      {.name = "time-indexed",
       .game = Game::kGolf,
       .complete = true,
       .scores = true,
       .description =
           "which card is played at each move, with successor's clauses as redundant ones",
       .encode = Unwrapped<EncodeGolfTimeIndexed>::Call},
      {.name = "time-indexed-plain",
       .game = Game::kGolf,
       .complete = true,
       .scores = true,
       .description = "which card is played at each move",
       .encode = Unwrapped<EncodeGolfTimeIndexedPlain>::Call},
      {.name = "successor",
       .game = Game::kGolf,
       .complete = true,
       .scores = true,
       .description = "which card each card lands on, under an order of the tableau",
       .encode = Unwrapped<EncodeGolfSuccessor>::Call},
      {.name = "stock-indexed",
       .game = Game::kGolf,
       .complete = true,
       .scores = true,
       .description = "after which stock card each card is played",
       .encode = Unwrapped<EncodeGolfStockIndexed>::Call},
      {.name = "rank-order",
       .game = Game::kGolf,
       .complete = true,
       .description = "the order in which ranks are played, and then which cards; no stock only",
       .encode = Unwrapped<EncodeGolfRankOrder>::Call,
       .obstacle = Unwrapped<NeedsNoStock>::Call},
      {.name = "time-indexed",
       .game = Game::kTheGame,
       .complete = true,
       .scores = true,
       .description = "which card goes on which pile at each move",
       .encode = Unwrapped<EncodeTheGameTimeIndexed>::Call},
      {.name = "holding",
       .game = Game::kTheGame,
       .description = "which pile takes each card, and how long it is held; monotone piles only",
       .encode = Unwrapped<EncodeTheGameHolding>::Call,
       .obstacle = Unwrapped<NeedsMonotonePiles>::Call},
      {.name = "successor",
       .game = Game::kTheGame,
       .complete = true,
       .description = "which card each card lands on, as a path cover; one player only",
       .encode = Unwrapped<EncodeTheGameSuccessor>::Call,
       .obstacle = Unwrapped<NeedsOnePlayer>::Call},
      {.name = "lazy-successor",
       .game = Game::kTheGame,
       .complete = true,
       .description = "successor, with cycles and deadlines stated once a model breaks them",
       .encode = Unwrapped<EncodeTheGameSuccessor>::Call,
       .obstacle = Unwrapped<NeedsOnePlayer>::Call},
      {.name = "free-piles",
       .game = Game::kTheGame,
       .complete = true,
       .description = "how many piles can take each card after each move; monotone piles only",
       .encode = Unwrapped<EncodeTheGameFreePiles>::Call,
       .obstacle = Unwrapped<NeedsMonotonePiles>::Call},
  });
  return kList;
}

const Encoding& FindEncoding(std::string_view name, const Instance& instance) {
  constexpr const char* kField = "options.encoding";
  std::vector<std::string> names;
  for (const Encoding& encoding : Encodings()) {
    if (encoding.game != GameOf(instance)) continue;
    names.emplace_back(encoding.name);
    if (encoding.name != name) continue;
    if (encoding.Expresses(instance)) return encoding;
    throw InputError(kField, fmt::format("'{}' cannot express this instance: {}", name,
                                         encoding.obstacle(instance)));
  }
  const auto other = std::ranges::find(Encodings(), name, &Encoding::name);
  if (other == Encodings().end()) throw InputError(kField, UnknownName("encoding", name, names));
  throw InputError(kField, fmt::format("'{}' is an encoding of {}, not of {}", name,
                                       ToString(other->game), ToString(GameOf(instance))));
}

}  // namespace dealproof
