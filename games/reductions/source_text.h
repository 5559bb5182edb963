// Reads the files of source problems and their solutions, which are all lines of words.
#pragma once

#include <string>
#include <string_view>

namespace dealproof {

// Every fault is an InputError that names the current line.
class SourceText {
 public:
  explicit SourceText(std::string_view utf8);
  SourceText(const SourceText&) = delete;
  SourceText& operator=(const SourceText&) = delete;

  // Moves to the next line that is neither blank nor a comment ("c ..." or "# ...").
  bool NextLine();
  // Moves on to the next line that has words, if this one has none left.
  bool NextWordOnAnyLine() { return !Peek().empty() || NextLine(); }
  int line_number() const { return line_number_; }

  // The next word of the line, or nothing. Spaces, tabs, commas and colons separate words.
  std::string_view Peek() const;
  std::string_view Word();
  // Consumes the next word if it is `word`, in any letter case.
  bool Take(std::string_view word);
  // `what` is a noun with its article: "a vertex".
  int Number(std::string_view what, int low, int high);
  void RequireLineEnd() const;

  // Moves to the first line, which must start "p KIND". `form` shows the whole line.
  void RequireProblemLine(std::string_view kind, std::string_view form);
  // Throws unless the text held as many of `what` as its problem line promised.
  void RequireCount(std::string_view what, size_t found, int promised) const;

  [[noreturn]] void Fail(std::string cause) const;
  // "expected WHAT, but found" the next word.
  [[noreturn]] void FailExpecting(std::string_view what) const;

 private:
  std::string text_;
  std::string_view unread_;
  std::string_view line_;
  int line_number_ = 0;
};

}  // namespace dealproof
