#include "Lsp/Document.h"

#include "Driver/Paths.h"
#include "Driver/SourceEdits.h"
#include "Policy/EditedSources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using llvm::StringRef;

namespace awaitlens {
namespace {

/// Of the first character. A byte that is not UTF-8 is a character by itself.
size_t bytesOfFirst(StringRef Text) {
  assert(!Text.empty() && "there is no character");
  return std::max(
      llvm::getUTF8SequenceSize(Text.bytes_begin(), Text.bytes_end()), 1U);
}

/// Only four bytes of UTF-8 need a surrogate pair.
int unitsOf(size_t Bytes) { return Bytes == 4 ? 2 : 1; }

} // namespace

Document::Document(std::string Uri, std::string Path, std::string Text)
    : Uri(std::move(Uri)), Path(std::move(Path)), Text(std::move(Text)),
      Starts(lineStarts(this->Text)) {}

Document Document::read(const std::string &Path) {
  std::string Bytes;
  if (llvm::sys::fs::is_regular_file(Path))
    Bytes = llvm::expectedToOptional(readSource(Path)).value_or("");
  StringRef Shown = Bytes;
  Shown.consume_front("\xEF\xBB\xBF");
  Document Read(uriOf(Path), Path, Shown.str());
  Read.HiddenBytes = Bytes.size() - Shown.size();
  return Read;
}

void Document::replace(const std::optional<lsp::Range> &Old, StringRef New) {
  size_t Begin = Old ? offsetOf(Old->start) : 0;
  size_t End = Old ? offsetOf(Old->end) : Text.size();
  Text.replace(Begin, std::max(Begin, End) - Begin, New);
  Starts = lineStarts(Text);
}

StringRef Document::line(size_t Index) const {
  size_t Start = Index < Starts.size() ? Starts[Index] : Text.size();
  return StringRef(Text).slice(Start, Text.find_first_of("\r\n", Start));
}

size_t Document::offsetOf(lsp::Position Where) const {
  StringRef Rest = line(std::max(Where.line, 0));
  for (int Units = 0; Units < Where.character && !Rest.empty();) {
    size_t Bytes = bytesOfFirst(Rest);
    Units += unitsOf(Bytes);
    Rest = Rest.drop_front(Bytes);
  }
  return Rest.data() - Text.data();
}

size_t Document::offsetOf(const Location &Where) const {
  size_t Index = std::max(Where.Line, 1U) - 1;
  size_t Skipped = 1 + (Index == 0 ? HiddenBytes : 0);
  return line(Index)
             .substr(std::max<size_t>(Where.Column, Skipped) - Skipped)
             .data() -
         Text.data();
}

lsp::Position Document::positionOf(size_t Offset) const {
  size_t Index = llvm::upper_bound(Starts, Offset) - Starts.begin() - 1;
  int Units = 0;
  for (StringRef Rest = line(Index).take_front(Offset - Starts[Index]);
       !Rest.empty(); Rest = Rest.drop_front(bytesOfFirst(Rest)))
    Units += unitsOf(bytesOfFirst(Rest));
  return {static_cast<int>(Index), Units};
}

lsp::Position Document::positionOf(const Location &Where) const {
  return positionOf(offsetOf(Where));
}

lsp::Range Document::wordAt(const Location &Where) const {
  size_t Begin = offsetOf(Where);
  StringRef Word = StringRef(Text).substr(Begin).take_while([](char Letter) {
    return llvm::isAlnum(Letter) || Letter == '_' || !llvm::isASCII(Letter);
  });
  return {positionOf(Begin),
          positionOf(Begin + std::max<size_t>(Word.size(), 1))};
}

const Document &Places::documentOf(const Location &Where) {
  for (const Document &Each : llvm::make_second_range(Open))
    if (isIn(Where, Each))
      return Each;
  if (!Closed.contains(Where.File))
    Closed.emplace(Where.File, Document::read(pathFrom(Root, Where.File)));
  return Closed.at(Where.File);
}

bool Places::isIn(const Location &Where, const Document &Shown) const {
  return Where.File == projectPath(Shown.Path, Root);
}

std::string uriOf(const std::string &Path) {
  return llvm::cantFail(lsp::URIForFile::fromFile(Path)).uri().str();
}

} // namespace awaitlens
