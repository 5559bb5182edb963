#include "solver/search/the_game/packed_beam.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "solver/fault.h"
#include "solver/search/the_game/family.h"
#include "solver/search/the_game/packed_state.h"
#include "solver/search/the_game/ratings.h"
#include "solver/search/the_game/trail.h"

namespace dealproof::the_game {
namespace {

constexpr int kHand = PackedState::kHand;
constexpr int kSlots = PackedState::kSlots;

// There is room for so many of each on average.
constexpr size_t kChoicesPerPlace = 12;
constexpr size_t kLinksPerPlace = 16;

constexpr size_t kMostGrades = 256;
constexpr float kGradesPerMerit = 12;
constexpr size_t kDraftedAtOnce = 32;
constexpr int kMostRivals = 8;  // That a state is tested against.

// A card to play.
struct Choice {
  float merit;
  uint32_t code;  // From the highest bits: the state, the place in its hand, and the slot.
};

// A state that may join the next layer.
struct Draft {
  PackedState state;
  Link link;
  uint32_t* newest;  // Of the list that its hand belongs in.
};

// All but the trail. The last term is for a layer's links while they are being moved.
constexpr size_t kBytesPerPlace = 2 * sizeof(PackedState) + 5 * sizeof(uint32_t) +
                                  kChoicesPerPlace * (sizeof(Choice) + sizeof(uint32_t)) +
                                  4 * sizeof(Link);
constexpr size_t kSparePlaces = 16;

class PackedBeam final : public Sweep {
 public:
  PackedBeam(const StateGraph& graph, const SweepPlan& plan, const Forecast& forecast,
             EffortMeter& meter)
      : graph_(graph),
        turns_(graph.rules().play, 0),
        jump_(graph.twins()[0].jump),
        width_(plan.width),
        room_(kChoicesPerPlace * (width_ + kSparePlaces)),
        meter_(meter),
        ratings_(graph, forecast),
        unplayed_(graph),
        trail_((plan.memory - kBytesPerPlace * (width_ + kSparePlaces)) / sizeof(Link)),
        choices_(std::make_unique_for_overwrite<Choice[]>(room_)),
        ranked_(std::make_unique_for_overwrite<uint32_t[]>(room_)),
        newest_(std::bit_ceil(2 * width_)),
        older_(width_ + 1) {
    layer_.reserve(width_);
    next_.reserve(width_);
    links_.reserve(width_);
    const Member first = FamilyMaker::MemberOf(graph, graph.start());
    uint64_t hand = 0;
    for (const int card : graph.Hand(graph.start())) hand = hand << 8 | card;
    next_.push_back({hand, first.tops, first.counts});
    links_.emplace_back();
    EndLayer();
    for (int card = 1; card <= graph.cards(); ++card) {
      drawn_since_[card] = graph.DrawnSince(graph.start(), card);
    }
  }

  SweepResult Continue() override {
    for (; move_ < graph_.cards_left() && !layer_.empty() && meter_.PassesPausePoint(); ++move_) {
      if (!meter_.Spend((layer_.size() - 1) / kPackedStatesPerNode + 1)) break;
      ratings_.TurnTo(move_);
      const std::span<const Choice> choices = Expand();
      if (!meter_.stopped()) ChooseNextLayer(Rank(choices));
      if (!meter_.stopped()) EndLayer();
    }
    return {.longest = trail_.PathToBest(), .had_room = !overflowed_};
  }

 private:
  // The best states come first, so those are the ones that there is room for.
  std::span<const Choice> Expand() {
    Choice* end = choices_.get();
    const Choice* const full = end + room_ - kHand * kSlots - 1;
    size_t index = 0;
    for (; index < layer_.size() && end <= full && meter_.Exert(kHand * kSlots); ++index) {
      end = AddChoices(index, end);
    }
    overflowed_ |= index < layer_.size();
    return {choices_.get(), end};
  }

