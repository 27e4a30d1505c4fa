// The program and its shared libraries, as files.
#ifndef AWAITLENS_INSPECT_MODULES_H
#define AWAITLENS_INSPECT_MODULES_H

#include "Inspect/Target.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Chrono.h"

namespace awaitlens::inspect {

struct FunctionSymbol : Range {
  llvm::StringRef Name;
  /// For a local symbol: the source that it is from, and a number for that.
  llvm::StringRef Source;
  unsigned Unit = 0;
};

struct Module : Range {
  std::string Name;
  bool IsProgram = false;
  /// Added to the file's addresses.
  uint64_t Bias = 0;
  llvm::sys::TimePoint<> Built;
  std::unique_ptr<llvm::MemoryBuffer> Bytes;
  std::unique_ptr<llvm::object::ELFObjectFile<ElfTypes>> Object;
  /// Then Functions has only those that it exports.
  bool IsStripped = false;
  std::vector<FunctionSymbol> Functions;

  llvm::ArrayRef<Elf::Elf_Phdr> segments() const;
  /// The file's bytes for these addresses of the process. Empty without any.
  llvm::StringRef code(Range Where) const;
};

/// Program, if not empty, is the file of the process's program. A library that
/// is missing or has changed is left out, with a note.
llvm::Expected<std::vector<Module>>
loadModules(const Target &From, const std::string &Program,
            std::vector<std::string> &Notes);

} // namespace awaitlens::inspect

#endif
