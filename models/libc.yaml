# The C library, and strings, as far as `shrink` must know that they keep no address.
models:
  roles:
    - names:
        ["::atoi", "::atol", "::fgets", "::fprintf", "::fputs", "::fread", "::fwrite", "::memchr",
         "::memcmp", "::memcpy", "::memmove", "::memset", "::pread", "::printf", "::puts",
         "::pwrite", "::read", "::recv", "::send", "::snprintf", "::sprintf", "::strcat",
         "::strchr", "::strcmp", "::strcpy", "::strftime", "::strlen", "::strncat", "::strncmp",
         "::strncpy", "::strnlen", "::strrchr", "::strstr", "::write"]
      is: keeps-nothing
    - names: ["__builtin_mem*", "__builtin_strlen", "__builtin_*printf*", "__builtin_str*cmp",
              "std::basic_string::*", "std::to_chars"]
      is: keeps-nothing
