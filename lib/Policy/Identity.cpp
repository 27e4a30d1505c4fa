#include "Policy/Identity.h"
#include "llvm/ADT/StringExtras.h"
#include "Json/JsonMapping.h"

namespace awaitlens {

std::string withoutSpaces(llvm::StringRef Text) {
  std::string Packed = validUtf8(Text);
  llvm::erase_if(Packed, llvm::isSpace);
  return Packed;
}

std::string identity(llvm::StringRef RuleName, llvm::StringRef File,
                     llvm::StringRef Function, llvm::StringRef Subject) {
  return RuleName.str() + '\0' + validUtf8(File) + '\0' +
         withoutSpaces(Function) + '\0' + withoutSpaces(Subject);
}

std::string identity(const Finding &Found) {
  return identity(nameOf(Found.Kind), Found.Where.File, Found.Function,
                  Found.Subject);
}

} // namespace awaitlens
