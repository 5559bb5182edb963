#include "server/http/page.h"

#include "web/files.h"

namespace dealproof {

std::optional<PageFile> FindPageFile(std::string_view path) {
  if (!path.starts_with('/')) return std::nullopt;
  const std::string_view name = path == "/" ? "index.html" : path.substr(1);
  const std::optional<std::string_view> text = WebFile(name);
  if (!text) return std::nullopt;
  if (name.ends_with(".js")) return PageFile{"text/javascript; charset=utf-8", *text};
  return PageFile{name.ends_with(".css") ? "text/css; charset=utf-8" : "text/html; charset=utf-8",
                  *text};
}

}  // namespace dealproof
