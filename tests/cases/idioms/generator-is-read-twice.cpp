// A generator that was read to its end cannot begin again.
#include "mini_coro.h"
Generator<int> digits() { co_yield 1; }
int sum(Generator<int> &values) {
  int total = 0;
  for (int each : values)
    total += each;
  return total;
}
int first(Generator<int> &values) {
  for (int each : values)
    return each;
  return 0;
}
int sumsTwice() {
  Generator<int> values = digits();
  int once = sum(values);
  return once + sum(values); // expect: double-resume
}
int sumsTwo() {
  Generator<int> values = digits();
  int once = sum(values);
  values = digits();
  return once + sum(values);
}
int readsOn() {
  Generator<int> values = digits();
  int head = first(values);
  return head + sum(values);
}
