#include "tests/laboratory/browser.h"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "client/reports/html.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

std::optional<std::filesystem::path> FindChromium() {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path program = std::filesystem::path(folder) / "chromium";
    if (access(program.c_str(), X_OK) == 0) return program;
  }
  return std::nullopt;
}

std::string FramedPages(const std::map<std::string, std::string>& pages,
                        const std::string& script) {
  std::string html = "<!DOCTYPE html><meta charset='utf-8'><pre id='log'></pre>";
  for (const auto& [name, page] : pages) {
    html += fmt::format("<iframe name='{}' width='360' height='640' srcdoc='{}'></iframe>", name,
                        EscapeMarkup(page));
  }
  return html + "<script>" + ReadWhole(SourceFile("tests/laboratory/" + script)) + "</script>";
}

}  // namespace

std::optional<std::string> RunInBrowser(const std::map<std::string, std::string>& pages,
                                        const std::string& script) {
  const std::optional<std::filesystem::path> chromium = FindChromium();
  if (!chromium) return std::nullopt;
  const std::filesystem::path folder =
      fmt::format("{}dealproof-browser-{}", ::testing::TempDir(), getpid());
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "frames.html") << FramedPages(pages, script);
  const std::string command = fmt::format(
      "timeout 120 '{0}' --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
      "--disable-background-networking --disable-component-update {1} "
      "--user-data-dir='{2}/profile' --virtual-time-budget=600000 --dump-dom "
      "'file://{2}/frames.html' > '{2}/dom' 2> '{2}/errors'",
      chromium->string(), geteuid() == 0 ? "--no-sandbox" : "", folder.string());
  EXPECT_EQ(std::system(command.c_str()), 0) << ReadWhole(folder / "errors");
  const std::string dom = ReadWhole(folder / "dom");
  std::error_code ignored;  // Chromium's helper processes may still be writing their profile.
  std::filesystem::remove_all(folder, ignored);

  constexpr std::string_view kLog = "<pre id=\"log\">";
  const size_t start = dom.find(kLog);
  if (start == std::string::npos) return "";
  return dom.substr(start + kLog.size(), dom.find("</pre>") - start - kLog.size());
}

}  // namespace dealproof::testing
