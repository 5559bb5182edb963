#pragma once

#include <unistd.h>

#include <cstdio>
#include <memory>
#include <string>

#include "solver/solve.h"

namespace dealproof::testing {

// Appends the CNF and the proof of a loss to the two strings.
inline Answer ProveAsText(const Instance& instance, const SolveOptions& options,
                          const Budget& budget, std::string& cnf, std::string& proof,
                          off_t most_bytes = 1 << 30) {
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(nullptr, std::fclose);
  const auto start = [&] {
    file.reset(std::tmpfile());
    return file.get();
  };
  const auto size = [&] { return lseek(fileno(file.get()), 0, SEEK_CUR); };
  Answer answer = SolveWithProof(instance, options, budget,
                                 [&](std::string_view text) { return !(cnf += text).empty(); },
                                 {start, [&] { return size() > most_bytes; }});
  if (answer.verdict != Verdict::kUnwinnable) return answer;
  std::string text(size(), '\0');
  text.resize(pread(fileno(file.get()), text.data(), text.size(), 0));
  proof += text;
  return answer;
}

}  // namespace dealproof::testing
