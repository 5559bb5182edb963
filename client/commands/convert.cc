#include "client/commands/commands.h"
#include "client/files.h"
#include "client/instance_flags.h"
#include "client/terminal.h"
#include "games/formats/deal_text.h"
#include "proto/instance_json.h"

namespace dealproof {
namespace {

class ConvertCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    std::vector<std::pair<std::string, Format>> written;
    for (const Format format : {Format::kJson, Format::kBoard, Format::kSolvitaire,
                                Format::kTriPeaks, Format::kTheGame}) {
      written.emplace_back(ToString(format), format);
    }
    flags.Choice<Format>("--to", "output format", "The format to write (json)", written,
                         [this](Format format) { format_ = format; });
    flags.Text("--output", "OUT", "Write here, not to standard output", output_path_);
    flags.Switch("--json", "The same as --to json", json_);
    instance_.Declare(flags);
  }

  ExitCode Run() override {
    if (json_ && format_ != Format::kJson)
      throw InputError("", "--json and --to ask for different formats");
    const LoadedDeal deal = instance_.Load();
    const bool json = format_ == Format::kJson;
    const std::string text = json ? ToJson(ToProto(deal.instance(), deal.resolved.preset))
                                  : WriteDealText(deal.instance(), format_);
    OutputFile(output_path_).Commit(text);
    deal.PrintNotes();
    const std::string not_held = json ? "" : RulesNotHeld(deal.instance(), format_);
    if (!not_held.empty()) Note(not_held);
    return ExitCode::kYes;
  }

 private:
  InstanceFlags instance_;
  Format format_ = Format::kJson;
  std::string output_path_ = "-";
  bool json_ = false;
};

}  // namespace

const CommandEntry kConvertCommand = {"convert", "Write a deal in another format",
                                      "dealproof convert layout.dzn --to board\n"
                                      "dealproof convert board.txt --wrap --output deal.json",
                                      MakeCommand<ConvertCommand>};

}  // namespace dealproof
