// The language server: the protocol's life cycle, and who answers what.
#ifndef AWAITLENS_LSP_SERVER_H
#define AWAITLENS_LSP_SERVER_H

#include "Lsp/Settings.h"

namespace awaitlens {

/// Serves on the standard streams until the editor leaves. False if it did not
/// ask for a shutdown first.
bool serveEditor(ServerSettings Settings);

} // namespace awaitlens

#endif
