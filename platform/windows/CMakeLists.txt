# What the libraries and the command need on Windows. app/CMakeLists.txt compiles this folder's own C files.

# brio_assets holds the POSIX calls, since all else that makes them links it.
file(GLOB sources CONFIGURE_DEPENDS libc/*.c fonts/*.c)
target_sources(brio_assets PRIVATE ${sources})
target_include_directories(brio_assets PRIVATE ..)
set(posix "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/libc/posix.h\"")
foreach(target IN ITEMS brio_assets brio_scene brio_store brio_threads)
    if(TARGET ${target})
        target_compile_options(${target} PRIVATE ${posix})
    endif()
endforeach()

if(TARGET brio_lua) # a yield is a longjmp, which would otherwise unwind the stack frame by frame
    target_compile_definitions(brio_lua PRIVATE __USE_MINGW_SETJMP_NON_SEH)
endif()

if(BRIO_APP)
    target_compile_options(brio_app PUBLIC ${posix} "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/printing.h\"")
    target_compile_definitions(brio_app PUBLIC SDL_MAIN_HANDLED)
endif()
