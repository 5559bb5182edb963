// What the commands that ask the service about one deal have in common.
#pragma once

#include <string>

#include "client/commands/commands.h"
#include "client/files.h"
#include "client/input.h"
#include "client/instance_flags.h"
#include "client/printing.h"
#include "client/service.h"
#include "games/formats/history.h"
#include "games/formats/text.h"
#include "proto/instance_json.h"
#include "proto/play_order_proto.h"

namespace dealproof {

class OneDealCommand : public Command {
 protected:
  // Call it after declaring the command's own flags.
  void DeclareShared(Flags& flags) {
    flags.Group("Options");
    flags.Switch("--json", "Print the service's response as JSON", json_);
    instance_.Declare(flags);
    service_.Declare(flags);
  }

  LoadedDeal Load() const {
    LoadedDeal deal = instance_.Load();
    RequireKnownRules(service_, deal.message);
    return deal;
  }

  Service Connect() const { return Service(service_, instance_.limits()); }

  template <typename Request>
  Request RequestFor(const LoadedDeal& deal) const {
    Request request;
    *request.mutable_instance() = deal.message;
    *request.mutable_options() = options_;
    return request;
  }

  static ReadMoves ReadMovesFile(const std::string& path, const LoadedDeal& deal, bool allow_end) {
    const std::string text = ReadText(path);
    return InFile(path, [&] { return ReadHistory(CleanText(text), deal.instance(), allow_end); });
  }

  // Writes the play order, and prints a response whose only field is its result.
  template <typename Response>
  ExitCode Conclude(const LoadedDeal& deal, Response& response, OutputFile& moves,
                    void (*print)(std::string_view) = Print) const {
    v1::Result& result = *response.mutable_result();
    deal.AddNotes(*result.mutable_rules());
    moves.Commit(WritePlayOrder(FromProto(result.play_order(), deal.game())));
    print(json_ ? ToJson(response) : ResultText(deal, result));
    return ExitCodeOf(result.verdict());
  }

  InstanceFlags instance_;
  ServiceFlags service_;
  v1::Options options_;
  bool json_ = false;
};

}  // namespace dealproof
