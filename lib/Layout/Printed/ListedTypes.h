// The sizes of the types that a listing spells, by its own data layout.
#ifndef AWAITLENS_LAYOUT_PRINTED_LISTEDTYPES_H
#define AWAITLENS_LAYOUT_PRINTED_LISTEDTYPES_H

#include "Layout/Printed/Listing.h"
#include "llvm/AsmParser/SlotMapping.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

struct ListedStorage {
  llvm::Type *Type = nullptr;
  uint64_t Size = 0;
  uint64_t Align = 1;
};

class ListedTypes {
public:
  llvm::Error read(llvm::StringRef Module);
  /// The optimiser of an older LLVM makes a type for each frame.
  void addFrame(llvm::StringRef Symbol, uint64_t Size);

  /// What an alloca reserves, a store writes or a `byval` argument passes.
  /// Empty if its type cannot be read.
  std::optional<ListedStorage> storageOf(const ListedValue &Listed);
  uint64_t pointerSize() const {
    return Definitions->getDataLayout().getPointerSize();
  }

private:
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> Definitions;
  llvm::SlotMapping Names;
  llvm::StringMap<llvm::Type *> Known;
};

} // namespace awaitlens

#endif
