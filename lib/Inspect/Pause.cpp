#include "Inspect/Pause.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <chrono>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <thread>

using namespace llvm;

namespace awaitlens::inspect {
namespace {

/// A thread in an uninterruptible call must not keep the others waiting.
constexpr std::chrono::seconds LongestWait{5};

long trace(decltype(PTRACE_SEIZE) Request, pid_t Id, long Data = 0) {
  return ptrace(Request, Id, nullptr, Data);
}

/// Empty if the thread is gone.
std::string statusOf(pid_t Id, StringRef Key) {
  ErrorOr<std::string> Text = readProcFile(Id, "status");
  if (!Text)
    return "";
  StringRef Rest = StringRef(*Text).split(("\n" + Key + ":").str()).second;
  return Rest.split('\n').first.trim().str();
}

bool hasEnded(pid_t Id) {
  std::string State = statusOf(Id, "State");
  return State.empty() || State[0] == 'Z' || State[0] == 'X';
}

} // namespace

ErrorOr<std::string> readProcFile(pid_t Pid, const Twine &Name) {
  auto Read = MemoryBuffer::getFileAsStream("/proc/" + Twine(Pid) + "/" + Name);
  if (!Read)
    return Read.getError();
  return (*Read)->getBuffer().str();
}

Error missingPermission(pid_t Pid) {
  return createStringError(
      "no permission to read process " + Twine(Pid) +
      "; this needs root or CAP_SYS_PTRACE, or else the same user and "
      "kernel.yama.ptrace_scope=0");
}

Pause::Pause(pid_t Pid) : Pid(Pid) {
  // If Ctrl-Z stopped this process now, the other would stay paused.
  sigset_t Stops;
  sigemptyset(&Stops);
  for (int Signal : {SIGTSTP, SIGTTIN, SIGTTOU})
    sigaddset(&Stops, Signal);
  sigprocmask(SIG_BLOCK, &Stops, &FormerMask);
}

Pause::~Pause() {
  // One that has not stopped is let go when this process ends.
  for (pid_t Id : make_first_range(Held))
    trace(PTRACE_DETACH, Id);
  sigprocmask(SIG_SETMASK, &FormerMask, nullptr);
}

Expected<bool> Pause::seizeNewThreads() {
  bool Any = false;
  std::error_code Failure;
  for (sys::fs::directory_iterator
           Each("/proc/" + Twine(Pid) + "/task", Failure),
       End;
       !Failure && Each != End; Each.increment(Failure)) {
    pid_t Id = 0;
    if (!to_integer(sys::path::filename(Each->path()), Id) || Held.contains(Id))
      continue;
    if (trace(PTRACE_SEIZE, Id) == 0) {
      trace(PTRACE_INTERRUPT, Id);
      Held[Id] = false;
      Any = true;
      continue;
    }
    std::string Tracer = statusOf(Id, "TracerPid");
    if (hasEnded(Id))
      continue;
    if (Tracer == "0")
      return missingPermission(Pid);
    return createStringError("process " + Twine(Pid) +
                             " is traced by process " + Tracer +
                             "; in gdb, use `awaitlens list`");
  }
  return Any;
}

Error Pause::awaitStops() {
  auto Deadline = std::chrono::steady_clock::now() + LongestWait;
  for (auto Each = Held.begin(); Each != Held.end();) {
    auto &[Id, Stopped] = *Each;
    int Status = 0;
    pid_t Changed = Stopped ? 0 : waitpid(Id, &Status, __WALL | WNOHANG);
    if (Stopped) {
      ++Each;
    } else if (Changed == 0 && !hasEnded(Id)) {
      if (std::chrono::steady_clock::now() > Deadline)
        return createStringError("thread " + Twine(Id) + " of process " +
                                 Twine(Pid) +
                                 " does not stop; it may be in an "
                                 "uninterruptible system call");
      std::this_thread::sleep_for(std::chrono::microseconds(50));
    } else if (Changed <= 0 || !WIFSTOPPED(Status)) {
      Each = Held.erase(Each);
    } else if (Status >> 16 == PTRACE_EVENT_STOP) {
      Stopped = true;
    } else {
      // A signal came first. It is delivered at once, so that it is never lost.
      trace(PTRACE_INTERRUPT, Id);
      trace(PTRACE_CONT, Id, WSTOPSIG(Status));
    }
  }
  return Error::success();
}

Expected<std::vector<Thread>> Pause::stopAll() {
  // A thread may start another until it has stopped.
  for (bool Any = true; Any;) {
    if (Error Failure = seizeNewThreads().moveInto(Any))
      return Failure;
    if (Error Failure = awaitStops())
      return Failure;
  }
  std::vector<Thread> Threads;
  for (pid_t Id : make_first_range(Held)) {
    std::array<uint64_t, KernelRegisterCount> Words{};
    iovec Out{Words.data(), sizeof Words};
    if (ptrace(PTRACE_GETREGSET, Id, long{ELF::NT_PRSTATUS}, &Out) == 0)
      Threads.push_back(threadOf(Words));
  }
  if (Threads.empty())
    return createStringError("process " + Twine(Pid) + " has ended");
  return Threads;
}

} // namespace awaitlens::inspect
