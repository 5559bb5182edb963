#include "solver/search/the_game/trail.h"

#include <algorithm>
#include <iterator>

namespace dealproof::the_game {
namespace {

constexpr size_t kLinksWorthDropping = 1 << 20;

// Keeps only the parents of `children`, and renumbers them there.
void KeepParents(std::vector<Link>& layer, std::vector<Link>& children) {
  constexpr int kChildless = -1;
  std::vector<int> new_index(layer.size(), kChildless);
  std::vector<Link> parents;
  for (Link& child : children) {
    int& index = new_index[child.parent];
    if (index == kChildless) {
      index = static_cast<int>(parents.size());
      parents.push_back(layer[child.parent]);
    }
    child.parent = index;
  }
  layer = std::vector<Link>(parents.begin(), parents.end());
}

}  // namespace

bool Trail::Add(std::span<const Link> layer, EffortMeter& meter) {
  const size_t untidy = 4 * links_after_drop_ + kLinksWorthDropping;
  if (links_ + layer.size() > std::min(most_links_, untidy)) DropDeadEnds(meter);
  if (links_ + layer.size() > most_links_) return false;
  layers_.emplace_back(layer.begin(), layer.end());
  links_ += layer.size();
  return true;
}

void Trail::DropDeadEnds(EffortMeter& meter) {
  for (auto newer = std::ssize(layers_) - 1; newer > 0; --newer) {
    std::vector<Link>& layer = layers_[newer - 1];
    if (!meter.Exert(std::ssize(layer))) break;
    links_ -= layer.size();
    KeepParents(layer, layers_[newer]);
    links_ += layer.size();
  }
  links_after_drop_ = links_;
}

Path Trail::PathToBest() const {
  if (layers_.empty()) return {};
  Path path = {.steps = std::vector<Step>(layers_.size() - 1)};
  int index = 0;
  for (size_t layer = layers_.size() - 1; layer > 0; --layer) {
    path.steps[layer - 1] = layers_[layer][index].step;
    index = layers_[layer][index].parent;
  }
  path.ends_first_turn = layers_[0][index].step.ends_turn;
  return path;
}

}  // namespace dealproof::the_game
