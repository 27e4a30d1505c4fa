// To await a member of a class with a flag is to wait only for what that member waits for.
#include "kit.h"
#include <atomic>
using namespace kit;
Handles loop;
struct Service {
  std::atomic<int> pending{0};
  void sent();
  Lazy greet() { co_await Turn(loop); }
  Lazy drain() { while (pending) co_await Turn(loop); }
  Lazy drain_elsewhere();
};
Detached store(std::shared_ptr<Service> service, const std::string &text) { co_await Turn(loop); touch(text); --service->pending; }
Detached send(Service &service, const std::string &text) { co_await Turn(loop); touch(text); service.sent(); --service.pending; }
Lazy shared(std::shared_ptr<Service> service) { std::string text; store(service, text); co_await service->greet(); } // expect: escaping-borrow
Lazy lent(Service &service) { std::string text; send(service, text); co_await service.greet(); } // expect: escaping-borrow
Lazy shared_and_drained(std::shared_ptr<Service> service) { std::string text; store(service, text); co_await service->drain(); }
Lazy lent_and_drained(Service &service) { std::string text; send(service, text); co_await service.drain(); }
Lazy drained_by_unread_code(Service &service) { std::string text; send(service, text); co_await service.drain_elsewhere(); }
