# Each file in assets/ becomes a string in the program, so that pages need nothing installed.
set(assets comparison.css comparison.html comparison_family.html page.css
  replay.css replay.html replay.js)
set(EMBEDDED_ASSETS "")
foreach(asset IN LISTS assets)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "assets/${asset}")
  file(READ "assets/${asset}" text)
  string(APPEND EMBEDDED_ASSETS "  if (name == \"${asset}\") return R\"asset(${text})asset\";\n")
endforeach()
configure_file(assets.cc.in assets.cc @ONLY)

target_sources(dealproof_client PRIVATE
  "${CMAKE_CURRENT_BINARY_DIR}/assets.cc"
  comparison.cc
  comparison_latex.cc
  comparison_plots.cc
  comparison_report.cc
  comparison_table.cc
  html.cc
  plot.cc
  replay_page.cc)
