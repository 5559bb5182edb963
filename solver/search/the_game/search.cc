// Search for The Game: sweeps of growing width, until one wins or one is exact. Between sweeps the
// forecast that guides them is refined, and the family sweep and the prices go on, each for a share
// of the work.
#include "solver/search/search.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "solver/fault.h"
#include "solver/search/the_game/family_sweep.h"
#include "solver/search/the_game/forecast.h"
#include "solver/search/the_game/guide.h"
#include "solver/search/the_game/orders_guide.h"
#include "solver/search/the_game/packed_beam.h"
#include "solver/search/the_game/prices.h"
#include "solver/search/the_game/sweep.h"

namespace dealproof {
namespace the_game {
namespace {

constexpr size_t kLargestForecast = size_t{128} << 20;
constexpr int kMostRefinements = 100;
// Once a beam of this width has failed, the family sweep begins; and likewise the prices.
constexpr int kWidthBeforeFamilies = 256;
constexpr int kWidthBeforePrices = 1024;
// From this width on, a lone pile's beams follow sampled orders.
constexpr int kWidthWithOrders = 256;
constexpr int kMostSamplingPerMove = 4096;
// The beam after this one takes longer than prices ever do.
constexpr int kWidthBeforeAllPrices = 4096;

// Narrow beams are cheap, and one of them usually wins. Once a wide one has failed the deal is
// probably lost, and what counts is to reach an exact sweep in few steps, unless there is another.
int64_t WidthAfter(int64_t width, bool has_family_sweep) {
  if (width < 64) return std::max<int64_t>(2, 2 * width);
  return width < 4096 || has_family_sweep ? 4 * width : 16 * width;
}

enum class Question { kVerdict, kBestScore };

class Widening final : public EngineRun {
 public:
  Widening(const TheGameInstance& instance, const Budget& budget, Question question,
           SpareCore spare_core)
      : question_(question), graph_(instance), meter_(budget), spare_core_(std::move(spare_core)) {
    const size_t forecast_bytes = Forecast::Bytes(graph_, graph_.cards_left());
    may_forecast_ =
        !graph_.has_graph_pile() && forecast_bytes <= std::min(budget.memory / 2, kLargestForecast);
    memory_ = budget.memory - (may_forecast_ ? forecast_bytes : 0);
    may_price_ =
        may_forecast_ && question == Question::kVerdict && Prices::Bytes(graph_) <= memory_ / 4;
    memory_ -= may_price_ ? Prices::Bytes(graph_) : 0;
    may_sample_ = may_price_ && Orders::Suit(graph_);
    memory_ -= may_sample_ ? Orders::Bytes(graph_) : 0;
    may_sweep_families_ = has_family_sweep_ =
        UsesSpareCores(instance, question == Question::kBestScore);
    packed_ = may_forecast_ && has_family_sweep_ && PacksIntoBeam(graph_);
    AllotToBeams();
  }

  Progress Continue(uint64_t pause_at) override {
    meter_.PauseAt(pause_at);
    if (sweep_) FollowSweep();
    while (!Answered() && (MayWiden() || may_sweep_families_ || may_price_) &&
           meter_.PassesPausePoint()) {
      if (FamiliesAreDue()) {
        AdvanceFamilies();
      } else if (PricesAreDue()) {
        ImprovePrices();
      } else {
        Widen();
      }
    }
    return {Conclude(), meter_.paused()};
  }

 private:
  int played() const { return static_cast<int>(longest_.steps.size()); }
  int left() const { return graph_.cards_left() - played(); }

  bool Answered() const {
    return bound_ == left() || (bound_ > 0 && question_ == Question::kVerdict);
  }

  bool MayWiden() const { return plan_.width < widest_; }

  // The family sweep keeps most of the memory, for as long as it has a chance.
  void AllotToBeams() {
    plan_.memory = may_sweep_families_ ? memory_ / 3 : memory_;
    widest_ = packed_ ? WidestPackedBeam(plan_.memory) : WidestSweep(graph_, plan_.memory);
  }

  uint64_t WorkOfBeams() const { return meter_.work() - family_work_ - price_work_; }

  // While its layers keep multiplying, it is probably out of reach.
  bool FamiliesAreDue() const {
    if (!may_sweep_families_ || !MayWiden() || beam_had_room_) return may_sweep_families_;
    if (plan_.width < kWidthBeforeFamilies) return false;
    if (!families_) return true;
    const uint64_t share = families_->LevelsOff() ? 64 * WorkOfBeams() : WorkOfBeams() / 2;
    return family_work_ + families_->NextWork() <= share;
  }

  void AdvanceFamilies() {
    using enum FamilySweep::Status;
    if (!families_) families_.emplace(graph_, memory_ - plan_.memory, meter_, spare_core_);
    const uint64_t before = meter_.work();
    families_->Advance();
    family_work_ += meter_.work() - before;
    if (families_->status() == kGoing) return;
    if (families_->status() == kWon) longest_ = families_->PathToWin();
    if (families_->status() == kLost) bound_ = 1;
    if (Answered()) method_ = "exhaustive";
    families_.reset();
    may_sweep_families_ = false;
    AllotToBeams();
  }

  bool PricesAreDue() const {
    if (!may_price_ || !MayWiden() || plan_.width >= kWidthBeforeAllPrices) return may_price_;
    return plan_.width >= kWidthBeforePrices && price_work_ + Prices::Work(graph_) <= WorkOfBeams();
  }

