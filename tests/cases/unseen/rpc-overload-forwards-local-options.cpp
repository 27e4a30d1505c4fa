// A convenience overload of an RPC call fills in call options and returns the real call.
// It is a plain function, so the options die while the call is waiting for a connection.
#include "tide.h"
#include <string>

struct CallOptions {
  std::string authority;
  int attempts = 1;
};

class Channel {
public:
  tide::eventual<int> invoke(std::string method, const CallOptions &options) {
    co_await ensure_connected();
    for (int attempt = 0; attempt < options.attempts; ++attempt) {
      int status = co_await transmit(options.authority + "/" + method);
      if (status == 200)
        co_return status;
    }
    co_return 503;
  }

private:
  tide::eventual<> ensure_connected() {
    if (!connected_) {
      co_await tide::pause(2);
      connected_ = true;
    }
  }
  tide::eventual<int> transmit(std::string path) {
    co_await tide::pause();
    co_return ++sent_ > 1 && !path.empty() ? 200 : 503;
  }
  bool connected_ = false;
  int sent_ = 0;
};

class BillingStub {
public:
  explicit BillingStub(Channel &channel) : channel_(channel) {}

  tide::eventual<int> charge(const CallOptions &options) {
    return channel_.invoke("Billing.Charge", options);
  }

  tide::eventual<int> charge() {
    CallOptions options;
    options.authority = "billing-service-primary-cluster";
    options.attempts = 3;
#if BUG
    return charge(options); // expect: dangling-argument
#else
    co_return co_await charge(options);
#endif
  }

private:
  Channel &channel_;
};

int main() {
  Channel channel;
  BillingStub stub(channel);
  insist(tide::finish(stub.charge()) == 200);
}
