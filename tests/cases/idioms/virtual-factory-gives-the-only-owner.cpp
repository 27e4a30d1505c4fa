// A factory behind an interface gives the only owner, if all its overriders do.
#include "loom.h"
#include <memory>
struct Writer {
  int written = 0;
  loom::lazy<> write() {
    ++written;
    co_return;
  }
};
struct FileWriter : Writer {};
struct Builder {
  virtual std::shared_ptr<Writer> create() = 0;
  virtual std::shared_ptr<Writer> cached() = 0;
};
struct FileBuilder : Builder {
  std::shared_ptr<FileWriter> kept;
  std::shared_ptr<Writer> create() override {
    auto writer = std::make_shared<FileWriter>();
    writer->written = 1;
    return writer;
  }
  std::shared_ptr<Writer> cached() override { return kept; }
};
loom::lazy<> send(Builder &builder) {
  auto writer = builder.create();
  return writer->write(); // expect: dangling-argument
}
loom::lazy<> send_cached(Builder &builder) {
  auto writer = builder.cached();
  return writer->write();
}
