// A controller returns its response from inside a try block. The handler for database errors
// only logs, so the coroutine ends without a value, and the router waits for ever.
#include "tide.h"
#include <functional>

struct DbError {};
struct Response {
  int status;
  std::string body;
};

tide::eventual<std::string> select_user(int id) {
  co_await tide::pause();
  if (id < 0)
    throw DbError{};
  co_return long_word('u');
}

struct UserController {
  int errors = 0;
  tide::eventual<Response> show(int id) { // expect: missing-co-return
    try {
      auto row = co_await select_user(id);
      co_return Response{200, std::move(row)};
    } catch (const DbError &) {
      ++errors; // expect: missing-co-return
#if !BUG
      co_return Response{500, "database error"};
#endif
    }
  } // expect: missing-co-return
};

struct Router {
  std::function<tide::eventual<Response>(int)> route;
  tide::eventual<int> serve(int id) {
    Response response = co_await route(id);
    co_return response.status;
  }
};

int main() {
  UserController users;
  Router router{[&users](int id) { return users.show(id); }};
  insist(tide::finish(router.serve(1)) == 200);
  insist(tide::finish(router.serve(-1)) == 500);
}
