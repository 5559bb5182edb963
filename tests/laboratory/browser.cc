#include "tests/laboratory/browser.h"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "client/reports/html.h"
#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

constexpr int kCommandNotFound = 127;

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
  const ScratchFolder folder;
  Arguments command = {"timeout",
                       "120",
                       "chromium",
                       "--headless",
                       "--disable-gpu",
                       "--disable-quic",
                       "--no-first-run",
                       "--disable-sync",
                       "--disable-background-networking",
                       "--disable-component-update",
                       "--user-data-dir=" + folder.Path("profile"),
                       "--virtual-time-budget=600000",
                       "--dump-dom",
                       "file://" + folder.Write("frames.html", FramedPages(pages, script))};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  const Ended ended = Process(command).Wait();
  if (ended.code == kCommandNotFound) return std::nullopt;
  EXPECT_EQ(ended.code, 0) << ended.err;
  const std::string& dom = ended.out;

  constexpr std::string_view kLog = "<pre id=\"log\">";
  const size_t start = dom.find(kLog);
  if (start == std::string::npos) return "";
  return dom.substr(start + kLog.size(), dom.find("</pre>") - start - kLog.size());
}

}  // namespace dealproof::testing
