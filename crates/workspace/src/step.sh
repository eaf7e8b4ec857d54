# Runs one step that changes a repository. It is a process of its own, so the step is finished or
# undone even if Holdpoint is killed. step.rs starts it through a git alias, which finds a shell
# on every system.
#
# Usage: step.sh FOLDER GRACE FUNCTION [ARGUMENT...]
# FOLDER holds the step's input files, and is deleted at the end. Holdpoint keeps stdin open for
# as long as it wants the step to go on. GRACE seconds after that, the step is interrupted.

inputs=$1 grace=$2
shift 2
# The alias sets these, and they would follow git into other checkouts.
unset GIT_DIR GIT_WORK_TREE GIT_PREFIX

git_with_input() {
  git "$@" <"$inputs/stdin"
}

stage() {
  if [ -s "$inputs/behind-links" ]; then
    git update-index --force-remove -z --stdin <"$inputs/behind-links" || return
  fi
  # Unlike `git add`, this takes a tracked file in an ignored folder, and matches no patterns.
  git update-index --add --remove --replace -z --stdin <"$inputs/paths"
}

unstage() {
  if [ -s "$inputs/entries" ]; then
    git update-index -z --index-info <"$inputs/entries" || return
    # Without their sizes and times, git would read these files again at each look.
    git update-index -q --unmerged --refresh >/dev/null
  fi
  [ ! -s "$inputs/paths" ] || git reset --quiet --pathspec-from-file=- --pathspec-file-nul <"$inputs/paths"
}

# Usage: marking_end RUNNING ENDED FUNCTION [ARGUMENT...]
# Renames the file RUNNING to ENDED, which then has the time of the step's end.
marking_end() {
  running=$1 ended=$2
  shift 2
  "$@"
  marked_status=$?
  touch -c -- "$running" && mv -- "$running" "$ended"
  return $marked_status
}

discard() {
  git checkout-index --force --index -z --stdin <"$inputs/tracked" &&
    git update-index --force-remove -z --stdin <"$inputs/new" &&
    xargs -0 rm -f -- <"$inputs/new"
}

# Usage: merge COMMIT [GIT_OPTION...]
merge() {
  commit=$1
  shift
  had_staged_changes=
  git "$@" diff-index --cached --quiet HEAD -- || had_staged_changes=yes
  git "$@" merge --commit --no-squash --no-edit --no-autostash --no-overwrite-ignore \
    --file="$inputs/message" "$commit" && return
  # Git writes MERGE_HEAD only after the first hook, so staged files may be the only sign of a merge.
  if git "$@" rev-parse --quiet --verify MERGE_HEAD >/dev/null; then
    git "$@" merge --abort
  elif [ -z "$had_staged_changes" ] && ! git "$@" diff-index --cached --quiet HEAD --; then
    git "$@" reset --quiet --merge
  fi
  return 1
}

# Usage: merge_in_new_checkout COMMIT PATH BRANCH
merge_in_new_checkout() {
  hooks=$(git rev-parse --path-format=absolute --git-path hooks) && check_out "$2" "$3" || return
  merge "$1" -C "$2" -c "core.hooksPath=$hooks"
  merge_status=$?
  git worktree remove --force -- "$2"
  return $merge_status
}

# Usage: check_out PATH BRANCH
check_out() {
  git worktree add --quiet --no-checkout -- "$1" "$2" || return
  # git-crypt looks for its keys in the git folder of the checkout that it runs in.
  for folder in --git-common-dir --git-dir; do
    keys=$(git rev-parse --path-format=absolute $folder)/git-crypt
    if [ -d "$keys" ]; then
      ln -s "$(cd "$keys" && pwd -P)" "$(git -C "$1" rev-parse --absolute-git-dir)/git-crypt"
      break
    fi
  done
  git -C "$1" reset --quiet --hard --no-recurse-submodules && [ -z "$interrupted" ] && return
  git worktree remove --force -- "$1"
  return 1
}

# Usage: add_worktree PATH BRANCH COMMIT
add_worktree() {
  git branch --no-track -- "$2" "$3" || return
  check_out "$1" "$2" && return
  git branch --quiet -D -- "$2"
  return 1
}

# Usage: remove_worktree PATH CONFIG_SECTION [BRANCH]
remove_worktree() {
  # Git has already forgotten a checkout that was removed in a terminal.
  if [ -e "$1" ]; then
    git worktree remove --force -- "$1" || return
  else
    git worktree remove --force -- "$1" 2>/dev/null
  fi
  git config --local --remove-section "$2" 2>/dev/null
  [ $# -lt 3 ] || git branch --quiet -D -- "$3"
}

# Git holds the index's lock while it writes files, and is given more time for that than for a hook.
is_writing_files() {
  [ -e "$(git rev-parse --git-path index.lock)" ]
}

interrupt_when_abandoned() {
  read -r _ <&3
  waited=0
  while [ $waited -lt "$grace" ] || { [ $waited -lt 30 ] && is_writing_files; }; do
    sleep 1
    waited=$((waited + 1))
  done
  # On this signal git removes its locks.
  kill -TERM 0
}

exec 3<&0 </dev/null
interrupt_when_abandoned >/dev/null 2>&1 &
watchdog=$!
exec 3<&-
interrupted=
trap 'interrupted=yes' TERM

"$@"
step_status=$?

# The shell of macOS would report the watchdog's end in the step's output.
exec 2>/dev/null
kill $watchdog
rm -rf "$inputs"
# A hook may have ignored the first signal.
[ -z "$interrupted" ] || kill -KILL 0
exit $step_status
