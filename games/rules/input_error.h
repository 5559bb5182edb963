// The one way in which any layer refuses what a user gave it.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace dealproof {

// what() reads "where: cause". `where` is a field path of the API ("golf.stock[3]"), a place in a
// text ("line 4"), or empty when the cause says it all.
class InputError : public std::runtime_error {
 public:
  InputError(std::string where, std::string cause)
      : std::runtime_error(where.empty() ? cause : where + ": " + cause),
        where_(std::move(where)),
        cause_(std::move(cause)) {}

  const std::string& where() const { return where_; }
  const std::string& cause() const { return cause_; }

 private:
  std::string where_;
  std::string cause_;
};

// A user's text as it may appear in a message: printable UTF-8, cut after about `longest` bytes.
std::string Printable(std::string_view text, size_t longest);

// The same, short and in quotes.
std::string Quoted(std::string_view text);

// "unknown preset 'gofl'; did you mean 'golf'?", or the list of choices when none is near.
std::string UnknownName(std::string_view kind, std::string_view name,
                        std::span<const std::string> choices);

// For a reader that needs every card, and has met this mark.
InputError UnseenCard(std::string where, std::string_view mark);

// Throws unless low <= value <= high.
void RequireInRange(std::string_view where, long long value, long long low, long long high);

}  // namespace dealproof
