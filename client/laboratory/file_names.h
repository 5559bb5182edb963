// Names for the files of a folder, made from titles.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

#include "games/formats/lines.h"

namespace dealproof {

class FileNames {
 public:
  // "golf, deal 3" gives "golf-deal-3", and the next time "golf-deal-3-2". Folders are left out.
  std::string Fresh(std::string_view title) {
    constexpr size_t kLongestName = 100;
    std::string plain = PlainName(title.substr(title.rfind('/') + 1)).substr(0, kLongestName);
    std::ranges::replace(plain, ' ', '-');
    if (plain.empty()) plain = "unnamed";
    std::string name = plain;
    for (int count = 2; !taken_.insert(name).second; ++count) {
      name = plain + '-' + std::to_string(count);
    }
    return name;
  }

 private:
  std::set<std::string> taken_;
};

}  // namespace dealproof
