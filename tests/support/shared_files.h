// Files that tests read.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/rules/instance.h"

namespace dealproof::testing {

// A file of the repository, by its path from the root.
std::filesystem::path SourceFile(std::string_view path);

// A file or folder under $DEALPROOF_SHARED, or under ../shared beside the repository. These are
// other people's files, so a test skips itself when there is none.
std::optional<std::filesystem::path> SharedFile(std::string_view path);

std::string ReadWhole(const std::filesystem::path& path);

// The presets that tests/data/verdicts.txt covers, and a preset's verdicts for deals 1, 2, ...
std::vector<std::string> PresetsWithKnownVerdicts();
std::vector<Verdict> KnownVerdicts(std::string_view preset);

}  // namespace dealproof::testing
