// dealproof: the list of commands, and their flags given to CLI11.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <new>
#include <sstream>

#include "client/commands/commands.h"
#include "client/descriptors.h"
#include "client/failure.h"
#include "client/signals.h"
#include "server/process.h"
#include "server/server.h"

namespace dealproof {
namespace {

const std::vector<const CommandEntry*>& Commands() {
  static const std::vector<const CommandEntry*> kCommands = {
      &kSolveCommand,    &kVerifyCommand,   &kHintCommand,   &kAdviseCommand,  &kUiCommand,
      &kSimulateCommand, &kGenerateCommand, &kDealCommand,   &kSurveyCommand,  &kMergeCommand,
      &kConvertCommand,  &kEncodeCommand,   &kDecodeCommand, &kCompareCommand, &kReduceCommand,
      &kDescribeCommand, &kHealthCommand};
  return kCommands;
}

constexpr const char* kFooter = R"(Examples:
  dealproof solve --preset golf --deal 2
  dealproof solve --help

Exit codes:
  0  winnable; a play order that wins; a certificate that holds; any other command done
  1  proved unwinnable; a play order that is illegal or unfinished; a false certificate
  2  bad input or usage
  3  undecided
  4  the server could not be reached, refused, or failed)";

class Cli11Flags final : public Flags {
 public:
  explicit Cli11Flags(CLI::App& app) : app_(app) {}

  void Group(const std::string& heading) override { heading_ = heading; }

  void Value(const std::string& name, const std::string& placeholder, const std::string& help,
             Take take) override {
    app_.add_option_function<std::string>(name, Named(name, std::move(take)), help)
        ->type_name(placeholder)
        ->group(heading_);
  }

  void Repeated(const std::string& name, const std::string& placeholder, const std::string& help,
                Take take) override {
    const auto each = [take = Named(name, std::move(take))](const CLI::results_t& values) {
      std::ranges::for_each(values, take);
      return true;
    };
    app_.add_option(name, each, help)->take_all()->type_name(placeholder)->group(heading_);
  }

  void List(const std::string& name, const std::string& help,
            std::vector<std::string>& values) override {
    app_.add_option(name, values, help)->type_name("");
  }

  void Switch(const std::string& name, const std::string& help, bool& on) override {
    app_.add_flag(name, on, help)->group(heading_);
  }

  void Toggle(const std::string& name, const std::string& help,
              std::function<void(bool)> take) override {
    CLI::Option* on = app_.add_flag_callback(name, [take] { take(true); }, help);
    CLI::Option* off =
        app_.add_flag_callback("--no-" + name.substr(2), [take] { take(false); }, "The opposite");
    on->group(heading_)->disable_flag_override();
    off->group(heading_)->disable_flag_override()->excludes(on);
  }

 private:
  static Take Named(const std::string& name, Take take) {
    return [name, take = std::move(take)](const std::string& value) {
      try {
        take(value);
      } catch (const InputError& error) {
        throw InputError(name, error.cause());
      }
    };
  }

  CLI::App& app_;
  std::string heading_ = "Options";
};

// Leaves out CLI11's remarks on which flags exclude which.
class HelpFormatter final : public CLI::Formatter {
 public:
  HelpFormatter() { column_width(28); }

  std::string make_option_opts(const CLI::Option* option) const override {
    const bool takes_value = option->get_expected_min() > 0 && !option->get_type_name().empty();
    return takes_value ? " " + option->get_type_name() : "";
  }
};

// Throws for the first word that no flag or command took, suggesting the nearest name.
void RefuseExtras(const CLI::App& app) {
  std::vector<std::string> extras = app.remaining();
  std::erase(extras, "--");
  if (extras.empty()) return;
  const std::string word = extras.front().substr(0, extras.front().find('='));
  std::vector<std::string> names;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    }
    throw InputError("", UnknownName("flag", word, names));
  }
  if (app.get_parent()) throw InputError("", "unexpected argument " + Quoted(extras.front()));
  for (const CommandEntry* entry : Commands()) names.emplace_back(entry->name);
  throw InputError("", UnknownName("command", word, names));
}

