// Text that a worker writes and a call then streams. It waits on disk, so that a slow reader holds
// neither a worker nor memory.
#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/allowance.h"

namespace dealproof {

class Spool {
 public:
  // The file is in $TMPDIR and has no name, so nothing is left behind. These throw CallError when
  // the disk or the allowance fails.
  explicit Spool(Allowance& disk);

  void Append(std::string_view text);
  std::FILE* file() const { return file_.get(); }
  int64_t Measure();
  int64_t size() const { return size_; }

  // Passes on the whole text, in pieces that fit any client's receive limit.
  void ForEachPiece(const std::function<void(std::string)>& take);

 private:
  Allowance::Share share_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  int64_t size_ = 0;
};

}  // namespace dealproof
