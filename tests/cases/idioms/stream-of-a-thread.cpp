// A thread's own stream keeps its operations on that thread. It says nothing of other awaits, or of a buffer.
#include "kit.h"
using namespace kit;
Handles loop;
struct Stream { std::string pending; Lazy flush() { co_await Turn(loop); touch(pending); } };
struct Console : Stream {};
Console &console() { static thread_local Console own; return own; }
thread_local std::string scratch;
Lazy send(std::string &text) { co_await Turn(loop); touch(text); }
Lazy greet() { co_await console().flush(); }
Lazy keep() { Console &first = console(); co_await Turn(loop); touch(first.pending); } // expect: thread-local-across-suspend
Lazy lend() { co_await send(scratch); } // expect: thread-local-across-suspend
