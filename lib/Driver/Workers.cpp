#include "Driver/Workers.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <list>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace awaitlens {
namespace {

using Clock = std::chrono::steady_clock;

/// A file in memory. Unlike a pipe, it never makes the child wait.
class Mailbox {
public:
  Mailbox() = default;
  Mailbox(const Mailbox &) = delete;
  Mailbox &operator=(const Mailbox &) = delete;
  ~Mailbox() { close(Descriptor); }

  std::string read() const {
    auto Buffer = llvm::MemoryBuffer::getOpenFile(Descriptor, "", -1, false);
    return Buffer ? (*Buffer)->getBuffer().str() : "";
  }

  const int Descriptor = memfd_create("awaitlens", MFD_CLOEXEC);
};

struct Child {
  size_t Job = 0;
  pid_t Id = 0;
  Clock::time_point Started = Clock::now();
  Mailbox Answer;
  Mailbox Printed;
  /// The limit for which it was killed.
  std::string Passed;
};

/// Holds back the signals that the pool waits for.
class HeldSignals {
public:
  HeldSignals() {
    signal(SIGCHLD, SIG_DFL);
    sigemptyset(&Held);
    sigaddset(&Held, SIGCHLD);
    for (int Signal : {SIGINT, SIGTERM, SIGHUP}) {
      struct sigaction Action = {};
      sigaction(Signal, nullptr, &Action);
      if (Action.sa_handler != SIG_IGN)
        sigaddset(&Held, Signal);
    }
    sigprocmask(SIG_BLOCK, &Held, &Before);
  }
  ~HeldSignals() { release(); }

  void release() const { sigprocmask(SIG_SETMASK, &Before, nullptr); }

  /// The interrupt that arrived, or else 0.
  int wait(bool Briefly) const {
    constexpr timespec Tick = {.tv_sec = 0, .tv_nsec = 20'000'000};
    int Signal = sigtimedwait(&Held, nullptr, Briefly ? &Tick : nullptr);
    return Signal > 0 && Signal != SIGCHLD ? Signal : 0;
  }

private:
  sigset_t Held;
  sigset_t Before;
};

uint64_t residentBytes(pid_t Id) {
  uint64_t Mapped = 0, Resident = 0;
  std::ifstream("/proc/" + std::to_string(Id) + "/statm") >> Mapped >> Resident;
  return Resident * getpagesize();
}

class Pool {
public:
  Pool(const WorkerLimits &Limits, llvm::function_ref<std::string(size_t)> Work,
       llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done)
      : Limits(Limits), Work(Work), Done(Done) {}

  void run(size_t Count) {
    // A killed child cannot remove its temporary files, so they go in here.
    if (llvm::sys::fs::createUniqueDirectory("awaitlens", Scratch))
      Scratch.clear();
    int Interrupt = 0;
    size_t Next = 0;
    while (!Interrupt && (Next < Count || !Running.empty())) {
      while (Next < Count && Running.size() < Limits.Jobs)
        start(Next++);
      if (!Running.empty())
        Interrupt = Signals.wait(Limits.Seconds || Limits.MemoryBytes);
      if (!Interrupt)
        Running.remove_if([&](Child &Each) { return collect(Each); });
    }
    for (const Child &Each : Running) {
      kill(-Each.Id, SIGKILL);
      waitpid(Each.Id, nullptr, 0);
    }
    if (!Scratch.empty())
      std::ignore = llvm::sys::fs::remove_directories(Scratch);
    if (Interrupt && Limits.OutlivesInterrupt) {
      for (const Child &Each : Running)
        Done(Each.Job, llvm::createStringError("it was interrupted"));
      while (Next < Count)
        Done(Next++, llvm::createStringError("it was interrupted"));
    } else if (Interrupt) {
      signal(Interrupt, SIG_DFL);
      Signals.release();
      raise(Interrupt);
    }
  }

private:
  void start(size_t Job) {
    Child &Added = Running.emplace_back();
    Added.Job = Job;
    pid_t Parent = getpid();
    bool Ready = Added.Answer.Descriptor >= 0 && Added.Printed.Descriptor >= 0;
    Added.Id = Ready ? fork() : -1;
    if (Added.Id == 0)
      becomeChild(Added, Parent);
    if (Added.Id > 0) {
      // A group of its own, so that a compiler that it runs is killed with it.
      setpgid(Added.Id, Added.Id);
      return;
    }
    std::string Cause = llvm::errnoAsErrorCode().message();
    Running.pop_back();
    Done(Job, llvm::createStringError("cannot start a process: " + Cause));
  }

