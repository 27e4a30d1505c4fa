// Whoever lends an object to an operation with a handler keeps it until that is called.
#include "kit.h"
using namespace kit;
Handles loop;
struct Stream { std::string buffer; };
Detached shake(Stream *stream, std::function<void()> done) { co_await Turn(loop); touch(stream->buffer); done(); }
void initiate(Stream &stream, std::function<void()> done) { shake(&stream, done); }
void forget(Stream &stream) { shake(&stream, [] {}); } // expect: dangling-argument
struct Flow {
  std::unique_ptr<Stream> stream;
  Detached expire() { co_await Turn(loop); stream.reset(); }
};
