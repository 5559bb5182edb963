#include "client/laboratory/shell_words.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <utility>

#include "games/rules/input_error.h"

namespace dealproof {
namespace {

std::string ShellWord(const std::string& word) {
  const auto is_plain = [](char byte) {
    return absl::ascii_isalnum(byte) ||
           std::string_view("+,-./:=@_").find(byte) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  if (std::ranges::any_of(word, absl::ascii_iscntrl)) return "$'" + absl::CEscape(word) + "'";
  return "'" + absl::StrReplaceAll(word, {{"'", R"('\'')"}}) + "'";
}

}  // namespace

std::vector<std::string> SplitCommand(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t at = 0; at < command.size(); ++at) {
    const char byte = command[at];
    if (quote == 0 && absl::ascii_isspace(byte)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const std::string_view next = command.substr(at + 1, 1);
    const bool escapes = quote == 0 || (quote == '"' && (next == "\"" || next == "\\"));
    if (byte == '\\' && escapes && !next.empty()) {
      words.back() += command[++at];
    } else if (quote == 0 ? byte == '\'' || byte == '"' : byte == quote) {
      quote = quote == 0 ? byte : '\0';
    } else {
      words.back() += byte;
    }
  }
  if (quote != 0) throw InputError("", "a quote is never closed in " + Quoted(command));
  return words;
}

std::string JoinCommand(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command += (command.empty() ? "" : " ") + ShellWord(word);
  return command;
}

}  // namespace dealproof
