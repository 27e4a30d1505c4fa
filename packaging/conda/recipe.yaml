# The archive of scripts/package as a conda package, for rattler-build.
context:
  version: 0.2.0
  top: awaitlens-${{ version }}-linux-x86_64

package:
  name: awaitlens
  version: ${{ version }}

source:
  path: ../../build/${{ top }}.tar.xz

build:
  skip: not (linux and x86_64)
  script: cp -a bin lib share "$PREFIX"
  dynamic_linking:
    # It already finds its libraries from its own folder.
    binary_relocation: false

requirements:
  run:
    - __glibc >=2.28

tests:
  - script: awaitlens --version

about:
  summary: Frame sizes and lifetime bugs of C++20 coroutines
  license: Apache-2.0 WITH LLVM-exception
  license_file: [share/doc/awaitlens/copyright, share/doc/awaitlens/licenses/]
