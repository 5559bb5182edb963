target_sources(dealproof_client PRIVATE
  compare.cc
  entrants.cc
  methods.cc
  reduce.cc
  trial.cc)
