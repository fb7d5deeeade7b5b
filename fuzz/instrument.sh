#!/bin/sh
# Compiles a crate of the workspace with the counters that guide libFuzzer. A stable compiler can do that.
# A build script is not linked with libFuzzer, so it gets none.
[ "${CARGO_CRATE_NAME:-}" != build_script_build ] || exec "$@"
exec "$@" -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
  -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
  -Cllvm-args=-sanitizer-coverage-trace-compares
