// A yielding loop over one orchard's trees checks the revision in its visitor.
// The loop has already read the next tree by then, from a removed orchard.
#include "tide.h"
#include <map>

template <typename F>
tide::eventual<> each_tree(const std::vector<int> &trees, F visit) {
  for (int tree : trees) {
    if (!visit(tree))
      co_return;
    co_await tide::pause(2);
  }
}

struct Farm {
  std::map<int, std::vector<int>> orchards;
  int revision = 0;

  tide::eventual<> sell(int id) {
    co_await tide::pause();
    orchards.erase(id);
    ++revision;
  }

  tide::eventual<int> tally(int id) {
    int seen = revision, apples = 0;
    const auto &trees = orchards.at(id);
#if BUG
    co_await each_tree(trees, [&](int tree) {
      if (seen != revision)
        return false;
      apples += tree;
      return true;
    });
#else
    for (size_t i = 0; seen == revision && i < trees.size(); ++i) {
      apples += trees[i];
      co_await tide::pause(2);
    }
#endif
    co_return apples;
  }
};

int main() {
  Farm farm;
  farm.orchards[1] = {4, 5, 6};
  auto counted = farm.tally(1);
  auto sold = farm.sell(1);
  insist(tide::finish(std::move(counted)) == 4);
}
