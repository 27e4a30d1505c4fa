#include "Json/Json.h"
#include "Config/InputFile.h"
#include "Json/JsonMapping.h"
#include "Json/Validate.h"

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

llvm::Error parseInto(llvm::StringRef Text, Result &Document) {
  if (llvm::Error Failure =
          parseVersionedJson(Text, jsonTarget(Document), RequiredKeys,
                             "schema_version", CurrentSchemaVersion))
    return Failure;
  return validateIds(Document);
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
  llvm::Expected<std::string> Text = readInputFile(Path, MaxJsonBytes);
  if (!Text)
    return Text.takeError();
  return parseResult(*Text, Path);
}

} // namespace awaitlens
