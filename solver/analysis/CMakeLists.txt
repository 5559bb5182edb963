target_sources(dealproof_solver PRIVATE natural_order.cc)
