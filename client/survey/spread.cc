#include "client/survey/spread.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

namespace dealproof {
namespace {

using SurveyClock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// Blocks grow to about this long: far more than a call costs, and little to lose or to wait for.
constexpr auto kBlockTime = 200ms;
constexpr int64_t kLargestBlock = 16'384;
// How far the streams may run ahead of the oldest unfinished deal. This bounds the memory.
constexpr DealNumber kMostAhead = 1 << 18;
// A block is given up when its calls have failed for this long with nothing received.
constexpr auto kRetryFor = 10s;
constexpr int kMostStreamsByDefault = 128;

// A proxy reports a replica that died in mid-stream as CANCELLED, INTERNAL or UNKNOWN. Our own
// INTERNAL would only come again.
bool WorthRetrying(const grpc::Status& status) {
  switch (status.error_code()) {
    case grpc::UNAVAILABLE:
    case grpc::RESOURCE_EXHAUSTED:
    case grpc::CANCELLED:
      return true;
    case grpc::INTERNAL:
    case grpc::UNKNOWN:
      return !IsFromService(status);
    default:
      return false;
  }
}

class Spreader {
 public:
  Spreader(Service& service, const SpreadSurvey& survey)
      : service_(service),
        survey_(survey),
        next_to_send_(survey.range.first),
        next_to_take_(survey.range.first) {
    const v1::Limits limits =
        service.Call(&Service::Stub::Describe, v1::DescribeRequest()).limits();
    largest_block_ = std::min(kLargestBlock, limits.deals_per_call());
    // One address may be a proxy for several replicas.
    const int replicas = service.addresses() == 1 ? 4 : std::max(service.addresses(), 1);
    streams_ = survey.streams > 0
                   ? survey.streams
                   : std::clamp(replicas * limits.threads(), 1,
                                std::max(limits.threads(),
                                         std::min(kMostStreamsByDefault, limits.open_streams())));
  }

  ~Spreader() {
    const std::lock_guard lock(mutex_);
    ending_ = true;
    for (grpc::ClientContext* context : open_) context->TryCancel();
    changed_.notify_all();
  }

  void Run() {
    for (int i = 0; i < streams_; ++i) threads_.emplace_back([this] { SendBlocks(); });
    for (bool go_on = true; go_on && next_to_take_ <= survey_.range.last;) {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, 100ms,
                        [&] { return finished_streams_ == streams_ || !failure_.ok(); });
      const std::vector<SurveyedDeal> deals = TakeConsecutive();
      const grpc::Status failure = failure_;
      changed_.notify_all();
      lock.unlock();
      if (!deals.empty()) survey_.take(deals);
      ThrowIfFailed(failure);
      go_on = survey_.tick();
    }
  }

 private:
  std::vector<SurveyedDeal> TakeConsecutive() {
    std::vector<SurveyedDeal> deals;
    while (auto node = received_.extract(next_to_take_)) {
      deals.insert(deals.end(), node.mapped().begin(), node.mapped().end());
      next_to_take_ += node.mapped().size();
    }
    return deals;
  }

  void SendBlocks() {
    int64_t size = 1;
    while (const std::optional<DealRange> block = NextBlock(size)) {
      const SurveyClock::time_point start = SurveyClock::now();
      SendUntilDone(*block);
      const SurveyClock::duration took = SurveyClock::now() - start;
      const int growth = took < kBlockTime / 16 ? 8 : 2;
      size = std::clamp(took < kBlockTime ? size * growth : size / 2, int64_t{1}, largest_block_);
    }
    const std::lock_guard lock(mutex_);
    ++finished_streams_;
    changed_.notify_all();
  }

  std::optional<DealRange> NextBlock(DealNumber size) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return ending_ || next_to_send_ - next_to_take_ < kMostAhead; });
    if (ending_ || !failure_.ok() || next_to_send_ > survey_.range.last) return std::nullopt;
    // Blocks shrink towards the end, so that the streams finish together, if there are several.
    const DealNumber left = survey_.range.last + 1 - next_to_send_;
    const DealNumber first = next_to_send_;
    next_to_send_ +=
        std::clamp<DealNumber>(left / (4 * static_cast<DealNumber>(streams_) - 3), 1, size);
    return DealRange{first, next_to_send_ - 1};
  }

  void SendUntilDone(DealRange block) {
    SurveyClock::time_point failing_since;
    for (bool first_try = true;; first_try = false) {
      const DealNumber first = block.first;
      const SurveyClock::time_point sent = SurveyClock::now();
      const grpc::Status status = Send(block);
      if (block.first > block.last) return;
      // A call that lasted long had a server, and a hard deal.
      const SurveyClock::time_point now = SurveyClock::now();
      if (first_try || block.first > first || now - sent >= kRetryFor) failing_since = now;
      const SurveyClock::duration waited = now - failing_since;
      std::unique_lock lock(mutex_);
      if (!WorthRetrying(status) || waited >= kRetryFor) {
        failure_ = status.ok() ? grpc::Status(grpc::DATA_LOSS, "a survey ended early") : status;
        changed_.notify_all();
        return;
      }
      const auto pause = std::clamp<SurveyClock::duration>(waited, 50ms, 1s);
      if (changed_.wait_for(lock, pause, [&] { return ending_; })) return;
    }
  }

  // Moves block.first past what arrives.
  grpc::Status Send(DealRange& block) {
    v1::SurveyRequest request = survey_.request;
    request.set_first_deal(ToDecimal(block.first));
    request.set_last_deal(ToDecimal(block.last));
    request.set_threads(1);
    grpc::ClientContext context;
    std::unique_lock lock(mutex_);
    if (ending_) return grpc::Status::CANCELLED;
    open_.insert(&context);
    lock.unlock();
    const auto reader = service_.stub().Survey(&context, request);
    for (v1::SurveyResponse response; reader->Read(&response);) {
      std::vector<SurveyedDeal> deals;
      for (const v1::DealVerdict& deal : response.verdicts())
        deals.push_back({deal.verdict(), deal.limit()});
      if (deals.empty()) continue;
      const std::lock_guard received(mutex_);
      block.first += (received_[block.first] = std::move(deals)).size();
    }
    grpc::Status status = reader->Finish();
    lock.lock();
    open_.erase(&context);
    return status;
  }

  Service& service_;
  const SpreadSurvey& survey_;
  int64_t largest_block_ = 1;
  int streams_ = 1;

  std::mutex mutex_;
  std::condition_variable changed_;
  DealNumber next_to_send_;
  DealNumber next_to_take_;
  std::map<DealNumber, std::vector<SurveyedDeal>> received_;  // By the number of the first.
  std::set<grpc::ClientContext*> open_;
  grpc::Status failure_;
  int finished_streams_ = 0;
  bool ending_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace

void RunSurvey(Service& service, const SpreadSurvey& survey) { Spreader(service, survey).Run(); }

}  // namespace dealproof
