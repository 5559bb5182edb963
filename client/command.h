// What a command is: its flags, what it does, and how it ends. main.cc has the list.
#pragma once

#include <charconv>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "games/rules/input_error.h"

namespace dealproof {

enum class ExitCode {
  kYes = 0,  // Winnable; a play order that wins; any other command done.
  kNo = 1,   // Proved unwinnable; a play order that is illegal or unfinished.
  kBadInput = 2,
  kUndecided = 3,
  kServiceFailed = 4,
};

// The server could not be reached, refused, or failed.
class ServiceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A fault of a file, or of something in it. where() is the file's name, and never a field.
class FileError : public InputError {
 public:
  FileError(std::string name, const InputError& inside)
      : InputError(std::move(name), inside.what()), inside_(inside) {}
  FileError(std::string name, std::string cause)
      : FileError(std::move(name), InputError("", std::move(cause))) {}

  const InputError& inside() const { return inside_; }

 private:
  InputError inside_;
};

// Declares a command's flags. A callback may throw InputError, which is reported under the flag's
// name. A name without dashes is a positional argument.
class Flags {
 public:
  using Take = std::function<void(const std::string&)>;

  virtual ~Flags() = default;

  // The heading in --help of the flags declared next.
  virtual void Group(const std::string& heading) = 0;
  virtual void Value(const std::string& name, const std::string& placeholder,
                     const std::string& help, Take take) = 0;
  // A flag that may be given any number of times.
  virtual void Repeated(const std::string& name, const std::string& placeholder,
                        const std::string& help, Take take) = 0;
  // Any number of positional arguments.
  virtual void List(const std::string& name, const std::string& help,
                    std::vector<std::string>& values) = 0;
  virtual void Switch(const std::string& name, const std::string& help, bool& on) = 0;
  // --NAME and --no-NAME.
  virtual void Toggle(const std::string& name, const std::string& help,
                      std::function<void(bool)> take) = 0;

  void Text(const std::string& name, const std::string& placeholder, const std::string& help,
            std::string& text) {
    Value(name, placeholder, help, [&text](const std::string& value) {
      if (value.empty()) throw InputError("", "needs a value");
      text = value;
    });
  }

  // A decimal number of type T, at least `least`.
  template <typename T>
  void Number(const std::string& name, const std::string& help, T least,
              std::function<void(std::type_identity_t<T>)> take) {
    Value(name, "N", help, [least, take = std::move(take)](const std::string& text) {
      take(ParseNumber<T>(text, least));
    });
  }

  // One of some words, each standing for a value. `noun` says what they are, in an error.
  template <typename T>
  void Choice(const std::string& name, const std::string& noun, const std::string& help,
              const std::vector<std::pair<std::string, T>>& choices,
              std::function<void(std::type_identity_t<T>)> take) {
    std::vector<std::string> words;
    std::string placeholder;
    for (const auto& [word, value] : choices) {
      words.push_back(word);
      placeholder += (placeholder.empty() ? "" : "|") + word;
    }
    Value(name, placeholder, help, [=, take = std::move(take)](const std::string& text) {
      for (const auto& [word, value] : choices) {
        if (word == text) return take(value);
      }
      throw InputError("", UnknownName(noun, text, words));
    });
  }

  template <typename T>
  static T ParseNumber(std::string_view text, T least) {
    T number = {};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc::result_out_of_range)
      throw InputError("", Quoted(text) + " is too large");
    if (error != std::errc() || end != text.data() + text.size()) {
      throw InputError("", Quoted(text) + (std::is_integral_v<T> ? " is not a whole number in range"
                                                                 : " is not a number"));
    }
    if (!(number >= least)) {
      throw InputError("", "must be at least " + std::to_string(static_cast<long long>(least)));
    }
    return number;
  }
};

class Command {
 public:
  virtual ~Command() = default;

  virtual void Declare(Flags& flags) = 0;
  // Throws InputError or ServiceError.
  virtual ExitCode Run() = 0;
};

struct CommandEntry {
  const char* name;
  const char* summary;
  const char* examples;  // One command a line.
  std::unique_ptr<Command> (*make)();
};

template <typename T>
std::unique_ptr<Command> MakeCommand() {
  return std::make_unique<T>();
}

}  // namespace dealproof
