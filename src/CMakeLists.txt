# libbrio, the core: C17 and libc alone.
file(GLOB sources CONFIGURE_DEPENDS base/*.c motion/*.c draw/*.c raster/*.c particles/*.c world/*.c)
add_library(brio_core ${sources})
add_library(brio::brio ALIAS brio_core)
set_target_properties(brio_core PROPERTIES OUTPUT_NAME brio)
brio_flags(brio_core STRICT)
target_compile_definitions(brio_core PRIVATE BRIO_VERSION_STRING="${PROJECT_VERSION}")
target_include_directories(brio_core PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(brio_core PUBLIC m)
