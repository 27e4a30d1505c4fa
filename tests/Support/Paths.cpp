#include "Support/Workspace.h"

namespace awaitlens::test {

std::string sourcePath(std::string_view Relative) {
  return AWAITLENS_SOURCE_DIR "/" + std::string(Relative);
}

std::string buildPath(std::string_view Relative) {
  return AWAITLENS_BUILD_DIR "/" + std::string(Relative);
}

} // namespace awaitlens::test
