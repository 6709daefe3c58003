pkg_check_modules(PEERS REQUIRED IMPORTED_TARGET cairo librsvg-2.0 pangocairo pixman-1 sdl2)
pkg_check_modules(AGG REQUIRED IMPORTED_TARGET libagg)

# AGG is C++ templates, so most of it is compiled here.
enable_language(CXX)
add_library(agg_peer STATIC agg_peer.cpp)
target_compile_options(agg_peer PRIVATE -O3)
target_link_libraries(agg_peer PRIVATE brio::brio PkgConfig::AGG)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(brio-bench ${sources})
brio_flags(brio-bench STRICT)
add_dependencies(brio-bench brio)
target_compile_definitions(brio-bench PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
    WORK_FOLDER="${CMAKE_CURRENT_BINARY_DIR}" BRIO_COMMAND="$<TARGET_FILE:brio>")
target_link_libraries(brio-bench PRIVATE brio_app agg_peer PkgConfig::PEERS ${CMAKE_DL_LIBS})
# The query is held to the fastest loop over plain arrays that the compiler can make.
set_source_files_properties(motion.c PROPERTIES COMPILE_OPTIONS -O3)
