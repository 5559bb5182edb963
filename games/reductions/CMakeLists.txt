dealproof_add_batch(dealproof_games_cold reductions
  dag_path_cover.cc
  formula.cc
  hamiltonian_path.cc
  problems.cc
  reduction.cc
  source_text.cc
  swap_or_not.cc
  three_sat.cc)
