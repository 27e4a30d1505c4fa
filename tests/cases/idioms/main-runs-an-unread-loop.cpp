// What main has left without its argument may run in code that is not read.
#include "kit.h"
using namespace kit;
Handles loop;
Detached greet(const std::string &text) { co_await Turn(loop); touch(text); }
void run_application();
int main() {
  std::string kept = word();
  greet(kept);
  greet(word()); // expect: dangling-argument
  run_application();
}
