// Safe: the continuation starts the reader only after the writer has finished.
#include "kit.h"
using namespace kit;
using Words = std::vector<std::string>;
Lazy writes(Handles &on, Words &all) { co_await Turn(on); all.push_back(word()); }
Detached reads(Handles &on, Words &all) { auto &first = all.front(); co_await Turn(on); touch(first); }
template <class Next> Detached then(Lazy first, Next next) { co_await first; next(); }
void in_order(Handles &on, Words &all) { then(writes(on, all), [&] { reads(on, all); }); on.run(); }
