target_sources(dealproof_client PRIVATE
  checksum.cc
  cnf_file.cc
  compare.cc
  comparison_file.cc
  contest.cc
  entrants.cc
  limited_process.cc
  methods.cc
  outside_solver.cc
  reduce.cc
  report_files.cc
  saved_runs.cc
  shell_words.cc
  suite.cc
  trial.cc)
