#include "Model/Identification.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

namespace awaitlens {

std::string_view releaseVersion() { return AWAITLENS_VERSION; }

std::string digestOf(std::string_view Bytes) {
  return llvm::utohexstr(llvm::xxh3_64bits(llvm::StringRef(Bytes)),
                         /*LowerCase=*/true, 16);
}

std::optional<std::string> digestOfFile(std::string_view Path) {
  auto Bytes = llvm::MemoryBuffer::getFile(Path);
  return Bytes ? std::optional(digestOf((*Bytes)->getBuffer())) : std::nullopt;
}

} // namespace awaitlens
