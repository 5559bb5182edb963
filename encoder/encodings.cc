#include "encoder/encodings.h"

#include <algorithm>
#include <array>
#include <vector>

#include "games/rules/input_error.h"

namespace dealproof {

// Defined under golf/ and the_game/.
Encoder EncodeGolfTimeIndexed, EncodeGolfTimeIndexedPlain, EncodeGolfSuccessor,
    EncodeGolfStockIndexed;
Encoder EncodeTheGameTimeIndexed, EncodeTheGameHolding, EncodeTheGameSuccessor;
std::string HoldingObstacle(const Instance& instance);
std::string TheGameSuccessorObstacle(const Instance& instance);

std::span<const Encoding> Encodings() {
  static constexpr auto kList = std::to_array<Encoding>({
      {.name = "time-indexed",
       .game = Game::kGolf,
       .complete = true,
       .scores = true,
       .description =
           "which card is played at each move, with successor's clauses as redundant ones",
       .encode = EncodeGolfTimeIndexed},
      {.name = "time-indexed-plain",
       .game = Game::kGolf,
       .complete = true,
       .scores = true,
       .description = "which card is played at each move",
       .encode = EncodeGolfTimeIndexedPlain},
      {.name = "successor",
       .game = Game::kGolf,
       .complete = true,
       .scores = true,
       .description = "which card each card lands on, under an order of the tableau",
       .encode = EncodeGolfSuccessor},
      {.name = "stock-indexed",
       .game = Game::kGolf,
       .complete = true,
       .scores = true,
       .description = "after which stock card each card is played",
       .encode = EncodeGolfStockIndexed},
      {.name = "time-indexed",
       .game = Game::kTheGame,
       .complete = true,
       .scores = true,
       .description = "which card goes on which pile at each move",
       .encode = EncodeTheGameTimeIndexed},
      {.name = "holding",
       .game = Game::kTheGame,
       .description = "which pile takes each card, and how long it is held; monotone piles only",
       .encode = EncodeTheGameHolding,
       .obstacle = HoldingObstacle},
      {.name = "successor",
       .game = Game::kTheGame,
       .complete = true,
       .description = "which card each card lands on, as a path cover; one player only",
       .encode = EncodeTheGameSuccessor,
       .obstacle = TheGameSuccessorObstacle},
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
