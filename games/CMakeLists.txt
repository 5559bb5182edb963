add_library(dealproof_games STATIC
  deals/deal_number.cc
  deals/dealer.cc
  replay/golf_replay.cc
  replay/the_game_replay.cc
  rules/card.cc
  rules/draft.cc
  rules/golf.cc
  rules/golf_position.cc
  rules/golf_view.cc
  rules/input_error.cc
  rules/interval.cc
  rules/move_table.cc
  rules/partial_deal.cc
  rules/presets.cc
  rules/rule_table.cc
  rules/the_game.cc
  rules/the_game_position.cc
  rules/the_game_view.cc)
dealproof_target(dealproof_games)
target_link_libraries(dealproof_games PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json absl::flat_hash_map absl::strings)

add_subdirectory(formats)
add_subdirectory(reductions)
