#include "Config/BuiltinModels.h"
#include "Config/Models.h"
#include "Model/EmbeddedFile.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens {

std::vector<EmbeddedFile> embeddedModels();

static void append(LibraryModels &All, const LibraryModels &More) {
  llvm::append_range(All.Functions, More.Functions);
  llvm::append_range(All.Types, More.Types);
  llvm::append_range(All.Roles, More.Roles);
}

LibraryModels withBuiltinModels(const LibraryModels &Own) {
  static const LibraryModels Builtin = [] {
    LibraryModels All;
    for (const EmbeddedFile &File : embeddedModels())
      append(All, llvm::cantFail(parseModels(File.Text, File.Name)));
    for (FunctionModel &Each : All.Functions)
      Each.IsBuiltin = true;
    return All;
  }();
  LibraryModels All = Builtin;
  append(All, Own);
  return All;
}

} // namespace awaitlens
