pkg_check_modules(PIXMAN REQUIRED IMPORTED_TARGET pixman-1)

add_executable(brio-bench main.c peer.c workloads.c)
brio_flags(brio-bench STRICT)
target_compile_definitions(brio-bench PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(brio-bench PRIVATE brio::brio brio_threads PkgConfig::PIXMAN)
