// Work in a child process, which reports as it goes and can be given up.
#ifndef AWAITLENS_LSP_JOB_H
#define AWAITLENS_LSP_JOB_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <sys/types.h>

namespace awaitlens {

enum class Report : char {
  /// A Drawing.
  Drawn,
  /// For RunMemory::adopt.
  Remembered,
  /// A file on which the drawings rest.
  Watched,
  /// For the editor's log.
  Logged
};

using Reporter = llvm::function_ref<void(Report, llvm::StringRef)>;

class Job {
public:
  /// The child has a copy of this process's memory, which has no other thread.
  explicit Job(llvm::function_ref<void(Reporter)> Work);
  Job(const Job &) = delete;
  Job &operator=(const Job &) = delete;
  /// Interrupts it, and does not wait.
  ~Job();

  /// Can be read when there is news. Negative once it has ended.
  int descriptor() const { return Pipe; }
  /// Hands over the reports that have come, and never waits for more.
  void receive(Reporter Take);
  bool hasEnded() const { return Pipe < 0; }
  /// Why it ended before its work did.
  const std::optional<std::string> &failure() const { return Failure; }

  /// Collects the children that were interrupted.
  static void reap(bool Wait);

private:
  void finish();

  pid_t Id = -1;
  int Pipe = -1;
  std::string Unread;
  std::optional<std::string> Failure;
};

} // namespace awaitlens

#endif
