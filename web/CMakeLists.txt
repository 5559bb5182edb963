# Each file becomes a string in the programs, so that pages need nothing installed.
set(drawing scene.js golf_drawing.js the_game_drawing.js table.js)
set(play index.html play.css play.js address.js counsel.js dom.js game.js golf_game.js keys.js
  picker.js service.js session.js start.js the_game.js view.js)
dealproof_embed(. ${drawing} ${play} page.css table.css)

# A self-contained page cannot import, so it gets the modules that draw a table as one.
set(DRAWING "")
foreach(module IN LISTS drawing)
  file(READ "${module}" text)
  string(REGEX REPLACE "\n(import [^;]*;|/[*][*] @import [^\n]*)" "" text "${text}")
  string(APPEND DRAWING "${text}\n")
endforeach()
configure_file(files.cc.in files.cc @ONLY)

add_library(dealproof_web STATIC "${CMAKE_CURRENT_BINARY_DIR}/files.cc")
dealproof_target(dealproof_web)
