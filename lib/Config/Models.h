// Library models, as a configuration file states them.
#ifndef AWAITLENS_CONFIG_MODELS_H
#define AWAITLENS_CONFIG_MODELS_H

#include "Model/LibraryModels.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

class YamlNode;

/// Reads a YAML document whose only key is `models`.
llvm::Expected<LibraryModels> parseModels(llvm::StringRef Text,
                                          llvm::StringRef FileName);

/// Reads the value of a `models` key.
LibraryModels readModels(const YamlNode &Node);

} // namespace awaitlens

#endif
