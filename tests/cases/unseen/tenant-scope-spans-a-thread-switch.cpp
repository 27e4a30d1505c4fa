// A request sets the current tenant in a thread-local with a scope guard.
// It moves to a worker inside that scope, where the tenant is not set.
#include "mini_coro.h"
#include <map>

static thread_local int current_tenant = 0;

class TenantScope {
public:
  explicit TenantScope(int tenant) : saved_(std::exchange(current_tenant, tenant)) {}
  ~TenantScope() { current_tenant = saved_; }

private:
  int saved_;
};

struct Meter {
  std::map<int, int> usage;
  void charge(int units) { usage[current_tenant] += units; }
};

static Task<int> compress(std::string body) {
  co_await hop_thread();
  co_return body.size() / 2;
}

static Task<> serve(Meter &meter, int tenant, std::string body) {
#if BUG
  TenantScope scope(tenant);
  meter.charge(1);
  int size = co_await compress(std::move(body));
#else
  {
    TenantScope scope(tenant);
    meter.charge(1);
  }
  int size = co_await compress(std::move(body));
  TenantScope scope(tenant);
#endif
  meter.charge(size);
}

int main() {
  Meter meter;
  sync_wait(serve(meter, 7, make_text()));
  check(meter.usage[7] == 33);
  check(current_tenant == 0);
}
