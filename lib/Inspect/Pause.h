// Holds all threads of a process still.
#ifndef AWAITLENS_INSPECT_PAUSE_H
#define AWAITLENS_INSPECT_PAUSE_H

#include "Inspect/Machine.h"
#include <csignal>
#include <map>

namespace awaitlens::inspect {

/// It uses ptrace and sends no signal, so that the kernel lets the threads go
/// on even if this process is killed.
class Pause {
public:
  explicit Pause(pid_t Pid);
  Pause(const Pause &) = delete;
  ~Pause();

  llvm::Expected<std::vector<Thread>> stopAll();

private:
  /// Gives whether there was a thread that is not yet held.
  llvm::Expected<bool> seizeNewThreads();
  llvm::Error awaitStops();

  pid_t Pid;
  /// Whether each has stopped.
  std::map<pid_t, bool> Held;
  sigset_t FormerMask;
};

/// Why the kernel refuses to show a process, and what to do about it.
llvm::Error missingPermission(pid_t Pid);

/// The text of a file under /proc/PID.
llvm::ErrorOr<std::string> readProcFile(pid_t Pid, const llvm::Twine &Name);

} // namespace awaitlens::inspect

#endif
