// Golf's certificate: the positions within reach of both ends of the game, a card at a time.
//
// It is the layered search with only the arguments that the checker knows, for a deal of any size.
// games/replay/golf_certificate.cc says what a position and its slack are at each end.
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "solver/certificate/rank_sets.h"
#include "solver/certificate/writing.h"

namespace dealproof::certificate {
namespace {

constexpr int kNoCard = 0;

// A bit for each node that is left, and then a word for the rest of what two positions must share
// for one to dominate the other.
using GolfRow = std::span<const uint64_t>;

bool Has(GolfRow row, int node) { return (row[node / 64] >> node % 64 & 1) != 0; }
void Flip(std::span<uint64_t> row, int node) { row[node / 64] ^= uint64_t{1} << node % 64; }

template <typename Visit>
void ForEachNode(GolfRow row, const Visit& visit) {
  for (int word = 0; word + 1 < std::ssize(row); ++word) {
    for (uint64_t bits = row[word]; bits != 0; bits &= bits - 1) {
      visit(64 * word + std::countr_zero(bits));
    }
  }
}

// Positions with distinct rows.
class GolfLayer {
 public:
  struct Facts {
    int last = kNoCard;  // The rank of the card just taken.
    int used = 0;        // Of the foundation and the stock.
    uint32_t parent = 0;
    int node = 0;
  };

  GolfLayer(size_t row_size, size_t expected)
      : row_size_(row_size), index_(expected, RowHash{this}, SameRow{this}) {}
  GolfLayer(const GolfLayer&) = delete;

  uint32_t size() const { return static_cast<uint32_t>(facts_.size()); }
  GolfRow row(uint32_t i) const { return {&rows_[i * row_size_], row_size_}; }
  const Facts& facts(uint32_t i) const { return facts_[i]; }
  // With room for every array to double.
  size_t Bytes() const {
    return 3 * (size() * (row_size_ * sizeof(uint64_t) + sizeof(Facts)) +
                index_.capacity() * (sizeof(uint32_t) + 1));
  }

  // Of two positions with one row, keeps the one that has used less.
  void Add(GolfRow row, const Facts& facts) {
    const uint32_t found = *index_.lazy_emplace(row, [&](const auto& make) { make(size()); });
    if (found == size()) {
      rows_.insert(rows_.end(), row.begin(), row.end());
      facts_.push_back(facts);
    } else if (facts.used < facts_[found].used) {
      facts_[found] = facts;
    }
  }

  const Facts* Find(GolfRow row) const {
    const auto found = index_.find(row);
    return found == index_.end() ? nullptr : &facts_[*found];
  }

 private:
  struct RowHash {
    using is_transparent = void;
    const GolfLayer* layer;

    size_t operator()(uint32_t i) const { return (*this)(layer->row(i)); }
    size_t operator()(GolfRow row) const {
      size_t hash = 0;
      for (const uint64_t word : row) hash = absl::HashOf(hash + word);
      return hash;
    }
  };
  struct SameRow {
    using is_transparent = void;
    const GolfLayer* layer;

    bool operator()(uint32_t a, uint32_t b) const { return a == b; }
    bool operator()(uint32_t a, GolfRow b) const { return std::ranges::equal(layer->row(a), b); }
  };

  size_t row_size_;
  std::vector<uint64_t> rows_;
  std::vector<Facts> facts_;
  absl::flat_hash_set<uint32_t, RowHash, SameRow> index_;
};

// The search from one end.
class GolfEnd {
 public:
  GolfEnd(const GolfInstance& instance, const RankSets& sets, bool forwards, EffortMeter& meter)
      : instance_(instance),
        sets_(sets),
        forwards_(forwards),
        when_stuck_(instance.rules().draw == DrawRule::kWhenStuck),
        meter_(meter),
        row_((instance.size() + 63) / 64 + 1),
        layer_(std::make_unique<GolfLayer>(row_.size(), 1)),
        unused_(instance.stock().size() + 2) {
    stock_.push_back(instance.foundation_rank());
    for (const Card card : instance.stock()) stock_.push_back(instance.rules().RankOf(card));
    if (!forwards) std::ranges::reverse(stock_);
    for (size_t used = stock_.size(); used-- > 0;) {
      unused_[used] = unused_[used + 1] + sets.Bases(stock_[used]);
    }
    NumberCards();
    for (int node = 0; node < instance.size(); ++node) Flip(row_, node);
    layer_->Add(row_, {});
    left_by_some_ = row_;
    whole_slack_ = most_slack_ = TableauSlack(row_) + unused_[0];
  }

