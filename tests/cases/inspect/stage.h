// Lets a test look at a program between its steps.
#pragma once
#include <sys/prctl.h>
#include <unistd.h>

// Says that a step is done, and waits for a line. Ends the program with its input.
inline void hold() {
  // Under Yama, only an ancestor could look otherwise.
  prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
  char line = '\n';
  if (write(1, &line, 1) != 1 || read(0, &line, 1) != 1)
    _exit(0);
}

// Overwrites the pointers that earlier calls left on the stack.
[[gnu::noinline]] inline void scrub() {
  volatile char junk[4096];
  for (volatile char &each : junk)
    each = 0;
}
