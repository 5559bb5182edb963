// Colour and progress bars, which appear only on a terminal.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "games/rules/instance.h"

namespace dealproof {

// The text in the verdict's colour, if standard output is a terminal and NO_COLOR is not set.
std::string Coloured(std::string_view text, Verdict verdict);

// "1,234,567".
std::string Grouped(uint64_t number);

// "1 card", "2 cards".
std::string Counted(uint64_t number, std::string_view noun);

// A line on standard error, below any progress bar's work.
void Note(std::string_view text);

// A bar on standard error, with the time left. It is wiped when it ends.
class ProgressBar {
 public:
  // `done` counts work from an earlier run, which says nothing about the speed.
  ProgressBar(std::string noun, uint64_t total, uint64_t done = 0);
  ProgressBar(const ProgressBar&) = delete;
  ~ProgressBar();

  // May be called often: it redraws at most ten times a second.
  void Show(uint64_t done);

 private:
  using Clock = std::chrono::steady_clock;

  std::string noun_;
  uint64_t total_;
  uint64_t done_before_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace dealproof
