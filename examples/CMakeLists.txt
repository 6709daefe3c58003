# Each C file here is a program, build/example-NAME, on the core alone.
file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(program IN LISTS programs)
    cmake_path(GET program STEM name)
    add_executable(example-${name} ${program})
    brio_flags(example-${name} STRICT)
    target_link_libraries(example-${name} PRIVATE brio::brio)
endforeach()

add_subdirectory(embed)
