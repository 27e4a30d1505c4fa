// Numbers and strings as bytes, for keys and for the cache's entries.
#ifndef AWAITLENS_DRIVER_FIELDS_H
#define AWAITLENS_DRIVER_FIELDS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "Json/JsonMapping.h"
#include <optional>

namespace awaitlens {

std::string number(uint64_t Value);
std::optional<uint64_t> takeNumber(llvm::StringRef &Bytes);

std::string field(llvm::StringRef Text);
llvm::StringRef takeField(llvm::StringRef &Bytes);

std::string withChecksum(llvm::StringRef Body);
/// False if the rest is damaged.
bool takeChecksum(llvm::StringRef &Bytes);

/// Compresses Text.
std::string pack(llvm::StringRef Text);
llvm::Expected<std::string> unpack(llvm::StringRef Packed);

template <typename T> std::string packAsJson(const T &Value) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  writeAsJson(Value, OS);
  return pack(Text);
}

template <typename T> llvm::Expected<T> unpackAsJson(llvm::StringRef Packed) {
  llvm::Expected<std::string> Text = unpack(Packed);
  if (!Text)
    return Text.takeError();
  return parseAsJson<T>(*Text);
}

} // namespace awaitlens

#endif
