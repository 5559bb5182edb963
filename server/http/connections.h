// The open HTTP connections, kept so that a slow or silent client holds none for long and locks
// nobody out.
#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <mutex>
#include <string>

#include "solver/budget.h"

namespace dealproof {

// Its thread tells it how far a request has come, which sets the time when it is overdue.
class HttpConnection {
 public:
  // The socket stays the HTTP library's.
  HttpConnection(int socket, uint64_t number);

  int socket() const { return socket_; }
  const std::string& caller() const { return caller_; }
  double age_seconds() const { return SecondsSince(opened_); }
  // Whether it was cut while its request was arriving.
  bool too_slow() const { return too_slow_; }

  void RequestBegins();
  void BodyArrives(size_t bytes);
  // The server works or streams, for as long as that takes unless `due` says otherwise.
  void Serving(Clock::time_point due = Clock::time_point::max());
  void SendingLast(size_t bytes);
  void AnswerSent();

  // Wakes its thread, which then finds that the client has gone. From any thread.
  void Cut();

  // Throws away what the client still sends, for a moment. Closing with unread bytes would reset
  // the connection, and the client would not see its refusal.
  void Linger();

 private:
  friend class HttpConnections;
  enum class State { kIdle, kReading, kServing, kCut };

  void Enter(State state, Clock::time_point due);

  const int socket_;
  const std::string caller_;
  const Clock::time_point opened_ = Clock::now();
  size_t body_bytes_ = 0;
  std::atomic<State> state_ = State::kIdle;
  std::atomic<Clock::time_point> since_ = opened_;
  std::atomic<Clock::time_point> due_;
  std::atomic<bool> too_slow_ = false;
};

class HttpConnections {
 public:
  // `refused` counts those that are cut to make room.
  HttpConnections(int most, std::atomic<int64_t>& refused) : most_(most), refused_(refused) {}

  // At the limit, the connection that has waited longest for a request is cut. That is the new one
  // if all the others are being served.
  HttpConnection& Add(int socket);
  // Before its socket is closed.
  void Remove(const HttpConnection& connection);

  // From now on, an idle connection is overdue after a moment.
  void Drain() { draining_ = true; }
  bool draining() const { return draining_; }

  // Returns how many are open, the cut ones included.
  int CutOverdue();
  // Also those that are added later.
  void CutAll();

 private:
  const int most_;
  std::atomic<int64_t>& refused_;
  std::atomic<bool> draining_ = false;
  std::mutex mutex_;
  std::list<HttpConnection> open_;
  uint64_t added_ = 0;
  bool closed_ = false;
};

}  // namespace dealproof
