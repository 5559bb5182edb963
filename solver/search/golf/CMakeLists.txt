# The mutants replace these files, so they are in no batch.
target_sources(dealproof_solver PRIVATE
  branching.cc
  cover_graph.cc
  dead_end_table.cc
  depth_first.cc
  frontier.cc
  layered.cc
  matching_bound.cc
  merging.cc
  packed_deal.cc
  search.cc
  tableau.cc)
dealproof_add_batch(dealproof_solver golf_beams beam.cc long_beam.cc repair.cc)
