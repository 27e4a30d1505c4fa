// A log store compacts a segment in the background with a coroutine lambda.
// The closure is a temporary, so its captures are gone after the first pause.
#include "tide.h"
#include <string>

struct Segment {
  std::vector<int> records;
  bool compacted = false;
};

class LogStore {
public:
  std::shared_ptr<Segment> roll(std::vector<int> records) {
    auto segment = std::make_shared<Segment>(Segment{std::move(records)});
    if (segment->records.size() > 3)
      schedule_compaction(segment);
    return segment;
  }

  tide::eventual<> stop() { return gate_.shut(); }
  size_t reclaimed() const { return reclaimed_; }

private:
  tide::eventual<> compact(std::shared_ptr<Segment> segment) {
    co_await tide::pause();
    reclaimed_ += std::erase(segment->records, 0);
    segment->compacted = true;
  }

  void schedule_compaction(std::shared_ptr<Segment> segment) {
#if BUG
    gate_.in_background([this, segment]() -> tide::eventual<> { // expect: dangling-capture
      co_await tide::pause();
      reclaimed_ += std::erase(segment->records, 0); // expect: dangling-capture
      segment->compacted = true;
    });
#else
    gate_.in_background([this, segment] { return compact(segment); });
#endif
  }

  tide::turnstile gate_;
  size_t reclaimed_ = 0;
};

int main() {
  LogStore store;
  auto segment = store.roll({4, 0, 0, 9, 0});
  tide::finish(store.stop());
  insist(segment->compacted);
  insist(store.reclaimed() == 3);
}
