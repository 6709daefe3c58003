# brio_assets: sources of files, and the readers of images, atlases, effects, fonts and sounds.
find_file(BRIO_DEFAULT_FONT DejaVuSans.ttf
    PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/dejavu share/fonts/TTF fonts
    DOC "The font file to embed as the default font")
if(NOT EXISTS "${BRIO_DEFAULT_FONT}")
    message(FATAL_ERROR "The default font was not found. Install fonts-dejavu-core, or pass -DBRIO_DEFAULT_FONT=FILE.")
endif()

brio_embed(brio_default_font ${BRIO_DEFAULT_FONT})

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
brio_library(assets DESCRIPTION "Brio's readers of image, atlas, effect, font and sound files"
    SOURCES ${sources} ${brio_default_font}
    PRIVATE_REQUIRES expat freetype2 fribidi harfbuzz jansson lcms2 libjpeg libpng libtiff-4 libutf8proc libwebp
        libwebpdemux libzip ogg sndfile zlib
    PRIVATE_LIBRARIES gif)
find_package(GIF 5.2 REQUIRED)
target_include_directories(brio_assets SYSTEM PRIVATE ${GIF_INCLUDE_DIRS})
target_compile_definitions(brio_assets PRIVATE _POSIX_C_SOURCE=200809L)
