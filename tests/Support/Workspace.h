// A scratch folder in which a test writes files and runs programs.
#ifndef AWAITLENS_TESTS_SUPPORT_WORKSPACE_H
#define AWAITLENS_TESTS_SUPPORT_WORKSPACE_H

#include <string>
#include <string_view>
#include <vector>

namespace awaitlens::test {

/// The absolute path of a file in the repository.
std::string sourcePath(std::string_view Relative);
/// The absolute path of a file in the build tree.
std::string buildPath(std::string_view Relative);

struct Outcome {
  /// The exit status, or a negative number after a signal.
  int Status = 0;
  std::string Out;
  std::string Err;
};

class Workspace {
public:
  Workspace();
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;
  ~Workspace();

  std::string path(std::string_view Relative = "") const;
  /// Creates the file and its folders, and returns its absolute path.
  std::string write(std::string_view Relative, std::string_view Text) const;
  /// Takes an absolute path too.
  std::string read(std::string_view Relative) const;

  /// Runs a program in this folder, with a cache directory of its own.
  Outcome run(const std::vector<std::string> &Command) const;
  /// Runs the built awaitlens.
  Outcome awaitlens(std::vector<std::string> Arguments) const;

private:
  std::string Base;
};

} // namespace awaitlens::test

#endif
