# brio_store: saves, score boards and runs.
file(GLOB sources CONFIGURE_DEPENDS *.c)
brio_library(store DESCRIPTION "Saves, score boards and runs for Brio's scenes" SOURCES ${sources}
    USES scene assets physics PRIVATE_REQUIRES jansson sqlite3>=3.35)
target_compile_definitions(brio_store PRIVATE _XOPEN_SOURCE=700)
