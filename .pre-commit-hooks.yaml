# The whole project is checked, so that a header's or a callee's users are too.
- id: awaitlens
  name: awaitlens
  description: Finds lifetime bugs in C++20 coroutines. Needs awaitlens on PATH.
  entry: awaitlens lint
  args: [-p, build]
  language: system
  types: [c++]
  pass_filenames: false
