target_sources(dealproof_games PRIVATE
  board_lines.cc
  board_text.cc
  constraint_data.cc
  csv.cc
  deal_text.cc
  json_text.cc
  lines.cc
  play_order_csv.cc
  rule_values.cc
  solvitaire_json.cc
  survey_csv.cc
  text.cc
  the_game_text.cc
  typed_golf.cc)
