// What the server's command line says about every project.
#ifndef AWAITLENS_LSP_SETTINGS_H
#define AWAITLENS_LSP_SETTINGS_H

#include "Driver/Run.h"

namespace awaitlens {

struct ServerSettings {
  /// Without Paths. Without a Database, each file has the nearest above it.
  ProjectInput Input;
  RuleSettings Rules;
  RunOptions Running;
};

} // namespace awaitlens

#endif