  // The merits are those of ForecastGuide. A card that both twins take goes on the higher, unless
  // that one has a jump to lose. Whether a card fits is close to a coin toss, so every choice is
  // written, and `end` moves on only past one that counts.
  Choice* AddChoices(uint32_t index, Choice* end) {
    const PackedState state = layer_[index];
    const int jump = jump_;
    unplayed_.Hold(state);
    float whole = 0;
    std::array<float, kSlots> worth;
    std::array<bool, kSlots> can_jump;
#pragma GCC unroll 4
    for (int slot = 0; slot < kSlots; ++slot) {
      const int top = unplayed_.Height(slot, state.Top(slot));
      const int ahead = slot < 2 ? jump : -jump;
      can_jump[slot] = unplayed_.Has(top - ahead);
      worth[slot] = ratings_.Worth(slot / 2, top, unplayed_.Has(top + ahead), can_jump[slot]);
      whole += worth[slot];
    }
    std::array<std::array<float, 2>, kHand> gains;  // On either kind of pile.
#pragma GCC unroll 8
    for (int place = 0; place < kHand; ++place) {
      const int card = state.Card(place);
      const bool below = unplayed_.Has(card - jump);
      const bool above = unplayed_.Has(card + jump);
      const float burden = ratings_.Burden(card) - kOneIf[below] * ratings_.Relief(card);
      const float relief = ratings_.Relief(card + jump);
      whole -= burden - kOneIf[unplayed_.IsUndrawn(card + jump)] * relief;
      const float gain = burden - kOneIf[above] * relief;
      gains[place] = {gain + ratings_.Worth(0, card, above, below),
                      gain + ratings_.Worth(1, card, below, above)};
    }
    unplayed_.Release(state);

    const int newest = std::countr_zero(state.counts) - move_;
#pragma GCC unroll 2
    for (int slot = 0; slot < kSlots; slot += 2) {
      const int low = state.Top(slot);
      const int high = state.Top(slot + 1);
      const bool has_jump_to_lose = can_jump[slot + 1] & (high - jump <= low);
#pragma GCC unroll 8
      for (int place = 0; place < kHand; ++place) {
        const int card = state.Card(place);
        const int height = unplayed_.Height(slot, card);
        const bool playable = (card != PackedState::kNoCard) & (drawn_since_[card] >= newest);
        const bool on_low = (height > low) | (height == low - jump);
        const bool on_high = (height > high) | (height == high - jump);
        const float merit = whole + gains[place][slot / 2];
        const uint32_t code = (index * kHand + place) * kSlots + slot;
        *end = {merit - worth[slot + on_high], code + on_high};
        end += playable & (on_low | on_high);
        if (has_jump_to_lose) [[unlikely]] {
          *end = {merit - worth[slot], code};
          end += playable & on_low & on_high;
        }
      }
    }
    return end;
  }

  // Sorts the codes by how far they fall behind the best. A narrow beam tells only the first apart.
  std::span<const uint32_t> Rank(std::span<const Choice> choices) {
    float best = std::numeric_limits<float>::lowest();
    for (const Choice& choice : choices) best = std::max(best, choice.merit);
    std::array<uint32_t, kMostGrades> all_places;
    const std::span places = std::span(all_places).first(std::min(kMostGrades, 48 + 4 * width_));
    const int last = static_cast<int>(places.size()) - 1;
    const auto grade = [&](const Choice& choice) {
      return std::min(static_cast<int>((best - choice.merit) * kGradesPerMerit), last);
    };
    std::ranges::fill(places, 0);
    for (const Choice& choice : choices) ++places[grade(choice)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), uint32_t{0});
    for (const Choice& choice : choices) ranked_[places[grade(choice)]++] = choice.code;
    return {ranked_.get(), choices.size()};
  }

  // Drafts are made a few at a time, so that their loads from memory overlap.
  void ChooseNextLayer(std::span<const uint32_t> codes) {
    const std::span<const int> deck = graph_.Undrawn(graph_.start());
    const int drawn = move_ < std::ssize(deck) ? deck[move_] : PackedState::kNoCard;
    unplayed_.Draw(drawn);
    std::ranges::fill(newest_, 0);
    std::array<Draft, kDraftedAtOnce> drafts;
    while (!codes.empty() && next_.size() < width_ && meter_.Exert(kHand * kDraftedAtOnce)) {
      const size_t size = std::min({kDraftedAtOnce, codes.size(), width_ - next_.size()});
      for (size_t i = 0; i < size; ++i) drafts[i] = DraftOf(codes[i], drawn);
      for (size_t i = 0; i < size; ++i) Consider(drafts[i]);
      codes = codes.subspan(size);
    }
    overflowed_ |= !codes.empty();
  }

