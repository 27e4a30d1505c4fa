// A compiled library that opens files.
#pragma once
#pragma GCC system_header
#include <memory>
#include <string>
struct File { char *cursor; };
std::unique_ptr<File> openFile(const std::string &name);
