// Remembers flags as they were given, so that a command can be written out again.
#pragma once

#include <string>
#include <vector>

#include "client/command.h"

namespace dealproof {

// A flag, and then its value if it has one.
using GivenFlag = std::vector<std::string>;

// Declares through other flags, and notes those with a value and the toggles in the order of their
// declaration. Only `given` must outlive the parsing.
class NotingFlags final : public Flags {
 public:
  NotingFlags(Flags& flags, std::vector<GivenFlag>& given) : flags_(flags), given_(given) {}

  void Group(const std::string& heading) override { flags_.Group(heading); }

  void Value(const std::string& name, const std::string& placeholder, const std::string& help,
             Take take) override {
    flags_.Value(name, placeholder, help, Noting(name, std::move(take)));
  }

  void Repeated(const std::string& name, const std::string& placeholder, const std::string& help,
                Take take) override {
    flags_.Repeated(name, placeholder, help, Noting(name, std::move(take)));
  }

  void List(const std::string& name, const std::string& help,
            std::vector<std::string>& values) override {
    flags_.List(name, help, values);
  }

  void Switch(const std::string& name, const std::string& help, bool& on) override {
    flags_.Switch(name, help, on);
  }

  void Toggle(const std::string& name, const std::string& help,
              std::function<void(bool)> take) override {
    flags_.Toggle(name, help, [&given = given_, name, take = std::move(take)](bool on) {
      take(on);
      given.push_back({on ? name : "--no-" + name.substr(2)});
    });
  }

 private:
  Take Noting(const std::string& name, Take take) const {
    return [&given = given_, name, take = std::move(take)](const std::string& value) {
      take(value);
      given.push_back({name, value});
    };
  }

  Flags& flags_;
  std::vector<GivenFlag>& given_;
};

}  // namespace dealproof
