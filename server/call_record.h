// What the log and the metrics keep of a call. It is told of each response as that is sent, so work
// that nobody receives is not counted.
#pragma once

#include <cstdint>
#include <string_view>

#include "dealproof/v1/dealproof.pb.h"
#include "server/metrics.h"
#include "server/request_log.h"

namespace dealproof {

class CallRecord {
 public:
  explicit CallRecord(Metrics& metrics) : metrics_(metrics) {}

  // Sets a field of the call's log line.
  void Note(std::string_view key, LogValue value);
  const LogFields& notes() const { return notes_; }

  template <typename Request, typename Response>
  void Sent(const Request& /*request*/, const Response& response) {
    if constexpr (requires { response.result(); }) {
      if (response.has_result()) Answered(response.result());
    }
  }
  // This one may be called from several threads at once.
  void Sent(const v1::SolveBatchRequest& request, const v1::SolveBatchResponse& response);
  void Sent(const v1::VerifyRequest& request, const v1::VerifyResponse& response);
  void Sent(const v1::EncodeRequest& request, const v1::EncodeResponse& response);
  void Sent(const v1::AdviseRequest& request, const v1::AdviseResponse& response);
  void Sent(const v1::SimulateRequest& request, const v1::SimulateResponse& response);
  void Sent(const v1::GenerateRequest& request, const v1::GenerateResponse& response);
  void Sent(const v1::DealRequest& request, const v1::DealResponse& response);
  void Sent(const v1::SurveyRequest& request, const v1::SurveyResponse& response);

 private:
  void Answered(const v1::Result& result);
  void Count(v1::Verdict verdict, v1::Engine engine);

  Metrics& metrics_;
  LogFields notes_;
};

}  // namespace dealproof
