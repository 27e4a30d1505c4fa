// A partition keeps an uploader for as long as it leads. The notification of a lost election
// stops and frees the uploader, but stop does not wait for the upload in the background.
#include "tide.h"

struct Remote {
  virtual tide::eventual<int> put(std::string blob) = 0;
  virtual ~Remote() = default;
};
struct Bucket final : Remote {
  tide::eventual<int> put(std::string blob) override {
    co_await tide::pause(6);
    co_return weigh(blob);
  }
};

class Uploader {
  Remote &remote;
  tide::turnstile gate;
  std::vector<int> manifest;
  bool stopping = false;

  tide::eventual<> upload(std::string segment) {
    int tag = co_await remote.put(std::move(segment));
    manifest.push_back(tag); // expect: dangling-argument unstable-borrow
  }

public:
  explicit Uploader(Remote &r) : remote(r) {}
  void segment_rolled() {
    if (stopping)
      return;
#if BUG
    (void)upload(long_word('s')); // expect: dangling-argument
#else
    gate.in_background([this] { return upload(long_word('s')); });
#endif
  }
  tide::eventual<> stop() {
    stopping = true;
    co_await gate.shut();
  }
};

class Partition {
  Remote &remote;
  std::unique_ptr<Uploader> uploader;

public:
  explicit Partition(Remote &r) : remote(r) {}
  void elected() {
    if (!uploader)
      uploader = std::make_unique<Uploader>(remote);
  }
  void append() {
    if (uploader)
      uploader->segment_rolled();
  }
  tide::eventual<> deposed() {
    auto old = std::move(uploader);
    if (old)
      co_await old->stop();
    old.reset(); // expect: dangling-argument unstable-borrow
  }
};

int main() {
  Bucket bucket;
  Partition partition(bucket);
  partition.elected();
  partition.append();
  tide::soon([&partition] { (void)partition.deposed(); });
  tide::core().spin();
}
