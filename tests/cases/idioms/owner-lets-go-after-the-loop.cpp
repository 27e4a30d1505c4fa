// Safe: the object is released when the event loop has run its last, and each is filled once.
#include "loom.h"
#include <memory>
loom::event_queue io;
struct Worker {
  int jobs = 0;
  loom::stray work() {
    co_await loom::move_to{io};
    ++jobs;
  }
};
class Service {
  std::unique_ptr<Worker> worker;

public:
  Service() {}
  loom::lazy<> open() {
    worker = std::make_unique<Worker>();
    co_return;
  }
  void start() { worker->work(); }
  void close() { worker.reset(); }
};
loom::stray openEach(int count) {
  for (int index = 0; index < count; ++index) {
    Service *service = new Service;
    co_await service->open();
    service->start();
  }
}
int main() {
  Service service;
  service.open().kick();
  service.start();
  openEach(3);
  io.pump();
  service.close();
}
