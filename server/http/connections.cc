#include "server/http/connections.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <utility>

namespace dealproof {
namespace {

// For a request's head, and for any pause in its body.
constexpr double kRequestSeconds = 5;
// Between requests, and for a client to begin taking the last of an answer.
constexpr double kIdleSeconds = 30;
constexpr double kIdleSecondsInDrain = 0.1;
constexpr double kLingerSeconds = 1;
constexpr double kLeastBytesPerSecond = 32 << 10;

// Finds a client that vanished without closing its connection within 20 s, as gRPC's pings do.
void ProbeWhenSilent(int socket) {
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
  for (const auto& [option, value] :
       {std::pair(TCP_KEEPIDLE, 10), std::pair(TCP_KEEPINTVL, 5), std::pair(TCP_KEEPCNT, 2)}) {
    setsockopt(socket, IPPROTO_TCP, option, &value, sizeof value);
  }
}

}  // namespace

HttpConnection::HttpConnection(int socket, uint64_t number)
    : socket_(socket),
      caller_("http:" + std::to_string(number)),
      due_(SecondsFromNow(kRequestSeconds)) {
  ProbeWhenSilent(socket);
}

void HttpConnection::Enter(State state, Clock::time_point due) {
  since_ = Clock::now();
  due_ = due;
  State before = state_;
  if (before != State::kCut) state_.compare_exchange_strong(before, state);
}

void HttpConnection::RequestBegins() {
  body_bytes_ = 0;
  Enter(State::kReading, SecondsFromNow(kRequestSeconds));
}

void HttpConnection::BodyArrives(size_t bytes) {
  body_bytes_ += bytes;
  const double behind = SecondsSince(since_) - body_bytes_ / kLeastBytesPerSecond;
  due_ = SecondsFromNow(kRequestSeconds - std::max(behind, 0.0));
}

void HttpConnection::Serving(Clock::time_point due) { Enter(State::kServing, due); }

void HttpConnection::SendingLast(size_t bytes) {
  Serving(SecondsFromNow(kIdleSeconds + bytes / kLeastBytesPerSecond));
}

void HttpConnection::AnswerSent() { Enter(State::kIdle, SecondsFromNow(kIdleSeconds)); }

void HttpConnection::Cut() {
  if (state_.exchange(State::kCut) == State::kReading) too_slow_ = true;
  // One way at a time, which server/lingering.cc lets pass.
  shutdown(socket_, SHUT_RD);
  shutdown(socket_, SHUT_WR);
}

void HttpConnection::Linger() {
  Enter(State::kIdle, SecondsFromNow(kLingerSeconds));
  std::array<char, 16 << 10> unwanted;
  pollfd more = {socket_, POLLIN};
  while (state_ != State::kCut && poll(&more, 1, -1) > 0 &&
         recv(socket_, unwanted.data(), unwanted.size(), 0) > 0) {
  }
}

HttpConnection& HttpConnections::Add(int socket) {
  using State = HttpConnection::State;
  const std::lock_guard lock(mutex_);
  HttpConnection& added = open_.emplace_back(socket, ++added_);
  if (closed_) added.Cut();
  HttpConnection* idlest = &added;
  int uncut = 0;
  for (HttpConnection& open : open_) {
    const State state = open.state_;
    if (state == State::kCut) continue;
    ++uncut;
    if (state != State::kServing && open.since_.load() < idlest->since_.load()) idlest = &open;
  }
  if (uncut > most_) {
    ++refused_;
    idlest->Cut();
  }
  return added;
}

void HttpConnections::Remove(const HttpConnection& connection) {
  const std::lock_guard lock(mutex_);
  open_.remove_if([&](const HttpConnection& open) { return &open == &connection; });
}

int HttpConnections::CutOverdue() {
  const std::lock_guard lock(mutex_);
  for (HttpConnection& open : open_) {
    const bool in_the_way = draining_ && open.state_ == HttpConnection::State::kIdle &&
                            SecondsSince(open.since_) > kIdleSecondsInDrain;
    if (in_the_way || Clock::now() > open.due_.load()) open.Cut();
  }
  return static_cast<int>(open_.size());
}

void HttpConnections::CutAll() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  for (HttpConnection& open : open_) open.Cut();
}

}  // namespace dealproof
