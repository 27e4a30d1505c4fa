// A request for the local node is moved into a closure and handled in the background.
// The handler takes it by rvalue reference and walks it after the closure has gone.
#include "tide.h"
#include <map>
#include <string>

struct AuditRequest {
  std::vector<std::string> volumes;
};

class Auditor {
public:
  void mount(std::string volume) { mounted_[std::move(volume)] = true; }
  int healthy() const { return healthy_; }
  tide::eventual<> stop() { return gate_.shut(); }

  tide::eventual<> dispatch(int node) {
    co_await tide::pause();
    AuditRequest request;
    for (const auto &entry : mounted_)
      request.volumes.push_back(entry.first);
    if (node != self_)
      co_return;
    gate_.in_background([this, request = std::move(request)]() mutable {
      return audit_here(std::move(request));
    });
  }

private:
#if BUG
  tide::eventual<> audit_here(AuditRequest &&request) {
#else
  tide::eventual<> audit_here(AuditRequest request) {
#endif
    for (const std::string &volume : request.volumes) {
      co_await tide::pause();
      healthy_ += mounted_.count(volume);
    }
  }

  int self_ = 1;
  int healthy_ = 0;
  std::map<std::string, bool> mounted_;
  tide::turnstile gate_;
};

int main() {
  Auditor auditor;
  auditor.mount("archive");
  auditor.mount("scratch");
  tide::finish(auditor.dispatch(1));
  tide::finish(auditor.stop());
  insist(auditor.healthy() == 2);
}
