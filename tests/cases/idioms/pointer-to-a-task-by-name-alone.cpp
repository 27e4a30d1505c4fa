// A class has the name of a smart pointer, and no template argument.
#include "loom.h"
struct job_ptr {
  loom::lazy<> job;
  void reset() { job = {}; }
};
struct Worker {
  job_ptr current;
  loom::lazy<> stop() {
    current.reset();
    co_return;
  }
};
