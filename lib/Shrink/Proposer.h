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
inline constexpr llvm::StringLiteral EndlessHelperOpening =
    "[&]() __attribute__((noinline, noreturn)) {";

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

/// Ends a temporary, outside any await, in a helper for the value that it
/// serves.
std::vector<Edit> editsForTemporary(const Body &Code,
                                    const clang::Expr &Temporary,
                                    const std::string &Subject);

/// One helper for the statements of a block from First to Last.
std::optional<Edit> helperFor(const Body &Code, const Block &Within,
                              size_t First, size_t Last,
                              const std::string &Subject);

/// Moves the branch that declares a local into a coroutine of its own.
std::optional<Edit> childAround(const Body &Code, const clang::VarDecl &Local);

} // namespace awaitlens

#endif
