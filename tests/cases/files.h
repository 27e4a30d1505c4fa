// A compiled library that opens files.
#pragma once
#pragma GCC system_header
#include <memory>
#include <string>
struct File { char *cursor; };
struct RawBits { void *bits; };
struct Bitmap {
  RawBits store;
  Bitmap(const Bitmap &);
  Bitmap &operator=(const Bitmap &) = default;
  ~Bitmap();
  static Bitmap read(const char *bytes);
};
std::unique_ptr<File> openFile(const std::string &name);
