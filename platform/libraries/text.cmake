fetch(freetype fribidi harfbuzz libunibreak/trixie)

set(sources base/ftbase base/ftinit base/ftsystem base/ftdebug base/ftbitmap base/ftmm
    truetype/truetype cff/cff sfnt/sfnt psaux/psaux psnames/psnames smooth/smooth gzip/ftgzip)
set(drivers tt cff)
set(options FT_CONFIG_OPTION_USE_PNG)
if(NOT WEB) # `brio pack` converts or refuses the fonts that need these
    list(APPEND sources base/ftbbox base/ftglyph type1/type1 cid/type1cid type42/type42)
    list(APPEND drivers t1 t1cid t42)
    list(APPEND options FT_CONFIG_OPTION_USE_BROTLI)
endif()
list(TRANSFORM sources REPLACE ".+" "src/\\0.c")
library(freetype NOTICE docs/FTL.TXT HEADERS include/ft2build.h include/freetype SOURCES ${sources}
    DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_OPTION_DISABLE_STREAM_SUPPORT ${options}
    MODULES freetype2 DEBIAN freetype)
# Brio draws unhinted outlines.
set(unused "FT_CONFIG_OPTION_(ENVIRONMENT_PROPERTIES|USE_LZW|MAC_FONTS|INCREMENTAL|SVG)"
    "TT_CONFIG_OPTION_(BYTECODE_INTERPRETER|BDF|COLOR_LAYERS)")
if(WEB)
    list(APPEND unused FT_CONFIG_OPTION_ADOBE_GLYPH_LIST)
endif()
without(${freetype}/include/freetype/config/ftoption.h ${include}/freetype/config/ftoption.h ${unused})
list(TRANSFORM drivers REPLACE ".+" "FT_USE_MODULE(FT_Driver_ClassRec, \\0_driver_class)\n")
file(WRITE ${include}/freetype/config/ftmodule.h ${drivers} "FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
")
set_source_files_properties(${freetype}/src/smooth/smooth.c PROPERTIES COMPILE_OPTIONS -O2)
if(WEB) # It flattens curves in another way on x86-64 and ARM64 than elsewhere, and glyphs must have those bytes.
    set_source_files_properties(${freetype}/src/smooth/smooth.c PROPERTIES COMPILE_DEFINITIONS _M_ARM64)
else()
    fetch(brotli)
    library(brotli NOTICE LICENSE HEADERS c/include/brotli SOURCES c/common/*.c c/dec/*.c DEBIAN brotlidec brotlicommon)
endif()

# HB_TINY would also drop fractions, the kern table and the fallbacks for marks, and so move glyphs.
set(unused ATEXIT BORING_EXPANSION BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY ERRNO FALLBACK_SHAPE GETENV
    LANGUAGE_LONG LANGUAGE_PRIVATE_SUBTAG MATH META MMAP OPEN SETLOCALE UCD_UNASSIGNED)
set(sources src/harfbuzz.cc)
set(options $<$<BOOL:${LINUX}>:HAVE_PTHREAD>)
if(WINDOWS) # `brio pack` cuts fonts down
    list(APPEND sources src/hb-subset*.cc src/graph/gsubgpos-context.cc)
else()
    list(APPEND unused BITMAP CFF COLOR DRAW FACE_COLLECT_UNICODES HINTING LAYOUT_FEATURE_PARAMS LAYOUT_COLLECT_GLYPHS
        LAYOUT_RARELY_USED LAYOUT_UNUSED METRICS NAME OT_FONT STYLE SUBSET_LAYOUT VERTICAL)
endif()
if(WEB)
    list(APPEND unused AAT MT)
endif()
list(TRANSFORM unused PREPEND HB_NO_)
library(harfbuzz NOTICE COPYING SOURCES ${sources} HEADERS src/hb*.h MODULES harfbuzz harfbuzz-subset
    DEFINE HAVE_FREETYPE HB_DISABLE_DEPRECATED ${unused} ${options}
    OPTIONS -std=c++17 -fno-exceptions -fno-rtti -fno-threadsafe-statics "SHELL:-include cerrno")

library(libunibreak NOTICE LICENCE HEADERS src/linebreak.h src/unibreakbase.h MODULES libunibreak
    SOURCES src/eastasianwidthdef.c src/linebreak*.c src/unibreakdef.c OPTIONS -O2)

# Always from its source, which its licence lets users change.
configure(${fribidi}/lib/fribidi-config.h.in ${include}/fribidi-config.h FRIBIDI_MAJOR_VERSION=1 SIZEOF_INT=4)
file(APPEND ${include}/fribidi-config.h "#define FRIBIDI_LIB_STATIC\n")
library(fribidi NOTICE COPYING SOURCES lib/*.c HEADERS lib/fribidi*.h INCLUDE lib MODULES fribidi
    DEFINE DONT_HAVE_FRIBIDI_CONFIG_H FRIBIDI_LIB_STATIC= HAVE_STRINGIZE STDC_HEADERS HAVE_STDLIB_H HAVE_STRING_H
        HAVE_STRINGS_H)

if(NOT WEB)
    fetch(utf8proc)
    library(utf8proc NOTICE LICENSE.md SOURCES utf8proc.c DEFINE UTF8PROC_STATIC MODULES libutf8proc DEBIAN utf8proc)
    edit(${utf8proc}/utf8proc.h ${include}/utf8proc.h "#ifdef UTF8PROC_STATIC" "#if 1")
endif()