  [[noreturn]] void becomeChild(const Child &Self, pid_t Parent) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != Parent)
      _exit(1);
    constexpr rlimit NoCoreFile = {};
    setrlimit(RLIMIT_CORE, &NoCoreFile);
    Signals.release();
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(Self.Printed.Descriptor, STDOUT_FILENO);
    dup2(Self.Printed.Descriptor, STDERR_FILENO);
    if (!Scratch.empty())
      setenv("TMPDIR", Scratch.c_str(), /*replace=*/1);
    llvm::raw_fd_ostream OS(Self.Answer.Descriptor, /*shouldClose=*/false);
    OS << Work(Self.Job);
    OS.flush();
    if (OS.has_error())
      llvm::errs() << "cannot hand over the result: " << OS.error().message();
    _exit(OS.has_error());
  }

  /// Whether it has ended.
  bool collect(Child &Each) {
    int Status = 0;
    rusage Usage = {};
    bool Ended = wait4(Each.Id, &Status, WNOHANG, &Usage) == Each.Id;
    if (Each.Passed.empty() && Limits.MemoryBytes &&
        (Ended ? uint64_t(Usage.ru_maxrss) << 10 : residentBytes(Each.Id)) >
            *Limits.MemoryBytes)
      Each.Passed = llvm::formatv("passed the memory limit of {0} MiB",
                                  *Limits.MemoryBytes >> 20);
    std::chrono::duration<double> Age = Clock::now() - Each.Started;
    if (Each.Passed.empty() && !Ended && Limits.Seconds &&
        Age.count() > *Limits.Seconds)
      llvm::raw_string_ostream(Each.Passed) << llvm::format(
          "timed out: passed the timeout of %g s", *Limits.Seconds);
    if (Ended ? Status != 0 : !Each.Passed.empty())
      kill(-Each.Id, SIGKILL);
    if (Ended)
      Done(Each.Job, outcome(Each, Status));
    return Ended;
  }

  static llvm::Expected<std::string> outcome(const Child &Ended, int Status) {
    if (!Ended.Passed.empty())
      return llvm::createStringError(Ended.Passed);
    if (Status == 0)
      return Ended.Answer.read();
    std::string Cause =
        WIFSIGNALED(Status)
            ? llvm::formatv("the analysis crashed with signal {0} ({1})",
                            WTERMSIG(Status), strsignal(WTERMSIG(Status)))
                  .str()
            : "the analysis exited with status " +
                  std::to_string(WEXITSTATUS(Status));
    constexpr size_t LastWords = 4000;
    std::string Printed = Ended.Printed.read();
    llvm::StringRef Tail = llvm::StringRef(Printed).trim().take_back(LastWords);
    return llvm::createStringError(Cause + (Tail.empty() ? "" : "\n") + Tail);
  }

  const WorkerLimits &Limits;
  llvm::function_ref<std::string(size_t)> Work;
  llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done;
  HeldSignals Signals;
  llvm::SmallString<128> Scratch;
  std::list<Child> Running;
};

} // namespace

void runInChildren(
    size_t Count, const WorkerLimits &Limits,
    llvm::function_ref<std::string(size_t)> Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done) {
  if (Count != 0)
    Pool(Limits, Work, Done).run(Count);
}

} // namespace awaitlens
