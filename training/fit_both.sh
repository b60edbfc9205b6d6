# shellcheck shell=bash

# fit_both MINUTES OUTPUT FIT-ARGUMENT...: trains the two networks side by side, each on half of the cores.
fit_both() {
  local minutes=$1 output=$2 work network jobs=() job
  shift 2
  work=$(mktemp -d)
  export OMP_NUM_THREADS=$((($(nproc) + 1) / 2))
  # Otherwise each step hands its large buffers back to the system, and faults them in again.
  export MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000
  say "Training for at most $minutes minutes; the weights so far are in $work"
  # Past two epochs, the locator only learns the corpus by heart.
  for network in locator:2 composer:inf; do
    nice python3 training/fit.py "${network%:*}" --epochs "${network#*:}" \
      --minutes "$minutes" -o "$work/weights.safetensors" "$@" &
    jobs+=($!)
  done
  # shellcheck disable=SC2064  # the jobs are known now, and gone from this scope by then
  trap "kill ${jobs[*]} 2>/dev/null || true" EXIT
  for job in "${jobs[@]}"; do wait "$job"; done
  trap - EXIT
  mv "$work/weights.safetensors" "$output"
  rm -r "$work"
  say "Wrote $output"
}