// The flag that sets a field of the API, as --hand sets "instance.the_game_rules.hand", or null.
const CLI::Option* FlagOf(const std::string& field, const CLI::App& command) {
  static const std::map<std::string, std::string> kNamedOtherwise = {
      {"time_limit_seconds", "time-limit"},
      {"good_games", "games"},
      {"first_deal", "deals"},
      {"last_deal", "deals"}};
  std::string name = field.substr(field.rfind('.') + 1);
  if (kNamedOtherwise.contains(name)) name = kNamedOtherwise.at(name);
  std::ranges::replace(name, '_', '-');
  return name.empty() ? nullptr : command.get_option_no_throw("--" + name);
}

// The service and the library name the API's field at fault, and a user here knows it by its flag.
InputError ByFlag(const InputError& error, const CLI::App& command) {
  if (const CLI::Option* flag = FlagOf(error.where(), command)) {
    return {flag->get_name(), error.cause()};
  }
  const bool says_nothing = error.where().ends_with("_rules") || error.where() == "instance";
  return says_nothing ? InputError("", error.cause()) : error;
}

// In a file, a field has the file's own value unless its flag was given.
InputError ByFlag(const FileError& error, const CLI::App& command) {
  const CLI::Option* flag = FlagOf(error.inside().where(), command);
  if (flag && flag->count() == 0) return error;
  return FileError(error.where(), ByFlag(error.inside(), command));
}

std::string ExamplesFooter(const CommandEntry& entry) {
  std::string footer = "Examples:";
  std::istringstream lines(entry.examples);
  for (std::string line; std::getline(lines, line);) footer += "\n  " + line;
  return footer;
}

ExitCode ParseAndRun(int argc, char** argv) {
  CLI::App app(
      "Decides whether a known deal of Golf solitaire or The Game can be won, and advises players "
      "who do not know it.",
      "dealproof");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_version_flag("--version", "dealproof " + VersionText());
  app.allow_extras()->require_subcommand(0, 1)->footer(kFooter);
  std::vector<std::pair<CLI::App*, std::unique_ptr<Command>>> commands;
  for (const CommandEntry* entry : Commands()) {
    CLI::App* parser = app.add_subcommand(entry->name, entry->summary);
    parser->group("Commands")->footer(ExamplesFooter(*entry));
    Command* command = commands.emplace_back(parser, entry->make()).second.get();
    // To declare the flags of every command would take longer than most solves.
    parser->preparse_callback([parser, command](size_t) {
      Cli11Flags flags(*parser);
      command->Declare(flags);
    });
  }
  std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
  if (!arguments.empty() && arguments.front() == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));  // CLI11 takes them last first.
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    Print(text.view());
    return ExitCode::kYes;
  } catch (const CLI::ParseError& error) {
    throw InputError("", error.what());
  }
  RefuseExtras(app);
  for (const auto& [parser, command] : commands) {
    if (!parser->parsed()) continue;
    RefuseExtras(*parser);
    try {
      return command->Run();
    } catch (const FileError& error) {
      throw ByFlag(error, *parser);
    } catch (const InputError& error) {
      throw ByFlag(error, *parser);
    }
  }
  std::cerr << app.help();
  return ExitCode::kBadInput;
}

// Looked for apart from the parser, which may fail before it comes to the flag.
bool AsksForJson(int argc, char** argv) {
  const std::vector<std::string_view> words(argv, argv + argc);
  return std::ranges::find(words, "--json") < std::ranges::find(words, "--");
}

}  // namespace
}  // namespace dealproof

int main(int argc, char** argv) {
  dealproof::PrepareProcess(argv[0]);
  // What gRPC would log, we report in our own words.
  setenv("GRPC_VERBOSITY", "NONE", 0);
  const bool json = dealproof::AsksForJson(argc, argv);
  dealproof::HandleEndingSignals();
  try {
    return static_cast<int>(dealproof::ParseAndRun(argc, argv));
  } catch (const std::exception& error) {
    return static_cast<int>(dealproof::ReportFailure(error, json));
  }
}
