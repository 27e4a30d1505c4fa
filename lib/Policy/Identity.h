// What stays the same about a finding when its code moves or is reformatted.
#ifndef AWAITLENS_POLICY_IDENTITY_H
#define AWAITLENS_POLICY_IDENTITY_H

#include "Model/Finding.h"
#include "llvm/ADT/StringRef.h"

namespace awaitlens {

std::string withoutSpaces(llvm::StringRef Text);

/// Baselines and fingerprints rest on this, so it must never change. It leaves
/// out the message, which a later release may reword.
std::string identity(llvm::StringRef RuleName, llvm::StringRef File,
                     llvm::StringRef Function, llvm::StringRef Subject);
std::string identity(const Finding &Found);

} // namespace awaitlens

#endif
