#include "Config/InputFile.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace awaitlens {
namespace {

Error tooLarge(uint64_t MaxBytes) {
  bool InGiB = MaxBytes >> 30;
  return createStringError("larger than the limit of " +
                           Twine(MaxBytes >> (InGiB ? 30 : 20)) +
                           (InGiB ? " GiB" : " MiB"));
}

bool isUtf16(StringRef Bytes) {
  return hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()});
}

Expected<std::string> readText(sys::fs::file_t File, uint64_t MaxBytes) {
  sys::fs::file_status Status;
  uint64_t Announced = sys::fs::status(File, Status) ? 0 : Status.getSize();
  if (Announced > MaxBytes)
    return tooLarge(MaxBytes);
  std::string Bytes;
  Bytes.reserve(Announced);
  std::vector<char> Chunk(size_t{1} << 16);
  for (size_t Count = 1; Count != 0;) {
    if (Error Failure = sys::fs::readNativeFile(File, Chunk).moveInto(Count))
      return Failure;
    if (Bytes.size() + Count > MaxBytes)
      return tooLarge(MaxBytes);
    Bytes.append(Chunk.data(), Count);
    if (StringRef(Chunk.data(), Count).contains('\0') && !isUtf16(Bytes))
      return createStringError("it holds NUL bytes, so it is binary, or UTF-16 "
                               "without a byte order mark; save it as UTF-8");
  }
  if (!isUtf16(Bytes))
    return Bytes;
  std::string Text;
  if (!convertUTF16ToUTF8String(ArrayRef(Bytes.data(), Bytes.size()), Text))
    return createStringError("it is damaged UTF-16; save it as UTF-8");
  return Text;
}

Expected<std::string> openAndRead(StringRef Path, uint64_t MaxBytes) {
  if (Path == "-")
    return readText(sys::fs::getStdinHandle(), MaxBytes);
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  scope_exit Close([&] { std::ignore = sys::fs::closeFile(*File); });
  return readText(*File, MaxBytes);
}

} // namespace

Expected<std::string> readInputFile(StringRef Path, uint64_t MaxBytes) {
  Expected<std::string> Text = openAndRead(Path, MaxBytes);
  if (!Text)
    return createStringError(Path + ": " + toString(Text.takeError()));
  return Text;
}

} // namespace awaitlens
