#!/usr/bin/env bash
# Runs the command for the Action. The inputs come through the environment, so that no shell reads them as code.
set -euo pipefail

plumbline=$RUNNER_TEMP/plumbline-action/plumbline
report=$RUNNER_TEMP/plumbline.md
command=${PLUMBLINE_ACTION_COMMAND:-check}
if [[ $command == check ]]; then format=github; else format=text; fi

options=("--format=${PLUMBLINE_ACTION_FORMAT:-$format}")
names_base=${PLUMBLINE_BASE:-}${PLUMBLINE_BASE_DIR:-}
while read -r word; do
  if [[ -n $word ]]; then options+=("$word"); fi
  if [[ $word =~ ^--base(-dir)?(=|$) ]]; then names_base=yes; fi
done <<<"${PLUMBLINE_ACTION_ARGUMENTS:-}"
paths=(--)
while read -r word; do
  if [[ -n $word ]]; then paths+=("$word"); fi
done <<<"$PLUMBLINE_ACTION_PATHS"

# finish_report runs on every exit. A run that broke off has a report too, or an earlier PASS would stay in the comment.
# shellcheck disable=SC2317 # the trap calls it
finish_report() {
  if [[ ! -s $report ]]; then
    printf '%s\n\n%s\n' "**Plumbline: INCOMPLETE**: the check did not run; the job's log says why." \
      '<!-- plumbline-check -->' >"$report"
  fi
  if [[ ${PLUMBLINE_ACTION_SUMMARY:-true} == true ]]; then cat "$report" >>"$GITHUB_STEP_SUMMARY"; fi
}

if [[ $command == check ]]; then
  : >"$report"
  trap finish_report EXIT
  if [[ -z $names_base ]]; then
    base=$(bash "$GITHUB_ACTION_PATH/tools/action/base.sh")
    if [[ -n $base ]]; then options+=("--base=$base"); fi
  fi
fi

status=0
if [[ -n ${PLUMBLINE_ACTION_OUTPUT:-} ]]; then exec >"$PLUMBLINE_ACTION_OUTPUT"; fi
"$plumbline" "$command" "${options[@]}" "${paths[@]}" || status=$?
if [[ $command == check ]]; then
  # The first run has given the exit code, and has printed any error.
  "$plumbline" check "${options[@]}" --format=markdown "${paths[@]}" >"$report" 2>/dev/null || true
fi
exit "$status"