  size_t size() const { return layer_->size(); }
  int taken() const { return taken_; }
  size_t Bytes() const { return layer_->Bytes() + unused_.size() * sizeof(Counts); }

  // Makes and writes the next layer. False at a limit.
  bool Advance(const GolfEnd& other, size_t memory, Output& output) {
    Next next = {.layer = std::make_unique<GolfLayer>(row_.size(), size()),
                 .left_by_some = std::vector<uint64_t>(row_.size()),
                 .memory = memory - std::min(memory, Bytes() + other.Bytes())};
    for (uint32_t parent = 0; parent < size(); ++parent) {
      if (!meter_.Spend(1) || !Expand(parent, other, next)) return false;
    }
    ++taken_;
    layer_ = std::move(next.layer);
    left_by_some_ = std::move(next.left_by_some);
    most_slack_ = next.most_slack;
    least_used_ = next.least_used;
    output.Number(forwards_ ? 0 : 1);
    for (uint32_t i = 0; i < size(); ++i) {
      if (!output.Position(layer_->facts(i).parent, numbers_[layer_->facts(i).node])) return false;
    }
    output.EndLayer();
    return true;
  }

  // For two ends that have taken every card between them: whether a line runs through both.
  bool Joins(const GolfEnd& backward) {
    if (backward.taken_ == 0) return true;
    for (uint32_t i = 0; i < size() && !meter_.stopped(); ++i) {
      std::ranges::fill(row_, 0);
      for (int node = 0; node < instance_.size(); ++node) {
        if (!Has(layer_->row(i), node)) Flip(row_, node);
      }
      for (const auto [node, used] : StepsFrom(i)) {
        row_.back() = instance_.rank(node);
        const GolfLayer::Facts* const rest = backward.layer_->Find(row_);
        if (rest && used + rest->used <= std::ssize(stock_)) return true;
      }
    }
    return false;
  }

 private:
  struct Step {
    int node;
    int used;
  };

  // A layer in the making.
  struct Next {
    std::unique_ptr<GolfLayer> layer;
    std::vector<uint64_t> left_by_some;
    Counts most_slack;  // A position without slack is not kept, so this may begin at 0.
    int least_used = INT_MAX;
    size_t memory;
  };

