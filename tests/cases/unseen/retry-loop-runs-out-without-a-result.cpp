// An uploader retries while the store is busy and returns from inside the loop.
// When every attempt is used up, it falls off the end without a result.
#include "tide.h"
#include <string>

enum class Status { ok, busy, denied };

class BlobStore {
public:
  explicit BlobStore(int busy_for) : busy_for_(busy_for) {}

  tide::eventual<Status> put(std::string name) {
    co_await tide::pause();
    if (name.empty())
      co_return Status::denied;
    co_return busy_for_-- > 0 ? Status::busy : Status::ok;
  }

private:
  int busy_for_;
};

class Uploader {
public:
  Uploader(BlobStore &store, int attempts) : store_(store), attempts_(attempts) {}

  tide::eventual<Status> upload(std::string name) { // expect: missing-co-return
    for (int attempt = 1; attempt <= attempts_; ++attempt) {
      Status status = co_await store_.put(name);
      if (status != Status::busy)
        co_return status;
      co_await tide::pause(attempt);
    }
#if BUG
    ++abandoned;
#else
    ++abandoned;
    co_return Status::busy;
#endif
  } // expect: missing-co-return

  int abandoned = 0;

private:
  BlobStore &store_;
  int attempts_;
};

int main() {
  BlobStore store(4);
  Uploader uploader(store, 3);
  insist(tide::finish(uploader.upload("backup-1")) == Status::busy);
  insist(tide::finish(uploader.upload("backup-1")) == Status::ok);
  insist(uploader.abandoned == 1);
}
