# The page and its module, in the build's folder web/. A reactor has no main, and lives on between calls.
add_executable(canvas canvas.c)
brio_flags(canvas STRICT)
target_link_libraries(canvas PRIVATE sparkler)
target_link_options(canvas PRIVATE -mexec-model=reactor LINKER:--strip-all)
set_target_properties(canvas PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/web)
foreach(file IN ITEMS index.html main.js)
    configure_file(${file} ${PROJECT_BINARY_DIR}/web/${file} COPYONLY)
endforeach()
