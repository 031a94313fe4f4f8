// Linked into every sanitized program. The tests give the daemon an environment of its own and discard what it
// prints, so the options cannot come from a variable, and reports must go to files.

const char* __asan_default_options(void) { return "handle_abort=1:log_path=" REPORTS "/asan"; }

const char* __ubsan_default_options(void) { return "print_stacktrace=1:log_path=" REPORTS "/ubsan"; }
