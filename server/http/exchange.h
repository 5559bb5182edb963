// One HTTP request and its answer, in terms that need no HTTP library.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace dealproof {

using HttpHeaders = std::map<std::string, std::string, std::less<>>;

struct HttpHead {
  // Empty if there is none.
  std::string_view Header(std::string_view lower_case_name) const {
    const auto found = headers.find(lower_case_name);
    return found == headers.end() ? std::string_view() : found->second;
  }

  std::string method;
  std::string path;
  HttpHeaders headers;     // The values of a repeated one are joined by commas.
  uint64_t body_size = 0;  // 0 also if it is not announced.
};

struct HttpAnswer {
  unsigned status = 200;
  HttpHeaders headers;
  std::string body;
  // In place of a body: waits for its next piece, which is empty at the end.
  std::function<std::string()> pieces;
};

// All of it runs on the connection's thread, and may block.
class HttpExchange {
 public:
  virtual ~HttpExchange() = default;

  // Whether the rest of the body can still change the answer.
  virtual bool WantsBody() const = 0;
  virtual void Take(std::string_view piece_of_body) = 0;
  // Called once at most. The answer's pieces need the exchange.
  virtual HttpAnswer Answer() = 0;
};

}  // namespace dealproof
