#include "client/reports/html.h"

namespace dealproof {

std::string EscapeMarkup(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("&<>\"'").find(letter) != std::string_view::npos) {
      escaped += "&#" + std::to_string(static_cast<int>(letter)) + ";";
    } else {
      const bool control = static_cast<unsigned char>(letter) < 0x20 && letter != '\n';
      escaped += control ? ' ' : letter;
    }
  }
  return escaped;
}

std::string FillPage(std::string_view name, const std::map<std::string_view, std::string>& markup) {
  std::string_view rest = Asset(name);
  std::string page;
  for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const size_t close = rest.find("}}", open);
    const std::string_view key = rest.substr(open + 2, close - open - 2);
    const auto given = markup.find(key);
    page += rest.substr(0, open);
    page += given != markup.end() ? std::string_view(given->second) : Asset(key);
    rest.remove_prefix(close + 2);
  }
  return page.append(rest);
}

}  // namespace dealproof