  Draft DraftOf(uint32_t code, int drawn) {
    const uint32_t slot = code % kSlots;
    const uint32_t place = code / kSlots % kHand;
    const int parent = static_cast<int>(code / kSlots / kHand);
    const PackedState& before = layer_[parent];
    const int card = before.Card(place);
    const PackedState after = {before.HandAfter(place, drawn),
                               before.TopsAfter(slot, unplayed_.Height(slot, card)),
                               turns_.After(before.counts, drawn_since_[card] + move_)};
    const uint64_t hash = after.hand * 0x9E3779B97F4A7C15 >> 32;
    uint32_t* const newest = &newest_[hash * newest_.size() >> 32];
    __builtin_prefetch(newest);
    return {after, {parent, {card, slot, false}}, newest};
  }

  void Consider(const Draft& draft) {
    const bool may_strand = unplayed_.MayStrand(draft.state);
    if (*draft.newest != 0 || may_strand) {
      unplayed_.Hold(draft.state);
      const bool drop = IsDominated(draft) || (may_strand && unplayed_.Strands(draft.state));
      unplayed_.Release(draft.state);
      if (drop) return;
    }
    next_.push_back(draft.state);
    links_.push_back(draft.link);
    older_[next_.size()] = std::exchange(*draft.newest, next_.size());
  }

  bool IsDominated(const Draft& draft) const {
    const PackedState limits = unplayed_.Limits(draft.state);
    uint32_t number = *draft.newest;
    for (int rivals = 0; number != 0 && rivals < kMostRivals; number = older_[number], ++rivals) {
      if (next_[number - 1].Dominates(draft.state, limits)) return true;
    }
    return false;
  }

  void EndLayer() {
    if (!next_.empty() && !trail_.Add(links_, meter_)) {
      overflowed_ = true;
      next_.clear();
    }
    layer_.swap(next_);
    next_.clear();
    links_.clear();
  }

  static constexpr std::array<float, 2> kOneIf = {0, 1};

  const StateGraph& graph_;
  OpenTurns turns_;
  int jump_;
  size_t width_;
  size_t room_;  // For choices.
  EffortMeter& meter_;
  Ratings ratings_;
  UnplayedCards unplayed_;
  Trail trail_;
  int move_ = 0;
  bool overflowed_ = false;
  std::array<int, PackedState::kMostCards + 1> drawn_since_ = {};  // By card, at the start.
  std::vector<PackedState> layer_;
  std::vector<PackedState> next_;
  std::vector<Link> links_;
  std::unique_ptr<Choice[]> choices_;
  std::unique_ptr<uint32_t[]> ranked_;
  // The next layer's states are numbered from 1, and listed by the hash of their hand.
  std::vector<uint32_t> newest_;
  std::vector<uint32_t> older_;
};

}  // namespace

bool PacksIntoBeam(const StateGraph& graph) {
  const std::vector<Twins>& twins = graph.twins();
  return graph.open_turns() && graph.rules().hand <= kHand &&
         graph.cards() <= PackedState::kMostCards && graph.piles() == kSlots && twins.size() == 2 &&
         twins[0].size() == 2 && twins[0].jump == twins[1].jump &&
         twins[0].kind == PileKind::kAscending && twins[1].kind == PileKind::kDescending;
}

std::unique_ptr<Sweep> StartPackedBeam(const StateGraph& graph, const SweepPlan& plan,
                                       const Forecast& forecast, EffortMeter& meter) {
  Ensure(PacksIntoBeam(graph) && plan.width <= WidestPackedBeam(plan.memory),
         "a packed beam fits its bytes and its memory");
  return std::make_unique<PackedBeam>(graph, plan, forecast, meter);
}

int WidestPackedBeam(size_t memory) {
  constexpr size_t kMostPlaces = UINT32_MAX / (kHand * kSlots);
  const size_t places = memory / (kBytesPerPlace + kLinksPerPlace * sizeof(Link));
  return static_cast<int>(std::clamp(places, kSparePlaces, kMostPlaces) - kSparePlaces);
}

}  // namespace dealproof::the_game
