#include "games/rules/golf.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "games/rules/input_error.h"

namespace dealproof {
namespace {

// Calls visit(card, field) for every card, where field() spells its path in the API.
template <typename Visit>
void ForEachCard(const GolfCards& cards, const Visit& visit) {
  for (size_t c = 0; c < cards.columns.size(); ++c) {
    for (size_t i = 0; i < cards.columns[c].size(); ++i) {
      visit(cards.columns[c][i], [=] { return fmt::format("golf.columns[{}].cards[{}]", c, i); });
    }
  }
  for (size_t s = 0; s < cards.slots.size(); ++s) {
    if (!cards.slots[s].card) continue;
    visit(*cards.slots[s].card, [=] { return fmt::format("golf.slots[{}].card", s); });
  }
  if (cards.foundation) visit(*cards.foundation, [] { return std::string("golf.foundation"); });
  for (size_t i = 0; i < cards.stock.size(); ++i) {
    visit(cards.stock[i], [=] { return fmt::format("golf.stock[{}]", i); });
  }
  for (size_t i = 0; i < cards.gone.size(); ++i) {
    visit(cards.gone[i], [=] { return fmt::format("golf.gone[{}]", i); });
  }
}

void CheckSizes(const GolfRules& rules, const GolfCards& cards, const InstanceLimits& limits) {
  CheckDeckSize(rules, limits);
  if (!cards.columns.empty() && !cards.slots.empty()) {
    throw InputError("golf.slots", "a tableau is columns or slots, not both");
  }
  if (cards.columns.empty() && cards.slots.empty()) {
    throw InputError("golf.columns", "the deal has no tableau");
  }
  size_t count = 0;
  ForEachCard(cards, [&](Card, const auto&) { ++count; });
  count = std::max({count, cards.columns.size(), cards.slots.size()});
  if (std::cmp_greater(count, limits.cards)) {
    throw InputError("golf", fmt::format("{} cards are past the limit of {}", count, limits.cards));
  }
  size_t edges = 0;
  for (const GolfSlot& slot : cards.slots) edges += slot.covered_by.size();
  if (std::cmp_greater(edges, limits.edges)) {
    throw InputError("golf.slots",
                     fmt::format("{} cover edges are past the limit of {}", edges, limits.edges));
  }
}

void CheckCards(const GolfRules& rules, const GolfCards& cards) {
  std::vector<int> copies(kSuits * rules.ranks);
  int wilds = 0;
  ForEachCard(cards, [&](Card card, const auto& field) {
    if (card == kUnseenCard) throw UnseenCard(field(), "??");
    if (card == kWildCard) {
      if (++wilds <= rules.wilds) return;
      throw InputError(field(), TooManyWilds(rules.wilds));
    }
    if (card.suit == Suit::kNone) throw InputError(field(), ToString(card) + " has no suit");
    if (card.rank < 1 || card.rank > rules.ranks) {
      throw InputError(field(),
                       fmt::format("{} is not in a deck of {} ranks", ToString(card), rules.ranks));
    }
    const int seen = ++copies[(card.rank - 1) * kSuits + static_cast<int>(card.suit) - 1];
    if (seen <= rules.decks) return;
    throw InputError(field(), seen == 2 ? ToString(card) + " appears twice"
                                        : fmt::format("{} appears {} times in {} decks",
                                                      ToString(card), seen, rules.decks));
  });
}

// The slots, each after all that cover it.
std::vector<int> UncoveringOrder(const std::vector<GolfSlot>& slots) {
  const int count = static_cast<int>(slots.size());
  std::vector<std::vector<int>> covers(count);
  std::vector<size_t> waiting(count);
  std::vector<int> order;
  for (int s = 0; s < count; ++s) {
    for (const int number : slots[s].covered_by) {
      if (number < 1 || number > count) {
        throw InputError(fmt::format("golf.slots[{}].covered_by", s),
                         fmt::format("there is no slot {}; slots are 1 to {}", number, count));
      }
      covers[number - 1].push_back(s);
    }
    waiting[s] = slots[s].covered_by.size();
    if (waiting[s] == 0) order.push_back(s);
  }
  for (size_t next = 0; next < order.size(); ++next) {
    for (const int lower : covers[order[next]]) {
      if (--waiting[lower] == 0) order.push_back(lower);
    }
  }
  if (std::ssize(order) == count) return order;

  // Walking upwards through slots that are never uncovered must come back to one on a cycle.
  std::vector<bool> visited(count);
  int slot = std::ranges::max_element(waiting) - waiting.begin();
  while (!visited[slot]) {
    visited[slot] = true;
    slot = *std::ranges::find_if(slots[slot].covered_by, [&](int n) { return waiting[n - 1]; }) - 1;
  }
  throw InputError(fmt::format("golf.slots[{}].covered_by", slot),
                   fmt::format("the cover graph has a cycle through slot {}", slot + 1));
}

// The one statement of the move rule for all engines. The rank below a top comes first.
MoveTable TableOf(const GolfRules& rules) {
  const bool wrap = rules.wrap && rules.ranks > 2;
  std::vector<MoveTable::Fit> fits;
  fits.reserve(2 * rules.ranks);
  for (int top = 1; top <= rules.ranks - (rules.dead_king ? 1 : 0); ++top) {
    if (top > 1 || wrap) fits.push_back({top > 1 ? top - 1 : rules.ranks, top});
    if (top < rules.ranks || wrap) fits.push_back({top < rules.ranks ? top + 1 : 1, top});
  }
  if (rules.wilds == 0) return {rules.ranks, fits};
  const int wild = rules.wild_rank();
  for (int rank = 1; rank <= wild; ++rank) {
    fits.push_back({rank, wild});
    if (rank < rules.ranks + (rules.dead_king ? 0 : 1)) fits.push_back({wild, rank});
  }
  return {wild, fits, wild};
}

}  // namespace

std::string TooManyWilds(int wilds) {
  return fmt::format("JK is one wild card too many; the deck has {}, unless --wilds gives it more",
                     wilds);
}

void CheckDeckSize(const GolfRules& rules, const InstanceLimits& limits) {
  RequireInRange("golf_rules.ranks", rules.ranks, 1, std::max(limits.cards, kUsualRanks));
  RequireInRange("golf_rules.decks", rules.decks, 1, limits.cards);
  RequireInRange("golf_rules.wilds", rules.wilds, 0, limits.cards);
}

GolfInstance::GolfInstance(GolfRules rules, GolfCards cards, const InstanceLimits& limits)
    : rules_(rules), cards_(std::move(cards)) {
  CheckSizes(rules_, cards_, limits);
  CheckCards(rules_, cards_);
  table_ = std::make_shared<const MoveTable>(TableOf(rules_));
  LayOut();
}

GolfInstance::GolfInstance(GolfRules rules, GolfCards cards, std::shared_ptr<const MoveTable> table)
    : rules_(rules), cards_(std::move(cards)), table_(std::move(table)) {
  LayOut();
}

GolfInstance GolfInstance::WithTable(MoveTable table) const {
  return {rules_, cards_, std::make_shared<const MoveTable>(std::move(table))};
}

void GolfInstance::LayOut() {
  const std::vector<Edge> edges = cards_.slots.empty() ? LayOutColumns() : LayOutSlots();
  const auto list = [&](int Edge::* key, int Edge::* item) {
    return Lists(size(), edges.size(), [&](const auto& add) {
      for (const Edge edge : edges) add(edge.*key, edge.*item);
    });
  };
  covered_by_ = list(&Edge::lower, &Edge::upper);
  covers_ = list(&Edge::upper, &Edge::lower);
}

std::vector<GolfInstance::Edge> GolfInstance::LayOutColumns() {
  size_t count = 0;
  for (const std::vector<Card>& column : cards_.columns) count += column.size();
  nodes_.reserve(count);
  std::vector<Edge> edges;
  edges.reserve(count);
  for (int c = 0; c < std::ssize(cards_.columns); ++c) {
    const std::vector<Card>& column = cards_.columns[c];
    for (auto card = column.rbegin(); card != column.rend(); ++card) {
      nodes_.push_back(
          {*card, rules_.RankOf(*card), c + 1, static_cast<int>(column.rend() - card) - 1});
      if (card != column.rbegin()) edges.push_back({size() - 2, size() - 1});
    }
  }
  return edges;
}

std::vector<GolfInstance::Edge> GolfInstance::LayOutSlots() {
  std::vector<Edge> edges;
  std::vector<int> node_of(cards_.slots.size(), -1);
  std::vector<int> last_covered(cards_.slots.size(), -1);  // An edge may be listed twice.
  for (const int s : UncoveringOrder(cards_.slots)) {
    const GolfSlot& slot = cards_.slots[s];
    if (!slot.card) continue;
    node_of[s] = size();
    nodes_.push_back({*slot.card, rules_.RankOf(*slot.card), s + 1, 0});
    for (const int number : slot.covered_by) {
      if (node_of[number - 1] < 0 || last_covered[number - 1] == s) continue;
      last_covered[number - 1] = s;
      edges.push_back({node_of[number - 1], node_of[s]});
    }
  }
  return edges;
}

GolfInstance GolfInstance::After(std::span<const GolfMove> moves) const {
  GolfCards left = cards_;
  int drawn = 0;
  for (const GolfMove& move : moves) {
    if (move.from == kFromStock) {
      left.foundation = left.stock[drawn++];
    } else if (left.slots.empty()) {
      left.foundation = left.columns[move.from - 1].back();
      left.columns[move.from - 1].pop_back();
    } else {
      left.foundation = std::exchange(left.slots[move.from - 1].card, std::nullopt);
    }
  }
  left.stock.erase(left.stock.begin(), left.stock.begin() + drawn);
  return {rules_, std::move(left), table_};
}

}  // namespace dealproof
