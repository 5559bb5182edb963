#include "solver/search/golf/repair.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "games/rules/random.h"
#include "solver/search/golf/cover_graph.h"

namespace dealproof::golf {
namespace {

constexpr int kFewestCards = 65;  // The exact searches serve a smaller tableau well.
// Beyond these, an order mends too slowly to be worth the time, and the table of fits grows large.
constexpr int kMostCards = 2000;
constexpr int kMostRanks = 500;

// Costs are in cards that do not fit. They were tuned on planted deals.
constexpr float kCostOfCovered = 0.4F;
constexpr float kCostOfCoveredAcrossOrder = 2;  // More, in proportion to how early the card comes.
constexpr float kCostOfWrongDraw = 0.2F;
constexpr float kHalvingCost = 0.06F;  // A change that costs this much more is made half as often.
constexpr float kLikelyGain = 0.5F;    // From the faults that are not yet counted.
constexpr int kChangesPerCard = 2;     // Between two weighings.
constexpr int kChangesPerSuspect = 3;  // One in so many starts from a card with a fault.
constexpr float kWeightGain = 0.3F;
constexpr float kWeightDecay = 0.003F;

// Work is counted in glances at a card, since a long change costs far more than a short one.
constexpr uint64_t kGlancesPerChange = 16;
constexpr uint64_t kGlancesPerNode = 64;

// Of places in the order.
struct Stretch {
  int begin = 0;
  int end = 0;
  bool reversed = false;
  int to = 0;  // Where it begins after the change.

  int size() const { return end - begin; }
  bool Holds(int place) const { return place >= begin && place < end; }
  int Moved(int place) const { return to + (reversed ? end - 1 - place : place - begin); }
  // The places of the cards that will come first and last.
  int head() const { return reversed ? end - 1 : begin; }
  int tail() const { return reversed ? begin : end - 1; }
};

// Two stretches of tableau cards change places. So the stock always stays in its order.
struct Change {
  Stretch brought;
  Stretch ousted;  // May be empty.
  Stretch between;

  int begin() const { return std::min(brought.begin, ousted.begin); }
  int end() const { return std::max(brought.end, ousted.end); }
  int Moved(int place) const {
    if (brought.Holds(place)) return brought.Moved(place);
    if (ousted.Holds(place)) return ousted.Moved(place);
    return between.Holds(place) ? between.Moved(place) : place;
  }
};

// The items of the order are the tableau's nodes, then the stock, the foundation, and an end mark.
class Repair final : public Pursuit {
 public:
  Repair(const GolfInstance& instance, NodeMeter& meter)
      : instance_(instance),
        meter_(meter),
        random_(meter.budget().seed),
        nodes_(instance.size()),
        start_(nodes_ + static_cast<int>(instance.stock().size())),
        ranks_(instance.ranks() + 1),
        when_stuck_(instance.rules().draw == DrawRule::kWhenStuck),
        cost_per_place_(kCostOfCoveredAcrossOrder / static_cast<float>(start_ + 2)),
        items_(start_ + 2),
        edges_at_(nodes_) {
    for (int node = 0; node < nodes_; ++node) {
      items_[node].rank = items_[node].need = instance.rank(node);
      for (const int lower : instance.covers(node)) {
        for (const int end : {node, lower}) edges_at_[end].push_back(std::ssize(edges_));
        edges_.push_back({node, lower});
      }
    }
    for (int item = nodes_; item < start_; ++item) {
      items_[item].rank = instance.stock_rank(item - nodes_);
    }
    items_[start_].rank = instance.foundation_rank();
    TabulateFits();
    SpreadEvenly();
  }

  Finding Continue() override {
    while (meter_.PassesPausePoint()) {
      if (changes_left_ == 0) {
        if (!WeighFaults()) return {Win()};
        changes_left_ = kChangesPerCard * start_;
      }
      --changes_left_;
      glances_ += kGlancesPerChange;
      if (const std::optional<Change> change = Propose()) Try(*change);
      if (!meter_.Spend(glances_ / kGlancesPerNode)) break;
      glances_ %= kGlancesPerNode;
    }
    return {.limit = meter_.limit()};
  }

 private:
  struct Item {
    int rank = 0;
    int need = 0;  // Its rank, or 0 if it may follow anything.
    int place = 0;
    float weight = 1;     // Of its not fitting, or for a stock card of its being drawn too early.
    int passed_over = 0;  // For a stock card: the cards that could be taken instead of drawing it.
  };

  struct Edge {
    int upper;
    int lower;
    float weight = 1;
  };

  void TabulateFits() {
    misfits_.assign(ranks_ * ranks_, 1);
    std::fill_n(misfits_.begin(), ranks_, 0);
    bases_.resize(ranks_);
    takers_.resize(ranks_);
    for (int item = 0; item <= start_; ++item) {
      const int top = items_[item].rank;
      for (const int rank : instance_.table().RanksOn(top)) {
        misfits_[rank * ranks_ + top] = 0;
        bases_[rank].push_back(item);
      }
      if (item >= nodes_ || !when_stuck_) continue;
      for (const int base : instance_.table().TopsFor(top)) takers_[base].push_back(item);
    }
  }

