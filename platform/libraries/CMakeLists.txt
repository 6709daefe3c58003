# Other people's libraries for the runtimes, from Debian's sources: the parts that Brio calls. build.sh builds this once
# for each target. It makes lib/libthird_party.a, include/, notices/, and the pkg-config files that stand for them.
#
#   WEB      what a page needs, built for size
#   LINUX    what a packed game needs; Debian's own static library is linked where it has one that needs nothing more
#   WINDOWS  what the whole command needs
cmake_minimum_required(VERSION 3.25)
project(third_party LANGUAGES C CXX)
set(WINDOWS ${WIN32})
string(COMPARE EQUAL ${CMAKE_SYSTEM_PROCESSOR} wasm32 WEB)

set(include ${PROJECT_BINARY_DIR}/include) # what Brio includes
set(private ${PROJECT_BINARY_DIR}/private)
set(notices ${PROJECT_BINARY_DIR}/notices)
include_directories(${include} ${private})
add_compile_options(-w -ffp-contract=off -fno-math-errno)
add_compile_definitions(NDEBUG)
if(WEB)
    add_compile_options(-Oz "SHELL:-mllvm -wasm-enable-sjlj")
else()
    add_compile_options(-O1 -ffunction-sections) # which compiles in half the time of -O2
endif()
if(WINDOWS)
    enable_language(ASM)
    # windows.h would bring in the intrinsics of every processor, which take longer to read than most files
    add_compile_definitions(_X86INTRIN_H_INCLUDED)
endif()
add_library(third_party STATIC)
set_target_properties(third_party PROPERTIES ARCHIVE_OUTPUT_DIRECTORY lib)

include(functions.cmake)
foreach(part IN ITEMS text images sound data)
    block()
        include(${part}.cmake)
    endblock()
endforeach()
if(NOT WEB)
    include(sdl.cmake)
endif()

# With this folder as its prefix, Brio's build finds each library as it would find the system's.
get_property(modules GLOBAL PROPERTY modules)
get_property(needs GLOBAL PROPERTY needs)
list(JOIN needs " " needs)
foreach(module IN ITEMS third_party ${modules})
    file(WRITE ${PROJECT_BINARY_DIR}/lib/pkgconfig/${module}.pc "Name: ${module}\nDescription: For Brio\nVersion: 99
Cflags: -I\${pcfiledir}/../../include\nLibs: -L\${pcfiledir}/.. -lthird_party ${needs}\n")
    if(NOT module STREQUAL third_party)
        file(CREATE_LINK libthird_party.a ${PROJECT_BINARY_DIR}/lib/lib${module}.a SYMBOLIC)
    endif()
endforeach()
