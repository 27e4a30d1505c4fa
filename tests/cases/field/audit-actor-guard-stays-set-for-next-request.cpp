// A guard sets the thread's current user for the audit log and is held across an await.
// A second request runs on the same thread meanwhile, and the entries get the wrong user.
#include "mini_coro.h"

namespace audit {
thread_local std::string current_user = "system";
std::vector<std::string> entries;

class ActingAs {
public:
  explicit ActingAs(std::string user) : previous_(std::exchange(current_user, std::move(user))) {}
  ActingAs(const ActingAs &) = delete;
  ~ActingAs() { current_user = std::move(previous_); }

private:
  std::string previous_;
};

void record(const std::string &action) { entries.push_back(current_user + ":" + action); }
} // namespace audit

Task<> remove_blob(std::string name) {
  co_await yield();
  check(!name.empty());
}

Task<> delete_document(std::string user, std::string name) {
#if BUG
  audit::ActingAs scope(user);
  audit::record("request " + name);
  co_await remove_blob(name); // expect: thread-local-across-suspend
#else
  {
    audit::ActingAs scope(user);
    audit::record("request " + name);
  }
  co_await remove_blob(name);
  audit::ActingAs scope(user);
#endif
  audit::record("delete " + name);
}

int main() {
  spawn(delete_document("clerk", "draft"));
  spawn(delete_document("editor", "notes"));
  run_all();
  check(audit::entries.size() == 4);
  check(audit::entries[2] == "clerk:delete draft");
  check(audit::current_user == "system");
}
