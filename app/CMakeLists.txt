find_package(Threads REQUIRED)

# The pool stands alone, because the benchmark and the tests lend it to the library too.
add_library(brio_threads STATIC threads.c)
brio_flags(brio_threads STRICT)
target_include_directories(brio_threads PUBLIC .)
target_link_libraries(brio_threads PUBLIC brio::brio Threads::Threads)
