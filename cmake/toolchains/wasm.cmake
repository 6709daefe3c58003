# WebAssembly with SIMD128, by clang 19. Programs run under Node.js.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)

# Debian 12's own wasi-libc has no setjmp, which Lua, FreeType and the image decoders need.
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../debian-source.sh --backport wasi-libc
    OUTPUT_VARIABLE BRIO_WASI_LIBC OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_SYSROOT ${BRIO_WASI_LIBC}/usr)

# The linker needs no index in an archive, so binutils' ar will do.
set(CMAKE_AR ar CACHE FILEPATH "")
set(CMAKE_RANLIB true CACHE FILEPATH "")
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -fno-exceptions -fno-rtti -fno-threadsafe-statics -nostdinc++ \
-isystem /usr/lib/llvm-19/include/wasm32-wasi/c++/v1")
# The linker's own stack is 64 KiB, and lies where an overflow would overwrite data in place of trapping.
# -O0 keeps clang from running whichever wasm-opt it finds.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-O0 -Wl,-z,stack-size=2097152,--stack-first")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
# Node.js can crash when it collects garbage inside a fast call to WASI.
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings --experimental-wasi-unstable-preview1 --no-turbo-fast-api-calls
    ${CMAKE_CURRENT_LIST_DIR}/wasi.mjs)
