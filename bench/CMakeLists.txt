pkg_check_modules(PEERS REQUIRED IMPORTED_TARGET pixman-1 sdl2)
pkg_check_modules(ENCODERS REQUIRED IMPORTED_TARGET cgif jansson libpng libwebp)

# The command's encoders, so that one can be timed without the drawing.
file(GLOB encoders CONFIGURE_DEPENDS ../app/export/*.c)
add_library(brio_encoders STATIC ${encoders} ../app/message.c)
brio_flags(brio_encoders STRICT)
target_compile_definitions(brio_encoders PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(brio_encoders PUBLIC brio::brio brio_threads PkgConfig::ENCODERS)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(brio-bench ${sources})
brio_flags(brio-bench STRICT)
add_dependencies(brio-bench brio)
target_compile_definitions(brio-bench PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
    WORK_FOLDER="${CMAKE_CURRENT_BINARY_DIR}" BRIO_COMMAND="$<TARGET_FILE:brio>")
target_link_libraries(brio-bench PRIVATE brio_encoders PkgConfig::PEERS)
# The query is held to the fastest loop over plain arrays that the compiler can make.
set_source_files_properties(motion.c PROPERTIES COMPILE_OPTIONS -O3)
