// LLVM IR as text. The built-in LLVM cannot read a newer compiler's IR, nor
// write an older one's, so this reads the little that all versions share.
#ifndef AWAITLENS_LAYOUT_PRINTED_LISTING_H
#define AWAITLENS_LAYOUT_PRINTED_LISTING_H

#include "Layout/Observed.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"

namespace awaitlens {

/// Calls Visit with each name that has this sigil: as it is written, and then
/// without its sigil and quotes.
void forEachName(
    llvm::StringRef Text, char Sigil,
    llvm::function_ref<void(llvm::StringRef, llvm::StringRef)> Visit);
/// Without sigils and quotes.
llvm::SmallVector<llvm::StringRef> namesIn(llvm::StringRef Text, char Sigil);
std::string unescaped(llvm::StringRef Name);
/// Splits at the commas that no bracket or quote encloses, as far as the first
/// bracket that Text did not open.
llvm::SmallVector<llvm::StringRef> splitOperands(llvm::StringRef Text);
/// The number that follows Key.
std::optional<uint64_t> numberAfter(llvm::StringRef Text, llvm::StringRef Key);

/// An instruction, a debug record or an argument.
struct ListedValue {
  /// Empty when it has no result.
  llvm::StringRef Name;
  /// Empty for an argument.
  llvm::StringRef Opcode;
  /// What follows the opcode.
  llvm::StringRef Rest;
  /// With its indentation, but not the last line's end.
  llvm::StringRef Text;

  /// Empty unless it is a direct call.
  llvm::StringRef callee() const;
  /// Of a call or a debug record, or else of the instruction itself.
  llvm::SmallVector<llvm::StringRef> operands() const;
  /// Of a store: the names of the value and of the address. Each may be empty.
  std::pair<llvm::StringRef, llvm::StringRef> stored() const;
  bool isCast() const;
  bool isDebugRecord() const;
};

struct ListedBlock {
  llvm::StringRef Name;
  std::vector<ListedValue> Values;
};

struct ListedFunction {
  std::string Symbol;
  /// The line that starts with "define", and all up to the closing brace.
  llvm::StringRef Header, Text;
  std::vector<ListedValue> Arguments;
  std::vector<ListedBlock> Blocks;
};

/// Reads the next definition, and moves Text past it.
std::optional<ListedFunction> takeFunction(llvm::StringRef &Text);

/// The numbered metadata of a whole module.
class ListedMetadata {
public:
  explicit ListedMetadata(llvm::StringRef Module);

  /// The node that the reference after Key in Text names, or nothing.
  llvm::StringRef follow(llvm::StringRef Text, llvm::StringRef Key) const;
  /// These take a DILocation.
  static Point pointOf(llvm::StringRef Location);
  llvm::StringRef subprogramOf(llvm::StringRef Location) const;
  /// Without its folder. It takes a DISubprogram too.
  std::string fileNameOf(llvm::StringRef Location) const;
  /// The first number that no node has.
  unsigned nextNumber() const { return Nodes.size(); }

private:
  std::vector<llvm::StringRef> Nodes;
};

} // namespace awaitlens

#endif
