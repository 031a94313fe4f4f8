#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

int main(int count, char** values) { return Catch::Session{}.run(count, values); }
