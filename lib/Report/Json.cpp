#include "Report/Json.h"
#include "Report/JsonMapping.h"
#include "Report/Validate.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

namespace awaitlens {
namespace {

/// The keys for which any default would be a guess.
constexpr RequiredKey RequiredKeys[] = {
    {"", "schema_version"}, {"", "units"},          {"units", "file"},
    {"units", "status"},    {"coroutines", "name"}, {"variables", "id"},
    {"variables", "kind"},  {"states", "kind"},     {"live", "variable"},
    {"live", "reason"},     {"borrows", "target"},  {"borrows", "borrower"},
    {"frame", "source"},    {"frame", "size"},      {"slots", "offset"},
    {"slots", "size"},      {"slots", "kind"},      {"findings", "rule"},
    {"findings", "message"}};

struct VersionOnly {
  unsigned SchemaVersion = CurrentSchemaVersion;

  static void fields(auto &Self, auto &&Visit) {
    Visit("schema_version", Self.SchemaVersion);
  }
};

llvm::Error checkVersion(unsigned Version) {
  if (Version == CurrentSchemaVersion)
    return llvm::Error::success();
  return llvm::createStringError(llvm::formatv(
      "unknown schema version {0}: this awaitlens reads version {1}", Version,
      CurrentSchemaVersion));
}

llvm::Error parseInto(llvm::StringRef Text, Result &Document) {
  llvm::Error Failure = parseJsonInto(Text, jsonTarget(Document), RequiredKeys);
  VersionOnly Header{Document.SchemaVersion};
  // Another version may differ in any way, and may say so in its last key.
  if (Failure)
    llvm::consumeError(parseJsonInto(Text, jsonTarget(Header)));
  if (llvm::Error Unknown = checkVersion(Header.SchemaVersion)) {
    llvm::consumeError(std::move(Failure));
    return Unknown;
  }
  return Failure ? std::move(Failure) : validateIds(Document);
}

} // namespace

void writeJson(const Result &Document, llvm::raw_ostream &OS, unsigned Indent) {
  writeAsJson(Document, OS, Indent);
  OS << '\n';
}

std::string toJson(const Result &Document, unsigned Indent) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  OS.SetBufferSize(1 << 14);
  writeJson(Document, OS, Indent);
  OS.flush();
  return Text;
}

llvm::Expected<Result> parseResult(llvm::StringRef Text,
                                   llvm::StringRef FileName) {
  Result Document;
  if (llvm::Error Failure = parseInto(Text, Document))
    return llvm::createStringError(FileName + ": " +
                                   llvm::toString(std::move(Failure)));
  return Document;
}

llvm::Expected<Result> readResult(llvm::StringRef Path) {
  // Without a terminator a file is mapped, so a huge one is refused unread.
  auto Buffer = llvm::MemoryBuffer::getFileOrSTDIN(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return llvm::createStringError(Path + ": " + Buffer.getError().message());
  return parseResult((*Buffer)->getBuffer(), Path);
}

} // namespace awaitlens
