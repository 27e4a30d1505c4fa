#include "Input.h"
#include "Inspect/Inspect.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::createStringError;

namespace awaitlens {
namespace {

using namespace inspect;

constexpr unsigned DefaultTop = 20;

/// A library's coroutines are part of the stacks, so they are analysed too.
llvm::Expected<Arguments> withSystemHeaders(const Arguments &Given) {
  const Command &Own = *llvm::find_if(
      commands(), [](const Command &Each) { return Each.Name == "inspect"; });
  std::vector<std::string> Words = {"--system-headers"};
  for (const OptionGroup &Group : Own.Groups)
    for (const Option &Each : Group.Options)
      for (const std::string &Value : Given.values(Each.Name))
        Words.push_back(Each.Name.str() + (Value.empty() ? "" : "=" + Value));
  llvm::Expected<Arguments> Widened = Arguments::parse(
      Own, llvm::map_to_vector(Words, std::mem_fn(&std::string::c_str)));
  if (Widened)
    Widened->CompilerFlags = Given.CompilerFlags;
  return Widened;
}

llvm::Expected<inspect::Snapshot> look(const Arguments &Given,
                                       ExitStatus &Status) {
  InspectOptions Options{.Core = Given.value("--core"),
                         .Program = Given.value("--program"),
                         .ListsFrames = Given.has("--frames")};
  if (Given.has("--pid") &&
      (!llvm::to_integer(Given.value("--pid"), Options.Pid.emplace(), 10) ||
       *Options.Pid == 0 || *Options.Pid > INT_MAX))
    return Given.invalid("--pid", "the number of a process");
  return takeSnapshot(Options, [&]() -> llvm::Expected<Result> {
    llvm::Expected<Arguments> Widened =
        Given.has("--from") ? Given : withSystemHeaders(Given);
    if (!Widened)
      return Widened.takeError();
    llvm::Expected<Analysis> Done = analyseInput(*Widened, Given.Operands);
    if (!Done)
      return Done.takeError();
    Status = Done->status();
    if (!Given.has("--from") && !Given.has("--trust-sources"))
      Options.SourceRoot = Done->Root;
    return std::move(Done->Document);
  });
}

llvm::Expected<ExitStatus> run(const Arguments &Given) {
  if (Given.has("--pid") + Given.has("--core") + Given.has("--snapshot") != 1)
    return createStringError(
        "inspect takes one of --pid N, --core FILE and --snapshot FILE");
  if (Given.has("--snapshot") &&
      (!Given.Operands.empty() || Given.CompilerFlags ||
       llvm::any_of(std::array{"-p", "--from", "--program", "--frames"},
                    [&](llvm::StringRef Name) { return Given.has(Name); })))
    return createStringError("--snapshot reads no process, so it takes no "
                             "INPUT, --program or --frames");
  unsigned Top = DefaultTop;
  if (llvm::Error Invalid = Given.readNumber("--top", Top))
    return Invalid;
  if (llvm::Error Refused =
          Given.checkOutputs({Given.value("--core"), Given.value("--program"),
                              Given.value("--snapshot")}))
    return Refused;
  std::optional<inspect::Snapshot> Earlier;
  if (Given.has("--compare"))
    if (llvm::Error Invalid =
            readSnapshot(Given.value("--compare")).moveInto(Earlier))
      return Invalid;
  ExitStatus Status = ExitStatus::Done;
  llvm::Expected<inspect::Snapshot> Taken =
      Given.has("--snapshot") ? readSnapshot(Given.value("--snapshot"))
                              : look(Given, Status);
  if (!Taken)
    return Taken.takeError();
  Taken->Changes.reset();
  if (Earlier)
    Taken->Changes = compareSnapshots(*Earlier, *Taken);
  return deliver(Given, Status, [&](llvm::raw_ostream &OS) {
    if (Given.value("--format") == "json")
      writeSnapshotJson(*Taken, OS);
    else
      writeSnapshotText(*Taken, Top, OS);
  });
}

const CommandRegistration Inspect({
    .Name = "inspect",
    .Operands = "--pid N|--core FILE [INPUT]",
    .Summary = "Count the coroutines of a process or a core, by line and stack",
    .Groups = withInputOptions(
        {{"--pid", "N", "The process, which is paused while it is read"},
         {"--core", "FILE", "A core dump, in place of a process"},
         {"--program", "FILE",
          "The program, if it has moved or runs as a stripped copy"},
         {"--snapshot", "FILE", "A saved snapshot, in place of a process"},
         {"--compare", "FILE", "Show what changed since this saved snapshot"},
         {"--frames", "", "Also list each frame, with its address"},
         {"--top", "N", "Show N kinds of stack (default: 20; 0 for all)"},
         {"--trust-sources", "", "Accept sources newer than the program"},
         formatOption({"text", "json"}),
         outputOption()}),
    .Examples = {{"awaitlens inspect --pid 4242 -p build",
                  "Where each coroutine of a server waits, and who awaits it."},
                 {"awaitlens inspect --core core --program build/server -p "
                  "build",
                  "The same from a core dump."},
                 {"awaitlens inspect --pid 4242 -p build --compare before.json",
                  "What has accumulated since a snapshot in JSON."}},
    .Run = run,
});

} // namespace
} // namespace awaitlens
