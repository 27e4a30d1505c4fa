// The edits that might take one occupant out of a frame.
#ifndef AWAITLENS_SHRINK_PROPOSER_H
#define AWAITLENS_SHRINK_PROPOSER_H

#include "Shrink/Body.h"

namespace clang {
class VarDecl;
} // namespace clang

namespace awaitlens {

/// Opens a lambda that runs in place and keeps its locals on the stack. GCC and
/// Clang both accept this spelling in C++20.
inline constexpr llvm::StringLiteral HelperOpening =
    "[&]() __attribute__((noinline)) {";

/// Shortens the life of a named local. Site is left for the caller to fill.
std::vector<Edit> editsForLocal(const Body &Code, const clang::VarDecl &Local);

/// Moves the innermost movable statement around Offset into a helper.
std::optional<Edit> helperAround(const Body &Code, unsigned Offset,
                                 const std::string &Subject);

/// Ends a temporary before the await whose operand it is part of.
std::vector<Edit> editsForAwaitedTemporary(const Body &Code,
                                           const clang::Expr &Temporary,
                                           const std::string &Subject);

/// Adds the ways in which Node would behave differently inside a lambda.
void addHelperConcerns(const clang::Stmt &Node,
                       std::vector<std::string> &Concerns);

/// Both edits as one, if they do not overlap.
std::optional<Edit> combine(Edit First, const Edit &Second);

} // namespace awaitlens

#endif
