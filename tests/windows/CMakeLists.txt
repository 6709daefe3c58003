# These run the Windows programs under Wine. They are no part of ctest's run here: run.sh builds and starts them.
add_library(wine_test_support STATIC EXCLUDE_FROM_ALL wine.c)
brio_flags(wine_test_support)
target_link_libraries(wine_test_support PUBLIC app_test_support)
target_compile_definitions(wine_test_support PUBLIC WINDOWS_DIR="${PROJECT_SOURCE_DIR}/build/windows"
    VERSION="${PROJECT_VERSION}")
foreach(name IN ITEMS command window)
    add_executable(wine_${name} EXCLUDE_FROM_ALL test_${name}.c)
    brio_flags(wine_${name})
    set_target_properties(wine_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(wine_${name} PRIVATE wine_test_support)
endforeach()
