// What an allocator's own records say is in use.
#ifndef AWAITLENS_INSPECT_HEAP_H
#define AWAITLENS_INSPECT_HEAP_H

#include "Inspect/Window.h"

namespace awaitlens::inspect {

enum class BlockUse {
  /// The allocator has no record of it.
  Unknown,
  /// Free, or the allocator's own.
  Free,
  Used
};

struct Block : Range {
  BlockUse Use = BlockUse::Unknown;
};

/// The records are recognised by their shape and checked against each other,
/// since an allocator's symbols are mostly stripped.
class Heap {
public:
  virtual ~Heap() = default;

  virtual llvm::StringRef name() const = 0;
  /// The block that holds Address, or that follows a header there. Each call
  /// has a higher address than the last.
  virtual Block blockAt(uint64_t Address) = 0;
  /// Whether a block with a mapping of its own, which blockAt does not know,
  /// begins here.
  virtual bool isMappedBlock(uint64_t) const { return false; }
  /// The largest block that a request for Size bytes may get.
  virtual uint64_t mostFor(uint64_t Size) const = 0;

  /// Some records made no sense, as when a thread is changing them. Their
  /// memory is Unknown.
  bool IsInconsistent = false;
};

/// Each gives null if the process has no such heap. glibc's first heap begins a
/// mapping, or follows the program's data.
std::unique_ptr<Heap> findGlibcHeap(Window &Memory, uint64_t EndOfData);
std::unique_ptr<Heap> findJemallocHeap(const Window &Memory);

} // namespace awaitlens::inspect

#endif
