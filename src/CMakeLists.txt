# libbrio, the core: C17 and libc alone.
file(GLOB sources CONFIGURE_DEPENDS base/*.c motion/*.c animation/*.c draw/*.c raster/*.c particles/*.c world/*.c
    mesh/*.c)
file(GLOB avx2_sources CONFIGURE_DEPENDS */kernel_avx2*.c)
list(REMOVE_ITEM sources ${avx2_sources})
add_library(brio_core ${sources})
add_library(brio::brio ALIAS brio_core)
set_target_properties(brio_core PROPERTIES OUTPUT_NAME brio)
brio_flags(brio_core STRICT)
target_compile_definitions(brio_core PRIVATE BRIO_VERSION_STRING="${PROJECT_VERSION}")
target_include_directories(brio_core PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(brio_core PUBLIC m)

# Only the kernel's own files may use AVX2: the rest must run on any CPU, to find out whether it has it. The compiler is
# asked, not the system's name for its processor, because that may differ from the target's.
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" BRIO_TARGETS_X86_64)
if(BRIO_TARGETS_X86_64)
    target_sources(brio_core PRIVATE ${avx2_sources})
    set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS -mavx2)
    target_compile_definitions(brio_core PRIVATE BRIO_HAS_AVX2)
endif()
