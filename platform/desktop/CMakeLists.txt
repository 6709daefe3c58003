# The runtime of a packed game. brio_game links the libraries as the command does, and is what the tests play.
add_library(brio_game_main OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/app/game.c)
brio_flags(brio_game_main STRICT)
target_link_libraries(brio_game_main PUBLIC brio_app)
add_executable(brio_game EXCLUDE_FROM_ALL)
brio_flags(brio_game)
target_link_libraries(brio_game PRIVATE brio_game_main)

set(BRIO_GAME_LIBRARIES "" CACHE PATH "What platform/libraries/build.sh has built, for brio_runtime")
if(NOT EXISTS "${BRIO_GAME_LIBRARIES}")
    return()
endif()

# brio_runtime is the one that is shipped: the same objects, with every library inside. Its readers come first, so the
# linker has no use for those of brio_assets that they stand in for.
file(GLOB readers CONFIGURE_DEPENDS ../readers/*.c)
add_executable(brio_runtime EXCLUDE_FROM_ALL $<TARGET_OBJECTS:brio_game_main> ${readers})
brio_flags(brio_runtime STRICT)
target_include_directories(brio_runtime PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(brio_runtime SYSTEM PRIVATE ${BRIO_GAME_LIBRARIES}/include)
target_link_options(brio_runtime PRIVATE -s LINKER:--gc-sections)
if(WIN32)
    set_target_properties(brio_runtime PROPERTIES OUTPUT_NAME game WIN32_EXECUTABLE ON)
    target_link_options(brio_runtime PRIVATE LINKER:--no-insert-timestamp)
    target_link_libraries(brio_runtime PRIVATE brio_app)
    set(more MinGW-w64 /usr/share/doc/mingw-w64-common/copyright)
else()
    set_target_properties(brio_runtime PROPERTIES OUTPUT_NAME game SUFFIX .${CMAKE_SYSTEM_PROCESSOR})
    # As files, so that they do not bring the system's shared libraries along.
    set(own brio_app brio_threads brio_store brio_scene brio_assets brio_physics brio_sdl2 brio_core)
    add_dependencies(brio_runtime ${own})
    list(TRANSFORM own REPLACE ".+" "$<TARGET_FILE:\\0>")
    execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --libs ${BRIO_GAME_LIBRARIES}/lib/pkgconfig/third_party.pc
        OUTPUT_VARIABLE others OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    target_link_libraries(brio_runtime PRIVATE -Wl,--start-group ${own} ${others} -Wl,--end-group m)
    set(more "")
endif()

include(${PROJECT_SOURCE_DIR}/cmake/notices.cmake)
brio_write_notices(NOTICES.txt notices.txt FOLDERS ${BRIO_GAME_LIBRARIES}/notices MORE ${more})
install(FILES $<TARGET_FILE:brio_runtime> ${CMAKE_CURRENT_BINARY_DIR}/NOTICES.txt DESTINATION . COMPONENT runtime
    EXCLUDE_FROM_ALL)
