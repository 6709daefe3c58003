# WebAssembly, with clang and Debian's wasi-libc. Programs run under Node.js.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# The linker's own stack is 64 KiB, and lies where an overflow would overwrite data in place of trapping.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576,--stack-first")
# Node.js can crash when it collects garbage inside a fast call to WASI.
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings --experimental-wasi-unstable-preview1 --no-turbo-fast-api-calls
    ${CMAKE_CURRENT_LIST_DIR}/wasi.mjs)
