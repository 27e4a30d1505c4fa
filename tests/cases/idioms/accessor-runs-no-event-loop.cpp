// A function without a body that gives data has finished no task.
#include "kit.h"
using namespace kit;
Handles loop;
Detached read(const std::string &text) { co_await Turn(loop); touch(text); }
const std::string &host_name();
std::string greeting();
int run_application();

void only_asks() {
  std::string text = word();
  read(text); // expect: dangling-argument
  touch(host_name());
  touch(greeting());
}
void may_run_it() {
  std::string text = word();
  read(text);
  run_application();
}
