// A router decodes the path and cuts it into views for the handler, which takes the match by
// value. The decoded path is a local of the dispatcher, and is gone when the handler starts.
#include "loom.h"
#include <algorithm>
#include <map>

#if BUG
using Segment = std::string_view;
#else
using Segment = std::string;
#endif

struct Match {
  Segment resource;
  Segment id;
};

std::string decode(std::string target) {
  std::replace(target.begin(), target.end(), '+', ' ');
  return target;
}
Match split(std::string_view path) {
  auto slash = path.find('/');
  return {Segment(path.substr(0, slash)), Segment(path.substr(slash + 1))};
}

class Router {
  using Handler = std::function<loom::lazy<>(Match)>;
  loom::executor &loop;
  std::map<std::string, Handler, std::less<>> routes;

public:
  explicit Router(loom::executor &e) : loop(e) {}
  void add(std::string resource, Handler handler) { routes[resource] = std::move(handler); }
  bool dispatch(const std::string &target) {
    std::string path = decode(target);
    Match match = split(path); // expect: dangling-argument
    auto route = routes.find(match.resource);
    if (route == routes.end())
      return false;
    loom::launch(loop, route->second(match)); // expect: dangling-argument
    return true;
  }
};

int served = 0;
loom::lazy<> show_article(Match match) {
  served += weigh(match.id); // expect: dangling-argument
  co_return;
}

int main() {
  loom::event_queue loop;
  Router router(loop);
  router.add("articles", show_article);
  insist(router.dispatch("articles/on+" + long_word()));
  loop.pump();
  insist(served > 0);
}
