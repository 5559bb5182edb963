# shellcheck shell=bash
# Bash completion for dealproof and dealproof-server. It reads --help and describe, so it cannot
# fall behind the programs.

_dealproof() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local program=${COMP_WORDS[0]/#\~/$HOME} command=() choices
  [[ $program == *-server ]] || command=("${COMP_WORDS[1]}")
  if [[ ${#command[@]} == 1 && $COMP_CWORD == 1 && $word != -* ]]; then
    choices=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
  elif [[ $previous == --preset ]]; then
    choices=$("$program" describe | sed -n '/^Presets:/,/^$/s/^  \([^ ]*\) .*/\1/p')
  elif [[ $previous == --encoding ]]; then
    choices=$("$program" describe | sed -n '/^Encodings/,/^$/s/^  \([^ ]*\) .*/\1/p' | sort -u)
  else
    ((COMP_CWORD > 1)) || command=()
    local help
    help=$("$program" "${command[@]}" --help 2> /dev/null)
    if [[ $word == -* ]]; then
      # Newer versions of CLI11 give the short flags a column of their own.
      choices=$(sed -En 's/^  (-h,)? {0,12}(--[a-z-]*).*/\2/p' <<< "$help")
    else
      choices=$(awk -v flag="$previous" '$1 == flag && $2 ~ /\|/ { gsub(/\|/, " ", $2); print $2 }' \
        <<< "$help")
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _dealproof dealproof dealproof-server
