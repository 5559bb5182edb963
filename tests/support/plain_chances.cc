#include "tests/support/plain_chances.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>

#include "games/rules/the_game_position.h"

namespace dealproof::testing {
namespace {

template <typename Step>
Prospect BestProspect(const std::map<Step, Prospect>& steps, int cards_left) {
  Prospect best = {cards_left == 0 ? 1.0 : 0.0, static_cast<double>(cards_left)};
  for (const auto& [step, prospect] : steps) {
    best = {std::max(best.chance, prospect.chance), std::min(best.cards_left, prospect.cards_left)};
  }
  return best;
}

void AddShare(Prospect& sum, double share, const Prospect& part) {
  sum.chance += share * part.chance;
  sum.cards_left += share * part.cards_left;
}

class GolfProspects {
 public:
  static constexpr int kHidden = -1;
  static constexpr int kPlayed = -2;

  struct State {
    std::vector<int> ranks;  // Of each node, and last of the foundation.
    std::multiset<int> unseen;
    int stock = 0;

    auto operator<=>(const State&) const = default;
  };

  explicit GolfProspects(const GolfInstance& deal) : deal_(deal) {}

  std::map<int, Prospect> OfSteps(const State& state) {
    std::map<int, Prospect> steps;
    for (int node = 0; node < deal_.size(); ++node) {
      if (!IsExposed(state, node) || !deal_.Fits(state.ranks[node], state.ranks.back())) continue;
      State after = state;
      after.ranks.back() = std::exchange(after.ranks[node], kPlayed);
      steps[deal_.place(node)] = Of(after);
    }
    if (state.stock > 0 && (steps.empty() || deal_.rules().draw == DrawRule::kAnyTime)) {
      State after = state;
      after.ranks.back() = kHidden;
      --after.stock;
      steps[kFromStock] = Of(after);
    }
    return steps;
  }

 private:
  bool IsExposed(const State& state, int node) const {
    return state.ranks[node] != kPlayed &&
           std::ranges::all_of(deal_.covered_by(node),
                               [&](int upper) { return state.ranks[upper] == kPlayed; });
  }

  Prospect Of(const State& state) {
    if (const auto found = known_.find(state); found != known_.end()) return found->second;
    for (int node = 0; node <= deal_.size(); ++node) {
      if (state.ranks[node] != kHidden || (node < deal_.size() && !IsExposed(state, node)))
        continue;
      Prospect mean;
      for (const int rank : std::set(state.unseen.begin(), state.unseen.end())) {
        State after = state;
        after.ranks[node] = rank;
        after.unseen.erase(after.unseen.find(rank));
        AddShare(mean, 1.0 * state.unseen.count(rank) / state.unseen.size(), Of(after));
      }
      return known_[state] = mean;
    }
    const int cards_left =
        deal_.size() - static_cast<int>(std::ranges::count(state.ranks, kPlayed));
    if (cards_left == 0) return {1, 0};
    return known_[state] = BestProspect(OfSteps(state), cards_left);
  }

  const GolfInstance& deal_;
  std::map<State, Prospect> known_;
};

// A player's knowledge is the list of ways that agree with all that has been seen.
class TheGameProspects {
 public:
  using Ways = std::vector<TheGamePosition>;

  std::map<std::pair<int, int>, Prospect> OfSteps(const Ways& ways, const std::set<int>& played) {
    std::map<std::pair<int, int>, Prospect> steps;
    const TheGamePosition& seen = ways[0];
    for (const int card : seen.hand()) {
      for (int pile = 0; pile < std::ssize(seen.tops()); ++pile) {
        if (!seen.CanPlay(card, pile)) continue;
        Ways after = ways;
        for (TheGamePosition& way : after) way.Play(card, pile);
        std::set<int> gone = played;
        gone.insert(card);
        steps[{card, pile + 1}] = Of(after, gone);
      }
    }
    if (!seen.CanEndTurn()) return steps;
    std::map<std::set<int>, Ways> by_hand;
    for (TheGamePosition way : ways) {
      way.EndTurn();
      by_hand[{way.hand().begin(), way.hand().end()}].push_back(way);
    }
    for (const auto& [hand, alike] : by_hand) {
      AddShare(steps[{0, 0}], 1.0 * alike.size() / ways.size(), Of(alike, played));
    }
    return steps;
  }

 private:
  using Key = std::tuple<std::vector<int>, std::set<int>, std::set<int>, int>;

  Prospect Of(const Ways& ways, const std::set<int>& played) {
    const TheGamePosition& seen = ways[0];
    const Key key = {
        seen.tops(), {seen.hand().begin(), seen.hand().end()}, played, seen.played_this_turn()};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    return known_[key] = BestProspect(OfSteps(ways, played), seen.cards_left());
  }

  std::map<Key, Prospect> known_;
};

}  // namespace

std::map<int, Prospect> PlainProspects(const GolfInstance& deal,
                                       const std::vector<bool>& face_down) {
  GolfProspects::State state = {.stock = static_cast<int>(deal.stock().size())};
  for (int card = 0; card < kSuits * deal.rules().decks * deal.rules().ranks; ++card) {
    state.unseen.insert(card % deal.rules().ranks + 1);
  }
  for (int wild = 0; wild < deal.rules().wilds; ++wild)
    state.unseen.insert(deal.rules().wild_rank());
  const auto see = [&](int rank) { state.unseen.erase(state.unseen.find(rank)); };
  for (int node = 0; node < deal.size(); ++node) {
    const bool hidden = face_down[node] && !deal.covered_by(node).empty();
    state.ranks.push_back(hidden ? GolfProspects::kHidden : deal.rank(node));
    if (!hidden) see(deal.rank(node));
  }
  state.ranks.push_back(deal.foundation_rank());
  if (deal.cards().foundation) see(deal.foundation_rank());
  for (const Card card : deal.cards().gone) see(deal.rules().RankOf(card));
  return GolfProspects(deal).OfSteps(state);
}

std::vector<TheGameInstance> LookAlikes(const TheGameInstance& position,
                                        const std::vector<int>& forgotten) {
  TheGameStart start = position.start().value();
  std::vector<int> deck = position.deck();
  std::vector<int*> hidden;
  hidden.reserve(deck.size());
  for (int& card : deck) hidden.push_back(&card);
  for (int& card : start.hands | std::views::drop(1) | std::views::join) hidden.push_back(&card);
  std::vector<int> unseen = forgotten;
  for (const int* card : hidden) unseen.push_back(*card);
  std::ranges::sort(unseen);
  std::vector<TheGameInstance> ways;
  do {
    for (size_t i = 0; i < hidden.size(); ++i) *hidden[i] = unseen[i];
    ways.emplace_back(position.rules(), start, deck);
  } while (std::ranges::next_permutation(unseen).found);
  return ways;
}

std::map<std::pair<int, int>, Prospect> PlainProspects(const std::vector<TheGameInstance>& ways) {
  return TheGameProspects().OfSteps(TheGameProspects::Ways(ways.begin(), ways.end()), {});
}

}  // namespace dealproof::testing
