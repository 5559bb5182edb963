#include "client/deal_list.h"

#include <fmt/format.h>
#include <grpcpp/completion_queue.h>

#include <chrono>
#include <deque>
#include <utility>

#include "games/formats/rule_text.h"

namespace dealproof {
namespace {

// A column of Golf reads as a deal in mid-game, and one number as a deck.
bool IsWholeDeal(const GolfInstance& golf) { return golf.card_count() == golf.rules().deck_size(); }
bool IsWholeDeal(const TheGameInstance& game) { return game.card_count() > 1; }

// Calls of Solve, in the order in which they were made.
class OpenSolves {
 public:
  explicit OpenSolves(Service& service) : service_(service) {}
  OpenSolves(const OpenSolves&) = delete;

  ~OpenSolves() {
    for (Call& call : calls_) call.context.TryCancel();
    queue_.Shutdown();
    while (AwaitOne()) {
    }
  }

  int running() const { return running_; }
  size_t untaken() const { return calls_.size(); }

  void Start(v1::SolveRequest request) {
    Call& call = calls_.emplace_back();
    call.request = std::move(request);
    call.reader = service_.stub().AsyncSolve(&call.context, call.request, &queue_);
    call.reader->Finish(&call.response, &call.status, &call);
    ++running_;
  }

  // Waits for a tenth of a second at most. False once the queue is shut and empty.
  bool AwaitOne() {
    void* call = nullptr;
    bool ok = false;
    const auto until = std::chrono::system_clock::now() + std::chrono::milliseconds(100);
    const auto event = queue_.AsyncNext(&call, &ok, until);
    if (event == grpc::CompletionQueue::GOT_EVENT) {
      static_cast<Call*>(call)->done = true;
      --running_;
    }
    return event != grpc::CompletionQueue::SHUTDOWN;
  }

  // The oldest call's verdict, if it has come. Throws if that call failed.
  std::optional<SurveyedDeal> Take() {
    if (calls_.empty() || !calls_.front().done) return std::nullopt;
    const Call& call = calls_.front();
    service_.Check(call.status, call.request);
    const SurveyedDeal deal = {call.response.result().verdict(), call.response.result().limit()};
    calls_.pop_front();
    return deal;
  }

 private:
  struct Call {
    grpc::ClientContext context;
    v1::SolveRequest request;
    v1::SolveResponse response;
    grpc::Status status;
    std::unique_ptr<grpc::ClientAsyncResponseReader<v1::SolveResponse>> reader;
    bool done = false;
  };

  Service& service_;
  grpc::CompletionQueue queue_;
  std::deque<Call> calls_;
  int running_ = 0;
};

}  // namespace

DealList::DealList(std::string clean_text, const InstanceFlags& flags, size_t most)
    : text_(std::move(clean_text)), flags_(flags) {
  for (Lines lines(text_); auto line = lines.Next();) {
    if (lines_.size() == most) break;
    const bool json = line->text.starts_with('{');
    if (json) {  // Its strings may hold what looks like a comment.
      const std::string_view rest =
          std::string_view(text_).substr(line->text.data() - text_.data());
      line->text = rest.substr(0, rest.find('\n'));
    }
    if (HasWords(line->text) && (json || !lines_.empty() || !IsTitle(line->text)))
      lines_.push_back(*line);
  }
}

LoadedDeal DealList::Load(size_t number) const {
  const TextLine& line = lines_[number - 1];
  try {
    LoadedDeal deal = flags_.LoadText(std::string(line.text), fmt::format("line {}", line.number));
    const auto is_whole = [](const auto& instance) { return IsWholeDeal(instance); };
    if (line.text.starts_with('{') || std::visit(is_whole, deal.instance())) return deal;
    throw InputError("", "this is not a whole deal, and a list of deals has one to a line");
  } catch (const InputError& error) {
    throw LineError(line.number, error.where() == "line 1" ? error.cause() : error.what());
  }
}

void DealList::Check() const {
  if (lines_.empty()) throw InputError("", "there are no deals in it");
  const LoadedDeal first = Load(1);
  const std::vector<std::string> rules = RuleWords(first.instance());
  for (size_t number = 2; number <= size(); ++number) {
    if (RuleWords(Load(number).instance()) == rules) continue;
    throw LineError(lines_[number - 1].number,
                    "this deal's rules or shape are not those of " + first.title);
  }
}

std::string DealList::Fingerprint() const {
  uint64_t hash = 0xCBF29CE484222325;  // FNV-1a.
  const auto add = [&](std::string_view text) {
    for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3;
  };
  const v1::TextOrder& order = flags_.order();
  add(fmt::format("{} {} {}", +order.tableau(), +order.stock_top(), +order.stock_at()));
  for (const TextLine& line : lines_) add(fmt::format("\n{}", line.text));
  return fmt::format("{:016x}", hash);
}

void RunSurvey(Service& service, const SpreadSurvey& survey, const DealList& deals) {
  constexpr size_t kMostUntaken = 1024;  // Behind one hard deal.
  const int threads =
      service.Call(&Service::Stub::Describe, v1::DescribeRequest()).limits().threads();
  const int at_once =
      survey.streams > 0 ? survey.streams : 2 * threads * std::max(service.addresses(), 1);
  OpenSolves solves(service);
  auto next = static_cast<size_t>(survey.range.first);
  while ((next <= survey.range.last || solves.untaken() > 0) && survey.tick()) {
    while (next <= survey.range.last && solves.running() < at_once &&
           solves.untaken() < kMostUntaken) {
      v1::SolveRequest request;
      *request.mutable_instance() = deals.Load(next++).message;
      *request.mutable_options() = survey.request.options();
      solves.Start(std::move(request));
    }
    solves.AwaitOne();
    while (const std::optional<SurveyedDeal> deal = solves.Take()) survey.take({&*deal, 1});
  }
}

}  // namespace dealproof
