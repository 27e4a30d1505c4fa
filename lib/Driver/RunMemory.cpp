#include "Driver/RunMemory.h"

#include "Model/Identification.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {

static std::string keyOf(const PlannedUnit &Unit) {
  const llvm::StringRef Nul("\0", 1);
  const UnitCommand &Command = Unit.Command;
  const AnalysisOptions &Options = Unit.Options;
  return digestOf(llvm::join_items(
      Nul, Command.Directory, Command.File, Options.Root, Unit.ConfigText,
      llvm::join(Command.Flags, Nul), llvm::join(Command.GccFlags, Nul),
      llvm::join(Command.ClangFlags, Nul), Command.Gcc ? Command.Gcc->Path : "",
      Command.Clang ? Command.Clang->Path : "",
      llvm::join(Options.UnchosenSources, Nul), Options.Frames ? "f" : "",
      Options.AlwaysParse ? "p" : ""));
}

const RunMemory::Entry *RunMemory::find(const PlannedUnit &Unit) const {
  auto Found = Entries.find(keyOf(Unit));
  return Found == Entries.end() ? nullptr : &Found->second;
}

void RunMemory::keep(const PlannedUnit &Unit, Entry Kept) {
  std::string Key = keyOf(Unit);
  if (Share)
    Share(llvm::join_items(' ', Key, Kept.Edits, Kept.Record.encode()));
  Entries[Key] = std::move(Kept);
}

void RunMemory::adopt(llvm::StringRef Shared) {
  auto [Key, Rest] = Shared.split(' ');
  auto [Edits, Encoded] = Rest.split(' ');
  if (std::optional<UnitRecord> Record = UnitRecord::decode(Encoded))
    Entries[Key.str()] = {std::move(*Record), Edits.str()};
}

} // namespace awaitlens
