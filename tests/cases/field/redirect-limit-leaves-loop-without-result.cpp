// A client returns the page from inside its redirect loop. The loop was given a limit, and
// nothing follows it, so a cycle of redirects ends the coroutine without a value.
#include "tide.h"
#include <map>

struct Reply {
  int status;
  std::string location;
};

class Site {
  std::map<std::string, Reply> pages{
      {"/old", {301, "/new"}}, {"/new", {200, ""}}, {"/loop", {302, "/loop"}}};

public:
  tide::eventual<Reply> request(std::string path) {
    co_await tide::pause();
    co_return pages.at(path);
  }
};

class Browser {
  static constexpr int max_redirects = 5;
  Site &site;

public:
  explicit Browser(Site &s) : site(s) {}
  tide::eventual<Reply> follow(std::string path) { // expect: missing-co-return
    for (int hops = 0; hops < max_redirects; ++hops) {
      Reply reply = co_await site.request(path);
      if (reply.status / 100 != 3)
        co_return reply;
      path = reply.location;
    }
#if !BUG
    co_return Reply{508, path};
#endif
  } // expect: missing-co-return
};

int main() {
  Site site;
  Browser browser(site);
  insist(tide::finish(browser.follow("/old")).status == 200);
  insist(tide::finish(browser.follow("/loop")).status == 508);
}