  void ImprovePrices() {
    if (!prices_) prices_.emplace(graph_);
    const uint64_t before = meter_.work();
    prices_->Improve(meter_);
    price_work_ += meter_.work() - before;
    may_price_ = prices_->status() == Prices::Status::kGoing;
    if (prices_->status() != Prices::Status::kLost) return;
    bound_ = 1;
    method_ = kByRelaxation;
  }

  void Widen() {
    plan_.width =
        static_cast<int>(std::min<int64_t>(widest_, WidthAfter(plan_.width, has_family_sweep_)));
    if (may_sample_ && plan_.width >= kWidthWithOrders) {
      SampleOrders();
    } else if (may_forecast_) {
      RefineForecast(plan_.width);
    }
    if (Answered() || meter_.stopped()) return;
    BeginSweep();
    FollowSweep();
  }

  // When no win is in sight, a best score needs the piles saved only for a little more than the
  // longest line so far.
  int MovesToForecast() const {
    const bool hoping = bound_ == 0 && refinements_ < kMostRefinements;
    if (question_ == Question::kVerdict || hoping) return graph_.cards_left();
    return std::min(graph_.cards_left(), played() + played() / 8 + 8);
  }

  // Spends at most half as much as the sweep that follows may, unless that cannot do without.
  void RefineForecast(int width) {
    const int moves = MovesToForecast();
    const uint64_t nodes = uint64_t{1} * width * moves / (packed_ ? kPackedStatesPerNode : 1);
    const uint64_t affordable =
        std::max<uint64_t>(nodes / 2 / Forecast::Work(graph_, moves), packed_ ? 1 : 0);
    if (affordable == 0) return;
    if (!forecast_ || forecast_->moves() != moves) forecast_.emplace(graph_, moves);
    for (uint64_t done = 0; done < affordable && forecast_->refinements() < kMostRefinements;
         ++done) {
      if (!forecast_->Refine(meter_)) return;
      ++refinements_;
      if (bound_ == 0 && forecast_->ProvesLoss()) {
        bound_ = 1;
        method_ = kByRelaxation;
        if (Answered()) return;
      }
    }
  }

  // Spends at most as much as the sweep that follows may.
  void SampleOrders() {
    const uint64_t moves = graph_.cards_left();
    if (!orders_) orders_.emplace(graph_);
    orders_->Sample(std::min(plan_.width, kMostSamplingPerMove) * moves, meter_);
  }

  void BeginSweep() {
    plan_.most_left = question_ == Question::kBestScore ? left() - 1 : 0;
    if (packed_) {
      sweep_ = StartPackedBeam(graph_, plan_, *forecast_, meter_);
      return;
    }
    if (orders_) {
      guide_ = std::make_unique<OrdersGuide>(graph_, *orders_);
    } else if (forecast_) {
      guide_ = std::make_unique<ForecastGuide>(graph_, *forecast_);
    } else {
      guide_ = std::make_unique<ThriftyGuide>(graph_);
    }
    sweep_ = StartSweep(graph_, plan_, *guide_, meter_);
  }

  void FollowSweep() {
    SweepResult result = sweep_->Continue();
    if (meter_.paused()) return;
    sweep_.reset();
    beam_had_room_ = result.had_room;
    if (std::ssize(result.longest.steps) > played()) longest_ = std::move(result.longest);
    if (result.exact && left() > 0) {
      bound_ = std::min(left(), plan_.most_left + 1);
      method_ = "exhaustive";
    }
  }

  Answer Conclude() {
    Ensure(bound_ <= left(), "no line beats a proved bound");
    Answer answer = {.moves = TheGamePlayOrder()};
    if (left() == 0) answer.verdict = Verdict::kWinnable;
    if (bound_ > 0) answer.verdict = Verdict::kUnwinnable;
    if (!Answered()) answer.limit = meter_.stopped() ? meter_.limit() : Limit::kMemory;
    if (question_ == Question::kBestScore) answer.score = Score{left(), bound_};
    if (answer.score || left() == 0) answer.moves = graph_.PlayOrderOf(longest_);
    answer.statistics = {.engine = Engine::kSearch, .method = method_, .work = meter_.work()};
    return answer;
  }

  Question question_;
  StateGraph graph_;
  EffortMeter meter_;
  SpareCore spare_core_;
  size_t memory_ = 0;  // For the sweeps.
  bool may_forecast_ = false;
  bool has_family_sweep_ = false;
  bool may_sweep_families_ = false;
  bool may_price_ = false;
  bool may_sample_ = false;
  bool packed_ = false;
  bool beam_had_room_ = false;
  int widest_ = 0;
  SweepPlan plan_ = {.width = 0};  // Of the latest sweep.
  std::optional<Forecast> forecast_;
  int refinements_ = 0;  // Of all forecasts.
  std::optional<Orders> orders_;
  std::unique_ptr<Guide> guide_;
  std::unique_ptr<Sweep> sweep_;  // While one is under way.
  std::optional<FamilySweep> families_;
  uint64_t family_work_ = 0;
  std::optional<Prices> prices_;
  uint64_t price_work_ = 0;
  Path longest_;
  int bound_ = 0;  // No play order leaves fewer cards.
  const char* method_ = "beam";
};

}  // namespace
}  // namespace the_game

std::unique_ptr<EngineRun> StartSearch(const TheGameInstance& instance, bool best,
                                       const Budget& budget, const SpareCore& spare_core) {
  using enum the_game::Question;
  return std::make_unique<the_game::Widening>(instance, budget, best ? kBestScore : kVerdict,
                                              spare_core);
}

bool UsesSpareCores(const TheGameInstance& instance, bool best) {
  return !best && the_game::FamilyMaker::Suits(instance);
}

}  // namespace dealproof
