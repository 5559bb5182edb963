// The checker of certificates. The body is a deal as text, and then the certificate, so that either
// can change under the other. A win that search finds is the witness against it.

#include "games/formats/text.h"
#include "games/replay/certificate.h"
#include "solver/search/search.h"
#include "tests/fuzz/fuzz.h"

namespace dealproof::testing {

bool FuzzCertificate(FuzzInput input) {
  const std::string_view body = input.body();
  const size_t split = std::min(body.find("dealproof certificate"), body.size());
  CertificateCheck check;
  Accepts([&] {
    const Instance instance =
        ReadDealText(CleanText(body.substr(0, split)), Format::kAuto, {}, kFuzzLimits).instance;
    check = CheckCertificate(instance, body.substr(split), {.memory = 1 << 16});
    if (!check.proves_loss) return CheckRefusal(check.reason);
    const auto search = [](const auto& deal) { return Search(deal, {.work = 100'000}).verdict; };
    Require(std::visit(search, instance) != Verdict::kWinnable, "a certified loss has no win");
  });
  return check.proves_loss;
}

}  // namespace dealproof::testing
