// The files of the play page.
#pragma once

#include <optional>
#include <string_view>

namespace dealproof {

struct PageFile {
  std::string_view content_type;
  std::string_view body;
};

// `path` is that of a URL without its query, as "/" or "/play.js".
std::optional<PageFile> FindPageFile(std::string_view path);

}  // namespace dealproof
