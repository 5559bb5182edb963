# Each file in assets/ becomes a string in the program, so that pages need nothing installed.
dealproof_embed(assets comparison.css comparison.html comparison_family.html
  levels.html levels.js replay.css replay.html replay.js)
configure_file(assets.cc.in assets.cc @ONLY)

target_sources(dealproof_client PRIVATE
  "${CMAKE_CURRENT_BINARY_DIR}/assets.cc"
  comparison.cc
  comparison_latex.cc
  comparison_plots.cc
  comparison_report.cc
  comparison_table.cc
  html.cc
  levels_page.cc
  plot.cc
  replay_page.cc)
target_link_libraries(dealproof_client PRIVATE dealproof_web)
