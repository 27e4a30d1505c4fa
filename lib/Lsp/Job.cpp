#include "Lsp/Job.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace awaitlens {
namespace {

/// A report is its length, its kind and its text.
constexpr size_t HeaderBytes = sizeof(uint64_t) + 1;

std::vector<pid_t> &interrupted() {
  static std::vector<pid_t> All;
  return All;
}

/// glibc has closefrom only since 2.34.
void closeAbove(int Highest) {
  std::vector<int> Open;
  std::error_code Cause;
  for (llvm::sys::fs::directory_iterator Each("/proc/self/fd", Cause), End;
       !Cause && Each != End; Each.increment(Cause))
    if (int Number = 0;
        llvm::to_integer(llvm::sys::path::filename(Each->path()), Number) &&
        Number > Highest)
      Open.push_back(Number);
  llvm::for_each(Open, close);
}

[[noreturn]] void becomeChild(int Pipe, pid_t Parent,
                              llvm::function_ref<void(Reporter)> Work) {
  // On SIGTERM the pool of workers cleans up after itself.
  signal(SIGTERM, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != Parent)
    _exit(1);
  constexpr rlimit NoCoreFile = {};
  setrlimit(RLIMIT_CORE, &NoCoreFile);
  // The editor's streams and the other jobs' pipes must close with the server.
  constexpr int Own = STDERR_FILENO + 1;
  dup2(Pipe, Own);
  fcntl(Own, F_SETFD, FD_CLOEXEC);
  closeAbove(Own);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  llvm::raw_fd_ostream OS(Own, /*shouldClose=*/false);
  Work([&](Report Kind, llvm::StringRef Text) {
    llvm::support::endian::write<uint64_t>(OS, Text.size(),
                                           llvm::endianness::little);
    OS << static_cast<char>(Kind) << Text;
    OS.flush();
  });
  _exit(0);
}

} // namespace

Job::Job(llvm::function_ref<void(Reporter)> Work) {
  int Ends[2] = {-1, -1};
  pid_t Parent = getpid();
  if (pipe2(Ends, O_CLOEXEC) == 0)
    Id = fork();
  if (Id == 0)
    becomeChild(Ends[1], Parent, Work);
  if (Id < 0) {
    Failure = "cannot start a process: " + llvm::errnoAsErrorCode().message();
    close(Ends[0]);
  } else {
    Pipe = Ends[0];
    fcntl(Pipe, F_SETFL, O_NONBLOCK);
  }
  close(Ends[1]);
}

Job::~Job() {
  if (hasEnded())
    return;
  kill(Id, SIGTERM);
  close(Pipe);
  interrupted().push_back(Id);
}

void Job::receive(Reporter Take) {
  if (hasEnded())
    return;
  std::array<char, 1 << 16> Chunk;
  ssize_t Count =
      llvm::sys::RetryAfterSignal(-1, read, Pipe, Chunk.data(), Chunk.size());
  if (Count == 0 || (Count < 0 && errno != EAGAIN))
    return finish();
  Unread.append(Chunk.data(), std::max<ssize_t>(Count, 0));
  llvm::StringRef Rest = Unread;
  while (Rest.size() >= HeaderBytes) {
    uint64_t Size = llvm::support::endian::read64le(Rest.data());
    if (Rest.size() - HeaderBytes < Size)
      break;
    Take(static_cast<Report>(Rest[HeaderBytes - 1]),
         Rest.substr(HeaderBytes, Size));
    Rest = Rest.drop_front(HeaderBytes + Size);
  }
  Unread.erase(0, Unread.size() - Rest.size());
}

void Job::finish() {
  close(std::exchange(Pipe, -1));
  int Status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, Id, &Status, 0);
  if (WIFSIGNALED(Status))
    Failure = "the analysis crashed with signal " +
              std::to_string(WTERMSIG(Status)) + " (" +
              strsignal(WTERMSIG(Status)) + ")";
  else if (Status != 0)
    Failure = "the analysis exited with status " +
              std::to_string(WEXITSTATUS(Status));
}

void Job::reap(bool Wait) {
  std::erase_if(interrupted(), [&](pid_t Each) {
    return waitpid(Each, nullptr, Wait ? 0 : WNOHANG) != 0;
  });
}

} // namespace awaitlens
