# The mutants replace these files, so they are in no batch.
add_library(dealproof_games STATIC
  replay/certificate.cc
  replay/golf_certificate.cc
  replay/price_certificate.cc
  replay/the_game_certificate.cc
  rules/move_table.cc)
dealproof_add_batch(dealproof_games replay replay/golf_replay.cc replay/the_game_replay.cc)
dealproof_add_batch(dealproof_games rules
  deals/deal_number.cc
  deals/dealer.cc
  rules/card.cc
  rules/draft.cc
  rules/golf.cc
  rules/golf_position.cc
  rules/golf_view.cc
  rules/input_error.cc
  rules/interval.cc
  rules/overlap.cc
  rules/partial_deal.cc
  rules/presets.cc
  rules/rule_table.cc
  rules/the_game.cc
  rules/the_game_position.cc
  rules/the_game_view.cc)
dealproof_target(dealproof_games)

# Formats and reductions run once for a deal, and are slow to optimise.
add_library(dealproof_games_cold OBJECT)
dealproof_target(dealproof_games_cold)
target_compile_options(dealproof_games_cold PRIVATE -O1)
target_sources(dealproof_games PRIVATE $<TARGET_OBJECTS:dealproof_games_cold>)
foreach(target dealproof_games dealproof_games_cold)
  target_link_libraries(${target}
    PUBLIC fmt::fmt
    PRIVATE nlohmann_json::nlohmann_json absl::flat_hash_map absl::strings)
endforeach()

add_subdirectory(formats)
add_subdirectory(reductions)
