#include "server/fair_queue.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace dealproof {

void FairQueue::Add(Task task) {
  Caller& caller = callers_[task.caller];
  if (caller.tasks++ == 0) caller.last_turn.fill(++clock_);
  Count(waiting_.emplace_back(Ticket{std::move(task), &caller, ++clock_}), +1);
}

FairQueue::Tickets FairQueue::Take(int lane) {
  const bool newest_first = lane != kMainLane && (newest_first_[lane] = !newest_first_[lane]);
  const Clock::time_point now = Clock::now();
  const auto place = [&](const Ticket& ticket) {
    const bool elsewhere = lane != kMainLane && ticket.task.lane != lane;
    const bool jumps = newest_first && !ticket.caller->had_turn[lane];
    const uint64_t age = newest_first ? ~ticket.number : ticket.number;
    return std::tuple(elsewhere, ticket.task.due > now, jumps ? 0 : ticket.caller->last_turn[lane],
                      age);
  };
  const auto next = std::ranges::min_element(waiting_, {}, place);
  next->caller->last_turn[lane] = ++clock_;
  next->caller->had_turn[lane] = true;
  Tickets taken;
  Move(next, taken);
  return taken;
}

void FairQueue::PutBack(Tickets tickets, bool renumber) {
  for (Ticket& ticket : tickets) {
    if (renumber) ticket.number = ++clock_;
    Count(ticket, +1);
  }
  waiting_.splice(waiting_.end(), tickets);
}

void FairQueue::Retire(const Ticket& ticket) {
  if (--ticket.caller->tasks == 0) callers_.erase(ticket.task.caller);
}

FairQueue::Tickets FairQueue::TakeToMakeRoomFor(const std::string& caller) {
  const auto known = callers_.find(caller);
  const int own = known == callers_.end() ? 0 : known->second.refusable;
  const auto excess = [](const Ticket& ticket) {
    return std::pair(ticket.task.refusable ? ticket.caller->refusable : 0, ticket.number);
  };
  const auto last = std::ranges::max_element(waiting_, {}, excess);
  Tickets taken;
  if (last != waiting_.end() && excess(*last).first > own + 1) Move(last, taken);
  return taken;
}

FairQueue::Tickets FairQueue::Sweep() {
  const Clock::time_point now = Clock::now();
  Tickets cancelled;
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    const auto ticket = next++;
    if (ticket->task.stop->Check() == Limit::kCancelled) {
      Move(ticket, cancelled);
    } else if (ticket->task.due <= now) {
      --in_lane_[std::exchange(ticket->task.lane, 0)];
      ++in_lane_[0];
    }
  }
  return cancelled;
}

void FairQueue::Count(const Ticket& ticket, int change) {
  in_lane_[ticket.task.lane] += change;
  if (!ticket.task.refusable) return;
  refusable_ += change;
  ticket.caller->refusable += change;
}

void FairQueue::Move(Tickets::iterator ticket, Tickets& to) {
  Count(*ticket, -1);
  to.splice(to.end(), waiting_, ticket);
}

}  // namespace dealproof
