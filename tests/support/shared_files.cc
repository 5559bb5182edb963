#include "tests/support/shared_files.h"

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>

namespace dealproof::testing {
namespace {

std::map<std::string, std::vector<Verdict>> ReadVerdictTable() {
  std::map<std::string, std::vector<Verdict>> table;
  std::istringstream lines(ReadWhole(SourceFile("tests/data/verdicts.txt")));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#')) continue;
    const size_t space = line.find(' ');
    for (const char letter : line.substr(space + 1)) {
      table[line.substr(0, space)].push_back(letter == 'W' ? Verdict::kWinnable
                                                           : Verdict::kUnwinnable);
    }
  }
  return table;
}

}  // namespace

std::filesystem::path SourceFile(std::string_view path) {
  return std::filesystem::path(DEALPROOF_SOURCE_DIR) / path;
}

std::optional<std::filesystem::path> SharedFile(std::string_view path) {
  const char* folder = std::getenv("DEALPROOF_SHARED");
  const std::filesystem::path file = (folder ? folder : SourceFile("../shared")) / path;
  return std::filesystem::exists(file) ? std::optional(file) : std::nullopt;
}

std::string ReadWhole(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::string> PresetsWithKnownVerdicts() {
  std::vector<std::string> presets;
  for (const auto& [preset, verdicts] : ReadVerdictTable()) presets.push_back(preset);
  return presets;
}

std::vector<Verdict> KnownVerdicts(std::string_view preset) {
  return ReadVerdictTable().at(std::string(preset));
}

}  // namespace dealproof::testing
