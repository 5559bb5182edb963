#include "client/terminal.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace dealproof {
namespace {

constexpr int kBarWidth = 24;

// A note that cannot be written is no reason to lose the answer.
void ToStandardError(const std::string& text) { std::fwrite(text.data(), 1, text.size(), stderr); }

// Writes over the current line of standard error, if that is a terminal.
void Redraw(std::string_view line) {
  winsize window = {};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0) return;
  if (window.ws_col > 0) line = line.substr(0, window.ws_col - 1);
  ToStandardError(fmt::format("\r\x1b[K{}", line));
}

std::string ClockTime(double seconds) {
  const auto whole = static_cast<int64_t>(std::min(seconds, 1e15));
  if (whole >= 3600)
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

}  // namespace

std::string Coloured(std::string_view text, Verdict verdict) {
  if (!isatty(STDOUT_FILENO) || std::getenv("NO_COLOR")) return std::string(text);
  const int colour = verdict == Verdict::kWinnable ? 32 : verdict == Verdict::kUnwinnable ? 31 : 33;
  return fmt::format("\x1b[1;{}m{}\x1b[0m", colour, text);
}

std::string Grouped(uint64_t number) {
  std::string digits = std::to_string(number);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string Counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", Grouped(number), noun, number == 1 ? "" : "s");
}

void Note(std::string_view text) {
  Redraw("");
  ToStandardError(fmt::format("dealproof: {}\n", text));
}

ProgressBar::ProgressBar(std::string noun, uint64_t total, uint64_t done)
    : noun_(std::move(noun)), total_(total), done_before_(done) {}

ProgressBar::~ProgressBar() { Redraw(""); }

void ProgressBar::Show(uint64_t done) {
  const Clock::time_point now = Clock::now();
  if (now - drawn_ < std::chrono::milliseconds(100) || total_ == 0) return;
  drawn_ = now;
  const auto filled = static_cast<size_t>(kBarWidth * (static_cast<double>(done) / total_));
  std::string line = fmt::format("[{:<{}}] {} of {} {}", std::string(filled, '#'), kBarWidth,
                                 Grouped(done), Grouped(total_), noun_);
  if (done > done_before_) {
    const double each = std::chrono::duration<double>(now - start_).count() / (done - done_before_);
    line += fmt::format(", {} left", ClockTime(each * (total_ - done)));
  }
  Redraw(line);
}

}  // namespace dealproof
