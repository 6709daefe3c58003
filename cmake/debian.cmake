# CPack runs this on the staged files: Debian compresses man pages, and its zsh looks in a folder of its own.
set(share "${CPACK_TEMPORARY_INSTALL_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
if(CPACK_GENERATOR STREQUAL "DEB" AND EXISTS "${share}/man/man1/brio.1")
    execute_process(COMMAND gzip -9n "${share}/man/man1/brio.1" COMMAND_ERROR_IS_FATAL ANY)
    if(EXISTS "${share}/zsh/site-functions")
        file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
    endif()
endif()
