// A small result that is written out here, so that tests can bend it.
#ifndef AWAITLENS_TESTS_REPORT_SAMPLE_H
#define AWAITLENS_TESTS_REPORT_SAMPLE_H

#include "Model/Result.h"
#include "Support/Matchers.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens::test {

/// One unit, a.cpp, with the coroutine app::read and one finding. Suffix ends
/// every name, type, path and message.
Result sampleResult(const std::string &Suffix = "");

std::string capture(llvm::function_ref<void(llvm::raw_ostream &)> Write);

/// Whether Text has Part, with runs of spaces counted as one.
testing::AssertionResult hasWords(llvm::StringRef Text, llvm::StringRef Part);

testing::AssertionResult isValidResult(const std::string &Json);
testing::AssertionResult isValidSarif(const std::string &Json);

} // namespace awaitlens::test

#endif
