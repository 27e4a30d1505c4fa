// A `throw` that is written out, here or in the awaited coroutine, is a way out like a return.
#include "mini_coro.h"
Future<int> leaf(std::string &s) { co_await yield(); co_return consume(s); }
Future<> refuses(bool bad) { co_await yield(); if (bad) throw 1; }
Future<> recovers(bool bad) { co_await yield(); try { if (bad) throw 1; } catch (int) {} }
Future<> own(bool bad) { std::string s; auto child = leaf(s); if (bad) throw 1; co_await child; } // expect: escaping-borrow
Future<> awaited(bool bad) { std::string s; auto child = leaf(s); co_await refuses(bad); co_await child; } // expect: escaping-borrow
Future<> parameter(std::string s, bool bad) { auto child = leaf(s); co_await refuses(bad); co_await child; } // expect: escaping-borrow
Future<> quiet(bool bad) { std::string s; auto child = leaf(s); co_await recovers(bad); co_await child; }
Future<> caught(bool bad) { std::string s; auto child = leaf(s); try { co_await refuses(bad); } catch (...) {} co_await child; }
Future<> joined_first(bool bad) { std::string s; auto child = leaf(s); co_await child; co_await refuses(bad); }
Future<> not_started(bool bad) { std::string s; auto child = [](std::string &s) -> Task<int> { co_return consume(s); }(s); co_await refuses(bad); co_await child; }
Future<> logged(bool bad) { try { std::string s; auto child = leaf(s); co_await refuses(bad); co_await child; } catch (...) {} } // expect: dangling-argument
