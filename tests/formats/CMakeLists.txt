dealproof_test(formats
  SOURCES
    board_text_test.cc
    csv_test.cc
    human_forms_test.cc
    other_programs_test.cc
    position_test.cc
    round_trip_test.cc
    text_test.cc
    the_game_text_test.cc
    unseen_test.cc
    wild_test.cc
  LIBRARIES dealproof_solver)