  // The format numbers the cards in the order in which the instance lists them.
  void NumberCards() {
    std::vector<int> nodes(instance_.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    std::ranges::sort(nodes, {}, [&](int node) { return instance_.spot(node); });
    numbers_.resize(nodes.size());
    for (int number = 0; const int node : nodes) numbers_[node] = number++;
  }

  // Neighbours in a layer differ in few cards, so this starts from the last tableau that it saw.
  const Counts& TableauSlack(GolfRow row) {
    for (size_t word = 0; word < row.size(); ++word) counted_[word] ^= row[word];
    ForEachNode(counted_, [&](int node) {
      const Counts& slack = sets_.Slack(instance_.rank(node));
      counted_slack_ = Has(row, node) ? counted_slack_ + slack : counted_slack_ - slack;
    });
    std::ranges::copy(row, counted_.begin());
    return counted_slack_;
  }

  // The least used once a card of this rank has come next, if it can.
  std::optional<int> UsedAfter(const GolfLayer::Facts& from, int rank) const {
    const int upper = forwards_ ? rank : from.last;
    const int lower = forwards_ ? from.last : rank;
    if (upper == kNoCard || (lower != kNoCard && instance_.Fits(upper, lower))) return from.used;
    const auto base = std::find_if(stock_.begin() + from.used, stock_.end(),
                                   [&](int top) { return instance_.Fits(upper, top); });
    meter_.Exert(base - stock_.begin() - from.used);
    if (base == stock_.end()) return std::nullopt;
    return static_cast<int>(base - stock_.begin()) + 1;
  }

  std::span<const Step> StepsFrom(uint32_t i) {
    const GolfRow row = layer_->row(i);
    steps_.clear();
    ForEachNode(row, [&](int node) {
      const auto blockers = forwards_ ? instance_.covered_by(node) : instance_.covers(node);
      if (!meter_.Exert(1 + std::ssize(blockers)) ||
          std::ranges::any_of(blockers, [&](int blocker) { return Has(row, blocker); })) {
        return;
      }
      if (const std::optional<int> used = UsedAfter(layer_->facts(i), instance_.rank(node))) {
        steps_.push_back({node, *used});
      }
    });
    if (when_stuck_ && !steps_.empty()) {
      const int soonest = std::ranges::min(steps_, {}, &Step::used).used;
      std::erase_if(steps_, [&](Step step) { return step.used > soonest; });
    }
    return steps_;
  }

  bool Expand(uint32_t parent, const GolfEnd& other, Next& next) {
    const GolfRow row = layer_->row(parent);
    const Counts& tableau_slack = TableauSlack(row);
    const Counts least_slack = whole_slack_ - other.most_slack_;
    std::ranges::copy(row, row_.begin());
    for (const auto [node, used] : StepsFrom(parent)) {
      if (!Has(other.left_by_some_, node) || used + other.least_used_ > std::ssize(stock_))
        continue;
      const int rank = instance_.rank(node);
      const Counts slack = tableau_slack + unused_[used] + sets_.GainOfTaking(rank, forwards_);
      if (slack.AnyBelow(least_slack)) continue;
      next.most_slack.RaiseTo(slack);
      next.least_used = std::min(next.least_used, used);
      row_.back() = static_cast<uint64_t>(when_stuck_ ? used : 0) << 32 | rank;
      Flip(row_, node);
      next.layer->Add(row_, {rank, used, parent, node});
      for (size_t word = 0; word < row_.size(); ++word) next.left_by_some[word] |= row_[word];
      Flip(row_, node);
      if (!meter_.Exert(std::ssize(row_)) || next.layer->Bytes() > next.memory) return false;
    }
    return !meter_.stopped();
  }

  const GolfInstance& instance_;
  const RankSets& sets_;
  bool forwards_;
  bool when_stuck_;
  EffortMeter& meter_;
  std::vector<uint64_t> row_;  // This and steps_ are kept only to spare allocations.
  std::vector<Step> steps_;
  std::unique_ptr<GolfLayer> layer_;
  std::vector<int> stock_;      // With the foundation, in the order of reading.
  std::vector<Counts> unused_;  // By how much of that is used: the bases among the rest.
  std::vector<int> numbers_;    // By node.
  std::vector<uint64_t> counted_ = row_;
  Counts counted_slack_;
  int taken_ = 0;
  Counts whole_slack_;
  // Over the layer:
  Counts most_slack_;
  int least_used_ = 0;
  std::vector<uint64_t> left_by_some_;
};

}  // namespace

Verdict Write(const GolfInstance& instance, size_t memory, EffortMeter& meter,
              const CertificateSink& sink) {
  const RankSets sets(instance);
  Output output(Output::kGolfLayers, sink);
  for (const std::vector<int>& set : sets.ranks()) {
    for (const int rank : set) output.Number(rank);
    output.Number(0);
  }
  output.Number(0);

  GolfEnd forward(instance, sets, true, meter);
  GolfEnd backward(instance, sets, false, meter);
  const auto both_live = [&] { return forward.size() > 0 && backward.size() > 0; };
  while (both_live() && forward.taken() + backward.taken() < instance.size()) {
    const bool forwards =
        instance.rules().draw == DrawRule::kWhenStuck || forward.size() <= backward.size();
    if (!(forwards ? forward.Advance(backward, memory, output)
                   : backward.Advance(forward, memory, output))) {
      return Verdict::kUndecided;
    }
  }
  const bool won = both_live() && forward.Joins(backward);
  if (meter.stopped() || !output.Flush()) return Verdict::kUndecided;
  return won ? Verdict::kWinnable : Verdict::kUnwinnable;
}

}  // namespace dealproof::certificate
