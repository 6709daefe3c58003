# brio_embed(NAME FILE...) sets NAME to a C file that defines NAME[] and NAME_size as the files' bytes, followed by a 0.
function(brio_embed name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} "-DINPUTS=${ARGN}" -DOUTPUT=${output} -DNAME=${name} -P ${script})
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
    set(${name} ${output} PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    foreach(input IN LISTS INPUTS)
        file(READ "${input}" more HEX)
        string(APPEND digits "${more}")
    endforeach()
    # One string literal compiles many times faster than a list of numbers.
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
    file(WRITE "${OUTPUT}" "#include <stddef.h>
_Alignas(max_align_t) const unsigned char ${NAME}[] = \"${escaped}\";
const size_t ${NAME}_size = sizeof ${NAME} - 1;
")
endif()
