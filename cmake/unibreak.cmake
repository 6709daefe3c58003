# libunibreak as Brio builds it from BRIO_UNIBREAK_SOURCE, through brio_add_unibreak; or else the system's, as
# BRIO_UNIBREAK_MODULE. Debian 12's follows Unicode 6.2, and would break some lines elsewhere than the runtimes do.
set(BRIO_UNIBREAK_SOURCE "" CACHE PATH "libunibreak 6's unpacked source; if empty, the system's is linked")
if(NOT BRIO_UNIBREAK_SOURCE)
    set(BRIO_UNIBREAK_MODULE libunibreak)
endif()

# Its names get a prefix, so that a game can link a libunibreak of its own beside this one.
function(brio_add_unibreak target)
    set(names init_linebreak is_line_breakable lb_get_char_class lb_init_break_context lb_process_next_char lb_prop_bmp
        lb_prop_lang_map lb_prop_supplementary lb_prop_supplementary_len set_linebreaks set_linebreaks_utf16
        set_linebreaks_utf16_per_code_point set_linebreaks_utf32 set_linebreaks_utf8 set_linebreaks_utf8_per_code_point
        ub_bsearch ub_get_char_eaw_class ub_get_next_char_utf16 ub_get_next_char_utf32 ub_get_next_char_utf8)
    list(TRANSFORM names REPLACE ".+" "\\0=brio_\\0")
    set(sources eastasianwidthdef linebreak linebreakdata linebreakdef unibreakdef)
    list(TRANSFORM sources REPLACE ".+" "${BRIO_UNIBREAK_SOURCE}/src/\\0.c")
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -w)
    set_source_files_properties(${sources} font/unicode.c PROPERTIES COMPILE_DEFINITIONS "${names}")
    set_source_files_properties(font/unicode.c PROPERTIES COMPILE_OPTIONS "-isystem;${BRIO_UNIBREAK_SOURCE}/src")
endfunction()
