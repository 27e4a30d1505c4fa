#include "Model/Location.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace awaitlens {

std::string toString(const Location &Where) {
  return Where.File + ":" + std::to_string(Where.Line) + ":" +
         std::to_string(Where.Column);
}

std::string projectPath(std::string_view Path, std::string_view Root) {
  if (Root.ends_with('/'))
    Root.remove_suffix(1);
  if (!Root.empty() && Path.starts_with(Root) &&
      Path.substr(Root.size()).starts_with('/'))
    Path.remove_prefix(Root.size() + 1);
  return std::string(Path);
}

bool isCxxSource(std::string_view File) {
  return llvm::is_contained({".cpp", ".cc", ".cxx", ".c++", ".C", ".cp", ".CPP",
                             ".CC", ".CXX", ".cppm", ".ccm", ".cxxm", ".c++m",
                             ".ixx"},
                            llvm::sys::path::extension(File));
}

} // namespace awaitlens
