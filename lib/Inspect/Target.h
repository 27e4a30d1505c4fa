// The memory and the threads of a process, running or dumped.
#ifndef AWAITLENS_INSPECT_TARGET_H
#define AWAITLENS_INSPECT_TARGET_H

#include "Inspect/Machine.h"
#include <memory>

namespace awaitlens::inspect {

struct Range {
  uint64_t Begin = 0;
  uint64_t End = 0;

  uint64_t size() const { return End - Begin; }
  bool contains(uint64_t Address) const { return Address - Begin < size(); }
};

/// The first of some sorted, disjoint ranges that ends after Address, or null.
template <typename T>
const T *rangeFrom(const std::vector<T> &Ranges, uint64_t Address) {
  auto Found = llvm::partition_point(
      Ranges, [&](const Range &Each) { return Each.End <= Address; });
  return Found == Ranges.end() ? nullptr : &*Found;
}

template <typename T>
const T *rangeAt(const std::vector<T> &Ranges, uint64_t Address) {
  const T *Found = rangeFrom(Ranges, Address);
  return Found && Found->contains(Address) ? Found : nullptr;
}

/// From a file's first mapping to its last.
struct MappedFile : Range {
  std::string Name;
  /// Where to look for it, in order.
  std::vector<std::string> Paths;
};

class Target {
public:
  virtual ~Target() = default;

  /// Gives how many of the bytes it could read.
  virtual size_t readBytes(uint64_t Address, void *Out, size_t Size) const = 0;
  /// Nothing was ever written from Address up to the result.
  virtual uint64_t nextWritten(uint64_t Address) const { return Address; }
  /// Calls Read while nothing changes, with Writable and Threads filled.
  virtual llvm::Error whileStill(llvm::function_ref<void()> Read) = 0;

  template <typename T> std::optional<T> read(uint64_t Address) const {
    T Value;
    if (readBytes(Address, &Value, sizeof Value) != sizeof Value)
      return std::nullopt;
    return Value;
  }

  /// "process 12", or the core's path.
  std::string Name;
  std::vector<MappedFile> Files;
  /// An address in the program, and one on the first thread's stack.
  uint64_t Entry = 0;
  uint64_t InMainStack = 0;
  /// Sorted.
  std::vector<Range> Writable;
  std::vector<Thread> Threads;
  /// Absent for a core.
  std::optional<uint64_t> PausedMicroseconds;

protected:
  void readAuxiliaryVector(llvm::StringRef Bytes);
  /// Takes the mappings in order. Gives the file if this one begins it.
  MappedFile *addMapping(Range Where, uint64_t Offset, llvm::StringRef Path);
};

llvm::Expected<std::unique_ptr<Target>> openProcess(unsigned Pid);
llvm::Expected<std::unique_ptr<Target>> openCore(const std::string &Path);

} // namespace awaitlens::inspect

#endif
