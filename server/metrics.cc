#include "server/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <stdexcept>

#include "server/machine.h"

namespace dealproof {
namespace {

// Reads its gauges when it is scraped.
class PoolRegistry : public prometheus::Registry {
 public:
  explicit PoolRegistry(const Pool& pool) : pool_(pool) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    waiting_.Set(pool_.waiting());
    running_.Set(pool_.running());
    resident_.Set(static_cast<double>(ResidentMemory()));
    return Registry::Collect();
  }

 private:
  prometheus::Gauge& AddGauge(const std::string& name, const std::string& help) {
    return prometheus::BuildGauge().Name(name).Help(help).Register(*this).Add({});
  }

  const Pool& pool_;
  prometheus::Gauge& waiting_ = AddGauge("dealproof_queue_depth", "Tasks waiting for a worker.");
  prometheus::Gauge& running_ = AddGauge("dealproof_running_tasks", "Tasks on a worker.");
  prometheus::Gauge& resident_ = AddGauge("dealproof_resident_bytes", "Resident memory.");
};

}  // namespace

class Metrics::Exporter {
 public:
  Exporter(const std::string& listen, const Pool& pool)
      : registry(std::make_shared<PoolRegistry>(pool)), exposer(listen) {
    exposer.RegisterCollectable(registry);
  }

  std::shared_ptr<prometheus::Registry> registry;
  prometheus::Family<prometheus::Counter>& calls = prometheus::BuildCounter()
                                                       .Name("dealproof_requests_total")
                                                       .Help("Calls, by method and status code.")
                                                       .Register(*registry);
  prometheus::Family<prometheus::Counter>& answers =
      prometheus::BuildCounter()
          .Name("dealproof_verdicts_total")
          .Help("Instances answered, by verdict and engine.")
          .Register(*registry);
  prometheus::Family<prometheus::Histogram>& latency = prometheus::BuildHistogram()
                                                           .Name("dealproof_request_seconds")
                                                           .Help("Latency of calls, by method.")
                                                           .Register(*registry);
  prometheus::Exposer exposer;
};

Metrics::Metrics(const std::string& listen, const Pool& pool) {
  if (listen.empty()) return;
  try {
    exporter_ = std::make_unique<Exporter>(listen, pool);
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

void Metrics::CountAnswer(const Answer& answer) {
  if (!exporter_) return;
  exporter_->answers
      .Add({{"verdict", std::string(ToString(answer.verdict))},
            {"engine", std::string(ToString(answer.statistics.engine))}})
      .Increment();
}

}  // namespace dealproof