  // The first order wears down every column and the stock at the same pace.
  void SpreadEvenly() {
    const std::vector<int> heights = HeightsOf(instance_);
    std::vector<int> depths(nodes_);
    std::vector<double> times(items_.size());
    for (int node = 0; node < nodes_; ++node) {
      for (const int upper : instance_.covered_by(node)) {
        depths[node] = std::max(depths[node], depths[upper] + 1);
      }
      times[node] = (depths[node] + 1.0) / (depths[node] + heights[node] + 2);
    }
    for (int item = nodes_; item < start_; ++item) {
      times[item] = (item - nodes_ + 1.0) / (start_ - nodes_ + 1);
    }
    times.back() = 1;
    order_.resize(items_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, [&](int item) { return std::pair(times[item], item); });
    for (int place = 0; place < std::ssize(order_); ++place) items_[order_[place]].place = place;
    for (int item = nodes_; item < start_; ++item) items_[item].passed_over = PassedOver(item);
  }

  bool InTableau(int place) const { return order_[place] < nodes_; }
  bool InStock(int place) const { return order_[place] >= nodes_ && order_[place] < start_; }

  // The cost of the card at one place following that at another.
  float Misfit(int before, int place) const {
    const Item& item = items_[order_[place]];
    return item.weight * misfits_[item.need * ranks_ + items_[order_[before]].rank];
  }

  // Brings a card behind one that it fits on, with some of its neighbours.
  std::optional<Change> Propose() {
    const int suspects = static_cast<int>(suspects_.size());
    const int node = suspects > 0 && random_.OneIn(kChangesPerSuspect)
                         ? suspects_[random_.Below(suspects)]
                         : random_.Below(nodes_);
    const std::vector<int>& bases = bases_[items_[node].rank];
    if (bases.empty()) return std::nullopt;
    const int gap = items_[bases[random_.Below(static_cast<int>(bases.size()))]].place + 1;
    const int head = items_[node].place;
    if (head == gap || head == gap - 1) return std::nullopt;

    const uint64_t bits = random_.Next();
    const bool reversed = bits & 1;
    const int step = reversed ? -1 : 1;
    int tail = head;
    for (int more = Length(bits >> 8) - 1; more > 0; --more, tail += step) {
      if (!InTableau(tail + step) || tail + step == gap - 1) break;
    }
    Stretch brought = {std::min(head, tail), std::max(head, tail) + 1, reversed};
    Stretch ousted = {gap, gap};
    const int most = gap + (bits & 2 ? Length(bits >> 16) : 0);
    while (ousted.end < most && InTableau(ousted.end) && ousted.end != brought.begin) ++ousted.end;

    if (gap <= brought.begin) {
      brought.to = gap;
      ousted.to = brought.end - ousted.size();
      return {{brought, ousted, {ousted.end, brought.begin, false, gap + brought.size()}}};
    }
    brought.to = ousted.end - brought.size();
    ousted.to = brought.begin;
    return {{brought, ousted, {brought.end, gap, false, brought.begin + ousted.size()}}};
  }

  // One card, a few, many, or all up to the next draw.
  static int Length(uint64_t bits) {
    const int extra = static_cast<int>(bits >> 2 & 15);
    const std::array lengths = {1, 1 + extra % 4, 2 + extra, kMostCards};
    return lengths[bits & 3];
  }

  // The costs are added from the cheapest to count to the dearest, and most changes fail early.
  void Try(Change change) {
    const uint64_t bits = random_.Next();
    const float halvings = static_cast<float>(std::countr_zero(bits) * 256 + (bits >> 56)) / 256;
    const float allowed = kHalvingCost * halvings;
    float cost = CostAtSeams(change);
    if (cost > allowed + kLikelyGain) return;
    cost += CostWithin(change, change.brought) + CostWithin(change, change.ousted);
    if (cost > allowed + (when_stuck_ ? kLikelyGain : 0)) return;

    const int begin = change.begin();
    before_.assign(order_.begin() + begin, order_.begin() + change.end());
    glances_ += before_.size() / 2;
    for (const Stretch& stretch : {change.brought, change.ousted, change.between}) {
      for (int place = stretch.begin; place < stretch.end; ++place) {
        Put(before_[place - begin], stretch.Moved(place));
      }
    }
    if (!when_stuck_ || SettleDraws(change, allowed - cost)) return;
    for (int place = begin; place < change.end(); ++place) Put(before_[place - begin], place);
  }

  void Put(int item, int place) {
    order_[place] = item;
    items_[item].place = place;
  }

  // Also turns the ousted stretch the way that fits better.
  float CostAtSeams(Change& change) const {
    const Stretch& brought = change.brought;
    Stretch& ousted = change.ousted;
    const auto filled = [&](int before, int after) {
      if (ousted.size() == 0) return Misfit(before, after);
      const float forwards = Misfit(before, ousted.begin) + Misfit(ousted.end - 1, after);
      const float backwards = Misfit(before, ousted.end - 1) + Misfit(ousted.begin, after);
      ousted.reversed = backwards < forwards;
      return std::min(forwards, backwards);
    };
    const auto seam = [&](int place) { return Misfit(place - 1, place); };
    const float cost = Misfit(ousted.begin - 1, brought.head()) - seam(ousted.begin) -
                       seam(brought.end) - (ousted.size() > 0 ? seam(ousted.end) : 0);
    if (ousted.end == brought.begin) return cost + filled(brought.tail(), brought.end);
    return cost + Misfit(brought.tail(), ousted.end) - seam(brought.begin) +
           filled(brought.begin - 1, brought.end);
  }

