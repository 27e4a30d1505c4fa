#include "Arguments.h"
#include "Config/Spelling.h"
#include "Console.h"
#include "Driver/Output.h"
#include "Help.h"
#include "llvm/Config/llvm-config.h"
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace awaitlens;
using llvm::StringRef;

namespace {

llvm::Expected<ExitStatus> print(Writer Write) {
  if (llvm::Error Unwritten = writeOutput("", Write))
    return Unwritten;
  return ExitStatus::Done;
}

bool isHelp(StringRef Word) { return Word == "--help" || Word == "-h"; }

llvm::Expected<ExitStatus> run(llvm::ArrayRef<const char *> Words) {
  if (Words.empty()) {
    writeOverview(llvm::errs());
    return ExitStatus::Failure;
  }
  StringRef Name = Words.consume_front();
  if (Name == "--version")
    return print([](llvm::raw_ostream &OS) {
      OS << "awaitlens " AWAITLENS_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    });
  bool WantsHelp = isHelp(Name) || Name == "help";
  if (WantsHelp && Words.empty())
    return print(writeOverview);
  if (WantsHelp)
    Name = Words.consume_front();

  const Command *Chosen = llvm::find_if(
      commands(), [&](const Command &Each) { return Each.Name == Name; });
  if (Chosen == commands().end()) {
    std::vector<StringRef> Valid;
    for (const Command &Each : commands())
      Valid.push_back(Each.Name);
    return llvm::createStringError(unknownName("command", Name, Valid) +
                                   "\nSee `awaitlens --help`.");
  }
  if (WantsHelp || llvm::any_of(Words.take_until([](StringRef Word) {
        return Word == "--";
      }),
                                isHelp))
    return print([&](llvm::raw_ostream &OS) { writeHelp(*Chosen, OS); });

  llvm::Expected<Arguments> Given = Arguments::parse(*Chosen, Words);
  if (!Given)
    return llvm::createStringError(toString(Given.takeError()) +
                                   "\nSee `awaitlens " + Name + " --help`.");
  if (llvm::Error Unwritable = Given->checkOutputs(
          {Given->value("--config"), Given->value("--compare")}))
    return Unwritable;
  return Chosen->Run(*Given);
}

/// A file past `ulimit -f` is then an error like a full disk, and not a crash.
void holdFileSizeSignal() {
  sigset_t Held;
  sigemptyset(&Held);
  sigaddset(&Held, SIGXFSZ);
  sigprocmask(SIG_BLOCK, &Held, nullptr);
}

/// The next file to be opened would take the number of a closed stream. Writing
/// to a closed standard output still fails.
void occupyStandardStreams() {
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(Stream, F_GETFD) < 0)
      open("/dev/null", Stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
}

} // namespace

int main(int Count, const char **Words) {
  holdFileSizeSignal();
  occupyStandardStreams();
  ExitStatus Status = ExitStatus::Failure;
  if (llvm::Error Failure =
          run(llvm::ArrayRef(Words, Count).drop_front()).moveInto(Status))
    printError(toString(std::move(Failure)));
  return static_cast<int>(Status);
}
