#include "solver/odds/the_game/learned_player.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace dealproof::odds {
namespace {

constexpr size_t kJudged = 24;  // Of the cheapest ways to play one more card, this many are judged,
constexpr size_t kKept = 2;     // and this many of those are carried on.
constexpr int kTried = 2;       // The cards that are tried on a pile, beside those of a jump.
constexpr int kWorkPerJudgment = 12;
constexpr float kMisjudgment = 0.15F;  // The most by which a slip changes the log of the odds.
constexpr int kPatience = 2;           // Cards that may make things worse, as before a jump.

uint64_t KeyOf(const TurnState& state) {
  uint64_t key = state.held;
  for (const int first : {0, 2}) {
    const auto [low, high] = std::minmax(state.tops[first], state.tops[first + 1]);
    key = key << 16 | low << 8 | high;
  }
  return key;
}

}  // namespace

void LearnedPlayer::Expand(const TurnScene& scene, int parent) {
  const Node& from = nodes_[parent];
  for (int pile = 0; pile < 4; ++pile) {
    const int side = pile / 2;
    const int top = from.state.tops[pile];
    if (pile % 2 == 1 && top == from.state.tops[pile - 1]) continue;
    int passed = 0;
    for (int n = 0; n < scene.held(); ++n) {
      const int i = side == 0 ? n : scene.held() - 1 - n;
      const int height = scene.height(side, i);
      if ((from.state.held >> i & 1) == 0 || (height < top && height != top - scene.jump()))
        continue;
      const int back = height - scene.jump();
      const bool before_jump = (scene.HeldAt(side, back) & from.state.held) != 0;
      if (height > top && passed++ >= kTried && !before_jump) continue;
      Node& child = children_.emplace_back(
          Node{from.state, 0, 0, parent, static_cast<uint8_t>(i), static_cast<uint8_t>(pile)});
      child.state.tops[pile] = height;
      child.state.held ^= 1U << i;
      child.key = KeyOf(child.state);
      for (int p = 0; p < 4; ++p) {
        child.cost -= scene.room(p / 2, p == pile && before_jump ? back : child.state.tops[p]);
      }
    }
  }
}

// Every order here is total, so that no library's way of sorting shows.
void LearnedPlayer::KeepCheapest(size_t count) {
  std::ranges::sort(children_, {}, [](const Node& node) {
    return node.key << 16 | static_cast<uint64_t>(node.parent) << 2 | node.pile;
  });
  children_.erase(std::ranges::unique(children_, {}, &Node::key).begin(), children_.end());
  if (children_.size() <= count) return;
  std::ranges::sort(children_, {}, [](const Node& node) { return std::pair(node.cost, node.key); });
  children_.resize(count);
}

void LearnedPlayer::Judge(const TurnScene& scene, Node& node, Random* slips) const {
  Features features;
  scene.Describe(node.state, features);
  auto outputs = network_.Run(features).outputs;
  if (slips) {
    const float slip = kMisjudgment * static_cast<float>(slips->Between(-64, 64)) / 64;
    outputs[Network::kWin] += slip;
    outputs[Network::kShareLeft] -= slip / 4;
  }
  node.chance = features.cards_left == 0 ? 1 : Squashed(outputs[Network::kWin]);
  node.cards_left =
      Squashed(outputs[Network::kShareLeft]) * static_cast<float>(features.cards_left);
  node.worth = JudgedTurn{{}, node.chance, node.cards_left}.worth();
}

JudgedTurn LearnedPlayer::Stop(const TheGameView& view) const {
  const TurnScene scene(view);
  Node node = {.state = scene.start()};
  Judge(scene, node, nullptr);
  return {{kEndOfTurn}, node.chance, node.cards_left};
}

JudgedTurn LearnedPlayer::Choose(const TheGameView& view, Effort& effort, Random* slips) {
  const TurnScene scene(view);
  const int needed = view.TurnMinimum() - view.played;
  nodes_.assign(1, {.state = scene.start()});
  int best = -1;
  if (needed <= 0) Judge(scene, nodes_[best = 0], slips);
  size_t beam = 0;  // It is the nodes from here on.
  for (int depth = 1, worse = 0; depth <= view.TurnMaximum() - view.played && worse < kPatience;
       ++depth) {
    children_.clear();
    for (size_t node = beam; node < nodes_.size(); ++node) Expand(scene, static_cast<int>(node));
    if (children_.empty()) break;
    KeepCheapest(depth < needed ? kJudged / 2 : kJudged);
    effort.Spend(kWorkPerJudgment * children_.size());
    beam = nodes_.size();
    if (depth >= needed) {
      for (Node& child : children_) Judge(scene, child, slips);
      const size_t kept = std::min(children_.size(), kKept);
      std::ranges::partial_sort(children_, children_.begin() + kept, {},
                                [](const Node& node) { return std::pair(-node.worth, node.key); });
      children_.resize(kept);
      const bool better = best < 0 || children_[0].worth > nodes_[best].worth;
      if (better) best = static_cast<int>(beam);
      worse = better ? 0 : worse + 1;
    }
    nodes_.insert(nodes_.end(), children_.begin(), children_.end());
  }

  JudgedTurn turn;
  for (int node = best < 0 ? static_cast<int>(beam) : best; node > 0; node = nodes_[node].parent) {
    turn.steps.push_back({view.hand[nodes_[node].held], scene.pile(nodes_[node].pile)});
  }
  std::ranges::reverse(turn.steps);
  const int left = view.cards_left() - static_cast<int>(turn.steps.size());
  turn.chance = best < 0 ? 0 : nodes_[best].chance;
  turn.cards_left = best < 0 ? static_cast<float>(left) : nodes_[best].cards_left;
  if (best >= 0 && left > 0) turn.steps.push_back(kEndOfTurn);
  return turn;
}

}  // namespace dealproof::odds