  // The cards between the stretches keep their order, so their small shift is not counted.
  float CostWithin(const Change& change, const Stretch& stretch) {
    const auto covered = [&](int early) {
      return early > 0 ? kCostOfCovered + cost_per_place_ * static_cast<float>(early) : 0;
    };
    float cost = 0;
    for (int place = stretch.begin; place < stretch.end; ++place) {
      if (stretch.reversed && place > stretch.begin) {
        cost += Misfit(place, place - 1) - Misfit(place - 1, place);
      }
      const std::vector<int>& edges = edges_at_[order_[place]];
      glances_ += 1 + 2 * edges.size();
      for (const int index : edges) {
        const Edge& edge = edges_[index];
        const int upper = items_[edge.upper].place;
        const int lower = items_[edge.lower].place;
        const bool counted_above = change.brought.Holds(upper) || change.ousted.Holds(upper);
        if (lower == place && counted_above) continue;
        cost += edge.weight *
                (covered(change.Moved(upper) - change.Moved(lower)) - covered(upper - lower));
      }
    }
    return cost;
  }

  // After a change: whether the draws that it touched cost no more than allowed. If so, it stays.
  bool SettleDraws(const Change& change, float allowed) {
    recounts_.clear();
    for (int place = change.begin(); place <= change.end(); ++place) {
      if (!InStock(place)) continue;
      const Item& draw = items_[order_[place]];
      recounts_.emplace_back(order_[place], PassedOver(order_[place]));
      allowed -= kCostOfWrongDraw * draw.weight *
                 static_cast<float>(recounts_.back().second - draw.passed_over);
    }
    if (allowed < 0) return false;
    for (const auto& [item, count] : recounts_) items_[item].passed_over = count;
    return true;
  }

  int PassedOver(int draw) {
    const int now = items_[draw].place;
    const auto is_taken = [&](int node) { return items_[node].place < now; };
    int count = 0;
    for (const int node : takers_[items_[order_[now - 1]].rank]) {
      const std::span<const int> uppers = instance_.covered_by(node);
      glances_ += 1 + uppers.size();
      count += !is_taken(node) && std::ranges::all_of(uppers, is_taken) ? 1 : 0;
    }
    return count;
  }

  // Whether there are any. Their cards become the suspects.
  bool WeighFaults() {
    suspects_.clear();
    bool any = false;
    const auto weigh = [&](float& weight, bool is_fault, int item, int other) {
      weight += (1 - weight) * kWeightDecay + (is_fault ? kWeightGain : 0);
      if (!is_fault) return;
      any = true;
      if (item < nodes_) suspects_.push_back(item);
      if (other < nodes_) suspects_.push_back(other);
    };
    for (int place = 1; place <= start_; ++place) {
      Item& item = items_[order_[place]];
      const bool is_fault = Misfit(place - 1, place) > 0 || item.passed_over > 0;
      weigh(item.weight, is_fault, order_[place], order_[place - 1]);
    }
    for (auto& [upper, lower, weight] : edges_) {
      weigh(weight, items_[upper].place > items_[lower].place, upper, lower);
    }
    return any;
  }

  ScoredLine Win() const {
    std::vector<int> nodes = order_;
    std::erase_if(nodes, [&](int item) { return item >= nodes_; });
    return LineOf(instance_, nodes);
  }

  const GolfInstance& instance_;
  NodeMeter& meter_;
  Random random_;
  int nodes_;
  int start_;     // The foundation's item.
  size_t ranks_;  // With the empty foundation.
  bool when_stuck_;
  float cost_per_place_;
  std::vector<Item> items_;
  std::vector<Edge> edges_;
  std::vector<std::vector<int>> edges_at_;  // Per node.
  std::vector<uint8_t> misfits_;            // Per need and top.
  std::vector<std::vector<int>> bases_;     // Per rank: the items that it fits on.
  std::vector<std::vector<int>> takers_;    // Per top: the nodes that forbid a draw, if exposed.
  std::vector<int> order_;                  // Items.
  std::vector<int> before_;                 // The part of it that the last change replaced.
  std::vector<std::pair<int, int>> recounts_;
  std::vector<int> suspects_;  // Nodes.
  int changes_left_ = 0;
  uint64_t glances_ = 0;
};

}  // namespace

bool SuitsRepair(const GolfInstance& instance) {
  return instance.size() >= kFewestCards && instance.card_count() <= kMostCards &&
         instance.ranks() <= kMostRanks;
}

std::unique_ptr<Pursuit> StartRepair(const GolfInstance& instance, NodeMeter& meter) {
  return std::make_unique<Repair>(instance, meter);
}

}  // namespace dealproof::golf
