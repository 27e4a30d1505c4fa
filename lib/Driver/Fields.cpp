#include "Driver/Fields.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using llvm::StringRef;

namespace awaitlens {

static_assert(LLVM_ENABLE_ZSTD, "awaitlens needs an LLVM that has zstd");

std::string number(uint64_t Value) {
  std::string Bytes(sizeof Value, '\0');
  llvm::support::endian::write64le(Bytes.data(), Value);
  return Bytes;
}

std::optional<uint64_t> takeNumber(StringRef &Bytes) {
  if (Bytes.size() < sizeof(uint64_t))
    return std::nullopt;
  uint64_t Value = llvm::support::endian::read64le(Bytes.data());
  Bytes = Bytes.drop_front(sizeof Value);
  return Value;
}

std::string field(StringRef Text) { return number(Text.size()).append(Text); }

StringRef takeField(StringRef &Bytes) {
  uint64_t Size = takeNumber(Bytes).value_or(0);
  return std::exchange(Bytes, Bytes.substr(Size)).take_front(Size);
}

std::string withChecksum(StringRef Body) {
  return number(llvm::xxh3_64bits(Body)).append(Body);
}

bool takeChecksum(StringRef &Bytes) {
  std::optional<uint64_t> Checksum = takeNumber(Bytes);
  return Checksum == llvm::xxh3_64bits(Bytes);
}

std::string pack(StringRef Text) {
  llvm::SmallVector<uint8_t, 0> Bytes;
  llvm::compression::zstd::compress(
      llvm::arrayRefFromStringRef(Text), Bytes,
      llvm::compression::zstd::BestSpeedCompression);
  return number(Text.size()) + llvm::toStringRef(Bytes).str();
}

llvm::Expected<std::string> unpack(StringRef Packed) {
  size_t Size = takeNumber(Packed).value_or(0);
  std::string Text(Size, '\0');
  if (llvm::Error Damaged = llvm::compression::zstd::decompress(
          llvm::arrayRefFromStringRef(Packed),
          reinterpret_cast<uint8_t *>(Text.data()), Size))
    return Damaged;
  return Text;
}

} // namespace awaitlens
