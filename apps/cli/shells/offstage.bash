# shellcheck shell=bash
# Where Offstage has nothing to offer, bash completes file names.
_offstage() {
  mapfile -t COMPREPLY < <(offstage complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _offstage offstage
