// What the tests ask of a text or a result.
#ifndef AWAITLENS_TESTS_SUPPORT_MATCHERS_H
#define AWAITLENS_TESTS_SUPPORT_MATCHERS_H

#include "Model/Result.h"
#include "llvm/ADT/StringRef.h"
#include <gtest/gtest.h>

namespace awaitlens::test {

inline testing::AssertionResult has(llvm::StringRef Text,
                                    llvm::StringRef Part) {
  if (Text.contains(Part))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no '" << Part.str() << "' in:\n"
                                     << Text.str();
}

inline const Coroutine &named(const Result &Document, std::string_view Name) {
  for (const Coroutine &Each : Document.Coroutines)
    if (Each.Name == Name)
      return Each;
  throw std::runtime_error("no coroutine " + std::string(Name));
}

} // namespace awaitlens::test

#endif
