#include "server/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <mutex>
#include <stdexcept>

#include "server/machine.h"

namespace dealproof {
namespace {

// Reads its gauges when it is scraped.
class ReadingRegistry : public prometheus::Registry {
 public:
  explicit ReadingRegistry(std::function<Readings()> read) : read_(std::move(read)) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    const std::lock_guard lock(mutex_);
    const Readings now = read_();
    waiting_.Set(now.waiting_tasks);
    running_.Set(now.running_tasks);
    streams_.Set(now.open_streams);
    dropped_.Increment(static_cast<double>(now.dropped_log_lines) - dropped_.Value());
    refused_.Increment(static_cast<double>(now.refused_connections) - refused_.Value());
    resident_.Set(static_cast<double>(ResidentMemory()));
    return Registry::Collect();
  }

 private:
  prometheus::Gauge& AddGauge(const std::string& name, const std::string& help) {
    return prometheus::BuildGauge().Name(name).Help(help).Register(*this).Add({});
  }

  prometheus::Counter& AddCounter(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(*this).Add({});
  }

  std::function<Readings()> read_;
  mutable std::mutex mutex_;
  prometheus::Gauge& waiting_ = AddGauge("dealproof_queue_depth", "Tasks waiting for a worker.");
  prometheus::Gauge& running_ = AddGauge("dealproof_running_tasks", "Tasks on a worker.");
  prometheus::Gauge& resident_ = AddGauge("dealproof_resident_bytes", "Resident memory.");
  prometheus::Gauge& streams_ = AddGauge("dealproof_open_streams", "Streams that are open.");
  prometheus::Counter& dropped_ = AddCounter("dealproof_dropped_log_lines_total",
                                             "Log lines that standard error did not take.");
  prometheus::Counter& refused_ =
      AddCounter("dealproof_refused_connections_total", "Connections closed for lack of room.");
};

}  // namespace

class Metrics::Exporter {
 public:
  Exporter(const std::string& listen, std::function<Readings()> read)
      : registry(std::make_shared<ReadingRegistry>(std::move(read))), exposer(listen) {
    exposer.RegisterCollectable(registry);
  }

  std::shared_ptr<prometheus::Registry> registry;
  prometheus::Family<prometheus::Counter>& calls = prometheus::BuildCounter()
                                                       .Name("dealproof_requests_total")
                                                       .Help("Calls, by method and status code.")
                                                       .Register(*registry);
  prometheus::Family<prometheus::Counter>& refusals =
      prometheus::BuildCounter()
          .Name("dealproof_refused_http_requests_total")
          .Help("HTTP requests that never became a call, by HTTP status.")
          .Register(*registry);
  prometheus::Family<prometheus::Counter>& answers =
      prometheus::BuildCounter()
          .Name("dealproof_verdicts_total")
          .Help("Verdicts sent, by verdict and engine.")
          .Register(*registry);
  prometheus::Family<prometheus::Histogram>& latency = prometheus::BuildHistogram()
                                                           .Name("dealproof_request_seconds")
                                                           .Help("Latency of calls, by method.")
                                                           .Register(*registry);
  prometheus::Exposer exposer;
};

Metrics::Metrics(const std::string& listen, std::function<Readings()> read) {
  if (listen.empty()) return;
  try {
    exporter_ = std::make_unique<Exporter>(listen, std::move(read));
  } catch (const std::exception&) {
    throw std::runtime_error("cannot serve metrics on " + listen + ": in use, or not an address");
  }
}

Metrics::~Metrics() = default;

int Metrics::port() const { return exporter_ ? exporter_->exposer.GetListeningPorts().at(0) : 0; }

void Metrics::CountCall(const std::string& method, const std::string& code, double seconds) {
  if (!exporter_) return;
  static const prometheus::Histogram::BucketBoundaries kBuckets = {
      0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, 600};
  exporter_->calls.Add({{"method", method}, {"code", code}}).Increment();
  exporter_->latency.Add({{"method", method}}, kBuckets).Observe(seconds);
}

void Metrics::CountHttpRefusal(unsigned status) {
  if (exporter_) exporter_->refusals.Add({{"status", std::to_string(status)}}).Increment();
}

void Metrics::CountVerdict(const std::string& verdict, const std::string& engine) {
  if (exporter_) exporter_->answers.Add({{"verdict", verdict}, {"engine", engine}}).Increment();
}

}  // namespace dealproof
