// A text, and the places in it as the protocol counts them: in UTF-16.
#ifndef AWAITLENS_LSP_DOCUMENT_H
#define AWAITLENS_LSP_DOCUMENT_H

#include "Model/Location.h"
#include "llvm/Support/LSP/Protocol.h"
#include <map>

namespace awaitlens {
namespace json = llvm::json;
namespace lsp = llvm::lsp;

class Document {
public:
  /// Path is absolute and free of symbolic links.
  Document(std::string Uri, std::string Path, std::string Text);
  /// As an editor would show it. Empty if it cannot be read.
  static Document read(const std::string &Path);

  const std::string &text() const { return Text; }
  /// Without a range, all is replaced.
  void replace(const std::optional<lsp::Range> &Old, llvm::StringRef New);

  /// These take a place past the end of a line, or of the text, as that end.
  size_t offsetOf(lsp::Position Where) const;
  lsp::Position positionOf(size_t Offset) const;
  lsp::Position positionOf(const Location &Where) const;
  /// The identifier that begins there, or else one character.
  lsp::Range wordAt(const Location &Where) const;
  /// Without its end. Lines count from 0.
  llvm::StringRef line(size_t Index) const;

  std::string Uri;
  std::string Path;
  int64_t Version = 0;

private:
  size_t offsetOf(const Location &Where) const;

  std::string Text;
  std::vector<size_t> Starts;
  /// Clang counts a byte order mark, which editors hide.
  size_t HiddenBytes = 0;
};

/// By URI.
using OpenDocuments = std::map<std::string, Document>;

/// The texts to which a result's places refer.
class Places {
public:
  Places(const OpenDocuments &Open, std::string Root)
      : Open(Open), Root(std::move(Root)) {}

  const Document &documentOf(const Location &Where);
  bool isIn(const Location &Where, const Document &Shown) const;

private:
  const OpenDocuments &Open;
  std::string Root;
  std::map<std::string, Document> Closed;
};

/// Path is absolute.
std::string uriOf(const std::string &Path);

} // namespace awaitlens

#endif
