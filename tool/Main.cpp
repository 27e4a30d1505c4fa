#include "Arguments.h"
#include "Config/Spelling.h"
#include "Console.h"
#include "Driver/Output.h"
#include "Help.h"
#include "llvm/Config/llvm-config.h"
#include <csignal>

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
  if (llvm::Error Unwritable = checkWritable(Given->value("-o")))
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

} // namespace

int main(int Count, const char **Words) {
  holdFileSizeSignal();
  llvm::Expected<ExitStatus> Status =
      run(llvm::ArrayRef(Words, Count).drop_front());
  if (Status)
    return static_cast<int>(*Status);
  printError(toString(Status.takeError()));
  return static_cast<int>(ExitStatus::Failure);
}
