# brio_physics: rigid bodies. Chipmunk2D comes with no pkg-config file.
find_path(BRIO_CHIPMUNK_INCLUDE chipmunk/chipmunk_private.h DOC "The folder above Chipmunk2D's headers")
find_library(BRIO_CHIPMUNK_LIBRARY chipmunk DOC "Chipmunk2D 7")
if(NOT BRIO_CHIPMUNK_INCLUDE OR NOT BRIO_CHIPMUNK_LIBRARY)
    message(FATAL_ERROR "Chipmunk2D 7 was not found. Install libchipmunk-dev.")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(brio_physics ${sources})
add_library(brio::physics ALIAS brio_physics)
brio_flags(brio_physics STRICT)
target_include_directories(brio_physics PRIVATE ..)
target_include_directories(brio_physics SYSTEM PRIVATE ${BRIO_CHIPMUNK_INCLUDE})
target_link_libraries(brio_physics PUBLIC brio::brio PRIVATE ${BRIO_CHIPMUNK_LIBRARY})
if(BUILD_SHARED_LIBS)
    # A shared core exports only its public functions, so this library needs its own copy of the base helpers.
    target_sources(brio_physics PRIVATE ../base/error.c ../base/memory.c ../base/sort.c)
    target_compile_definitions(brio_physics PRIVATE BRIO_VERSION_STRING="${PROJECT_VERSION}")
endif()
