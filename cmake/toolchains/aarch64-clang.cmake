# The same with clang, on the cross gcc's C library and linker.
include(${CMAKE_CURRENT_LIST_DIR}/aarch64-gcc.cmake)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET aarch64-linux-gnu)
