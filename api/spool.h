// Text that a solving thread writes and a call then streams. It waits on disk, so that a slow
// reader holds neither that thread nor memory.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace dealproof::api {

// Every method throws CallError when the disk fails.
class Spool {
 public:
  // Takes an empty file that is open for update, or null with errno set. `grow` is told of each
  // increase in size, and may refuse it by throwing.
  explicit Spool(std::FILE* file, std::function<void(int64_t bytes)> grow = {});

  void Append(std::string_view text);
  int64_t size() const { return size_; }

  // For a writer that needs the file itself, such as a SAT solver. Measure brings size() up to
  // date.
  std::FILE* file() const { return file_.get(); }
  void Measure();

  // Passes on the whole text, in pieces that fit any client's receive limit.
  void ForEachPiece(const std::function<void(std::string)>& take);

 private:
  void GrowTo(int64_t size);

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::function<void(int64_t bytes)> grow_;
  int64_t size_ = 0;
};

}  // namespace dealproof::api
