# brio_write_notices(OUTPUT INTRODUCTION FOLDERS folder... [MORE title file...]): the licences of a program that has its
# libraries inside it. The folders are those that platform/libraries fills.
function(brio_write_notices output introduction)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FOLDERS;MORE")
    set(works Brio ${PROJECT_SOURCE_DIR}/LICENSE Lua ${BRIO_LUA_SOURCE}/debian/copyright
        "DejaVu Sans" /usr/share/doc/fonts-dejavu-core/copyright ${arg_MORE})
    string(REPEAT "=" 80 rule)
    file(READ ${introduction} notices)
    while(works)
        list(POP_FRONT works title file)
        file(READ ${file} text)
        # Debian's packaging, and MinGW's tools, profiler and headers, have licences of their own. None is in the program.
        set(others "debian/|mingw-w64-(tools|headers|crt/profile|libraries/winpthreads/tests)")
        string(REGEX REPLACE "\n\n(Files: (${others})|License: L?GPL)[^\n]*(\n[^\n]+)*" "" text "${text}")
        string(APPEND notices "\n${rule}\n${title}\n\n${text}")
    endwhile()
    list(TRANSFORM arg_FOLDERS APPEND /*)
    file(GLOB libraries LIST_DIRECTORIES false ${arg_FOLDERS})
    foreach(file IN LISTS libraries)
        file(READ ${file} text)
        string(APPEND notices "\n${rule}\n${text}")
    endforeach()
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${output} "${notices}")
endfunction()
