// Describe.

#include "api/calls.h"
#include "encoder/encodings.h"
#include "games/deals/dealer.h"
#include "games/formats/deal_text.h"
#include "proto/instance_proto.h"
#include "solver/sat/sat_engine.h"

namespace dealproof::api {
namespace {

v1::Limits LimitsOf(const Limits& given) {
  v1::Limits limits;
  limits.set_cards(given.instance.cards);
  limits.set_piles(given.instance.piles);
  limits.set_edges(given.instance.edges);
  limits.set_players(given.instance.players);
  limits.set_request_bytes(given.request_bytes);
  limits.set_default_time_seconds(given.default_time_seconds);
  if (given.max_time_seconds) limits.set_max_time_seconds(*given.max_time_seconds);
  limits.set_instance_memory_bytes(given.instance_memory_bytes);
  limits.set_server_memory_bytes(given.server_memory_bytes);
  limits.set_proof_bytes(given.proof_bytes);
  limits.set_waiting_requests(given.waiting_requests);
  limits.set_open_streams(given.open_streams);
  limits.set_deals_per_call(given.deals_per_call);
  limits.set_threads(given.threads);
  return limits;
}

}  // namespace

void Describe(const v1::DescribeRequest& /*request*/, const CallBudget& budget,
              const Reply<v1::DescribeResponse>& reply) {
  v1::DescribeResponse response;
  response.set_version(DEALPROOF_VERSION);
  response.set_sat_solver(SatSolverVersion());
  for (const Preset& preset : Presets()) {
    const std::string name(preset.name);
    v1::Preset* written = response.add_presets();
    written->set_name(name);
    written->set_description(std::string(preset.description));
    *written->mutable_rules() = RulesOf({DealInstance({.preset = name}, 1), name});
  }
  for (const auto engine : {v1::ENGINE_AUTO, v1::ENGINE_SAT, v1::ENGINE_SEARCH}) {
    response.add_engines(engine);
  }
  for (const Encoding& encoding : Encodings()) {
    v1::Encoding* written = response.add_encodings();
    written->set_name(std::string(encoding.name));
    written->set_game(ToProto(encoding.game));
    written->set_complete(encoding.complete);
    written->set_description(std::string(encoding.description));
  }
  for (const std::string& format : FormatNames()) response.add_formats(format);
  *response.mutable_limits() = LimitsOf(budget.limits);
  reply(response);
}

std::string VersionText() { return DEALPROOF_VERSION " (" + SatSolverVersion() + ")"; }

}  // namespace dealproof::api
