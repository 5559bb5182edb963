#include "games/formats/json_text.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

#include "games/formats/lines.h"

namespace dealproof {
namespace {

// From the first line that is neither blank, a comment nor a fence.
std::string_view FromFirstLine(std::string_view text) {
  for (Lines lines(text); const auto line = lines.Next();) {
    if (!line->text.empty()) return text.substr(line->text.data() - text.data());
  }
  return "";
}

}  // namespace

std::string BareJson(std::string_view clean_text) {
  const std::string_view body = FromFirstLine(clean_text);
  const std::string_view above = clean_text.substr(0, clean_text.size() - body.size());
  std::string json = std::string(std::ranges::count(above, '\n'), '\n').append(body);
  const size_t last = json.find_last_not_of(" \t\n`") + 1;
  if (json.find("```", last) != std::string::npos) json.resize(last);
  return json;
}

std::optional<std::vector<std::string>> OuterJsonKeys(std::string_view clean_text) {
  const std::string_view text = FromFirstLine(clean_text);
  if (text.empty()) return std::nullopt;
  const std::string_view inside = Trimmed(text.substr(1));
  if (text.starts_with('[') && inside.starts_with("{\"")) return std::vector<std::string>();
  if (!text.starts_with('{')) return std::nullopt;
  if (text.find_first_of(":\"") == std::string_view::npos && HasWords(inside)) return std::nullopt;
  constexpr size_t kEnough = size_t{1} << 16;  // Bytes.
  std::vector<std::string> keys;
  // Nothing is kept of the values, so this builds no tree.
  const auto note_key = [&](int depth, nlohmann::json::parse_event_t event, nlohmann::json& name) {
    const bool is_key = event == nlohmann::json::parse_event_t::key;
    if (is_key && depth == 1) keys.push_back(name.get<std::string>());
    return depth == 0;
  };
  std::ignore = nlohmann::json::parse(text.substr(0, kEnough), note_key, /*allow_exceptions=*/false,
                                      /*ignore_comments=*/true);
  return keys;
}

}  // namespace dealproof
