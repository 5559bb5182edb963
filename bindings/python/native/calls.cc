// Calls of the C library. They run without the GIL and never touch Python, which takes their
// responses from a queue.

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>

#include "bindings/c/dealproof.h"
#include "bindings/python/native/python.h"

namespace dealproof::python {
namespace {

constexpr size_t kResponsesAhead = 16;
constexpr std::chrono::milliseconds kLookForSignalsEvery(20);

enum Way { kOwnThread, kHere, kHereUntilCtrlC };  // As in _calls.py.

struct Call {
  ~Call() {
    dealproof_error_free(error);
    dealproof_context_free(context);
  }

  dealproof_context* const context = dealproof_context_new();
  std::condition_variable changed;
  std::deque<std::string> responses;
  bool abandoned = false;
  bool ended = false;
  dealproof_code code = DEALPROOF_OK;
  dealproof_error* error = nullptr;
  bool before_fork = false;
};

using Handle = std::shared_ptr<Call>;  // A capsule has one, and the call's thread another.
using Lock = std::unique_lock<std::mutex>;

std::mutex mutex;  // For all calls. Nobody waits for the GIL while holding it.
std::set<Call*> running;
std::condition_variable one_ended;

void Abandon(Call& call) {
  if (call.ended) return;
  dealproof_cancel(call.context);
  call.abandoned = true;
  call.changed.notify_all();
}

int Deliver(void* user, const char* response, size_t size) {
  Call& call = *static_cast<Call*>(user);
  Lock lock(mutex);
  call.changed.wait(lock,
                    [&] { return call.abandoned || call.responses.size() < kResponsesAhead; });
  if (call.abandoned) return 1;
  call.responses.emplace_back(response, size);
  lock.unlock();
  call.changed.notify_all();
  return 0;
}

void Run(const Handle& call, const std::string& name, const std::string& request) {
  dealproof_error* error = nullptr;
  const dealproof_code code =
      dealproof_call(call->context, name.c_str(), DEALPROOF_WIRE, request.data(), request.size(),
                     Deliver, &*call, &error);
  const Lock lock(mutex);
  call->code = code;
  call->error = error;
  call->ended = true;
  call->changed.notify_all();
  running.erase(&*call);
  one_ended.notify_all();
}

void SetLimits(Call& call, PyObject* limits) {
  PyObject* key = nullptr;
  PyObject* number = nullptr;
  for (Py_ssize_t at = 0; !call.ended && PyDict_Next(limits, &at, &key, &number);) {
    const char* name = nullptr;
    long long value = 0;
    if (!PyArg_Parse(key, "s", &name) || !PyArg_Parse(number, "L", &value)) throw Raised();
    call.code = dealproof_set_limit(call.context, name, value, &call.error);
    call.ended = call.code != DEALPROOF_OK;
  }
}

Handle& HandleIn(PyObject* capsule) {
  void* handle = PyCapsule_GetPointer(capsule, "dealproof.Call");
  if (!handle) throw Raised();
  return *static_cast<Handle*>(handle);
}

// It does not wait, since CaDiCaL may be slow to stop.
void Drop(PyObject* capsule) {
  const std::unique_ptr<Handle> handle(&HandleIn(capsule));
  const Lock lock(mutex);
  Abandon(**handle);
}

// Python's handler only notes a signal, for the main thread to find later. While that thread is in
// a call, this one stands in for it, and cancels the call too.
class CtrlCWatch {
 public:
  explicit CtrlCWatch(const Handle& call) {
    // It is kept until the next one, since a handler on another thread may outlast the watch.
    static Handle watched;
    context_ = call->context;
    watched = call;
    struct sigaction action = {};
    action.sa_handler = [](int number) {
      PyErr_SetInterruptEx(number);
      dealproof_cancel(context_);
    };
    sigaction(SIGINT, &action, &pythons_);
  }
  CtrlCWatch(const CtrlCWatch&) = delete;
  ~CtrlCWatch() { sigaction(SIGINT, &pythons_, nullptr); }

 private:
  static inline std::atomic<dealproof_context*> context_;
  struct sigaction pythons_ = {};
};

bool AwaitNews(Call& call) {
  Lock lock(mutex);
  return call.changed.wait_for(lock, kLookForSignalsEvery,
                               [&] { return call.ended || !call.responses.empty(); });
}

// Before the library's tables are destroyed.
void EndAllCalls() {
  Lock lock(mutex);
  for (Call* call : running) Abandon(*call);
  one_ended.wait(lock, [] { return running.empty(); });
}

// A child process has none of its parent's threads.
void ForgetCalls() {
  for (Call* call : running) {
    call->ended = call->before_fork = true;
    call->responses.clear();
  }
  running.clear();
  mutex.unlock();
}

}  // namespace

Object Start(PyObject* arguments) {
  const char* name = nullptr;
  const char* request = nullptr;
  Py_ssize_t size = 0;
  PyObject* limits = nullptr;
  int way = kOwnThread;
  if (!PyArg_ParseTuple(arguments, "sy#O!i", &name, &request, &size, &PyDict_Type, &limits, &way)) {
    throw Raised();
  }
  const auto call = std::make_shared<Call>();
  if (!call->context) throw std::bad_alloc();
  SetLimits(*call, limits);
  Object capsule = Made(PyCapsule_New(new Handle(call), "dealproof.Call", Drop));
  if (call->ended) return capsule;
  const auto run = std::bind_front(Run, call, std::string(name), std::string(request, size));

  std::optional<CtrlCWatch> watch;
  if (way == kHereUntilCtrlC) watch.emplace(call);
  if (PyErr_CheckSignals() != 0) throw Raised();
  Lock lock(mutex);
  if (way == kOwnThread) std::thread(run).detach();
  running.insert(&*call);
  lock.unlock();
  if (way == kOwnThread) return capsule;
  PyThreadState* const state = PyEval_SaveThread();
  run();
  PyEval_RestoreThread(state);
  return capsule;
}

Object Take(PyObject* arguments) {
  PyObject* capsule = nullptr;
  if (!PyArg_ParseTuple(arguments, "O", &capsule)) throw Raised();
  Call& call = *HandleIn(capsule);
  for (bool news = false; !news;) {
    if (PyErr_CheckSignals() != 0) throw Raised();
    PyThreadState* const state = PyEval_SaveThread();
    news = AwaitNews(call);
    PyEval_RestoreThread(state);
  }
  if (call.before_fork) throw std::runtime_error("this stream belongs to the parent process");
  Lock lock(mutex);
  if (call.responses.empty()) {
    lock.unlock();
    const dealproof_error* error = call.error;
    return Made(error
                    ? Py_BuildValue("isss", call.code, error->reason, error->field, error->message)
                    : Py_BuildValue(""));
  }
  const std::string response = std::move(call.responses.front());
  call.responses.pop_front();
  call.changed.notify_all();
  lock.unlock();
  return Made(PyBytes_FromStringAndSize(response.data(), std::ssize(response)));
}

void TieCallsToProcess() {
  static std::once_flag once;
  std::call_once(once,
                 [] { pthread_atfork([] { mutex.lock(); }, [] { mutex.unlock(); }, ForgetCalls); });
  Py_AtExit(EndAllCalls);
}

}  // namespace dealproof::python
