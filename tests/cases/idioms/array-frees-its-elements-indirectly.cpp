// An array that can only be moved owns its elements, whatever frees them.
#include "loom.h"
struct Disposer {
  virtual void dispose(char *first) const = 0;
};
class Bytes {
  char *first;
  size_t count;
  const Disposer *disposer;

public:
  Bytes(char *first, size_t count, const Disposer &by) : first(first), count(count), disposer(&by) {}
  Bytes(Bytes &&other) : first(other.first), count(other.count), disposer(other.disposer) {
    other.first = nullptr;
  }
  ~Bytes() { disposer->dispose(first); }
  char *begin() { return first; }
  size_t size() const { return count; }
};
Bytes serialise();
loom::lazy<> send(const char *data) {
  insist(*data);
  co_return;
}
loom::lazy<> attach(loom::lazy<> task, Bytes) { co_await task; }
loom::lazy<> close() {
  Bytes payload = serialise();
  return send(payload.begin()); // expect: dangling-argument
}
loom::lazy<> close_attached() {
  Bytes payload = serialise();
  auto task = send(payload.begin());
  return attach(std::move(task), std::move(payload));
}
