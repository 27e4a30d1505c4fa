#include "task.h"
Task make() {
  int local = 1;
  return show(local);
}
