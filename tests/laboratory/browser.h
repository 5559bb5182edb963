// Opens pages in headless Chromium.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace dealproof::testing {

// Shows each page in a frame as wide as a phone, under its name, and runs tests/laboratory/`script`
// beside them. Returns what the script logged, or nothing if there is no Chromium on the PATH.
std::optional<std::string> RunInBrowser(const std::map<std::string, std::string>& pages,
                                        const std::string& script);

}  // namespace dealproof::testing
