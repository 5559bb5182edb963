#include "client/failure.h"

#include <iostream>
#include <new>
#include <nlohmann/json.hpp>

#include "client/files.h"

namespace dealproof {

ExitCode ReportFailure(const std::exception& error, bool json) {
  const auto* input = dynamic_cast<const InputError*>(&error);
  const ExitCode code = input ? ExitCode::kBadInput : ExitCode::kServiceFailed;
  const char* message =
      dynamic_cast<const std::bad_alloc*>(&error) ? "out of memory" : error.what();
  std::cerr << "dealproof: " << message << '\n';
  if (!json) return code;
  try {
    nlohmann::ordered_json fault = {{"exitCode", static_cast<int>(code)}};
    if (input && !input->where().empty()) fault["field"] = input->where();
    fault["message"] = message;
    // A file's name need not be UTF-8.
    constexpr auto kReplace = nlohmann::ordered_json::error_handler_t::replace;
    PrintSummary(R"({"error":)" + fault.dump(-1, ' ', false, kReplace) + "}\n");
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): standard error has told it.
  }
  return code;
}

}  // namespace dealproof
