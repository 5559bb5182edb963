#include <vector>

#include "tests/certificate/certificates.h"

namespace dealproof::testing {
namespace {

// Every rank alone, and some random sets, which may name a rank twice.
std::string RankSetsToTry(const GolfInstance& golf, Random& random) {
  const int ranks = golf.rules().ranks;
  std::string bytes;
  for (uint64_t rank = 1; rank <= static_cast<uint64_t>(ranks); ++rank) bytes += Numbers({rank, 0});
  for (int set = 0; set < ranks; ++set) {
    for (int count = random.Between(2, 3); count > 0; --count) {
      bytes += Numbers({static_cast<uint64_t>(random.Between(1, ranks))});
    }
    bytes += Numbers({0});
  }
  return bytes + Numbers({0});
}

std::string Concatenated(const std::vector<std::string>& positions) {
  std::string bytes;
  for (const std::string& position : positions) bytes += position;
  return bytes;
}

}  // namespace

bool ForgerSucceeds(const Instance& instance, Random& random) {
  const auto* const golf = std::get_if<GolfInstance>(&instance);
  const uint64_t moves =
      golf ? golf->size()
           : 2 * CardCount(instance) * std::get<TheGameInstance>(instance).rules().piles.size();
  std::string text = Header(GameOf(instance)) + (golf ? RankSetsToTry(*golf, random) : "");
  const auto wants_more = [&](const std::string& more) {
    return CheckCertificate(instance, text + more).reason == "it is cut short";
  };
  const auto passes = [&](const std::vector<std::string>& layer) {
    const CertificateCheck check =
        CheckCertificate(instance, text + Concatenated(layer) + Numbers({0}));
    return check.reason.find("leaves out") == std::string::npos;
  };

  std::vector<size_t> sizes = {1, 1};
  while (wants_more("")) {
    const uint64_t end = golf && random.OneIn(2) && wants_more(Numbers({1})) ? 1 : 0;
    if (golf) text += Numbers({end});
    std::vector<std::string> layer;
    for (uint64_t parent = 1; parent <= sizes[end]; ++parent) {
      for (uint64_t move = 0; move < moves; ++move) {
        if (wants_more(Numbers({parent, move}))) layer.push_back(Numbers({parent, move}));
      }
    }
    random.Shuffle(layer);
    for (size_t at = layer.size(); at-- > 0;) {
      std::vector<std::string> fewer = layer;
      fewer.erase(fewer.begin() + at);
      if (passes(fewer)) layer = std::move(fewer);
    }
    text += Concatenated(layer) + Numbers({0});
    sizes[end] = layer.size();
  }
  return CheckCertificate(instance, text).proves_loss;
}

}  // namespace dealproof::testing
