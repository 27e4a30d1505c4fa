// An inspection reaches the plan through a shared pointer it does not keep.
// A new plan is published while it waits, and its loop steps on freed nodes.
#include "tide.h"
#include <map>
#include <ranges>

struct Layout {
  using Wings = std::map<std::string, int>;
  std::map<std::string, Wings> sites;
  const std::map<std::string, Wings> &by_site() const { return sites; }
};

struct Plan {
  Layout inner;
  const Layout &layout() const { return inner; }
};

class PlanOffice {
  std::shared_ptr<const Plan> current;

public:
  std::shared_ptr<const Plan> plan() const { return current; }
  void publish(int beds) {
    auto next = std::make_shared<Plan>();
    next->inner.sites["north"] = {{"east", beds}, {"west", beds}};
    current = std::move(next);
  }
};

tide::eventual<int> count_faults(std::string wing) {
  co_await tide::pause(2);
  co_return wing.size();
}

struct Inspection {
  PlanOffice &office;
  std::string site;

  tide::eventual<int> run() {
#if BUG
    const auto &layout = office.plan()->layout();
#else
    auto plan = office.plan();
    const auto &layout = plan->layout();
#endif
    int faults = 0;
    for (const auto &wing : layout.by_site().at(site) | std::views::keys)
      faults += co_await count_faults(wing);
    co_return faults;
  }
};

int main() {
  PlanOffice office;
  office.publish(10);
  Inspection inspection{office, "north"};
  auto result = inspection.run();
  tide::soon([&] { office.publish(12); });
  insist(tide::finish(std::move(result)) == 8);
}
