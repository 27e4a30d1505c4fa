// A Result as JSON. docs/json.md describes the format.
#ifndef AWAITLENS_JSON_JSON_H
#define AWAITLENS_JSON_JSON_H

#include "Model/Result.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

/// Writes one document and a newline. With an Indent of 0 it is one line.
void writeJson(const Result &Document, llvm::raw_ostream &OS,
               unsigned Indent = 0);
std::string toJson(const Result &Document, unsigned Indent = 0);

/// Every id in the returned Result is in range. Errors begin with FileName.
llvm::Expected<Result> parseResult(llvm::StringRef Text,
                                   llvm::StringRef FileName);
/// "-" is the standard input.
llvm::Expected<Result> readResult(llvm::StringRef Path);

} // namespace awaitlens

#endif
