# These are compiled for Windows.
add_executable(ffmpeg ffmpeg.c)
brio_flags(ffmpeg)
target_link_options(ffmpeg PRIVATE -municode)
set_target_properties(ffmpeg PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

brio_test(windows_host test_host.c brio_app core_test_support)
add_dependencies(windows_host ffmpeg)
