fetch(freetype fribidi harfbuzz)

set(sources base/ftbase base/ftinit base/ftsystem base/ftdebug base/ftbitmap truetype/truetype cff/cff sfnt/sfnt
    psaux/psaux psnames/psnames smooth/smooth gzip/ftgzip)
set(drivers tt cff)
set(options "")
if(NOT WEB) # `brio pack` converts or refuses the fonts that need these
    list(APPEND sources base/ftmm base/ftbbox base/ftglyph type1/type1 cid/type1cid type42/type42)
    list(APPEND drivers t1 t1cid t42)
    set(options FT_CONFIG_OPTION_USE_BROTLI FT_CONFIG_OPTION_USE_PNG)
endif()
list(TRANSFORM sources REPLACE ".+" "src/\\0.c")
library(freetype NOTICE docs/FTL.TXT HEADERS include/ft2build.h include/freetype SOURCES ${sources}
    DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_OPTION_DISABLE_STREAM_SUPPORT ${options}
    MODULES freetype2 DEBIAN freetype)
# Brio draws unhinted outlines.
set(unused "FT_CONFIG_OPTION_(ENVIRONMENT_PROPERTIES|USE_LZW|MAC_FONTS|INCREMENTAL|SVG)"
    "TT_CONFIG_OPTION_(BYTECODE_INTERPRETER|BDF)")
if(WEB)
    list(APPEND unused FT_CONFIG_OPTION_ADOBE_GLYPH_LIST "TT_CONFIG_OPTION_(EMBEDDED_BITMAPS|COLOR_LAYERS|GX_VAR_SUPPORT)")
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
set(unused ATEXIT BITMAP BORING_EXPANSION BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY CFF COLOR DRAW ERRNO
    FACE_COLLECT_UNICODES FALLBACK_SHAPE GETENV HINTING LANGUAGE_LONG LANGUAGE_PRIVATE_SUBTAG LAYOUT_FEATURE_PARAMS
    LAYOUT_COLLECT_GLYPHS LAYOUT_RARELY_USED LAYOUT_UNUSED MATH META METRICS MMAP NAME OPEN OT_FONT SETLOCALE STYLE
    SUBSET_LAYOUT UCD_UNASSIGNED VERTICAL)
set(options "")
if(WEB)
    list(APPEND unused AAT MT VAR)
else()
    set(options HAVE_FT_GET_VAR_BLEND_COORDINATES HAVE_FT_SET_VAR_BLEND_COORDINATES HAVE_FT_DONE_MM_VAR
        HAVE_FT_GET_TRANSFORM $<$<BOOL:${LINUX}>:HAVE_PTHREAD>)
endif()
list(TRANSFORM unused PREPEND HB_NO_)
library(harfbuzz NOTICE COPYING SOURCES src/harfbuzz.cc HEADERS src/hb*.h MODULES harfbuzz
    DEFINE HAVE_FREETYPE HB_DISABLE_DEPRECATED ${unused} ${options}
    OPTIONS -std=c++17 -fno-exceptions -fno-rtti -fno-threadsafe-statics "SHELL:-include cerrno")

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
