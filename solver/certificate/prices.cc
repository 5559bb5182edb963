// The certificate of a deck that is too long for layers.
#include "solver/search/the_game/prices.h"

#include "solver/certificate/writing.h"

namespace dealproof::certificate {

Verdict WritePrices(const TheGameInstance& instance, size_t memory, EffortMeter& meter,
                    const CertificateSink& sink) {
  using the_game::Prices;
  const the_game::StateGraph graph(instance);
  if (graph.has_graph_pile() || Prices::Bytes(graph) > memory) return Verdict::kUndecided;
  Prices prices(graph);
  while (prices.status() == Prices::Status::kGoing && !meter.stopped()) prices.Improve(meter);
  if (prices.status() != Prices::Status::kLost) return Verdict::kUndecided;
  Output output(Output::kTheGamePrices, sink);
  for (int card = 0; const double rounded : prices.Rounded()) {
    ++card;
    if (card <= graph.cards() && !graph.Unplayed(graph.start(), card)) continue;
    const auto price = static_cast<int64_t>(rounded);
    output.Number(price < 0 ? -2 * price - 1 : 2 * price);
  }
  return output.Flush() ? Verdict::kUnwinnable : Verdict::kUndecided;
}

}  // namespace dealproof::certificate
