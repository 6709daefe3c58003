# brio_flags(TARGET [STRICT]): the compiler settings of all our code. STRICT adds the type warnings, for the source.
function(brio_flags target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
    # A fused multiply-add rounds once, not twice, so contraction would make pixels depend on the compiler and CPU.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
        -Wno-missing-field-initializers) # a field that is left out is zero, which is its default
    if("STRICT" IN_LIST ARGN)
        target_compile_options(${target} PRIVATE -Wconversion -Wsign-conversion -Wdouble-promotion -Wcast-qual
            -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla)
        if(CMAKE_C_COMPILER_ID MATCHES "Clang") # an enumerator is a plain constant in C
            target_compile_options(${target} PRIVATE -Wno-enum-float-conversion)
        endif()
        if(MINGW) # its isinf and isnan name their float forms for a double too
            target_compile_options(${target} PRIVATE -Wno-float-conversion)
        endif()
    endif()
    if(APPLE) # or asking for POSIX would hide flock, mkdtemp and the like
        target_compile_definitions(${target} PRIVATE _DARWIN_C_SOURCE)
        target_compile_options(${target} PRIVATE "SHELL:-include xlocale.h") # older SDKs have uselocale only there
    endif()
    if(BRIO_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(BRIO_SANITIZE)
        set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
        target_compile_options(${target} PRIVATE ${sanitizers} -O1 -UNDEBUG -fno-omit-frame-pointer)
        target_link_options(${target} PRIVATE ${sanitizers})
    endif()
    if(BRIO_SANITIZE_THREADS)
        target_compile_options(${target} PRIVATE -fsanitize=thread -O1 -UNDEBUG)
        target_link_options(${target} PRIVATE -fsanitize=thread)
    endif()
endfunction()
