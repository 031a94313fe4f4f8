// Linked into every sanitized program. The tests give the daemon an environment of its own and discard what it
// prints, so the options cannot come from a variable, and reports must go to files.

const char* __asan_default_options(void) { return "handle_abort=1:log_path=" REPORTS "/asan"; }

const char* __ubsan_default_options(void) { return "print_stacktrace=1:log_path=" REPORTS "/ubsan"; }

// CAF 0.17 keeps a hidden actor for each node that it meets, and at exit may stop its scheduler before that actor has
// ended. Offstage spawns no hidden actor of its own.
const char* __lsan_default_suppressions(void) {
  return "leak:spawn_impl<caf::event_based_actor, (caf::spawn_options)8>";
}

const char* __lsan_default_options(void) { return "print_suppressions=0"; }
