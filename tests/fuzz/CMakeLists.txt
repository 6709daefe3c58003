# Each fuzz_NAME.c is a target for libFuzzer. Without it, each is a test that runs the files of inputs/NAME: the seeds,
# and whatever once made it fail.
pkg_check_modules(FUZZ REQUIRED IMPORTED_TARGET jansson)
set(app ${PROJECT_SOURCE_DIR}/app)
set(replay_sources ${app}/replay.c ${app}/replay_read.c ${app}/replay_write.c ${app}/store/answers.c)
set(run_sources ${app}/store/run_file.c)

foreach(name atlas effect image replay run words)
    set(target fuzz_${name})
    add_executable(${target} ${target}.c fuzz.c ${${name}_sources})
    brio_flags(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(${target} PRIVATE .. ${app})
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 INPUTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/inputs")
    target_link_libraries(${target} PRIVATE brio::assets PkgConfig::FUZZ)
    # The command's files also have functions that need the rest of it, which no target calls. The linker cannot
    # drop them, since libFuzzer's table of coverage names every function.
    target_link_options(${target} PRIVATE LINKER:--unresolved-symbols=ignore-all -no-pie)
    if(BRIO_FUZZ)
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(${target} PRIVATE main.c)
        file(GLOB inputs CONFIGURE_DEPENDS inputs/${name}/*)
        add_test(NAME ${target} COMMAND ${target} ${inputs})
        set_tests_properties(${target} PROPERTIES TIMEOUT 600)
    endif()
endforeach()
