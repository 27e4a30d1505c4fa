#include "Command.h"

#include "llvm/ADT/STLExtras.h"

namespace awaitlens {

static std::vector<Command> &registry() {
  static std::vector<Command> All;
  return All;
}

const Option *Command::find(llvm::StringRef Spelling) const {
  for (const OptionGroup &Group : Groups)
    for (const Option &Each : Group.Options)
      if (Spelling == Each.Name || Spelling == Each.Alias)
        return &Each;
  return nullptr;
}

llvm::ArrayRef<Command> commands() { return registry(); }

CommandRegistration::CommandRegistration(Command Added) {
  auto Later = llvm::find_if(
      registry(), [&](const Command &Each) { return Each.Name > Added.Name; });
  registry().insert(Later, std::move(Added));
}

Option formatOption(std::vector<llvm::StringRef> Formats) {
  return {"--format", "FORMAT", "The form of the output", std::move(Formats)};
}

Option outputOption() {
  return {.Name = "-o",
          .Value = "FILE",
          .Help = "Write to FILE in place of the standard output",
          .Alias = "--output"};
}

} // namespace awaitlens
