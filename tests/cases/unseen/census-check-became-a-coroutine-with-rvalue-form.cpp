// A form checker was turned into a coroutine and kept its rvalue reference.
// The form lives in the closure of a background call, which ends at once.
#include "tide.h"

struct Form {
  std::vector<std::string> households;
};

template <typename It, typename F>
tide::eventual<> each_gently(It at, It end, F visit) {
  for (; at != end; ++at) {
    co_await tide::pause();
    visit(*at);
  }
}

struct Office {
  tide::turnstile gate;
  int counted = 0;

#if BUG
  tide::eventual<> check_locally(Form &&form){
#else
  tide::eventual<> check_locally(Form form) {
#endif
      co_await each_gently(form.households.begin(), form.households.end(),
                           [this](const std::string &name) {
                             counted += weigh(name);
                           });
}

tide::eventual<>
send(std::string household) {
  Form form;
  form.households.push_back(household);
  co_await tide::pause();
  gate.in_background([this, form = std::move(form)]() mutable {
    return check_locally(std::move(form));
  });
}
}
;

int main() {
  Office office;
  tide::finish(office.send(long_word()));
  tide::finish(office.gate.shut());
  insist(office.counted == weigh(long_word()));
}
