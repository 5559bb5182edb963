#include "server/http/page.h"

namespace dealproof {

std::optional<PageFile> FindPageFile(std::string_view /*path*/) { return std::nullopt; }

}  // namespace dealproof
